"""What the player has tried at each level in this sitting, and with what help. None of it is saved."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

from game.level.model.level import Level, Plan
from game.ui.app import App
from game.ui.play.options import PlayOptions
from game.ui.scene.paths import Paths

MOST_ATTEMPTS = 99  # for each level; then the oldest goes


@dataclass(eq=False)
class Attempt:
    plan: Plan
    paths: Paths
    stars: int  # 0 if it was lost
    nearness: str  # in a few words
    aided: bool
    number: int = 0
    scores: str = ""  # of a machine

    @property
    def words(self) -> str:
        if self.stars and self.scores:
            return self.scores
        return ", ".join(filter(None, (self.scores, self.nearness)))


class Logbook:
    def __init__(self, level: Level) -> None:
        self.level = level
        self.attempts: list[Attempt] = []  # the latest first
        self._count = 0
        self._given: set[frozenset[object]] = set()

    def keep(self, attempt: Attempt) -> None:
        """A plan that is run again keeps its number, and comes to the top."""
        earlier = self._attempt_at(attempt.plan)
        self._count += earlier is None
        attempt.number = earlier.number if earlier else self._count
        self.attempts = [attempt, *(each for each in self.attempts if each is not earlier)][:MOST_ATTEMPTS]

    def note_help(self, plan: Plan) -> None:
        """The player was shown this plan, was given it, or had it with the solution in view."""
        self._given.add(frozenset(plan.items()))

    def is_aided(self, plan: Plan) -> bool:
        """A plan that has won unaided stays the player's own."""
        earlier = self._attempt_at(plan)
        is_own = earlier is not None and earlier.stars > 0 and not earlier.aided
        return any(_is_copy(plan, given) for given in self._given) and not is_own

    def _attempt_at(self, plan: Plan) -> Attempt | None:
        return next((each for each in self.attempts if each.plan == plan), None)


def _is_copy(plan: Plan, given: frozenset[object]) -> bool:
    """A machine is still the other's while more than half of its numbers are."""
    built = [entry for entry in plan.items() if "#" in entry[0][0]]
    return given == frozenset(plan.items()) or 2 * len(given.intersection(built)) > len(built)


_SITTINGS: WeakKeyDictionary[App, dict[str, Logbook]] = WeakKeyDictionary()


def logbook_for(app: App, level: Level, options: PlayOptions) -> Logbook:
    """The same one at each visit, until the level is edited."""
    books, key = _SITTINGS.setdefault(app, {}), options.progress_key or str(options.path)
    if key not in books or books[key].level != level:
        books[key] = Logbook(level)
    return books[key]
