"""Notices when a level's file is saved."""

from pathlib import Path

from game.level.archives import stamp_of

POLL_SECONDS = 0.1


class FileWatcher:
    """Asks for one path's status ten times a second, which also sees a save by rename and needs no thread."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._reported = self._seen = stamp_of(self.path)
        self._wait = 0.0

    def changed(self, seconds_passed: float) -> bool:
        """True once for each save, when two polls in a row agree: a file half written is not reported."""
        self._wait -= seconds_passed
        if self._wait > 0:
            return False
        self._wait = POLL_SECONDS
        before, self._seen = self._seen, stamp_of(self.path)
        if self._seen != before or self._seen == self._reported:
            return False
        self._reported = self._seen
        return True
