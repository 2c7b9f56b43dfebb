"""Themes, skins and scenery in the editor."""

import pytest
from pyglet.window.key import MOD_CTRL

from game.editor.things import Ref
from game.level.model.decor import Decor
from game.ui.editor.gallery import Gallery
from game.ui.scene import setting
from tests.support.editing import DRESSED

CUE = Ref("ball")
SKY, HILL, CLOUD = (Ref("decor", number) for number in range(3))


@pytest.fixture
def dressed(author):
    author.open(DRESSED)
    return author


def test_a_skin_is_chosen_by_typing_or_by_mouse_and_can_be_taken_off(dressed, desk):
    dressed.click(2, 2)
    desk.click(dressed.control("skin"))
    dressed.write("stonne")
    desk.draw()
    desk.type("ENTER")
    assert dressed.level.balls[0].skin == "stone"
    desk.click(dressed.control("skin"))
    desk.type("HOME")
    desk.click(tuple(desk.screen.dialog.grid.cell(0).center))
    assert "skin" not in dressed.text


def test_the_last_of_a_hundred_names_is_reached_by_key_and_by_wheel(dressed, desk):
    names, chosen = [f"name-{number}" for number in range(100)], []
    desk.app.ask(Gallery(desk.app, "skin", names, "", lambda *_: None, chosen.append))
    desk.type("END", "ENTER")
    desk.app.ask(gallery := Gallery(desk.app, "skin", names, "", lambda *_: None, chosen.append))
    gallery.grid.scroll(-50)
    desk.click(tuple(gallery.grid.cell(100).center))
    assert chosen == ["name-99"] * 2


def test_notes_start_from_the_themes_and_go_back_to_being_left_out(dressed, desk):
    desk.click(dressed.control("notes", 1))
    assert dressed.level.world.notes == ("mass", "bounce")
    desk.click(dressed.control("notes", 1))
    assert "notes" not in dressed.text


def test_clicks_go_down_from_a_part_through_the_scenery(dressed):
    picked = []
    for _ in range(4):
        dressed.click(2, 1.9)
        picked += dressed.document.selection
    assert picked == [CUE, HILL, SKY, CUE]


def test_a_box_takes_scenery_only_when_it_holds_nothing_else(dressed):
    dressed.drag((0.75, 0.75), (12, 8))
    assert dressed.document.selection == (CUE,)
    dressed.drag((8, 6), (12, 8))
    assert dressed.document.selection == (CLOUD,)
    assert dressed.text == DRESSED


def test_scenery_is_moved_turned_copied_and_deleted_with_the_solver_left_at_work(dressed, desk):
    level = dressed.view.outlook.level
    dressed.click(10, 7)
    dressed.drag((10, 7), (9, 6))
    desk.type("UP", "Q")
    desk.type("D", modifiers=MOD_CTRL)
    cloud, copy = dressed.level.of(Decor)[2:]
    assert (cloud.at, cloud.angle, copy.drawing) == ((9, 6.25), 15, "cloud")
    assert copy.at[0] > cloud.at[0] + 2
    desk.type("DELETE")
    desk.click(dressed.control("theme"))
    desk.type("DELETE")
    assert (len(dressed.level.of(Decor)), dressed.level.world.theme) == (3, "")
    assert dressed.view.outlook.level is level is not None


def test_a_shape_is_resized_and_becomes_a_polygon_by_its_grips(dressed, desk):
    dressed.use("shape")
    dressed.drag((9, 3), (12, 5))
    dressed.drag((12, 5), (13, 5))
    assert dressed.level.of(Decor)[3].size == (4, 2)
    plus = next(grip for grip in dressed.view.table_view.grips() if grip.kind == "split")
    dressed.drag(plus.at, (11, 2))
    assert dressed.level.of(Decor)[3].points == ((9, 3), (11, 2), (13, 3), (13, 5), (9, 5))
    assert not dressed.document.problems


@pytest.mark.parametrize("inline", [False, True])
def test_scenery_goes_on_top_and_behind(author, desk, inline):
    tables = ", ".join(f"{{ at = [{x}, 2], radius = 1 }}" for x in (2, 5, 8))
    author.open(f"format = 1\ndecor = [{tables}]\n" if inline else DRESSED)
    first, second, third = author.level.of(Decor)
    before = author.text
    author.document.select([SKY])
    desk.type("HOME")
    assert author.level.of(Decor) == (second, third, first)
    desk.type("END")
    assert author.level.of(Decor) == (first, second, third)
    assert inline or author.text.strip() == before.strip()


def test_dragging_a_part_does_not_paint_the_scenery_again(dressed, desk, monkeypatch):
    desk.draw()
    painted = []
    monkeypatch.setattr(setting, "paint_decor", lambda scene, decor, *_: painted.extend(decor))
    desk.press(*dressed.at(2, 2))
    for x in range(3, 11):
        desk.pull(*dressed.at(x, 2))
        desk.frames(1)
        desk.draw()
    assert dressed.view.table_view.level.balls[0].at == (10, 2)
    assert not painted
