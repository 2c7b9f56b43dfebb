"""What the player has earned, tried and been taught, keyed by `catalogue.progress_key`."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from game import paths
from game.level.archives import stamp_of
from game.level.catalogue import FORMERLY_OUTSIDE, OUTSIDE
from game.level.model.level import Plan
from game.player.first_campaign import FIRST_CAMPAIGN
from game.player.json_file import Document, JsonFile, Tell, typed
from game.player.machines import Machines, plan_from_json, plan_to_json

# Format 1 lacks "aided" and "machines". Formats 1 and 2 lack "opened", and know every level that is not
# shipped as "my/NAME".
FORMAT = 3
MOST_STARS = 3
OPEN_AHEAD = 3  # unsolved puzzles that are open in each chapter reached
SOLVED_TO_MOVE_ON = 2  # puzzles of a chapter that open the next
OPEN_CHAPTERS = 3  # open from the start


class Sighting(NamedTuple):
    """A level's file, as it was last seen."""

    digest: str  # of its bytes
    path: str = ""  # empty for a shipped level
    former_key: str = ""  # in formats 1 and 2
    changed: float = 0.0  # when it was last written or put in its place, by `time.time`


@dataclass
class _Record:
    stars: int = 0
    hints: int = 0
    plan: Plan = field(default_factory=dict)
    digest: str = ""  # of the level's file when it was last seen
    path: str = ""  # where that was, if it is not shipped
    unaided: bool = False  # it has been won without sight of an answer
    machines: Machines = field(default_factory=Machines)


class Progress:
    """Stars, bests, hints and lessons only ever grow, so two copies of the game merge without loss."""

    def __init__(self, tell: Tell) -> None:
        self._records: dict[str, _Record] = {}
        self._taught: set[str] = set()
        self._opened: set[str] = set()  # puzzles of the campaign
        self._replanned: set[str] = set()  # levels whose plan here is newer than the file's
        self._sightings: dict[str, Sighting] = {}  # since the game started
        self._migrated = time.time()  # when a file of an earlier format was first read
        self._unsaved = False
        self._file = JsonFile(paths.user_data() / "progress.json", FORMAT, self._absorb, tell)
        self._file.load()

    def stars(self, key: str) -> int:
        return self._records.get(key, _Record()).stars

    def is_aided(self, key: str) -> bool:
        """Whether it is won, but so far only with the solution shown or with a pasted code."""
        record = self._records.get(key, _Record())
        return bool(record.stars) and not record.unaided

    def machines(self, key: str) -> Machines:
        """To read. `keeping` changes them."""
        return self._records.get(key, _Record()).machines

    @contextmanager
    def keeping(self, key: str) -> Iterator[Machines]:
        """A commission's machines, which are saved as soon as they have been changed."""
        yield self._edit(key).machines
        self.save()

    def hints_seen(self, key: str) -> int:
        return self._records.get(key, _Record()).hints

    def plan(self, key: str) -> Plan:
        return self._records.get(key, _Record()).plan

    def knows(self, control: str) -> bool:
        return control in self._taught

    def recognise(self, key: str, sighting: Sighting) -> None:
        """Note a level's file. One with no record yet takes over what it earned under an earlier key."""
        self._sightings[key] = sighting
        if record := self._records.get(key):
            if (record.digest, record.path) != sighting[:2]:
                self._edit(key)
        elif earlier := self._earlier_keys(sighting):
            self.inherit(max(earlier, key=self.stars), key, sighting.path)

    def inherit(self, old_key: str, key: str, path: str) -> None:
        """For a level that has been renamed or moved to this path."""
        if old := self._records.get(old_key):
            old.path, self._unsaved = path, True  # so that no other file takes it too
            self._records[key] = deepcopy(old)

    def win(self, key: str, stars: int, *, aided: bool = False) -> None:
        """Saved at once. The rest waits for the next `save`."""
        record = self._edit(key)
        record.stars, record.unaided = max(record.stars, stars), record.unaided or not aided
        self.save()

    def see_hints(self, key: str, count: int) -> None:
        self._edit(key).hints = max(self.hints_seen(key), count)

    def remember_plan(self, key: str, plan: Plan) -> None:
        if plan != self.plan(key):
            self._edit(key).plan = dict(plan)
            self._replanned.add(key)

    def learn(self, control: str) -> None:
        self._unsaved |= not self.knows(control)
        self._taught.add(control)

    def save(self) -> bool:
        """Whether everything is now in the file."""
        if self._unsaved and self._file.save(self._document):
            self._unsaved = False
            self._replanned.clear()
        return not self._unsaved

    def open_levels(self, chapters: Sequence[Sequence[str]]) -> set[str]:
        """The keys of the campaign's puzzles that may be played. No one puzzle ever blocks the way.

        What has once been open stays so, however the campaign is rearranged.
        """
        opened, invited = self._opened, True
        for number, keys in enumerate(chapters):
            solved = [key for key in keys if self.stars(key)]
            opened.update(solved)
            reached = invited or number < OPEN_CHAPTERS or not opened.isdisjoint(keys)
            if reached:
                opened.update([key for key in keys if not self.stars(key)][:OPEN_AHEAD])
            invited = reached and len(solved) >= min(SOLVED_TO_MOVE_ON, len(keys))
        return set(opened)

    def _edit(self, key: str) -> _Record:
        self._unsaved = True
        record = self._records.setdefault(key, _Record())
        record.digest, record.path = self._sightings.get(key, (record.digest, record.path))[:2]
        return record

    def _earlier_keys(self, sighting: Sighting) -> list[str]:
        """Nothing passes between a shipped level and a copy of it, or from a file that is still there."""
        # Every file of one name showed that record's stars, so each that was there then keeps them.
        former = self._records.get(sighting.former_key)
        if former and (sighting.changed <= self._migrated or not former.path):
            return [sighting.former_key]
        return [
            other
            for other, record in self._records.items()
            if record.digest == sighting.digest
            and other.startswith((OUTSIDE, FORMERLY_OUTSIDE)) == bool(sighting.path)
            and not (record.path and stamp_of(Path(record.path)))
        ]

    def _absorb(self, document: Document) -> None:
        for key, saved in typed(document["levels"], dict).items():
            record = self._records.setdefault(key, _Record())
            record.stars = max(record.stars, min(typed(saved["stars"], int), MOST_STARS))
            record.hints = max(record.hints, typed(saved["hints"], int))
            seen = typed(saved.get("digest", ""), str), record.path or typed(saved.get("path", ""), str)
            record.digest, record.path = self._sightings.get(key, seen)[:2]
            record.unaided |= saved["stars"] > 0 and not typed(saved.get("aided", False), bool)
            if "machines" in saved:
                record.machines.absorb(typed(saved["machines"], dict))
            plan = plan_from_json(saved["plan"])
            if key not in self._replanned:
                record.plan = plan
        self._opened.update(typed(key, str) for key in typed(document.get("opened", []), list))
        if "opened" not in document:
            self.open_levels(FIRST_CAMPAIGN)
        self._migrated = min(self._migrated, typed(document.get("migrated", self._migrated), float, int))
        self._taught.update(typed(control, str) for control in typed(document["taught"], list))

    def _document(self) -> Document:
        levels = {
            key: {
                "stars": record.stars,
                "hints": record.hints,
                "digest": record.digest,
                **({"path": record.path} if record.path else {}),
                "plan": plan_to_json(record.plan),
                "aided": self.is_aided(key),
                **({"machines": record.machines.document()} if record.machines != Machines() else {}),
            }
            for key, record in self._records.items()
        }
        lists = {"taught": sorted(self._taught), "opened": sorted(self._opened)}
        return {"levels": levels, **lists, "migrated": self._migrated}
