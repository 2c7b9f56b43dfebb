"""The measurements of things that turn. `measure` runs them, each in a process of its own."""

import math
import random

import numpy as np

from tests.benchmarks import machines
from tests.benchmarks.engines import TICK, clock
from tests.benchmarks.machine_engines import ENGINES, Pymunk

_ATTEMPT_SECONDS = 8
_ANGLES, _SPEEDS = (-20, 60), (1, 8)


def machine_ticks(engine, scene, arguments, settings, count, repeats):
    """As `measure.ticks`."""
    machine = getattr(machines, scene)(*arguments)
    ENGINES[engine](machine, **settings).tick()  # loads whatever is loaded on first use
    least = np.full(count, np.inf)
    for _ in range(repeats):
        built = ENGINES[engine](machine, **settings)
        start, tick = built.state(), built.tick
        for index in range(count):
            began = clock()
            tick()
            least[index] = min(least[index], (clock() - began) * 1000)
    return {"mean": least.mean(), "worst": least.max(), **accuracy(machine, start, built.state())}


def accuracy(machine, start, end):
    """`energy` is its change in joules, for each piece."""
    return {
        "moved": float(np.hypot(*(end - start)[:, :2].T).max()),
        "speed": float(np.hypot(end[:, 3], end[:, 4]).max()),
        "standing": int((np.abs(end[:, 2]) < 1).sum()),
        "escapes": int((~((end[:, :2] >= 0) & (end[:, :2] <= machine.size)).all(axis=1)).sum()),
        "energy": (_energy(machine, end) - _energy(machine, start)) / len(end),
        "overlap": _deepest_overlap(machine, end),
    }


def carom_machine_attempts(count, substeps):
    from game.level.model.goals import Goal
    from game.level.model.moves import Aim
    from game.level.model.parts import Zone
    from game.simulation.batch import Batch

    level = machines.level_of(
        machines.contraption(),
        substeps,
        _ATTEMPT_SECONDS,
        zones=(Zone(id="cup", at=machines.CUP, radius=machines.CUP_RADIUS),),
        aims=(Aim(body="p0", angle=_ANGLES, speed=_SPEEDS),),
        goals=(Goal(body="p1", enter="cup"),),
    )
    rows = np.array(_shots(count))
    with Batch(level) as batch:
        batch.run(rows[:1])
        began = clock()
        results = batch.run(rows)
        seconds = clock() - began
    return {"rate": count / seconds, "won": int(results["won"].sum()), "ticks": results["ticks"].mean()}


def pymunk_machine_attempts(count, settings):
    """One space, put back for each attempt, which is quicker than building it again."""
    machine = machines.contraption()
    engine = Pymunk(machine, **settings)
    moving = [(body, piece) for body, piece in zip(engine.bodies, machine.pieces, strict=True) if piece.mass]
    (cue, rider), tick, won, ticks = engine.bodies[:2], engine.tick, 0, 0
    began = clock()
    for angle, speed in _shots(count):
        for body, piece in moving:
            body.position, body.angle, body.velocity, body.angular_velocity = (
                piece[:2],
                piece.angle,
                (0, 0),
                0,
            )
        cue.velocity = (speed * math.cos(math.radians(angle)), speed * math.sin(math.radians(angle)))
        for _ in range(round(_ATTEMPT_SECONDS / TICK)):
            tick()
            ticks += 1
            if math.dist(rider.position, machines.CUP) <= machines.CUP_RADIUS:
                won += 1
                break
    return {"rate": count / (clock() - began), "won": won, "ticks": ticks / count}


def _shots(count):
    chance = random.Random(1)
    return [
        (float(chance.randint(*_ANGLES)), chance.randint(*(2 * end for end in _SPEEDS)) / 2)
        for _ in range(count)
    ]


def _energy(machine, state):
    masses, inertias = np.array([(piece.mass, piece.inertia) for piece in machine.pieces]).T
    moving = masses @ (state[:, 3] ** 2 + state[:, 4] ** 2) + inertias @ state[:, 5] ** 2
    return float(moving / 2 + machines.GRAVITY * masses @ state[:, 1])


def _deepest_overlap(machine, state):
    """In metres, between two blocks or a block and a wall, by separating axes."""
    rows = [row for row, piece in enumerate(machine.pieces) if piece.size]
    if not rows:
        return 0.0
    at, cos, sin = state[rows, :2], np.cos(state[rows, 2]), np.sin(state[rows, 2])
    axes = np.array([[cos, sin], [-sin, cos]]).transpose(2, 0, 1)  # [block, which axis, x or y]
    arms = axes * np.array([machine.pieces[row].size for row in rows])[..., None] / 2
    deepest = (np.abs(arms).sum(axis=1) - np.minimum(at, machine.size - at)).max()
    one, other = np.triu_indices(len(rows), 1)
    near = np.hypot(*(at[one] - at[other]).T) < 2 * np.abs(arms).sum(axis=(1, 2)).max()
    one, other = one[near], other[near]
    normals = np.concatenate([axes[one], axes[other]], axis=1)
    reach = np.abs(np.einsum("pnc,pac->pna", normals, np.concatenate([arms[one], arms[other]], axis=1))).sum(
        2
    )
    depths = (reach - np.abs(np.einsum("pnc,pc->pn", normals, at[one] - at[other]))).min(axis=1)
    return float(max(deepest, depths.max(initial=0)))
