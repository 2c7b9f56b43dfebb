"""Long sittings: random input in every view, and hundreds of changes of level."""

import gc
import tracemalloc

import esper
import pytest

from game.level.catalogue import shipped_levels
from game.ui.screens.campaign import play
from game.ui.screens.select import SelectScreen
from game.ui.screens.title import TitleScreen
from tests.support.monkey import Monkey
from tests.support.processes import lingering_children
from tests.support.sample_levels import ALL_FOUR, LAB, MIRROR, PONG

EVENTS_A_VISIT = 125


def entrances(desk, campaign):
    """A way into each view. Every button of the title is one, so a new view is visited unaided."""

    def by_title(name):
        desk.show_title()
        desk.click(desk.screen.buttons[name])
        desk.settle()

    def by_winning_the_last_puzzle():
        play(
            desk.app,
            [path for path in shipped_levels() if path.parent.name != "lab"][-1],
            TitleScreen(desk.app),
        )
        desk.settle()
        desk.screen.options.ways_on[0][1]()
        desk.settle()

    def by_remixing():
        play(desk.app, campaign / "a" / "a2.toml", back=TitleScreen(desk.app))
        desk.settle()
        desk.choose("Remix")

    desk.show_title()
    return [
        desk.show_title,
        by_winning_the_last_puzzle,
        by_remixing,
        *(lambda name=name: by_title(name) for name in desk.screen.buttons if name != "Quit"),
        *(lambda text=text: desk.open(text) for text in (ALL_FOUR, ALL_FOUR, LAB, PONG)),
        lambda: desk.open(MIRROR, {("cue", "angle"): 48, ("cue", "speed"): 8}),
    ]


@pytest.mark.parametrize("events", [2_000, pytest.param(100_000, marks=pytest.mark.soak)])
def test_random_input_raises_nothing(desk, campaign, monkeypatch, events):
    monkeypatch.setattr(desk.app, "quit", lambda: None)
    monkeypatch.setattr(desk.window, "set_fullscreen", lambda wanted: None)
    monkeypatch.setattr("game.ui.play.screen.save_gif", lambda *arguments: None)
    monkey, ways_in, seen = Monkey(desk, seed=events), entrances(desk, campaign), set()
    for visit in range(events // EVENTS_A_VISIT):
        ways_in[visit % len(ways_in)]()
        for _ in range(EVENTS_A_VISIT):
            seen.add(type(desk.screen).__name__)
            monkey.act()
        desk.settle()  # a player cannot jump out of a change of screen, as the next visit would
        desk.draw()
    assert seen >= {
        "TitleScreen",
        "SelectScreen",
        "SettingsScreen",
        "PlayScreen",
        "EndingScreen",
        "EditorScreen",
    }
    desk.show_title()
    assert not lingering_children()


@pytest.mark.soak
def test_random_input_raises_nothing_in_any_shipped_level(desk, monkeypatch):
    monkeypatch.setattr(desk.app, "quit", lambda: None)
    monkeypatch.setattr(desk.window, "set_fullscreen", lambda wanted: None)
    monkeypatch.setattr("game.ui.play.screen.save_gif", lambda *arguments: None)
    monkey = Monkey(desk, seed=0)
    for path in shipped_levels():
        play(desk.app, path, back=TitleScreen(desk.app))
        desk.settle()
        assert desk.screen.options.path == path
        for _ in range(EVENTS_A_VISIT):
            monkey.act()


@pytest.mark.parametrize("changes", [12, pytest.param(500, marks=pytest.mark.soak)])
def test_changing_level_leaves_nothing_behind(desk, campaign, changes):
    desk.app.sounds.volume = 0  # how many sounds are still playing at the end depends on the clock
    select = SelectScreen(desk.app, back=desk.screen)
    files = [campaign / f"{name}.toml" for name in ("a/a1", "a/a2", "lab/balls", "lab/pong")]

    def tour(count):
        for number in range(count):
            play(desk.app, files[number % len(files)], back=select)
            desk.settle()
            desk.type("UP", "SPACE")
            desk.frames(10)
            desk.draw()
            desk.type("ESCAPE")
            desk.settle()
            desk.draw()
        gc.collect()
        desk.window.ctx.gc()
        stats = desk.window.ctx.stats
        kinds = ("texture", "framebuffer", "buffer", "program", "vertex_array")
        alive = {kind: getattr(stats, kind)[0] - getattr(stats, kind)[1] for kind in kinds}
        return len(esper.list_worlds()), alive

    before = tour(3 * len(files))  # enough for every thumbnail, though a slow frame makes only one
    tracemalloc.start()
    try:
        after = tour(changes)
        kept = tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
    assert after == before
    assert kept < 1_000_000  # bytes: what caches hold, however many changes there were
