"""A level's ids and tags in words."""

from game.level.model.keys import COLOURS
from game.level.model.layout import answers_to
from game.level.model.level import ANY_WALL, WALLS, Level
from game.level.model.looks import noun_of
from game.level.model.parts import Thing
from game.level.strings import with_article

_BEFORE_A_PLURAL = {"a": "one of the", "every": "each of the", "any": "any of the"}


def name_in_words(level: Level, name: str, several: str = "a") -> str:
    """Such as "the cue" or "the top wall". `several` goes before a name that many things share."""
    things = _named(level, name)
    if not things and name in WALLS:
        return f"the {name} wall"
    words = spaced(name)
    if words in COLOURS and things:  # "the pink car", not "the pink"
        words += f" {noun_of(things[0].skin) or type(things[0]).__name__.lower()}"
    if how_many(level, name) > 1 or (not things and name == ANY_WALL):
        if is_plural(words):
            return f"{_BEFORE_A_PLURAL.get(several, several)} {words}"
        return with_article(words) if several == "a" else f"{several} {words}"
    label = things[0].label if things else ""
    if len(label) > 2 and label[0].isdigit():  # a measurement such as "2 m" names nothing
        label = ""
    if len(label or words) <= 2 and things:  # "ball A", not "the A"
        return f"{type(things[0]).__name__.lower()} {label or words}"
    return f"the {label or words}"


def how_many(level: Level, name: str) -> int:
    return sum(thing.members for thing in _named(level, name))


def spaced(name: str) -> str:
    return name.replace("_", " ").replace("-", " ")


def is_plural(words: str) -> bool:
    return words.endswith("s") and not words.endswith(("ss", "us", "is"))


def plural(words: str) -> str:
    if is_plural(words):
        return words
    if words.endswith("y") and words[-2:-1] not in "aeiou":
        return f"{words[:-1]}ies"
    return words + ("es" if words.endswith(("s", "x", "ch", "sh")) else "s")


def _named(level: Level, name: str) -> list[Thing]:
    return [thing for thing in level.of(Thing) if answers_to(thing, name)]
