"""Why a run was lost, in a sentence for the player."""

from game.components.frame import Frame, Outcome, Progress, Reason
from game.level.model.goals import Goal
from game.level.model.layout import answers_to
from game.level.model.level import Level
from game.level.model.moves import Cut
from game.level.model.parts import Part
from game.level.pockets import pocket_that_took
from game.level.strings import counted, numeral
from game.text.goals import name_in_words


def why_lost(level: Level, parts: tuple[Part, ...], frame: Frame) -> str:
    """Such as "The cue touched a hazard."; empty unless the run is lost.

    Give it the frame in which the run was lost, since the bodies move on afterwards.
    """
    if frame.outcome != Outcome.LOST:
        return ""
    sentence = _cause(level, parts, frame)
    return f"{sentence[:1].upper()}{sentence[1:]}."


def _cause(level: Level, parts: tuple[Part, ...], frame: Frame) -> str:
    goal, impacts = _failed_goal(level, frame)
    culprit = parts[frame.culprit] if 0 <= frame.culprit < len(parts) else None
    who = _who(level, culprit, goal)
    limit = min((each for each in (goal.impacts, goal.max_impacts) if each is not None), default=None)
    match frame.reason:
        case Reason.HAZARD:
            return f"{who} touched a hazard"
        case Reason.TOUCHED_AVOIDED:
            return (
                f"{who} touched {name_in_words(level, goal.avoid) if goal.avoid else 'what it had to avoid'}"
            )
        case Reason.TOO_MANY_IMPACTS if limit == 0 and goal.counting:
            return f"{name_in_words(level, goal.counting)} was hit, and had to be left untouched"
        case Reason.TOO_MANY_IMPACTS if limit == 0 and (culprit or goal.body):
            return f"{who} had an impact, and is allowed none"
        case Reason.TOO_MANY_IMPACTS if limit == 0:
            return "no impact is allowed"
        case Reason.TOO_MANY_IMPACTS:
            return "too many impacts" + (f": the limit is {limit}" if limit else "")
        case Reason.TOO_FEW_IMPACTS if goal.impacts and impacts < goal.impacts:
            return f"only {counted(impacts, 'impact')}, and it takes exactly {goal.impacts}"
        case Reason.TOO_FEW_IMPACTS:
            return "too few impacts"
        case Reason.TOO_LATE:
            return "too late" + (f": it had to happen within {numeral(goal.within)} s" if goal.within else "")
        case Reason.NOT_TOGETHER:
            return _who_was_early(level, goal, frame)
        case Reason.TOO_MANY_PARTS:
            return "too many parts" + (f": the limit is {goal.max_parts}" if goal.max_parts else "")
        case Reason.BODY_GONE:
            broke = culprit and culprit.breaks and not frame.shapes["hits_left"][frame.culprit]
            if culprit and not broke and pocket_that_took(level, frame.shapes[frame.culprit]):
                return f"{who} dropped into a pocket"
            if culprit and not broke and _was_cut(level, culprit, frame):
                return f"{who} was removed"
            return f"{who} {'broke' if broke else 'left the table'}"
        case Reason.ALL_STILL:
            return "everything is at rest, with a goal still to meet"
        case Reason.OUT_OF_TIME:
            return f"a goal was still to meet when time ran out, after {numeral(level.world.time_limit)} s"
        case Reason.OUTSCORED:
            return f"the other side won, {frame.score[1]} to {frame.score[0]}"
    return "a goal can no longer be met"


def _was_cut(level: Level, part: Part, frame: Frame) -> bool:
    """A body that left the table is still present."""
    is_named = any(answers_to(part, cut.body) for cut in level.of(Cut))
    return is_named and not frame.shapes["present"][frame.culprit]


def _failed_goal(level: Level, frame: Frame) -> tuple[Goal, int]:
    """The goal that lost the run and its count of impacts, or a blank goal if it was none of them."""
    for goal, state in zip(level.goals, frame.goals, strict=False):
        if state["progress"] == Progress.FAILED and state["reason"] == frame.reason:
            return goal, int(state["impacts"])
    return Goal(), 0


def _who_was_early(level: Level, goal: Goal, frame: Frame) -> str:
    """Of a goal and the one that it had to be met with."""
    pair = [
        (each, state["done"] >= state["needed"])
        for each, state in zip((*level.goals, *level.stars), frame.goals, strict=True)
        if each is goal or (each.id and each.id == goal.together)
    ]
    early, late = ([each.body for each, done in pair if done == wanted] for wanted in (True, False))
    gap = f"more than {numeral(goal.tolerance)} s"
    if early and late and early != late and all(early + late):
        return f"{name_in_words(level, early[0])} was {gap} ahead of {name_in_words(level, late[0])}"
    return f"two goals had to be met together, and were {gap} apart"


def _who(level: Level, culprit: Part | None, goal: Goal) -> str:
    if culprit and "#" not in culprit.id:
        return name_in_words(level, culprit.id)
    if goal.body and (culprit is None or answers_to(culprit, goal.body)):
        return name_in_words(level, goal.body)
    return f"a {type(culprit).__name__.lower() if culprit else 'body'}"
