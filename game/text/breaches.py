"""Who broke a goal's limit, met a hazard or was lost, on what, and by how much."""

import numpy as np

from game.components.evidence import NO_PART
from game.components.frame import Outcome, Reason
from game.level.model.goals import Goal
from game.level.model.layout import answers_to
from game.level.model.parts import Vector
from game.level.strings import counted, numeral
from game.mechanics.run import Fate
from game.physics.tolerances import NEVER
from game.text.case import Case
from game.text.goals import impact_limit
from game.text.namer import Namer
from game.text.sentences import Finding, Say, against, found, metres


def breach(case: Case, namer: Namer, row: int) -> list[Finding]:
    """For a goal that has failed. Empty where the shortfall of its objective says it all."""
    goal, incident = case.goals[row], case.frame.incidents[row]
    match case.frame.goals["reason"][row]:
        case Reason.TOUCHED_AVOIDED:
            return [meeting(namer, incident, goal.avoid)]
        case Reason.TOO_MANY_IMPACTS:
            return [_too_many(case, namer, goal, incident)]
        case Reason.TOO_MANY_PARTS:
            return [
                found(Say.TOO_MANY_PARTS, parts=counted(case.ending["count"], "part"), limit=goal.max_parts)
            ]
        case Reason.BODY_GONE | Reason.TARGET_GONE if incident["part"] != NO_PART:
            return [_loss_of(case, namer, incident)]
        case Reason.NOT_TOGETHER:
            return _apart(case, namer, row)
        case Reason.TOO_LATE if not goal.objective and case.frame.outcome == Outcome.WON:
            return [found(Say.SLOW_RUN, **against("time", case.decided_at, goal.within or 0.0))]
        case Reason.TOO_LATE if not goal.objective:
            rows = [each for each, other in enumerate(case.level.goals) if other.objective]
            time = max((case.time_met(each) + case.goals[each].hold for each in rows), default=NEVER)
            if (goal.within or 0.0) < time < NEVER:
                return [found(Say.SLOW_RUN, **against("time", time, goal.within or 0.0))]
            return [found(Say.OVERDUE, limit=numeral(goal.within or 0.0))]
    return []


def meeting(namer: Namer, incident: np.void, avoided: str = "") -> Finding:
    """With what it had to avoid, or else with a hazard."""
    who, at = namer.part(incident["part"]), _place_of(incident)
    if incident["other"] != NO_PART:
        return found(Say.TOUCHED, who=who, what=namer.part(incident["other"], at))
    if zone := namer.zone_at(at, avoided):
        return found(Say.DROPPED if zone.pocket else Say.RAN_INTO, who=who, what=namer.zone(zone, at))
    return found(Say.TOUCHED, who=who, what=namer.group(avoided) if avoided else "a hazard")


def too_few(case: Case, namer: Namer, row: int) -> Finding:
    """For a limit that asks for so many impacts."""
    goal, count = case.goals[row], int(case.frame.incidents["count"][row])
    if count >= (goal.impacts or 0):
        return found(Say.ONE_TOO_FEW, who=namer.group(goal.body, "the"), impacts=counted(count, "impact"))
    name = goal.counting or goal.body
    slots = {"impacts": counted(count, "impact"), "limit": goal.impacts}
    return found(Say.TOO_FEW, who=namer.group(name), **slots) if name else found(Say.TOO_FEW_IN_ALL, **slots)


def _too_many(case: Case, namer: Namer, goal: Goal, incident: np.void) -> Finding:
    limit, at, part = impact_limit(goal), _place_of(incident), int(incident["part"])
    is_star = case.frame.outcome == Outcome.WON  # the run went on, so the whole count is known
    if incident["other"] != NO_PART and not (is_star and limit):
        names = {"who": namer.part(part, at), "what": namer.part(incident["other"], at)}
        if limit:
            return found(Say.ONE_TOO_MANY, impacts=counted(limit + 1, "impact"), limit=limit, **names)
        is_bystander = goal.counting or (
            goal.body and not goal.objective and _is_players(case, incident["other"])
        )
        return found(Say.DISTURBED if is_bystander and incident["other"] >= 0 else Say.NO_IMPACT, **names)
    slots = {"impacts": counted(max(incident["count"], limit + 1), "impact"), "limit": limit}
    if goal.counting:
        return found(Say.TOO_MANY, who=namer.group(goal.counting), **slots)
    if goal.body:
        return found(Say.TOO_MANY, who=namer.part(part) if part >= 0 else namer.group(goal.body), **slots)
    return found(Say.TOO_MANY_IN_ALL, **slots)


def _is_players(case: Case, index: int) -> bool:
    """Whether a move or an objective sends it about."""
    names = [move.body for move in case.level.moves] + [goal.body for goal in case.goals if goal.objective]
    return index >= 0 and case.parts[index].travels and any(answers_to(case.parts[index], n) for n in names)


def _loss_of(case: Case, namer: Namer, incident: np.void) -> Finding:
    who, at = namer.part(incident["part"]), _place_of(incident)
    match incident["fate"]:
        case Fate.BROKEN if incident["other"] != NO_PART:
            what = namer.part(incident["other"], at)
            if incident["part"] >= 0 and (strength := case.parts[incident["part"]].strength):
                return found(
                    Say.BROKE_AT, who=who, what=what, **against("speed", incident["speed"], strength)
                )
            return found(Say.BROKE_ON, who=who, what=what)
        case Fate.BROKEN:
            return found(Say.BROKE, who=who)
        case Fate.POCKETED:
            goal = case.goals[case.failed_row() or 0]
            own = [zone for zone in case.level.single_zones if zone.pocket and answers_to(zone, goal.target)]
            missed = all(each["gap"] for each in case.attempts_at(case.failed_row() or 0))
            if own and missed:
                noun = namer.target(goal).split()[-1]  # as in "the apple crate"
                return found(
                    Say.WRONG_POCKET,
                    who=who,
                    what=noun if namer.says(f"its {noun}") or namer.says(f"own {noun}") else "pocket",
                )
            return found(Say.POCKETED, who=who)
        case Fate.REMOVED:
            return found(Say.REMOVED, who=who)
    return found(Say.LEFT, who=who, where=namer.way_out(at))


def _apart(case: Case, namer: Namer, row: int) -> list[Finding]:
    """Of a goal and the one that it had to be met with; then the times, if there are more."""
    goal, partner = case.goals[row], case.row_named(case.goals[row].together) or 0
    (sooner, early), (later, late) = sorted((case.time_met(each), each) for each in (row, partner))
    field = [
        each
        for each, other in enumerate(case.level.goals)
        if each == partner or other.together == goal.together
    ]
    names, are_bodies = _racers(case, namer, {*field, row})
    slots: dict[str, object] = {"limit": numeral(goal.tolerance)}
    if later < NEVER:
        slots |= against("time", later - sooner, goal.tolerance)
    if not names:
        return [found(Say.APART if later < NEVER else Say.FAR_APART, one=early + 1, other=late + 1, **slots)]
    slots |= {"who": names[early], "what": names[late]}
    if later == NEVER:
        attempt = case.telling_attempt(late)
        is_lost = case.frame.outcome == Outcome.LOST
        if (
            are_bodies
            and is_lost
            and attempt is not None
            and attempt["moved"]
            and 0 < attempt["last_gap"] < NEVER
        ):
            return [found(Say.AHEAD_BY, gap=metres(attempt["last_gap"]), **slots)]
        return [found(Say.FAR_AHEAD if are_bodies else Say.FAR_SOONER, **slots)]
    findings = [found(Say.AHEAD if are_bodies else Say.SOONER, **slots)]
    times = sorted((time, names[each]) for each in field if (time := case.time_met(each)) < NEVER)
    if len(times) > 2 and row in field:
        findings.append(found(Say.TIMES, times=", ".join(f"{name} {time:.2f} s" for time, name in times)))
    return findings


def _racers(case: Case, namer: Namer, rows: set[int]) -> tuple[dict[int, str], bool]:
    """A name for each goal, by its body if that tells them apart, or else by its target; and which it was."""
    goals = {row: case.goals[row] for row in rows}
    main = [goal for row, goal in goals.items() if row < len(case.level.goals)]
    main = main if len(main) > 1 else list(goals.values())
    if all(goal.body for goal in goals.values()) and len({goal.body for goal in main}) == len(main):
        return {row: namer.group(goal.body, "the") for row, goal in goals.items()}, True
    if all(goal.target for goal in goals.values()) and len({goal.target for goal in main}) == len(main):
        return {row: namer.target(goal) for row, goal in goals.items()}, False
    return {}, False


def _place_of(incident: np.void) -> Vector:
    return float(incident["x"]), float(incident["y"])
