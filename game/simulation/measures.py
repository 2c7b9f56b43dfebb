"""What can be read off one copy of a world: its hash, its energy, and what lies under a point."""

import hashlib
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from game.ecs.store import Store
from game.ecs.table import JOINTS, RIGID_BODIES
from game.jit.records import Rows
from game.mechanics.cloth import Roll, energy_of_rolling
from game.mechanics.match import Match
from game.mechanics.run import Run
from game.physics.rigid.tables import JointKind
from game.physics.tolerances import SKIN

_GRAB_REACH = 0.25  # m


def state_hash(store: Store, copy: int) -> str:
    bodies, run, matches = store.bodies[copy], store[Run][copy], store[Match][copy]
    columns = [bodies[name] for name in ("x", "y", "velocity_x", "velocity_y", "present", "impacts")]
    columns += [store.tables[RIGID_BODIES][copy][name] for name in ("angle", "spin")]
    columns += [store[Roll][copy][name] for name in ("x", "y")]
    score = matches["left_score"].sum(), matches["right_score"].sum()
    whole = [store.scenes[copy].time, run.outcome, run.stars, *score]
    values = np.concatenate([*columns, whole], dtype="<f8") + 0.0  # adding 0 makes -0.0 into 0.0
    return hashlib.sha256(values.tobytes()).hexdigest()[:16]


def energy(store: Store) -> float:
    """In joules: kinetic, in springs, and potential from the origin in a field or infinity in pairs."""
    scene, present = store.scenes[0], store.bodies["present"][0]
    bodies = store.bodies[0][present]
    kinetic = 0.5 * (bodies["velocity_x"] ** 2 + bodies["velocity_y"] ** 2)
    if store.rigid:
        rigids = store.tables[RIGID_BODIES][0]
        kinetic += 0.5 * (rigids["gyration"] * rigids["spin"] ** 2)[present]
    potential = -(scene.gravity_x * bodies["x"] + scene.gravity_y * bodies["y"])
    total = float(np.sum(bodies["mass"] * (kinetic + potential))) + _in_springs(store)
    total += energy_of_rolling(store.bodies[0], store[Roll][0])
    return total + scene.attraction * _binding(bodies) if scene.attraction else total


def body_at(store: Store, x: float, y: float) -> tuple[int, complex] | None:
    """The row of the free body nearest to a point, if one is within reach, and the point in its own frame."""
    bodies = store.bodies[0]
    points = (complex(x, y) - bodies["x"] - 1j * bodies["y"]) * _axes(store).conj()
    right = np.maximum(np.abs(points.real) - bodies["half_width"], 0)
    up = np.maximum(np.abs(points.imag) - bodies["half_height"], 0)
    free = (bodies["mass"] > 0) & bodies["present"] & ~bodies["waiting"]
    gaps = np.where(free, np.hypot(right, up) - bodies["radius"], np.inf)
    for row, pieces in store.rigid.outlines.items() if store.rigid else ():
        if gaps[row] <= _GRAB_REACH:
            gaps[row] = min((_gap_to(corners, points[row]) for corners in pieces.convex), default=np.inf)
    if not len(gaps) or gaps.min() > _GRAB_REACH:
        return None
    return int(gaps.argmin()), complex(points[gaps.argmin()])


def _gap_to(corners: Sequence[tuple[float, float]], point: complex) -> float:
    """From a convex polygon, wound anticlockwise; 0 inside it."""
    starts = np.array([complex(*corner) for corner in corners])
    sides = np.roll(starts, -1) - starts
    local = (point - starts) / sides  # in lengths of each side, along it and to its left
    return (
        0.0 if (local.imag >= 0).all() else float(np.abs((local - np.clip(local.real, 0, 1)) * sides).min())
    )


def _axes(store: Store) -> NDArray[np.complex128]:
    axes: NDArray[np.complex128] = store.bodies[0]["axis_x"] + 1j * store.bodies[0]["axis_y"]
    rigids = store.tables[RIGID_BODIES][0]
    return np.where(rigids["turns"], np.exp(1j * rigids["angle"]), axes) if store.rigid else axes


def _in_springs(store: Store) -> float:
    joints, bodies = store.tables[JOINTS][0], store.bodies[0]
    if not (len(joints) and store.rigid):
        return 0.0
    # Points are complex numbers here. The last two rows are MISSING and TABLE.
    centres, axes = np.append(bodies["x"] + 1j * bodies["y"], (0, 0)), np.append(_axes(store), (1, 1))
    present = np.append(bodies["present"], (False, True))
    whole = joints["present"] & present[joints["first"]] & present[joints["second"]]
    springs = joints[whole & (joints["kind"] == JointKind.SPRING)]
    first, second = (
        centres[springs[end]] + axes[springs[end]] * (springs[f"{end}_x"] + 1j * springs[f"{end}_y"])
        for end in ("first", "second")
    )
    return float(np.sum(0.5 * springs["stiffness"] * (np.abs(second - first) - springs["length"]) ** 2))


def _binding(bodies: Rows) -> float:
    """The potential of all pairs, over G. Inside touching distance it is a spring's, as the force is."""
    bodies = bodies[(bodies["mass"] > 0) | (bodies["pull_mass"] > 0)]
    masses = np.where(bodies["mass"] > 0, bodies["mass"], bodies["pull_mass"])
    cores = np.maximum(bodies["radius"] + np.minimum(bodies["half_width"], bodies["half_height"]), SKIN)
    one, other = np.triu_indices(len(bodies), 1)
    apart = np.hypot(bodies["x"][one] - bodies["x"][other], bodies["y"][one] - bodies["y"][other])
    reach = np.maximum(apart, cores[one] + cores[other])
    return float(-np.sum(masses[one] * masses[other] * (3 - (apart / reach) ** 2) / (2 * reach)))
