"""Saves runs as GIFs in the player's folder, in the background."""

import itertools

from game import paths
from game.level.model.level import Level, Plan
from game.ui.app import App
from game.ui.export.gif_job import GifJob
from game.ui.play.options import PlayOptions
from game.ui.widgets import Dialog


class GifSaver:
    """A chore of the app's while it works, so the GIF is finished even if the player leaves the level."""

    def __init__(self, app: App, level: Level, plan: Plan, options: PlayOptions) -> None:
        name = options.path.stem if options.path else "level"
        files = (paths.user_data() / "gifs" / f"{name}-{number}.gif" for number in itertools.count(1))
        path = next(file for file in files if not file.exists())
        path.parent.mkdir(parents=True, exist_ok=True)
        self._app = app
        self.job = GifJob(level, plan, path, options.accent, app.canvas.look, options.simulate)
        self._farewell: Dialog | None = None
        app.instead_of_quitting = self._quit_when_saved

    def __call__(self) -> bool:
        if not self.job.poll():
            return True
        if self.job.error:
            self._app.warn(self.job.error)
        else:
            self._app.toasts.show(f"Saved {self.job.path}")
        self._app.instead_of_quitting = None
        if self._farewell and self._farewell.open:
            self._farewell.answer(None if self.job.error else self._app.quit)
        return False

    def _quit_when_saved(self) -> None:
        text = f"Carom will close as soon as it has saved {self.job.path}"
        answers = [("Stay", None), ("Quit without it", self._app.quit_now)]
        self._farewell = Dialog(self._app.canvas, "Finishing your GIF", text, answers)
        self._app.ask(self._farewell)


def running_saver(app: App) -> GifSaver | None:
    return next((chore for chore in app.chores if isinstance(chore, GifSaver)), None)


def save_gif(app: App, level: Level, plan: Plan, options: PlayOptions) -> None:
    if running_saver(app):
        app.toasts.show("The last GIF is still being saved.")
        return
    try:
        app.chores.append(GifSaver(app, level, plan, options))
    except OSError as error:
        app.warn(f"Cannot save a GIF in {paths.user_data()}: {error.strerror}.")
