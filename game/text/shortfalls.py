"""How a body fell short of an objective: an arrival that did not count, or else its closest approach."""

import math

import numpy as np

from game.components.evidence import NO_GOAL, Approach
from game.components.frame import TICK, Outcome, Reason
from game.level.model.goals import Goal, Rest, Stay, Touch, Turn
from game.level.model.layout import answers_to
from game.level.strings import counted, numeral
from game.physics.tolerances import CLOCK_SLACK, NEVER
from game.text.case import Case
from game.text.goals import impact_limit
from game.text.namer import Namer
from game.text.names import spaced
from game.text.sentences import Finding, Say, against, found, metres, rounded

_NEAR = 1.0  # m: so near a miss tells more than an arrival on the way there, before it could count
_FAR = 2.0  # m: from further than this, a body did not pass its target
_SAME = 0.005  # m, between two gaps
_CREEP = 0.05  # m/s
_SETTLING = 0.25  # s: what a body touches or enters sooner, it only began at

Names = dict[str, str]


def tally(case: Case, row: int) -> list[Finding]:
    """How many did it, where several had to and some did."""
    done, needed = (int(case.frame.goals[column][row]) for column in ("done", "needed"))
    is_touch = isinstance(case.goals[row].objective, Touch)
    say = Say.SOME if not is_touch else Say.ONE_HIT if done == 1 else Say.SOME_HIT
    return [found(say, done=done, needed=needed)] if 0 < done < needed else []


def shortfall(case: Case, namer: Namer, row: int, *, cut_short: bool = False) -> Finding:
    """For an objective that too few bodies did. If the run was `cut_short`, it might yet have done it."""
    goal, attempt = case.goals[row], case.telling_attempt(row)
    if attempt is None:
        done, needed = (case.frame.goals[column][row] for column in ("done", "needed"))
        if needed > 1 or not goal.target:
            return found(Say.SOME, done=done, needed=needed)
        return found(Say.NOTHING_REACHED, what=namer.target(goal))
    names = {"who": namer.part(attempt["part"]), "what": namer.target(goal, attempt["zone"])}
    return (
        _arrival(case, namer, goal, attempt, {**names, "what": namer.target(goal)}, cut_short)
        or _progress(case, row, attempt, names)
        or _obstacle(case, namer, goal)
        or _unparked(case, goal, attempt, names)
        or (_approach if case.is_measured(attempt) else _absence)(case, namer, goal, attempt, names)
    )


def out_of_order(case: Case, namer: Namer, row: int) -> list[Finding]:
    """Whether a body did, before its turn, a goal that waits on this one."""
    first = case.goals[row]
    for later, goal in enumerate(case.level.goals):
        for attempt in case.attempts_at(later) if first.id and goal.after == first.id else ():
            if _SETTLING < attempt["arrived_at"] <= case.decided_at and not attempt["in_order"]:
                names = {"who": namer.part(attempt["part"]), "what": namer.target(goal)}
                return [_too_soon(case, namer, goal, names)]
    return []


def _too_soon(case: Case, namer: Namer, goal: Goal, names: Names) -> Finding:
    row = case.row_named(goal.after) or 0
    earlier = case.goals[row]
    if earlier.target not in ("", goal.target):
        if isinstance(goal.objective, Touch) and earlier.body not in ("", goal.body):
            return found(
                Say.MET_TOO_SOON, other=namer.group(earlier.body), first=namer.target(earlier), **names
            )
        return found(Say.TOO_SOON, first=namer.target(earlier), **names)
    if earlier.target and earlier.body not in ("", goal.body):
        return found(Say.TOO_SOON, first=namer.group(earlier.body), **names)
    return found(Say.OUT_OF_TURN, number=row + 1, **names)


def _arrival(
    case: Case, namer: Namer, goal: Goal, attempt: np.void, names: Names, cut_short: bool
) -> Finding | None:
    time, speed, count = float(attempt["arrived_at"]), float(attempt["speed"]), int(attempt["impacts"])
    if time > case.decided_at + CLOCK_SLACK:
        return _afterwards(case, goal, attempt, names)
    if not attempt["in_order"] or count < (goal.impacts or 0):
        came_again = attempt["counted"] and 0 < attempt["gap"] < (NEVER if cut_short else _NEAR)
        in_passing = cut_short and (time < _SETTLING or attempt["wanted"] >= 0)  # through another's zone
        if came_again or in_passing:
            return None
        if not attempt["in_order"]:
            return _too_soon(case, namer, goal, names)
    if goal.impacts not in (None, count) or (goal.max_impacts is not None and count > goal.max_impacts):
        slots = {"impacts": counted(count, "impact"), "limit": impact_limit(goal), **names}
        if goal.counting and goal.impacts is not None:
            return found(Say.AFTER_COUNTED, counted=namer.group(goal.counting, "the"), **slots)
        return found(Say.AFTER_TOO_MANY if goal.impacts is None else Say.AFTER_EXACTLY, **slots)
    if goal.speed and not goal.speed[0] <= speed <= goal.speed[1]:
        say, bound = (Say.TOO_SLOW, goal.speed[0]) if speed < goal.speed[0] else (Say.TOO_FAST, goal.speed[1])
        return found(say, **against("speed", speed, bound), **names)
    if time > case.deadline(goal):
        return _late(goal, time, case.deadline(goal), names)
    return found(Say.KNOCKED_OUT, **names) if isinstance(goal.objective, Rest) else None


def _afterwards(case: Case, goal: Goal, attempt: np.void, names: Names) -> Finding | None:
    """An arrival after the end tells only if the clock alone was to blame, and not on some later lap."""
    time, limit = float(attempt["arrived_at"]), case.deadline(goal)
    was_coming = (
        not attempt["gap"] or attempt["last_gap"] <= attempt["gap"] + _SAME or goal.within is not None
    )
    if not (case.kept_its_terms(attempt) and was_coming):
        return None
    if case.frame.outcome == Outcome.WON and time <= limit:
        return found(Say.AFTER_THE_WIN, margin=rounded(time - case.decided_at), **names)
    is_clock = case.frame.reason in (Reason.NONE, Reason.TOO_LATE, Reason.OUT_OF_TIME)
    return _late(goal, time, limit, names) if is_clock and time > limit else None


def _late(goal: Goal, time: float, limit: float, names: Names) -> Finding:
    says: dict[type, Say] = {Rest: Say.LATE_TO_REST, Stay: Say.LATE_TO_FINISH, Turn: Say.LATE_TO_FINISH}
    return found(says.get(type(goal.objective), Say.LATE), **against("time", time, limit), **names)


def _progress(case: Case, row: int, attempt: np.void, names: Names) -> Finding | None:
    """For the objectives that take time."""
    goal, share = case.goals[row], float(case.frame.incidents["share"][row])
    if isinstance(goal.objective, Turn):
        whole = abs((goal.turn or 0.0) - getattr(case.parts[attempt["part"]], "angle", 0.0))
        turned = min(int(share * whole + 1e-6), math.ceil(whole) - 1)
        slots = {"angle": turned, "limit": numeral(whole), "margin": numeral(whole - turned)}
        return found(Say.HALF_TURNED, **slots, **names)
    if isinstance(goal.objective, Stay) and 0 < share < 1 and not attempt["gap"]:
        return found(Say.BRIEF_STAY, **against("time", share * goal.seconds, goal.seconds), **names)
    return None


def _obstacle(case: Case, namer: Namer, goal: Goal) -> Finding | None:
    """A part that the goal's own line says to break, and that was still whole."""
    for blows in case.attempts_at(NO_GOAL):
        part = case.parts[blows["part"]]
        if f"break the {spaced(part.id)}" in goal.text.lower() and (left := int(blows["impacts"])):
            what, speed = namer.part(blows["part"]), float(blows["speed"])
            if 0 < speed < part.strength:
                return found(Say.TOO_GENTLE, what=what, **against("speed", speed, part.strength))
            return (
                found(Say.UNBROKEN, what=what, hits=counted(left, "more hit"))
                if speed
                else found(Say.UNHIT, what=what)
            )
    return None


def _unparked(case: Case, goal: Goal, attempt: np.void, names: Names) -> Finding | None:
    """It got into the zone in which it had to rest, and never rested anywhere afterwards."""
    if not (isinstance(goal.objective, Rest) and attempt["approach"] == Approach.PASSED) or attempt["gap"]:
        return None
    if case.is_out_of_time and not attempt["last_gap"]:
        return found(Say.STILL_MOVING, limit=numeral(case.deadline(goal)), **names)
    if _CREEP < attempt["slowest"] < NEVER and attempt["last_gap"]:
        return found(Say.RAN_THROUGH, speed=rounded(attempt["slowest"]), **names)
    return found(Say.UNSETTLED, **names)


def _absence(case: Case, namer: Namer, goal: Goal, attempt: np.void, names: Names) -> Finding:
    """For an attempt with no gap to give."""
    part = case.parts[attempt["part"]]
    if not goal.body:
        return found(Say.NOTHING_REACHED, **names)
    if attempt["moved"]:
        went_away = (
            attempt["approach"] == Approach.NONE and attempt["counted"] and attempt["last_gap"] < NEVER
        )
        return found(Say.NEVER_NEARER if went_away else Say.NEVER_REACHED, **names)
    is_absent = not case.frame.shapes["present"][case.frame.shapes["part"] == attempt["part"]].any()
    if is_absent and any(answers_to(part, move.body) for move in case.level.places):
        return found(Say.IN_THE_TRAY, **names)
    if not part.movable or (
        isinstance(goal.objective, Touch) and case.frame.goals["needed"][attempt["goal"]] > 1
    ):
        return found(Say.NEVER_REACHED, who=names["what"], what=names["who"])
    return found(Say.NEVER_MOVED, **names)


def _approach(case: Case, namer: Namer, goal: Goal, attempt: np.void, names: Names) -> Finding:
    gap, in_zone = metres(attempt["gap"]), attempt["zone"] >= 0
    if attempt["approach"] == Approach.AWAITED:
        return found(Say.NEAREST, gap=gap, who=namer.part(attempt["mover"]), what=names["who"])
    if not in_zone:
        names = _striker_first(case, namer, goal, attempt, names)
    is_nearest = attempt["gap"] <= attempt["least_gap"] + _SAME
    is_last = attempt["last_gap"] <= attempt["gap"] + _SAME
    overlaps = in_zone and _overlaps(case, attempt)
    if attempt["approach"] == Approach.RESTED or (is_last and case.frame.reason == Reason.ALL_STILL):
        say = Say.OVERSHOT if attempt["slowest"] < NEVER else Say.STOPPED_SHORT if is_nearest else Say.STOPPED
        return found(Say.STOPPED_ACROSS if overlaps else say, gap=gap, **names)
    if attempt["near_at"] > case.decided_at - TICK:
        if case.is_out_of_time:
            return found(Say.STILL_COMING, gap=gap, limit=numeral(case.deadline(goal)), **names)
        return found(Say.WON_FIRST if case.frame.outcome == Outcome.WON else Say.STILL_AWAY, gap=gap, **names)
    if attempt["gap"] > _FAR and is_nearest:
        return found(Say.NO_NEARER, gap=gap, **names)
    return found(Say.OVERLAPPED if overlaps else Say.PASSED if in_zone else Say.MISSED, gap=gap, **names)


def _striker_first(case: Case, namer: Namer, goal: Goal, attempt: np.void, names: Names) -> Names:
    """Of two that had to touch: "every balloon must touch the dart" means that the dart does the hitting."""
    other = int(attempt["other"] if attempt["mover"] == attempt["part"] else attempt["mover"])
    if other < 0:
        return {**names, "what": namer.part(other, (attempt["span"][2], attempt["span"][3]))}
    if case.parts[other].id != goal.target:
        names = {**names, "what": namer.part(other)}
    is_struck = not attempt["moved"] or case.frame.goals["needed"][attempt["goal"]] > 1
    return {"who": names["what"], "what": names["who"]} if is_struck and case.parts[other].travels else names


def _overlaps(case: Case, attempt: np.void) -> bool:
    """Whether the nearest point of the zone lay under the body."""
    shapes = case.frame.shapes[case.frame.shapes["part"] == attempt["mover"]]
    if not len(shapes) or case.parts[attempt["mover"]].figure:
        return False
    x, y, axis_x, axis_y = attempt["mover_pose"].tolist()
    offset = complex(attempt["span"][2] - x, attempt["span"][3] - y) / complex(axis_x, axis_y)
    along, across = abs(offset.real) - shapes["half_width"][0], abs(offset.imag) - shapes["half_height"][0]
    return bool(math.hypot(max(along, 0), max(across, 0)) <= shapes["radius"][0])
