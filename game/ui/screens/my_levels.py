"""What can be done to "My levels" from the level select, and the questions that come with it."""

import contextlib
import webbrowser
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from arcade import LBWH, Rect

from game import paths
from game.desktop import CTRL
from game.level import LevelError
from game.level.folders import Contents, is_level, why_skipped
from game.level.packs import is_pack
from game.player import my_levels
from game.player.library import entry_for
from game.ui.app import App
from game.ui.editor.dialogs import Menu, Prompt
from game.ui.editor.opening import edit
from game.ui.gfx.icons import Icon
from game.ui.keys import KeyPress
from game.ui.play.problems import problem_lines
from game.ui.widgets import Button, Dialog
from game.ui.widgets.dialog import Answer

Show = Callable[[Path | None], object]  # brings the shelf up to date, with this file in focus


class MyLevels:
    def __init__(self, app: App, show: Show) -> None:
        self._app, self._show = app, show

    def buttons(self, contents: Contents, right: float, y: float) -> list[Button]:
        def small(place: int, icon: Icon, action: Callable[[], object], tip: str) -> Button:
            return Button(LBWH(right - 220 - 50 * place, y - 22, 44, 44), action, icon=icon, tip=tip)

        deleted = my_levels.last_deleted()
        back = small(
            2, Icon.UNDO, self.bring_back, f"Bring back {my_levels.former_name(deleted)}" if deleted else ""
        )
        pack = small(
            1, Icon.SHARE, partial(self.ask_for_pack, contents.levels), "Export these levels as a pack"
        )
        folder = small(
            0, Icon.FOLDER, partial(self.open_folder, paths.user_levels()), f"Open {paths.user_levels()}"
        )
        back.visible, pack.enabled = bool(deleted), bool(contents.levels)
        return [
            back,
            pack,
            folder,
            Button(LBWH(right - 170, y - 22, 170, 44), partial(edit, self._app), "New level", Icon.PLUS),
        ]

    def open_menu(self, path: Path, under: Rect) -> None:
        answers: list[Answer] = []
        if is_level(path):
            answers += [
                ("Edit", partial(edit, self._app, path)),
                ("Rename  (F2)", partial(self.ask_for_title, path)),
            ]
        if is_level(path) or is_pack(path):
            answers.append(("Export", partial(self._export, partial(my_levels.export, path))))
        answers.append(("Open its folder", partial(self.open_folder, path if path.is_dir() else path.parent)))
        self._app.ask(
            Menu(self._app.canvas, under, [*answers, ("Delete  (Delete)", partial(self.delete, path))])
        )

    def key(self, key: KeyPress, path: Path | None) -> bool:
        """`path` is that of the card in focus."""
        if key.ctrl and key.name == "Z":
            self.bring_back()
        elif path and key.name == "F2" and is_level(path):
            self.ask_for_title(path)
        elif path and key.name == "DELETE" and not key.repeat:
            self.delete(path)
        else:
            return False
        return True

    def explain(self, path: Path) -> None:
        """Why a file is skipped."""

        def mend() -> None:
            with reporting(self._app, f"rename {path.name}"):
                self._show(my_levels.give_right_ending(path))

        answers: list[Answer] = [("Close", None), ("Open the folder", partial(self.open_folder, path.parent))]
        if my_levels.is_misnamed_level(path):
            answers.insert(0, ("Rename it", mend))
        self._app.ask(Dialog(self._app.canvas, f"{path.name} is skipped", why_skipped(path), answers))

    def ask_for_title(self, path: Path) -> None:
        def rename(title: str) -> None:
            with reporting(self._app, f"rename {path.name}"):
                renamed = my_levels.rename(path, title)
                if (key := entry_for(renamed).key) != entry.key:
                    self._app.progress.inherit(entry.key, key, str(renamed))
                self._show(renamed)

        entry, text = entry_for(path, self._app.progress), "Its file is renamed too, and it keeps its stars."
        self._app.ask(Prompt(self._app, "Rename", text, "Rename", {"Title": entry.title}, rename))

    def ask_for_pack(self, levels: Sequence[Path]) -> None:
        def export(title: str, author: str) -> None:
            self._export(partial(my_levels.export_as_pack, title, author, levels, paths.user_levels()))

        author = next(
            (level.author for path in levels[:8] if (level := entry_for(path).level) and level.author), ""
        )
        text = "One zip, with the levels in the order that they have here."
        fields = {"Title": "My pack", "Author": author}
        self._app.ask(Prompt(self._app, "Export a pack", text, "Export", fields, export))

    def delete(self, path: Path) -> None:
        with reporting(self._app, f"delete {path.name}"):
            my_levels.delete(path)
            self._app.toasts.show(f"Deleted {path.name}. {CTRL}+Z, or the arrow above, brings it back.")
            self._show(None)

    def bring_back(self) -> None:
        if deleted := my_levels.last_deleted():
            with reporting(self._app, f"bring back {my_levels.former_name(deleted)}"):
                self._show(path := my_levels.bring_back(deleted))
                self._app.toasts.show(f"Brought back {path.name}")

    def open_folder(self, folder: Path) -> None:
        with reporting(self._app, f"open {folder}"):
            folder.mkdir(parents=True, exist_ok=True)
            if not webbrowser.open(folder.absolute().as_uri()):
                self._app.warn(f"No program here opens folders. It is {folder}")

    def _export(self, write: Callable[[], Path]) -> None:
        with reporting(self._app, "export it"):
            path = write()
            text = f"Send this file to a friend, who drops it on their window:\n{path}"
            answers: list[Answer] = [
                ("Open its folder", partial(self.open_folder, path.parent)),
                ("Close", None),
            ]
            self._app.ask(Dialog(self._app.canvas, "Exported", text, answers))


@contextlib.contextmanager
def reporting(app: App, task: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        app.warn(f"Cannot {task}: {(error.strerror or str(error)).lower()}.")
    except LevelError as error:
        app.warn(f"Cannot {task}. {problem_lines(error)[0]}")
