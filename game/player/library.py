"""The levels on offer, shelf by shelf, and the order in which the campaign leads through them."""

import contextlib
import functools
import hashlib
from dataclasses import dataclass
from pathlib import Path

from game import paths
from game.level import Level, LevelError, load_level
from game.level.archives import archive_holding, stamp_of
from game.level.catalogue import OUTSIDE, Chapter, chapters, former_progress_key, lab_levels, progress_key
from game.level.folders import contents_of
from game.level.load import read_level_file
from game.level.packs import Pack
from game.level.plans.machines import is_commission
from game.player.progress import Progress, Sighting

LAB, MINE, PACK = "lab", "mine", "a pack"  # the ids of shelves
_LAB_ACCENT, _MY_ACCENT = "#4fd1c5", "#c9d4e5"


@dataclass(frozen=True)
class Entry:
    """A level file. One that does not open has an `error` instead of a `level`."""

    path: Path
    level: Level | None
    error: LevelError | None
    key: str  # for progress
    sighting: Sighting | None = None

    @classmethod
    def of(cls, path: Path, level: Level) -> "Entry":
        key = progress_key(path, level)
        return cls(path, level, None, key, _sighting_of(path, level, key))

    @property
    def title(self) -> str:
        return (self.level and self.level.title) or self.path.stem

    @property
    def is_commission(self) -> bool:
        return self.level is not None and is_commission(self.level)

    @property
    def stars_on_offer(self) -> int:
        return 1 + len(self.level.stars) if self.level and self.level.goals else 0


def entry_for(path: Path, progress: Progress | None = None) -> Entry:
    """Reads the file only if it has changed since it was last read. `progress` is told of its contents."""
    stamp = stamp_of(path)
    entry = _read(path, stamp) if stamp else _read.__wrapped__(path, ())
    if progress and entry.sighting:
        progress.recognise(entry.key, entry.sighting)
    return entry


def _sighting_of(path: Path, level: Level, key: str) -> Sighting | None:
    """None for a pipe, which cannot be read again."""
    file = archive_holding(path) or path
    with contextlib.suppress(OSError, LevelError):
        if file.is_file():
            digest, status = hashlib.sha256(read_level_file(path)).hexdigest()[:16], file.stat()
            if not key.startswith(OUTSIDE):
                return Sighting(digest)
            changed = max(status.st_mtime, status.st_ctime)
            return Sighting(digest, str(path.absolute()), former_progress_key(path, level), changed)
    return None


@functools.lru_cache(maxsize=2048)
def _read(path: Path, stamp: tuple[int, ...]) -> Entry:
    try:
        return Entry.of(path, load_level(path))
    except LevelError as error:
        return Entry(path, None, error, progress_key(path, Level()))


def shelf_for(pack: Pack) -> Chapter:
    return Chapter(
        PACK, pack.title, f"A pack by {pack.author}" if pack.author else "A pack", _MY_ACCENT, pack.levels
    )


class Library:
    """The lab's files and the player's are read only when they are asked for."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self.chapters = [chapter for chapter in chapters() if chapter.levels]
        self.puzzles = [entry_for(path, progress) for chapter in self.chapters for path in chapter.levels]
        self._entries = [[entry_for(path) for path in chapter.levels] for chapter in self.chapters]

    def shelves(self) -> list[Chapter]:
        lab = Chapter(
            LAB, "Lab", "Nothing to solve. Build anything, or grab and fling it.", _LAB_ACCENT, lab_levels()
        )
        loose = contents_of(paths.user_levels()).levels
        mine = Chapter(
            MINE, "My levels", "Drop a level or a pack on the window to add it.", _MY_ACCENT, loose
        )
        return [*self.chapters, lab, mine]

    def shelf_of(self, path: Path) -> Chapter | None:
        return next((shelf for shelf in self.shelves() if path in shelf.levels), None)

    def locked(self) -> set[Path]:
        """A commission opens with its chapter, and neither opens nor blocks anything else."""
        opened = self._progress.open_levels(
            [[entry.key for entry in entries if not entry.is_commission] for entries in self._entries]
        )
        for entries in self._entries:
            if any(entry.key in opened or self._progress.stars(entry.key) for entry in entries):
                opened.update(entry.key for entry in entries if entry.is_commission)
        return {entry.path for entry in self.puzzles if entry.key not in opened}

    def closed_chapters(self) -> list[Chapter]:
        locked = self.locked()
        return [chapter for chapter in self.chapters if locked.issuperset(chapter.levels)]

    def is_complete(self, chapter: Chapter) -> bool:
        """Whether its puzzles are solved."""
        return all(entry.is_commission for entry in self.unsolved() if entry.path in chapter.levels)

    def stars(self, entries: list[Entry]) -> tuple[int, int]:
        """Earned, and on offer."""
        earned = sum(min(self._progress.stars(entry.key), entry.stars_on_offer) for entry in entries)
        return earned, sum(entry.stars_on_offer for entry in entries)

    def unsolved(self) -> list[Entry]:
        return [entry for entry in self.puzzles if entry.level and not self._progress.stars(entry.key)]

    def suggestion(self) -> Entry | None:
        """Where to carry on: the first unsolved puzzle after the furthest one solved, or else before it."""
        solved = [entry for entry in self.puzzles if self._progress.stars(entry.key)]
        return self._first_open(self.unsolved(), self.puzzles.index(solved[-1]) if solved else -1)

    def commission(self) -> Entry | None:
        """Where to build a machine: the first open commission that is unsolved, or else the sandbox."""
        waiting = self._first_open([entry for entry in self.unsolved() if entry.is_commission], -1)
        return waiting or next((entry for entry in map(entry_for, lab_levels()) if entry.is_commission), None)

    def after(self, entry: Entry) -> Entry | None:
        """The next open puzzle, or None for the ending: after the last puzzle, or with nothing else open."""
        place = next(number for number, each in enumerate(self.puzzles) if each.path == entry.path)
        if entry.is_commission:  # it opens with its chapter, so it may be won before the puzzles there
            own = next(chapter.levels for chapter in self.chapters if entry.path in chapter.levels)
            waiting = [each for each in self.unsolved() if each.path in own and each.path != entry.path]
            if first := self._first_open(waiting, place):
                return first
        if place == len(self.puzzles) - 1:
            return None
        return self._first_open([*self.puzzles[place + 1 :], *self.unsolved()], place)

    def after_chapter(self, chapter: Chapter) -> Entry | None:
        """The first open puzzle after it, or else one still to solve; None after the last chapter."""
        place = max(number for number, each in enumerate(self.puzzles) if each.path in chapter.levels)
        if not (later := self.puzzles[place + 1 :]):
            return None
        return self._first_open(
            [each for each in (*later, *self.unsolved()) if not each.is_commission], place
        )

    def _first_open(self, entries: list[Entry], place: int) -> Entry | None:
        locked = self.locked()
        order = self.puzzles[place + 1 :] + self.puzzles[: place + 1]
        wanted = {entry.path for entry in entries if entry.level} - locked
        return next((entry for entry in order if entry.path in wanted), None)


class Milestones:
    """What the wins of one visit to a level bring about in the campaign."""

    def __init__(self, library: Library, chapter: Chapter | None) -> None:
        self._library = library
        self._closed = [each for each in self._without_open_puzzles() if each != chapter]
        self._unfinished = chapter if chapter and not library.is_complete(chapter) else None
        self.opened: list[Chapter] = []  # by the latest win

    @property
    def finished_chapter(self) -> bool:
        return self._unfinished is not None and self._library.is_complete(self._unfinished)

    def note_win(self) -> None:
        before, self._closed = self._closed, self._without_open_puzzles()
        self.opened = [chapter for chapter in before if chapter not in self._closed]

    def _without_open_puzzles(self) -> list[Chapter]:
        """A commission that was opened by name and won stays open, but its chapter does not open with it."""
        library = self._library
        closed = library.locked() | {entry.path for entry in library.puzzles if entry.is_commission}
        return [chapter for chapter in library.chapters if closed.issuperset(chapter.levels)]
