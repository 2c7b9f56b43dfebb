"""Why a run was lost or a star missed, in words for the player: who, what, and by how much."""

from game.components.frame import Frame, Outcome, Progress, Reason
from game.level.model.level import Level
from game.level.model.parts import Part
from game.level.strings import counted
from game.physics.tolerances import NEVER
from game.text.breaches import breach, meeting, too_few
from game.text.case import Case
from game.text.goals import describe_goal
from game.text.namer import Namer
from game.text.sentences import Finding, Say, against, found, rounded
from game.text.shortfalls import out_of_order, shortfall, tally

# These add nothing to a cause that has been told.
_IDLE = (Say.NEVER_MOVED, Say.NEVER_NEARER, Say.NEVER_REACHED, Say.NOTHING_REACHED, Say.UNSETTLED)
# Nor do these, from further off than so many metres.
_WORTH_TELLING = {Say.STILL_AWAY: 1.0, Say.NO_NEARER: 0.0, Say.PASSED: 2.0, Say.MISSED: 2.0}


def why_lost(level: Level, parts: tuple[Part, ...], frame: Frame) -> str:
    """Such as "The cue passed 0.3 m from the ring."; empty unless the run is lost.

    Any frame from the loss on will do. A later one may say more, such as how late a body was.
    """
    return _told(_loss(Case(level, parts, frame))) if frame.outcome == Outcome.LOST else ""


def why_missed(level: Level, parts: tuple[Part, ...], frame: Frame) -> list[str]:
    """For each star that a won run did not earn, in order, what it lacked. Empty unless the run is won."""
    if frame.outcome != Outcome.WON or not len(frame.incidents):
        return []
    case, namer = Case(level, parts, frame), Namer(level, parts)
    rows = range(len(level.goals), len(frame.goals))
    return [_told(_star(case, namer, row)) for row in rows if frame.goals["progress"][row] != Progress.MET]


def how_near(level: Level, parts: tuple[Part, ...], frame: Frame) -> str:
    """A few words for a list of attempts, such as "0.3 m short" or "2 stars, 4.10 s"; empty until the end."""
    case = Case(level, parts, frame)
    if frame.outcome == Outcome.WON:
        return f"{counted(frame.stars, 'star')}, {case.decided_at:.2f} s"
    if frame.outcome != Outcome.LOST:
        return ""
    row = case.unmet_row() if len(frame.incidents) and frame.reason != Reason.NOT_TOGETHER else None
    findings = [*reversed(_loss(case))] if row is None else [*tally(case, row), *reversed(_loss(case))]
    return next(each.brief for each in findings if each.brief)


def _told(findings: list[Finding]) -> str:
    """A sentence about the body that the last one was about calls it "it"."""
    sentences: list[str] = []
    subject: object = None
    for finding in findings:
        if finding.is_aside:
            continue
        slots = dict(finding.slots)
        if subject is not None and subject == finding.subject == slots.get("who"):
            slots["who"] = "it"
        elif finding.say is Say.MISSED and subject == slots["what"]:
            slots["what"] = "it"
        sentences.append(Finding(finding.say, slots).sentence)
        subject = finding.subject
    return " ".join(sentences)


def _loss(case: Case) -> list[Finding]:
    frame, namer = case.frame, Namer(case.level, case.parts)
    if frame.reason == Reason.OUTSCORED:
        return [found(Say.OUTSCORED, ours=frame.score[0], theirs=frame.score[1])]
    if not len(frame.incidents):  # a system of the user's own has ended it
        return [found(Say.LOST)]
    failed, unmet = case.failed_row(), case.unmet_row()
    if frame.reason == Reason.HAZARD:
        causes = [meeting(namer, case.ending)]
    else:
        causes = [] if failed is None else breach(case, namer, failed)
    if frame.reason in (Reason.NOT_TOGETHER, Reason.TOO_MANY_PARTS):
        return causes
    if unmet is not None:
        return _with_shortfall(case, namer, unmet, causes)
    rows = range(len(case.level.goals))
    return causes or [min((_limit(case, namer, row) for row in rows), key=lambda each: each.say is Say.UNMET)]


def _star(case: Case, namer: Namer, row: int) -> list[Finding]:
    goal, state = case.goals[row], case.frame.goals[row]
    earlier = case.row_named(goal.after)
    if earlier is not None and case.frame.goals["progress"][earlier] != Progress.MET:
        return [found(Say.WAITED, goal=describe_goal(case.level, case.goals[earlier]))]
    causes = breach(case, namer, row) if state["progress"] == Progress.FAILED else []
    if not goal.objective or case.is_done(row) or state["reason"] == Reason.NOT_TOGETHER:
        return causes or [_limit(case, namer, row)]
    if state["reason"] in (Reason.BODY_GONE, Reason.TARGET_GONE, Reason.TOO_MANY_IMPACTS):
        finding = shortfall(case, namer, row)
        if finding.say not in _IDLE and (
            "gap" not in finding.slots or state["reason"] != Reason.TOO_MANY_IMPACTS
        ):
            causes = []  # how it arrived or passed by tells more than what became of it afterwards
    return _with_shortfall(case, namer, row, causes)


def _with_shortfall(case: Case, namer: Namer, row: int, causes: list[Finding]) -> list[Finding]:
    finding, count = shortfall(case, namer, row, cut_short=bool(causes)), tally(case, row)
    if causes:
        if finding.say in _WORTH_TELLING and (attempt := case.telling_attempt(row)) is not None:
            is_bystander = finding.say is Say.STILL_AWAY and finding.subject not in causes[-1].slots.values()
            finding = finding._replace(is_aside=is_bystander or attempt["gap"] > _WORTH_TELLING[finding.say])
        return [*causes, *(count if finding.say in _IDLE else [finding])]
    return [finding] if finding.say is Say.SOME else [*(out_of_order(case, namer, row) or count), finding]


def _limit(case: Case, namer: Namer, row: int) -> Finding:
    """Why a goal that no body failed at, and that broke no limit, was still not met."""
    goal, earlier = case.goals[row], case.row_named(case.goals[row].after)
    if goal.impacts and not goal.objective and case.frame.goals["progress"][row] != Progress.MET:
        return too_few(case, namer, row)
    began = case.time_met(row) if goal.objective else 0.0 if earlier is None else case.time_met(earlier)
    if began <= case.decided_at < began + goal.hold:
        return found(Say.SHORT_HOLD, **against("time", case.decided_at - began, goal.hold))
    partner = case.row_named(goal.together)
    if partner is not None and case.time_met(partner) == NEVER and case.goals[partner].objective:
        return shortfall(case, namer, partner)
    return found(Say.UNMET, goal=describe_goal(case.level, goal), limit=rounded(case.decided_at))
