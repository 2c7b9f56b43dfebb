"""Goals in plain words, for the checklist."""

from game.level.model.goals import Goal
from game.level.model.keys import COLOURS
from game.level.model.layout import answers_to
from game.level.model.level import ANY_WALL, WALLS, Level
from game.level.model.parts import Thing
from game.level.strings import counted, listed, numeral

_BEFORE_A_PLURAL = {"a": "one of the", "every": "each of the", "any": "any of the"}


def describe_goal(level: Level, goal: Goal) -> str:
    """The checklist's line for a goal or star, such as "Get the cue into the ring with at most 1 impact"."""
    if goal.text:
        return goal.text
    if objective := goal.objective:
        asked = objective.phrase(_who(level, goal), name_in_words(level, goal.target))
        line = " ".join([asked, *_conditions(level, goal)])
        line += f", never touching {name_in_words(level, goal.avoid, 'any')}" if goal.avoid else ""
        line += f", then hold out for {numeral(goal.hold)} s" if goal.hold else ""
    else:
        line = listed(_limits(level, goal))
    return line[:1].upper() + line[1:]


def name_in_words(level: Level, name: str, several: str = "a") -> str:
    """Such as "the cue" or "the top wall". `several` goes before a name that many things share."""
    things = _named(level, name)
    if not things and name in WALLS:
        return f"the {name} wall"
    words = name.replace("_", " ").replace("-", " ")
    if words in COLOURS and things:  # "the pink car", not "the pink"
        words += f" {type(things[0]).__name__.lower()}"
    if _how_many(things) > 1 or (not things and name == ANY_WALL):
        if words.endswith("s") and not words.endswith(("ss", "us", "is")):
            return f"{_BEFORE_A_PLURAL.get(several, several)} {words}"
        article = "an" if several == "a" and words[:1].lower() in "aeiou" else several
        return f"{article} {words}"
    label = things[0].label if things else ""
    if len(label) > 2 and label[0].isdigit():  # a measurement such as "2 m" names nothing
        label = ""
    if len(label or words) <= 2 and things:  # "ball A", not "the A"
        return f"{type(things[0]).__name__.lower()} {label or words}"
    return f"the {label or words}"


def _named(level: Level, name: str) -> list[Thing]:
    return [thing for thing in level.of(Thing) if answers_to(thing, name)]


def _how_many(things: list[Thing]) -> int:
    return sum(thing.members for thing in things)


def _who(level: Level, goal: Goal) -> str:
    if not goal.body:
        return f"{goal.count} bodies" if goal.count and goal.count > 1 else "anything"
    total = _how_many(_named(level, goal.body))
    if goal.count and 1 < goal.count < total:
        return name_in_words(level, goal.body, f"{goal.count} of the").removesuffix("s") + "s"
    return name_in_words(level, goal.body, "a" if goal.count == 1 else "every")


def _impacts(level: Level, goal: Goal) -> str:
    if goal.impacts is not None:
        amount = f"exactly {counted(goal.impacts, 'impact')}"
    elif goal.max_impacts is not None:
        amount = f"at most {counted(goal.max_impacts, 'impact')}"
    else:
        return ""
    amount = "no impacts" if 0 in (goal.impacts, goal.max_impacts) else amount
    return f"{amount} on {name_in_words(level, goal.counting, 'any')}" if goal.counting else amount


def _parts(most: int) -> str:
    return f"at most {counted(most, 'part')}" if most else "no parts"


def _conditions(level: Level, goal: Goal) -> list[str]:
    words = []
    if goal.speed:
        least, most = map(numeral, goal.speed)
        span = least if least == most else f"up to {most}" if least == "0" else f"{least} to {most}"
        words.append(f"at {span} m/s")
    if impacts := _impacts(level, goal):
        words.append(f"{'after' if goal.impacts else 'with'} {impacts}")
    if goal.within is not None:
        words.append(f"within {numeral(goal.within)} s")
    if goal.max_parts is not None:
        words.append(f"using {_parts(goal.max_parts)}")
    if goal.after:
        words.append(f"after {_other_goal(level, goal, goal.after)}")
    if goal.together:
        words.append(f"at the same moment as {_other_goal(level, goal, goal.together)}")
    return words


def _other_goal(level: Level, goal: Goal, name: str) -> str:
    for other in (*level.goals, *level.stars):
        if other.id == name and other.target:
            return _who(level, other) if other.target == goal.target else name_in_words(level, other.target)
    return f'"{name}"'


def _limits(level: Level, goal: Goal) -> list[str]:
    who = name_in_words(level, goal.body, "every") if goal.body else ""
    words = []
    if goal.avoid:
        words.append(f"keep {who or 'everything'} clear of {name_in_words(level, goal.avoid, 'every')}")
    if impacts := _impacts(level, goal):
        words.append(f"give {who} {impacts}" if who and not goal.counting else f"make {impacts}")
    if goal.max_parts is not None:
        words.append(f"use {_parts(goal.max_parts)}")
    if goal.within is not None:
        words.append(f"finish within {numeral(goal.within)} s")
    if goal.hold:
        words.append(f"hold out for {numeral(goal.hold)} s")
    return words
