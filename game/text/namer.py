"""What a verdict calls each thing: what the level's brief and checklist call it, or else how it looks."""

import math
import re
from collections.abc import Sequence

from game.components.frame import WALL
from game.level.geometry.shapes import distances, shapes_of
from game.level.model.goals import Goal, Star
from game.level.model.keys import COLOURS
from game.level.model.layout import answers_to
from game.level.model.level import Level
from game.level.model.looks import noun_of
from game.level.model.parts import Block, Line, Part, Thing, Vector, Zone
from game.level.strings import with_article
from game.text.names import is_plural, name_in_words, plural, spaced

_NOUNS = "ball|block|car|van|marble|wagon|paddle"  # that may follow a colour or an id, as in "the cue ball"
_SLOPES = 3, 80  # degrees from the level
_PLAIN_TARGETS = ("goal", "pocket")  # that "score" and "pot" imply
_WORD = r"(?!(?:on|in|with|at|to|and|of|by|for|within|after|before|without)\b)[\w-]+"  # of a name
_DESTINATION = re.compile(rf"(?:^Pass|^Use|into|through|in|past) ((?:the|its)(?: {_WORD}){{1,3}})")
_PLACES = (
    ("at the bottom left", "at the bottom", "at the bottom right"),
    ("on the left", "in the middle", "on the right"),
    ("at the top left", "at the top", "at the top right"),
)


class Namer:
    def __init__(self, level: Level, parts: tuple[Part, ...]) -> None:
        self.level, self.parts = level, parts
        goals = (*level.goals, *level.stars)
        lines = (goal.text or f"the {goal.body}. the {goal.target}. the {goal.avoid}" for goal in goals)
        self._prose = spaced(". ".join([level.brief, *lines])).lower() if level.brief else ""

    def part(self, index: int, at: Vector | None = None) -> str:
        """Given a frame's `part`. A wall, or scenery with no name, is told by where it was met."""
        if index == WALL and at:
            return f"the {self._side(at)} {'cushion' if self.says('cushion') else 'wall'}"
        if not 0 <= index < len(self.parts):
            return "a body"
        part = self.parts[index]
        if name := self._own_name(part):
            return name
        if part.hazard or not part.travels:
            noun = (noun_of(part.skin) or "hazard") if part.hazard else self._noun(part)
            return f"the {noun} {self._place(at or part.centre)}"
        return self._by_looks(part)

    def zone(self, zone: Zone, at: Vector) -> str:
        noun = "striped pocket" if zone.pocket else "hazard" if zone.hazard else "zone"
        return self._own_name(zone) or f"the {noun_of(zone.skin) or noun} {self._place(at)}"

    def zone_at(self, at: Vector, name: str = "") -> Zone | None:
        """The nearest of that name, or with no name the nearest hazard."""
        zones = [
            zone for zone in self.level.single_zones if (answers_to(zone, name) if name else zone.hazard)
        ]
        return zones[int(distances(shapes_of(zones), *at).argmin())] if zones else None

    def group(self, name: str, several: str = "a") -> str:
        """Of a name that a goal uses. `several` is "a", "any" or "the"."""
        members = [index for index, part in enumerate(self.parts) if answers_to(part, name)]
        if len(members) == 1:
            return self.part(members[0])
        if members and name in COLOURS and several == "a":
            return self._by_colour(self.parts[members[0]], name)
        words = name_in_words(self.level, name, several)
        return plural(words) if members and several == "the" else words

    def target(self, goal: Goal, zone: int = -1) -> str:
        """What a goal aims at. Of several zones, `zone` is the index of the one in question."""
        goal = next(each for each in (*self.level.goals, goal) if each.target == goal.target)
        words = spaced(goal.target)
        *_, noun = words.split() or [""]
        if not self.says(words) and (named := re.search(rf"\bthe {_WORD} {re.escape(noun)}\b", goal.text)):
            return named[0]  # "the bottom bell", for the id "long-bell"
        zones = [each for each in self.level.single_zones if answers_to(each, goal.target)]
        if not zones:
            return self.group(goal.target)
        one = self.level.single_zones[zone] if zone >= 0 else zones[0]
        if self._prose and not (one.label or self.says(noun) or noun in _PLAIN_TARGETS):
            if named := _DESTINATION.search(goal.text):
                return named[1]
            return "the starred spot" if isinstance(goal, Star) else "its target"
        if len(zones) > 1:
            return self._by_tag(one, goal.target) if zone >= 0 else name_in_words(self.level, goal.target)
        if self.says(f"flagged {noun}") and not isinstance(goal, Star):
            return f"the flagged {noun}"
        if one.colour in COLOURS and self._prose and not self.says(words.split()[0]) and words != noun:
            return f"the {one.colour} {noun}"
        return self._labelled(one) or self._by_id(one, goal.target)

    def way_out(self, at: Vector) -> str:
        side = self._side(at)
        return f"on the {side}" if side in ("left", "right") else f"at the {side}"

    def says(self, words: str) -> bool:
        """Whether the brief or the checklist has them."""
        return bool(words and self._finds(rf"{re.escape(spaced(words).lower())}s?"))

    def _finds(self, pattern: str) -> re.Match[str] | None:
        return re.search(rf"\b(?:{pattern})\b", self._prose)

    def _place(self, at: Vector) -> str:
        column, row = (
            min(max(int(3 * each / side), 0), 2) for each, side in zip(at, self.level.world.size, strict=True)
        )
        return _PLACES[row][column]

    def _side(self, at: Vector) -> str:
        (x, y), (width, height) = at, self.level.world.size
        return min((x, "left"), (width - x, "right"), (y, "bottom"), (height - y, "top"))[1]

    def _own_name(self, thing: Thing) -> str:
        """Empty if it has no label, id or tag that the player could know it by."""
        name = "" if "#" in thing.id else thing.id
        if label := self._labelled(thing):
            return label
        if name and (isinstance(thing, Zone) or self.says(name) or not self._prose):
            return self._by_id(thing, name)
        if name and thing.colour in COLOURS and (self.says(thing.colour) or thing.tags):
            return self._by_colour(thing, thing.colour)
        if name and self.says(thing.noun) and sum(type(each) is type(thing) for each in self.parts) == 1:
            return f"the {thing.noun}"
        if name:
            return self._by_id(thing, name)
        tags = self._tags(thing)
        return self._by_tag(thing, tags[0]) if tags else ""

    def _tags(self, thing: Thing) -> list[str]:
        """Those that the level's words use come first, and of them the narrowest."""
        own = (tag for tag in thing.tags if "#" not in tag)
        return sorted(own, key=lambda tag: (not self.says(tag), len(self._kin(thing, tag))))

    def _labelled(self, thing: Thing) -> str:
        """A measurement such as "2 m" names nothing, and a row's label is the whole row's."""
        is_name = thing.label[:1].isalpha() and thing.id.partition("#")[0] not in thing.tags
        return self._by_id(thing, thing.label) if is_name else ""

    def _by_id(self, thing: Thing, name: str) -> str:
        words = spaced(name)
        if words in COLOURS:
            return self._by_colour(thing, words)
        if re.search(r" \w$", words):  # "guard B"
            return words
        if len(words) <= 2:
            return f"{thing.noun} {words}"
        if noun := self._finds(rf"{re.escape(words.lower())} ({_NOUNS})"):
            return f"the {words} {noun[1]}"
        is_bare = words == "home" or self._finds(rf"(?:to|into|reach) {re.escape(words.lower())}")
        return words if is_bare and isinstance(thing, Zone) else f"the {words}"

    def _by_tag(self, thing: Thing, tag: str) -> str:
        words, kin = spaced(tag), self._kin(thing, tag)
        if words in COLOURS:
            return self._by_colour(thing, words)
        is_member = thing.id.startswith(f"{tag}#")  # of a row, or built by the player
        if self._prose and isinstance(thing, Part) and len(kin) > 1 and not self._is_counted(tag):
            if not is_member and (self.says(f"the {tag}") or any(each.label == tag for each in kin)):
                return f"the {words}"
            if not is_member or words == "row":
                return ""
        peers = [each for each in kin if each.colour == thing.colour]
        if thing.colour in COLOURS and thing.colour not in words and len(peers) < len(kin):
            return _one_of(f"{thing.colour} {thing.noun if words == 'colour' else words}", len(peers))
        return _one_of(words, len(kin) + is_member)

    def _by_colour(self, thing: Thing, colour: str) -> str:
        """As the level has it: "the pink car", "the red", or just "pink"."""
        count = len(self._kin(thing, colour))
        if noun := self._finds(rf"{colour} ({_NOUNS})s?"):
            return _one_of(f"{colour} {noun[1]}", count)
        if isinstance(thing, Part):
            if self._finds(rf"the {colour}\b(?! (?!is\b|rolls\b)\w+s\b)"):
                return _one_of(colour, count)
            if self._finds(rf"(?<!the ){colour}\b(?! (?!finishes\b)\w+s\b)"):
                return colour
        kinds = [
            tag
            for tag in self._tags(thing)
            if self._is_counted(tag) and not is_plural(tag) and tag not in (colour, "colour")
        ]
        return _one_of(f"{colour} {spaced(kinds[0]) if kinds else self._noun(thing)}", count)

    def _is_counted(self, tag: str) -> bool:
        """Whether the level's words use it for each one, as "bead", and not for all together, as "train"."""
        one = re.escape(spaced(tag).lower())
        return bool(self._finds(rf"{one}s|(?:an?|each|every) {one}")) or (is_plural(tag) and self.says(tag))

    def _by_looks(self, part: Part) -> str:
        noun = self._noun(part)
        count = sum(each.colour == part.colour and self._noun(each) == noun for each in self.parts)
        return _one_of(f"{part.colour} {noun}" if part.colour in COLOURS else noun, count)

    def _noun(self, thing: Thing) -> str:
        if not self.says(thing.noun) and (shown := noun_of(thing.skin)):
            return shown
        if isinstance(thing, Block) and thing.movable and self.says("wagon"):
            return "wagon"
        if isinstance(thing, Line):
            if self._is_sloping(thing):
                return "slope" if self.says("slope") else "ramp"
            return "cushion" if self.says("cushion") else "wall"
        return thing.noun

    def _is_sloping(self, line: Line) -> bool:
        """Only where things fall: seen from above, a slanted wall is still a wall."""
        (x, y), (to_x, to_y) = line.path[0], line.path[-1]
        tilt = math.degrees(math.atan2(abs(to_y - y), abs(to_x - x)))
        return any(self.level.world.gravity) and _SLOPES[0] < tilt < _SLOPES[1]

    def _kin(self, thing: Thing, name: str) -> Sequence[Thing]:
        family = self.level.single_zones if isinstance(thing, Zone) else self.parts
        return [each for each in family if answers_to(each, name)]


def _one_of(words: str, count: int) -> str:
    if count <= 1:
        return f"the {words}"
    if is_plural(words):
        return f"one of the {words}"
    return with_article(words)
