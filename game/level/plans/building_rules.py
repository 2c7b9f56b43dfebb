"""Whether a machine is one that the player could build."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from game.level.geometry.piece_depths import true_depth
from game.level.geometry.pieces import pieces_of, tight_shapes
from game.level.geometry.shapes import TOLERANCE, Floats, Indices, overlapping_pairs, shapes_of, wall_depths
from game.level.limits import MAX_BUILT
from game.level.model.joints import Hinge, Joint
from game.level.model.keys import COLOURS
from game.level.model.layout import lay_out, parts_by_id
from game.level.model.level import WALLS, Level, Plan
from game.level.model.parts import Ball, Line, Part, Thing
from game.level.plans.assembly import assemble
from game.level.plans.machines import Machine, machine_in
from game.level.plans.poses import sizes_of
from game.level.strings import numeral, with_article

Faults = Iterator[tuple[str, str]]  # a part's id, and the end of a sentence about it

_SLACK = 0.0015  # m: a length between two points that are each in whole millimetres
_NEAREST = 0.004  # m that a part may reach into an area where nothing may be built, so that it can touch one


def machine_faults(level: Level, plan: Plan, assembled: Level | None = None) -> dict[str, str]:
    """For each part that breaks a rule, what follows its name in a sentence: "overlaps the marble".

    Give `assembled` if it is at hand, with its loose joints.
    """
    machine = machine_in(level, plan)
    faults = dict(reversed([*_count_faults(machine), *_size_faults(machine)]))
    if machine and not faults:  # parts of any size at all could not be laid out
        assembled = assembled or assemble(level, plan, loose=True)
        built = [thing for thing in assembled.of(Thing) if thing.id in machine]
        found = [*_place_faults(assembled, built), *_joint_faults(built), *_overlaps(assembled, machine)]
        faults = dict(reversed(found))
    return {id: faults[id] for id in machine if id in faults}


def _count_faults(machine: Machine) -> Faults:
    counts: Counter[str] = Counter()
    for number, (id, (stock, _)) in enumerate(machine.items(), start=1):
        counts[stock.name] += 1
        if counts[stock.name] > stock.supply.count:
            yield id, f"is one too many: the bin holds {stock.supply.count}"
        elif number > MAX_BUILT:
            yield id, f"is one too many: a machine may have {MAX_BUILT} parts"


def _size_faults(machine: Machine) -> Faults:
    for id, (stock, pose) in machine.items():
        sizes = {**pose, **sizes_of(pose)}
        for name, (least, most) in stock.limits.items():
            if not least - _SLACK <= sizes[name] <= most + _SLACK:
                unit = "°" if name == "sweep" else " m"
                offer = numeral(most) if least == most else f"{numeral(least)} to {numeral(most)}"
                yield id, f"has a {name} of {sizes[name]:.4g}{unit}, where the bin offers {offer}{unit}"


def _place_faults(level: Level, built: list[Thing]) -> Faults:
    parts = parts_by_id(level)
    bodies = [_room_of(thing, parts) for thing in built]
    shapes = shapes_of(bodies)
    for behind, reach in wall_depths(tight_shapes(bodies, shapes), level.world.size, WALLS).values():
        for at in np.flatnonzero(behind + reach > _SLACK):
            yield built[at].id, "is not wholly on the table"
    if barred := [zone for zone in level.single_zones if zone.no_build]:
        pieces, areas = pieces_of(bodies, shapes), pieces_of(barred)
        for at in pieces.owner[(true_depth(pieces.column(), areas) > _NEAREST).any(axis=1)]:
            yield built[at].id, "is where nothing may be built"


def _room_of(thing: Thing, parts: dict[str, Part]) -> Thing:
    if not isinstance(thing, Joint):
        return thing
    start, end = thing.ends(parts)
    return Ball(at=start, radius=0) if start == end else Line(start=start, end=end)


def _joint_faults(built: list[Thing]) -> Faults:
    for joint in built:
        if isinstance(joint, Hinge) and not joint.body:
            yield joint.id, "must be on a body that can turn"
        elif isinstance(joint, Joint) and not joint.body:
            yield joint.id, "needs one end on a body that can move, and the other off it"


def _overlaps(level: Level, machine: Machine) -> Faults:
    """Fixed things may cross each other, and so may two bodies that are pinned together."""
    tray = {move.body for move in level.places}
    parts = [part for part in lay_out(level) if not (part.open or part.is_passable or part.id in tray)]
    if not any(part.id in machine for part in parts):
        return
    pieces, hinged = pieces_of(parts), {frozenset((hinge.body, hinge.to)) for hinge in level.of(Hinge)}
    built = np.array([part.id in machine for part in parts])[pieces.owner]
    movable = np.array([part.movable for part in parts])[pieces.owner]

    def measure(firsts: Indices, seconds: Indices) -> Floats:
        return true_depth(pieces.pick(firsts), pieces.pick(seconds))

    for group, others in ((built & movable, movable | True), (built & ~movable, movable)):
        pairs = overlapping_pairs(pieces.boxes, np.flatnonzero(group), np.flatnonzero(others), measure)
        for first, second, depth in pairs:
            part, other = parts[pieces.owner[first]], parts[pieces.owner[second]]
            if part is not other and depth > TOLERANCE and {part.id, other.id} not in hinged:
                yield part.id, f"overlaps {_called(other, machine)}"


def _called(part: Part, machine: Machine) -> str:
    if part.id in machine:
        return with_article(machine[part.id].stock.noun)
    name = part.id.partition("#")[0].replace("-", " ").replace("_", " ")
    return f"the {name} {part.noun}" if name in COLOURS else f"the {name}"
