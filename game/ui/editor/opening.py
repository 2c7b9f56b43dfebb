"""The ways into the editor from the rest of the game. The editor is imported only when one is taken."""

from pathlib import Path

from game import paths
from game.level import LevelError
from game.level.archives import archive_holding
from game.player.library import entry_for
from game.ui.app import App


def is_read_only(path: Path) -> bool:
    """Whether it is shipped, or lies in a zip."""
    return path.resolve().is_relative_to(paths.LEVELS.resolve()) or archive_holding(path) is not None


def edit(app: App, path: Path | None = None, *, is_players: bool = False) -> None:
    """Edit a blank level, a copy of one that is read-only, or any other in place. Leaving leads back here.

    A copy, or a level that `is_players` to solve, keeps its answer hidden until it has been won.
    """
    from game.editor.storage import LevelFile
    from game.ui.editor.screen import EditorScreen

    is_copy = path is not None and is_read_only(path)
    try:
        file = LevelFile.blank() if path is None else (LevelFile.remix if is_copy else LevelFile.open)(path)
    except LevelError as error:
        problem = error.problems[0]
        app.warn(f"Mend this in a text editor first. Line {problem.line}: {problem.message}")
    else:
        is_unsolved = path and file.document.level.goals and not app.progress.stars(entry_for(path).key)
        hides_answer = bool(is_unsolved and (is_copy or is_players))
        app.go(EditorScreen(app, file, back=app.screen, hides_answer=hides_answer))
