"""The ways into the editor from the rest of the game. The editor is imported only when one is taken."""

from pathlib import Path

from game import paths
from game.level import LevelError
from game.ui.app import App


def is_shipped(path: Path) -> bool:
    return path.resolve().is_relative_to(paths.LEVELS.resolve())


def edit(app: App, path: Path | None = None) -> None:
    """Edit a blank level, a copy of a shipped one, or any other file in place. Leaving leads back here."""
    from game.editor.storage import LevelFile
    from game.ui.editor.screen import EditorScreen

    try:
        file = (
            LevelFile.blank()
            if path is None
            else (LevelFile.remix if is_shipped(path) else LevelFile.open)(path)
        )
    except LevelError as error:
        problem = error.problems[0]
        app.warn(f"Mend this in a text editor first. Line {problem.line}: {problem.message}")
    else:
        app.go(EditorScreen(app, file, back=app.screen))
