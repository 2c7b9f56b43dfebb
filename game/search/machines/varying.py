"""Small random changes to a plan: to one part of its machine, or to its ordinary moves."""

import cmath
import random

from game.level.model.level import Level, Plan
from game.level.plans.machines import Built, machine_in, with_machine
from game.level.plans.poses import ANGLES, ENDS, SIZES, Pose, ends_of
from game.search.machines.placing import fitted
from game.search.machines.slips import carried, holds_in

_REACHES = (0.002, 0.006, 0.02, 0.02, 0.06)  # as shares of the table's longer side
_DEGREES_A_REACH = 600  # so that 2% of the table goes with 12°


def nudged(level: Level, plan: Plan, chance: random.Random) -> Plan:
    machine = machine_in(level, plan)
    if not machine or chance.random() < len(level.moves) / (len(level.moves) + len(machine)):
        return with_other_move(level, plan, chance)
    id, share = chance.choice(list(machine)), chance.choice(_REACHES)
    reach, (stock, pose) = share * max(level.world.size), machine[id]
    if len(pose) == 2 or chance.random() < 0.35:
        machine = carried(machine, holds_in(level, plan), id, chance.gauss(0, reach), chance.gauss(0, reach))
        pose = machine[id].pose
    elif ENDS[0] in pose:
        pose = _swung(pose, reach, chance)
    else:
        names = [name for name in pose if chance.random() < 0.4] or [chance.choice(list(pose)[2:])]
        spreads = dict.fromkeys(ANGLES, share * _DEGREES_A_REACH) | dict.fromkeys(SIZES, reach / 2)
        pose = {**pose, **{name: chance.gauss(pose[name], spreads.get(name, reach)) for name in names}}
    return with_machine(level, plan, {**machine, id: Built(stock, fitted(level, stock, pose))}.values())


def with_other_move(level: Level, plan: Plan, chance: random.Random) -> Plan:
    """One ordinary move is made afresh, turned by some notches, or left out."""
    if not level.moves:
        return plan
    dials, kind, changed = chance.choice(level.moves).dials(), chance.random(), dict(plan)
    for dial in dials:
        count = len(dial.notches)
        if kind < 0.05:
            changed.pop(dial.key, None)
        elif kind < 0.35 or dial.key not in plan:
            changed[dial.key] = float(dial.notches[chance.randrange(count)])
        else:
            notch = dial.nearest(plan[dial.key]) + round(chance.gauss(0, max(1, count * (kind - 0.35) / 8)))
            notch = notch % count if dial.wraps else min(max(notch, 0), count - 1)
            changed[dial.key] = float(dial.notches[notch])
    return changed


def _swung(pose: Pose, reach: float, chance: random.Random) -> Pose:
    """One end moves, or it turns about some point of its length."""
    start, end = (complex(*point) for point in ends_of(pose))
    step = complex(chance.gauss(0, reach), chance.gauss(0, reach))
    if (kind := chance.random()) < 0.3:
        pivot = start + (end - start) * chance.random()
        turn = cmath.rect(1, step.real / abs(end - start or 1))
        start, end = pivot + (start - pivot) * turn, pivot + (end - pivot) * turn
    elif kind < 0.65:
        start += step
    else:
        end += step
    return dict(zip(ENDS, (start.real, start.imag, end.real, end.imag), strict=True))
