"""Seeded random input, aimed at the table, its grips and the fields."""

import shutil

import pytest
from pyglet.window.key import MOD_CTRL

from game import paths
from game.editor.things import contents_of
from game.level.catalogue import shipped_levels
from game.ui.editor.screen import EditorScreen
from game.ui.editor.tools import all_tools
from tests.support.editing import DRESSED, EVERY_KEY
from tests.support.levels import MIRROR, changed
from tests.support.monkey import Monkey
from tests.support.processes import lingering_children
from tests.support.sample_levels import ALL_FOUR, MACHINE

EVENTS_A_VISIT = 150
BROKEN = changed("at = [2, 2]", "at = 2\nspeeed = 1", changed("radius = 0.6", "", changed("[4, 12]", "true")))
TYPED = ["0", "1e4", "-5", "0.001", "3, 2", "1, 1; 1, 1", "0 to 720", "cue", "wall", "#f80", "斜", "x" * 300]


class Meddler(Monkey):
    def act(self):
        desk, chance, kind = self.desk, self.chance, self.chance.random()
        if kind < 0.08:
            desk.type(chance.choice([tool.key for tool in all_tools().values() if tool.key]))
            desk.click(self.spot())
        elif kind < 0.2:
            desk.type(*["TAB"] * chance.randrange(1, 9))
            desk.send("on_text", chance.choice(TYPED))
            desk.type("ENTER", "ESCAPE")
        elif kind < 0.24:
            desk.type(chance.choice(["D", "Z", "Y", "A"]), modifiers=MOD_CTRL)
        elif kind < 0.3:
            desk.draw()
        else:
            super().act()

    def spot(self):
        view = self.desk.screen
        if not isinstance(view, EditorScreen) or view.dialog or self.chance.random() < 0.5:
            return super().spot()
        stage = view.table_view
        points = [spot.centre for ref in contents_of(stage.level) for spot in stage.spots_of(ref)]
        points += [stage.viewport.to_canvas(*grip.at) for grip in stage.grips()] * 2
        points += [rect.center for rect in stage.tags().values()]
        return self.chance.choice(points) if points else super().spot()


def meddle(author, texts, events, monkeypatch):
    desk = author.desk
    monkeypatch.setattr(desk.app, "quit", lambda: None)
    monkeypatch.setattr(desk.window, "set_fullscreen", lambda wanted: None)
    monkeypatch.setattr("game.ui.play.screen.save_gif", lambda *arguments: None)
    monkey, edited = Meddler(desk, seed=events), 0
    for visit in range(events // EVENTS_A_VISIT):
        desk.app.show(author.outside)
        shutil.rmtree(paths.user_data(), ignore_errors=True)  # or it would offer the last visit's work
        author.open(texts[visit % len(texts)])
        original = author.document.data
        for _ in range(EVENTS_A_VISIT):
            if desk.screen is author.outside:
                desk.app.show(author.view)
            monkey.act()
        desk.app.interrupt()
        edited += author.document.data != original
        while author.document.undo_label:
            author.document.undo()
        assert author.document.data == original
    assert edited > events // EVENTS_A_VISIT / 2


@pytest.mark.parametrize("events", [600, pytest.param(21_000, marks=pytest.mark.soak)])
def test_random_input_raises_nothing_and_can_all_be_undone(author, events, monkeypatch):
    meddle(author, [EVERY_KEY.decode(), BROKEN, ALL_FOUR, None, MACHINE, DRESSED], events, monkeypatch)


@pytest.mark.soak
def test_so_too_with_the_solver_at_work_on_each_shipped_level(solving_author, monkeypatch):
    texts = [MIRROR, ALL_FOUR, *(path.read_text("utf-8") for path in shipped_levels())]
    meddle(solving_author, texts, len(texts) * EVENTS_A_VISIT, monkeypatch)
    solving_author.desk.show_title()
    assert not lingering_children()
