"""Files that are dropped on the window go to "My levels"."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from game.player.my_levels import Arrival
from game.ui.app import App
from game.ui.screens.my_levels import reporting
from game.ui.screens.select import SelectScreen
from game.ui.screens.title import TitleScreen
from game.ui.widgets import Dialog


def take_dropped(app: App, files: Sequence[Path]) -> None:
    for number, file in enumerate(files):
        with reporting(app, f"add {file.name}"):
            if not (arrival := Arrival(file)).clashes:
                _add(app, arrival)
                continue
            add = partial(_add, app, arrival, files[number + 1 :])
            text = f'"My levels" has a different {arrival.place.name}. Replacing it can be undone.'
            answers = [("Keep both", add), ("Replace it", partial(add, replace=True)), ("Cancel", None)]
            app.ask(Dialog(app.canvas, "You have one of that name", text, answers))
            return


def _add(app: App, arrival: Arrival, rest: Sequence[Path] = (), *, replace: bool = False) -> None:
    """From the title or the level select, "My levels" then opens on it. Play is not disturbed."""
    with reporting(app, f"add {arrival.place.name}"):
        words = "is already in" if arrival.is_there else "has been added to"
        path = arrival.add(replace=replace)
        if isinstance(app.screen, TitleScreen):
            app.show(SelectScreen(app, back=app.screen))
        if isinstance(app.screen, SelectScreen):
            app.screen.show_mine(path)
        app.toasts.show(f'{arrival.title} {words} "My levels".')
    take_dropped(app, rest)
