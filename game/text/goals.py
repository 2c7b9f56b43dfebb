"""Goals in plain words, for the checklist: a sentence that says what to do, and a list of its terms."""

import re
from enum import Enum
from typing import NamedTuple

from game.level.model.goals import Goal, Stay, Turn
from game.level.model.level import Level
from game.level.strings import counted, numeral
from game.text.names import how_many, name_in_words, plural

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_ALSO = {0: r"without|untouched|alone|never", 1: "once", 2: "twice|both"}  # other ways to say a count


class Limit(Enum):
    """Each is a term that follows a goal's sentence, and the sentence of a goal that is only that."""

    AVOID = "never touching {what}", "Keep {who} clear of {every}"
    NO_IMPACTS = "no impacts", "Let nothing touch {who}"
    MOST_IMPACTS = "at most {impacts}", "Give {who} at most {impacts}"
    IMPACTS = "exactly {impacts}", "Give {who} exactly {impacts}"
    NO_IMPACTS_ON = "no impacts on {what}", "Let nothing touch {what}"
    MOST_IMPACTS_ON = "at most {impacts} on {what}", "Make at most {impacts} on {what}"
    IMPACTS_ON = "exactly {impacts} on {what}", "Make exactly {impacts} on {what}"
    NO_IMPACTS_AT_ALL = "no impacts", "Make no impacts"
    MOST_IMPACTS_IN_ALL = "at most {impacts}", "Make at most {impacts}"
    IMPACTS_IN_ALL = "exactly {impacts}", "Make exactly {impacts}"
    NO_PARTS = "no parts", "Use no parts"
    MOST_PARTS = "at most {parts}", "Use at most {parts}"
    WITHIN = "within {number} s", "Finish within {number} s"
    HOLD = "then stay safe for {number} s", "Hold out for {number} s"
    SPEED = "at {least} m/s", ""
    SPEEDS = "at {least} to {most} m/s", ""
    MOST_SPEED = "at up to {most} m/s", ""
    AFTER = "after {what}", ""
    TOGETHER = "within {number} s of {what}", ""
    TOLERANCE = "within {number} s", ""
    SECONDS = "for {number} s", ""
    ANGLE = "to {number}°", ""


class Term(NamedTuple):
    limit: Limit
    slots: dict[str, str]
    numbers: tuple[float, ...] = ()  # an author's own line states the term if it has one of these

    @property
    def words(self) -> str:
        words: str = self.limit.value[0].format_map(self.slots)
        return words


class GoalLine(NamedTuple):
    sentence: str
    terms: tuple[Term, ...]  # those that the sentence leaves out

    def __str__(self) -> str:
        return (
            f"{self.sentence} ({', '.join(term.words for term in self.terms)})"
            if self.terms
            else self.sentence
        )


def describe_goal(level: Level, goal: Goal) -> str:
    """The checklist's line for a goal or star, such as "Get the cue into the ring (at most 1 impact)"."""
    return str(goal_line(level, goal))


def goal_line(level: Level, goal: Goal) -> GoalLine:
    terms = _terms(level, goal)
    if goal.text:
        return GoalLine(
            goal.text, tuple(term for term in _numbered(goal, terms) if not _states(goal.text, term))
        )
    if objective := goal.objective:
        sentence = objective.phrase(_who(level, goal), name_in_words(level, goal.target))
    elif terms and terms[0].limit.value[1]:
        first, *terms = terms
        who = name_in_words(level, goal.body, "every") if goal.body else "everything"
        if first.limit is Limit.NO_IMPACTS:
            who = name_in_words(level, goal.body, "any")
        sentence = first.limit.value[1].format(who=who, **first.slots)
    else:
        return GoalLine("", ())
    return GoalLine(sentence[:1].upper() + sentence[1:], tuple(terms))


def time_allowed(level: Level) -> str:
    """Such as "8 s limit"; empty where it cannot bite, as the goals' own limits all fall before it."""
    limit, goals = level.world.time_limit, level.goals
    deadlines = [
        limit + 1 if goal.within is None else goal.within + goal.hold for goal in goals if goal.objective
    ]
    overall = [goal.within for goal in goals if goal.within is not None and not goal.objective]
    if not goals or min([max(deadlines, default=limit + 1), *overall]) <= limit:
        return ""
    return f"{numeral(limit)} s limit"


def impact_limit(goal: Goal) -> int:
    return min(each for each in (goal.impacts, goal.max_impacts) if each is not None)


def _terms(level: Level, goal: Goal) -> list[Term]:
    terms = []
    if goal.avoid:
        names = {
            key: name_in_words(level, goal.avoid, word) for key, word in (("what", "any"), ("every", "every"))
        }
        terms.append(Term(Limit.AVOID, names))
    if goal.speed:
        least, most = goal.speed
        limit = Limit.SPEED if least == most else Limit.SPEEDS if least else Limit.MOST_SPEED
        terms.append(Term(limit, {"least": numeral(least), "most": numeral(most)}, (least or most,)))
    if goal.impacts is not None or goal.max_impacts is not None:
        terms.append(_impacts(level, goal))
    if goal.max_parts is not None:
        limit = Limit.MOST_PARTS if goal.max_parts else Limit.NO_PARTS
        terms.append(Term(limit, {"parts": counted(goal.max_parts, "part")}, (goal.max_parts,)))
    if goal.within is not None:
        terms.append(_measure(Limit.WITHIN, goal.within))
    if goal.hold:
        terms.append(_measure(Limit.HOLD, goal.hold))
    if goal.after:
        terms.append(Term(Limit.AFTER, {"what": _other_goal(level, goal, goal.after)}))
    if goal.together:
        slots = {"number": numeral(goal.tolerance), "what": _other_goal(level, goal, goal.together)}
        terms.append(Term(Limit.TOGETHER, slots))
    return terms


def _measure(limit: Limit, number: float) -> Term:
    return Term(limit, {"number": numeral(number)}, (number,))


def _impacts(level: Level, goal: Goal) -> Term:
    count = impact_limit(goal)
    if goal.counting:
        limits = Limit.NO_IMPACTS_ON, Limit.MOST_IMPACTS_ON, Limit.IMPACTS_ON
    elif goal.body:
        limits = Limit.NO_IMPACTS, Limit.MOST_IMPACTS, Limit.IMPACTS
    else:
        limits = Limit.NO_IMPACTS_AT_ALL, Limit.MOST_IMPACTS_IN_ALL, Limit.IMPACTS_IN_ALL
    slots = {"impacts": counted(count, "impact"), "what": name_in_words(level, goal.counting, "any")}
    return Term(limits[0 if not count else 1 if goal.impacts is None else 2], slots, (count,))


def _numbered(goal: Goal, terms: list[Term]) -> list[Term]:
    """The terms that have a number, with those that only a written sentence would have given."""
    terms = [term for term in terms if term.numbers]
    if goal.together:
        terms.append(_measure(Limit.TOLERANCE, goal.tolerance))
    if isinstance(goal.objective, Stay):
        terms.append(_measure(Limit.SECONDS, goal.seconds))
    if isinstance(goal.objective, Turn) and goal.turn % 360:
        terms.append(_measure(Limit.ANGLE, goal.turn))
    return terms


def _states(text: str, term: Term) -> bool:
    """Whether an author's line has the term's number: a measure with its unit, and a count in any form."""
    (number,), digits = term.numbers, rf"(?<![\d.]){re.escape(numeral(abs(term.numbers[0])))}(?!\.?\d)"
    if "impacts" not in term.slots and "parts" not in term.slots:
        unit = (
            "°" if term.limit is Limit.ANGLE else r"\s?(s|seconds?)\b" if "number" in term.slots else ".* m/s"
        )
        return bool(re.search(digits + unit, text))
    ways = [
        digits,
        *_NUMBERS[int(number) : int(number) + 1],
        *([_ALSO[int(number)]] if number in _ALSO else []),
    ]
    return bool(re.search(rf"\b({'|'.join(ways)})\b", text, re.IGNORECASE))


def _who(level: Level, goal: Goal) -> str:
    if not goal.body:
        return f"{goal.count} bodies" if goal.count and goal.count > 1 else "anything"
    if goal.count and 1 < goal.count < how_many(level, goal.body):
        return plural(name_in_words(level, goal.body, f"{goal.count} of the"))
    return name_in_words(level, goal.body, "a" if goal.count == 1 else "every")


def _other_goal(level: Level, goal: Goal, name: str) -> str:
    for other in (*level.goals, *level.stars):
        if other.id == name and other.target:
            return _who(level, other) if other.target == goal.target else name_in_words(level, other.target)
    return f'"{name}"'
