"""What a player keeps of a commission: the best machine at each score, and those saved on purpose."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import partial

from game.level.model.level import Level, Plan
from game.level.plans.codes import fingerprint
from game.level.plans.machines import machine_in
from game.level.strings import listed
from game.player.machines import Kept, Machines
from game.player.par import Par
from game.simulation.scores import Scores
from game.text.scores import BEST_AT, score_in_words
from game.ui.app import App
from game.ui.building.gallery import Exhibit, Gallery
from game.ui.play.options import PlayOptions
from game.ui.play.win_column import Reading
from game.ui.widgets import Dialog
from game.ui.widgets.dialog import Answer


class Keeper:
    """`load(plan, is_own)` puts a machine on the table."""

    def __init__(
        self, app: App, options: PlayOptions, level: Level, load: Callable[[Plan, bool], None]
    ) -> None:
        self._app, self._options, self._level, self._load = app, options, level, load
        self._version, self.par = fingerprint(level), Par(level, options.simulate)
        self._unsaved = Machines()  # for a level that has no place in the player's progress
        self._wins: list[Kept] = []  # of this visit

    @property
    def machines(self) -> Machines:
        key = self._options.progress_key
        return self._app.progress.machines(key) if key else self._unsaved

    def best(self) -> Scores | None:
        return self.machines.best_scores(self._version)

    def record(self, plan: Plan, scores: Scores, *, aided: bool) -> list[Reading]:
        """Someone else's machine sets no best."""
        kept, before, improved = Kept(dict(plan), self._version, scores), self.best(), []
        self._wins.append(kept)
        if not aided:
            with self._keeping() as machines:
                improved = machines.offer(kept)
        par = self.par.finish()
        return [
            _reading(
                name, scores[row], par and par[row], before[row] if before and name in improved else None
            )
            for row, name in enumerate(Scores._fields)
        ]

    def save(self, plan: Plan) -> None:
        won = next((kept for kept in self._wins if kept.plan == plan), None)
        with self._keeping() as machines:
            kept = machines.save(won or Kept(dict(plan), self._version))
        self._app.toasts.show(f"Saved as machine {kept.number}.")

    def show(self, plan: Plan, copy: Answer, paste: Answer, *, with_stored: bool) -> None:
        answers: list[Answer] = [("Back to the table", None), paste]
        if machine_in(self._level, plan):
            save = "Save this machine", partial(self.save, plan)
            answers = [save, answers[0], copy, paste, ("Clear the table", partial(self._load, {}, True))]
        again = partial(self.show, plan, copy, paste, with_stored=with_stored)
        exhibits = [*self._bests(), *self._saved(again), *(self._stored() if with_stored else ())]
        self._app.ask(Gallery(self._app.canvas, self._level, exhibits, answers, self._options.accent))

    def _keeping(self) -> AbstractContextManager[Machines]:
        key = self._options.progress_key
        return self._app.progress.keeping(key) if key else nullcontext(self._unsaved)

    def _exhibit(self, title: str, kept: Kept) -> Exhibit:
        """Scores from another version of the level may no longer hold."""
        scores = kept.scores if kept.version == self._version else None
        return Exhibit(title, kept.plan, scores, partial(self._load, kept.plan, True))

    def _bests(self) -> Iterator[Exhibit]:
        """Those of the level's earlier versions stand in until this one is won."""
        bests = self.machines.bests
        latest = {name: kept for (_, name), kept in bests.items()}
        latest |= {name: kept for (version, name), kept in bests.items() if version == self._version}
        chosen = [(name, latest[name]) for name in Scores._fields if name in latest]
        for number, (_, kept) in enumerate(chosen):
            if all(kept.plan != earlier.plan for _, earlier in chosen[:number]):
                names = [BEST_AT[name] for name, each in chosen if each.plan == kept.plan]
                yield self._exhibit(f"Your {listed(names) if len(names) < 3 else 'best'}", kept)

    def _saved(self, then: Callable[[], None]) -> Iterator[Exhibit]:
        for id, kept in sorted(self.machines.saved.items(), key=lambda item: -item[1].number):
            delete = partial(self._ask_to_delete, id, kept, then)
            yield self._exhibit(f"Machine {kept.number}", kept)._replace(delete=delete)

    def _stored(self) -> Iterator[Exhibit]:
        self.par.finish()
        for number, (plan, scores) in enumerate(zip(self._level.solutions, self.par.each, strict=True), 1):
            yield Exhibit(f"The designer's no. {number}", plan, scores, partial(self._load, plan, False))

    def _ask_to_delete(self, id: str, kept: Kept, then: Callable[[], None]) -> None:
        def delete() -> None:
            with self._keeping() as machines:
                machines.delete(id)
            then()

        answers = [("Keep it", then), ("Delete", delete)]
        title, accent = f"Delete machine {kept.number}?", self._options.accent
        self._app.ask(Dialog(self._app.canvas, title, "It cannot be brought back.", answers, accent=accent))


def _reading(name: str, value: float, par: float | None, beaten: float | None) -> Reading:
    note = "" if par is None else f"par {score_in_words(name, par)}"
    if par is not None and value <= par:
        note = "under par" if value < par else "on par"
    was = "" if beaten is None else score_in_words(name, beaten)
    return Reading(
        name.capitalize(), score_in_words(name, value), note, par is not None and value <= par, was
    )
