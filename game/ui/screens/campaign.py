"""Opening a level file in the play screen, and where a win leads."""

from functools import partial
from itertools import islice
from pathlib import Path

from game.level.catalogue import Chapter
from game.player.library import Entry, Library, Milestones, entry_for
from game.ui.app import App
from game.ui.editor.opening import edit, is_read_only
from game.ui.play.options import PlayOptions, Way
from game.ui.play.problems import problem_lines
from game.ui.play.screen import PlayScreen
from game.ui.screen import Screen
from game.ui.screens.chapter import ChapterScreen
from game.ui.screens.ending import EndingScreen
from game.ui.theme import ACCENT, rgb
from game.ui.widgets import Dialog


def play(app: App, path: Path, back: Screen, pack: Chapter | None = None) -> None:
    """Go to a level, or say why it does not open. Leaving it leads to `back`, and a win on through `pack`."""
    entry = entry_for(path, app.progress)
    if entry.error:
        text = "\n".join(problem_lines(entry.error))
        answers = [("Close", None), ("Open in the editor", lambda: edit(app, path))]
        app.ask(Dialog(app.canvas, f"{path.name} does not open", text, answers))
    else:
        app.go(play_screen(app, entry, back, pack))


def play_screen(app: App, entry: Entry, back: Screen, pack: Chapter | None = None) -> PlayScreen:
    assert entry.level is not None
    if entry.sighting:
        app.progress.recognise(entry.key, entry.sighting)
    library = Library(app.progress)
    shelf = pack or library.shelf_of(entry.path)
    in_campaign = shelf in library.chapters

    milestones = Milestones(library, shelf if in_campaign else None)

    def go_to(following: Entry | None) -> None:
        if following:
            play(app, following.path, back)
        else:
            app.go(EndingScreen(app, library, back))

    def go_on() -> None:
        if not (shelf and milestones.finished_chapter):
            go_to(library.after(entry))
            return
        commissions = (each for each in library.unsolved() if each.path in shelf.levels)
        ways: list[Way] = [("Build a machine", partial(go_to, each)) for each in islice(commissions, 1)]
        following = library.after_chapter(shelf)
        onward = library.shelf_of(following.path) if following else None
        ways.append((f"On to {onward.title}" if onward else "Finish", partial(go_to, following)))
        app.go(ChapterScreen(app, library, shelf, ways, lambda path: play(app, path, back), back))

    way_on = ""

    def note_win() -> None:
        nonlocal way_on
        milestones.note_win()
        if in_campaign:
            way_on = "Finish the chapter" if milestones.finished_chapter else _way_on(library, entry)

    app.last_played = entry.path
    caption = shelf.title.upper() if shelf else entry.path.name
    if shelf and (in_campaign or pack):
        caption += f" {shelf.levels.index(entry.path) + 1}"
    options = PlayOptions(
        on_leave=lambda: app.go(back),
        on_win=note_win,
        news=lambda: [f"A new chapter is open: {chapter.title}" for chapter in milestones.opened],
        occasion=lambda: "Chapter complete" if milestones.finished_chapter else "",
        ways_on=((lambda: way_on, go_on),) if in_campaign else _ways_through(app, pack, entry, back),
        edit=(
            "Remix" if is_read_only(entry.path) else "Edit",
            lambda: edit(app, entry.path, is_players=bool(pack)),
        ),
        accent=rgb(shelf.accent) if shelf else ACCENT,
        caption=caption,
        progress_key=entry.key,
        path=entry.path,
    )
    return PlayScreen(app, entry.level, None, options)


def _ways_through(app: App, pack: Chapter | None, entry: Entry, back: Screen) -> tuple[Way, ...]:
    """On to the next of its levels that opens."""
    later = pack.levels[pack.levels.index(entry.path) + 1 :] if pack else ()
    if following := next((path for path in later if entry_for(path).level), None):
        return (("Next level", lambda: play(app, following, back, pack)),)
    return (("Back to the pack", lambda: app.go(back)),) if pack else ()


def _way_on(library: Library, entry: Entry) -> str:
    """Names where `Library.after` leads, which is past whatever is locked."""
    if not (following := library.after(entry)):
        return "Finish"
    (chapter, place), (next_chapter, next_place) = (
        next(
            (number, shelf.levels.index(each.path))
            for number, shelf in enumerate(library.chapters)
            if each.path in shelf.levels
        )
        for each in (entry, following)
    )
    if next_chapter == chapter:
        return "Next level" if next_place > place else f"Still to solve: {following.title}"
    title = library.chapters[next_chapter].title
    if next_chapter < chapter:
        return f"Back to {title}: {following.title}"
    return f"Next chapter: {title}" if next_chapter == chapter + 1 else f"On to {title}"
