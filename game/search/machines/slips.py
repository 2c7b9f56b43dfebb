"""Whether a machine still wins when each of its parts in turn is a little out of place."""

from collections.abc import Iterator
from typing import NamedTuple

from game.geometry.vectors import distance
from game.level.model.joints import Joint, Link
from game.level.model.layout import parts_by_id
from game.level.model.level import Level, Plan
from game.level.plans.assembly import assemble
from game.level.plans.machines import Built, Machine, machine_in, with_machine
from game.level.plans.poses import ENDS, ends_of, rounded, shifted, sizes_of
from game.search.machines.bench import Bench

SLIP = 0.01  # m
WAYS = {"left": (-SLIP, 0.0), "right": (SLIP, 0.0), "down": (0.0, -SLIP), "up": (0.0, SLIP)}

Holds = dict[str, list[tuple[str, tuple[str, ...]]]]
"""For a body's id, each built joint that holds it, with the names in its pose of the point that does."""


class Slip(NamedTuple):
    part: str  # its id in the machine
    way: str
    plan: Plan


class SlipReport(NamedTuple):
    tried: int  # the legal slips
    fatal: list[Slip]  # those of them that lose


def try_slips(bench: Bench, plan: Plan, *, most_fatal: int | None = None) -> SlipReport:
    """With `most_fatal`, it stops after the part at which more than so many have lost."""
    tried, fatal = 0, []
    for slips in _slips(bench.level, plan):
        results = bench.run([slip.plan for slip in slips])
        tried += sum(result.legal for result in results)
        fatal += [slip for slip, each in zip(slips, results, strict=True) if each.legal and not each.stars]
        if most_fatal is not None and len(fatal) > most_fatal:
            break
    return SlipReport(tried, fatal)


def holds_in(level: Level, plan: Plan) -> Holds:
    machine, holds = machine_in(level, plan), Holds()
    if not any(isinstance(built.stock.pattern, Joint) for built in machine.values()):
        return holds
    assembled = assemble(level, plan)
    parts = parts_by_id(assembled)
    for joint in (each for each in assembled.of(Joint) if each.id in machine):
        for body, point in zip((joint.body, joint.other), joint.ends(parts), strict=True):
            names: tuple[str, ...] = ("x", "y")
            if isinstance(joint, Link):
                start, end = ends_of(machine[joint.id].pose)
                names = ENDS[:2] if distance(start, point) <= distance(end, point) else ENDS[2:]
            holds.setdefault(body, []).append((joint.id, names))
    return holds


def carried(machine: Machine, holds: Holds, id: str, right: float, up: float) -> Machine:
    """With one part moved, and whatever joints hold it. One that cannot stretch so far moves whole."""
    moved = {**machine, id: Built(machine[id].stock, shifted(machine[id].pose, right, up))}
    for joint, (x, y) in holds.get(id, ()):
        stock, pose = machine[joint]
        stretched = rounded({**pose, x: pose[x] + right, y: pose[y] + up})
        sizes = sizes_of(stretched)
        fits = all(least <= sizes[name] <= most for name, (least, most) in stock.limits.items())
        moved[joint] = Built(stock, stretched if fits else shifted(pose, right, up))
    return moved


def _slips(level: Level, plan: Plan) -> Iterator[list[Slip]]:
    machine, holds = machine_in(level, plan), holds_in(level, plan)
    for id in machine:
        yield [
            Slip(id, way, with_machine(level, plan, carried(machine, holds, id, *by).values()))
            for way, by in WAYS.items()
        ]
