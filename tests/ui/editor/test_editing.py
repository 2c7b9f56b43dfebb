"""The table, the list and the inspector, by mouse and by keyboard."""

import pytest
from pyglet.window import mouse
from pyglet.window.key import MOD_CTRL, MOD_SHIFT

from game.editor.things import Ref, contents_of
from game.level.model.registry import TABLES
from game.ui.tool import SELECT
from tests.support.editing import EVERY_KEY
from tests.support.levels import MIRROR, changed

CUE, LINE, RING, AIM = (Ref(table) for table in ("ball", "line", "zone", "aim"))


@pytest.fixture
def mirror(author):
    author.open(MIRROR)
    return author


def test_the_tools_make_every_kind_of_table(author):
    author.open()
    for column, tool in enumerate(["ball", "block", "line", "paddle", "car", "ring", "area"]):
        author.use(tool, *[(2 + 2 * column, 2 + column % 2 * 4)] * (tool != "line"))
        if tool == "line":
            author.drag((5, 2), (7, 2))
    author.use("bumper", (2, 7))
    ball, block, line, ring = (2, 2), (4, 6), (6, 2), (12, 6)
    author.use("aim", ball)
    author.use("place", line)
    author.use("tune", block)
    author.use("time", (10, 2))
    author.use("cut", block)
    author.use("goal", ball, (8, 9))
    author.use("star")
    author.drag(ball, ring)
    author.use("switch", ring, block)
    author.use("match", ball)
    assert not author.document.problems  # the rest cannot share a level with a car, or hold a match's ball
    author.use("arc", (8, 4.75))
    author.use("polygon", (14, 7), (15.5, 7), (15, 8.5), (14, 7))
    author.use("hinge", (14.75, 7.5))
    for link, to in (("rod", (1, 4)), ("rope", (2, 4)), ("spring", (3, 4))):
        author.use(link, ball, to)
    author.use("supply", (8, 3.25))
    author.use("drawing", (8, 7))
    level = author.level
    assert {ref.table for ref in contents_of(level)} == set(TABLES) - {"", "world"}
    assert (level.goals[0].touch, level.stars[0].enter, level.switches[0].opens) == ("top", "ring", "block")


def test_fans_sand_and_bumpers_are_drawn_turned_and_gripped(author, desk):
    author.open()
    author.use("sand")
    author.drag((1, 1), (5, 2))
    author.use("bumper", (13, 6))
    author.drag((13.4, 6), (14, 6))
    author.use("fan", (8, 5))
    desk.type(*"QQQQQQ")
    assert author.level.zones[1].push == pytest.approx((0, 4), abs=1e-3)
    author.drag((8, 6), (6.5, 5))
    (sand, fan), (bumper,) = author.level.zones, author.level.others
    assert (sand.size, sand.drag, fan.push, fan.at, bumper.radius) == ((4, 1), 3, (-9, 0), (8, 5), 1)


def test_a_puzzle_can_be_made_by_keyboard_alone(author, desk):
    author.open()
    desk.type("_1", "ENTER")
    desk.type("LEFT", "LEFT", modifiers=MOD_SHIFT)
    desk.type("A", "ENTER", "_6", "ENTER", "BRACKETLEFT", "G", "ENTER", "BRACKETRIGHT", "ENTER")
    level = author.level
    assert (level.balls[0].at, level.aims[0].body, level.goals[0].enter) == ((6, 4.5), "ball", "ring")


def test_a_drag_snaps_unless_ctrl_is_held(mirror, desk):
    mirror.drag((2.1, 2), (3.15, 4.2))
    assert mirror.text == changed("[2, 2]", "[3, 4.25]")
    desk.hold("LCTRL")
    mirror.drag((3, 4.25), (4.12, 4.25))
    assert mirror.level.balls[0].at == pytest.approx((4.12, 4.25), abs=0.03)


@pytest.mark.parametrize(
    "interrupt", [lambda desk: desk.type("ESCAPE"), lambda desk: desk.send("on_deactivate")]
)
def test_an_interrupted_drag_changes_nothing(mirror, desk, interrupt):
    desk.press(*mirror.at(2, 2))
    desk.pull(*mirror.at(4, 4))
    desk.frames(12)
    desk.pull(*mirror.at(4, 5))
    assert (mirror.level.balls[0].at, mirror.view.table_view.level.balls[0].at) == ((4, 4), (4, 5))
    interrupt(desk)
    desk.release(*mirror.at(5, 5))
    assert (mirror.view.table_view.level.balls[0].at, mirror.text) == ((2, 2), MIRROR)


def test_several_things_are_selected_and_moved_together(mirror, desk):
    mirror.drag((1, 7), (9, -0.1))
    assert mirror.document.selection == (CUE, LINE)
    desk.hold("LSHIFT")
    mirror.click(8, 3)
    mirror.click(14, 2)
    desk.let_go("LSHIFT")
    assert mirror.document.selection == (CUE, RING)
    mirror.drag((14, 2), (14, 3))
    desk.type("RIGHT")
    assert mirror.text == changed("[2, 2]", "[2.25, 3]", changed("[14, 2]", "[14.25, 3]"))


def test_a_second_click_selects_what_lies_beneath(author):
    author.open(changed("[14, 2]", "[2, 2]"))
    for wanted in (CUE, RING):
        author.click(1.9, 2)
        assert author.document.selection == (wanted,)


def test_resizing_turning_copying_deleting_and_undoing(mirror, desk):
    mirror.click(14, 2)
    mirror.drag((14.6, 2), (15, 2))
    mirror.click(8, 3)
    desk.type(*"QQQQQQ")
    desk.type("D", modifiers=MOD_CTRL)
    assert mirror.level.zones[0].radius == 1
    assert (mirror.level.lines[0].start, mirror.level.lines[0].end) == ((11, 3), (5, 3))
    assert len(mirror.level.lines) == 2
    desk.click(mirror.view.table_view.tags()[AIM])
    desk.type("DELETE")
    assert (mirror.level.aims, mirror.level.solution) == ((), None)
    desk.type(*"Z" * 9, modifiers=MOD_CTRL)
    assert mirror.text == MIRROR


def test_clicks_land_where_they_point_after_zooming_and_panning(mirror, desk):
    before = mirror.at(14, 2)
    desk.send("on_mouse_scroll", *before, 0, 4)
    assert mirror.at(14, 2) == pytest.approx(before)
    desk.press(*before, mouse.RIGHT)
    desk.release(before[0] - 200, before[1] + 50, mouse.RIGHT)
    assert mirror.at(14, 2) == pytest.approx((before[0] - 200, before[1] + 50), abs=1)
    mirror.click(14, 2)
    desk.type("F")
    assert (mirror.document.selection, mirror.at(14, 2)) == ((RING,), before)


def test_typing_in_a_field_fires_no_hotkey(mirror, desk):
    mirror.click(2, 2)
    desk.click(mirror.control("label"))
    mirror.write("zap 1 quest")
    desk.type("LEFT", "DELETE", "BRACKETRIGHT", "F1", "ENTER")
    assert mirror.text == changed("radius = 0.25", 'radius = 0.25\nlabel = "zap 1 ques"')
    assert (desk.screen, desk.screen.dialog, desk.screen.controller.tool) == (mirror.view, None, SELECT)


def test_tab_goes_from_field_to_field_and_paste_works(mirror, desk):
    mirror.click(2, 2)
    desk.window.set_clipboard_text("3, 4\n")
    desk.type("TAB", "TAB")
    desk.type("V", modifiers=MOD_CTRL)
    desk.type("TAB")
    mirror.write("0.5")
    desk.type("TAB", modifiers=MOD_SHIFT)
    assert mirror.text == changed("[2, 2]\nradius = 0.25", "[3, 4]\nradius = 0.5")
    desk.type("X", modifiers=MOD_CTRL)
    desk.type("ESCAPE")
    assert (desk.window.get_clipboard_text(), mirror.level.balls[0].at) == ("3, 4", (3, 4))


def test_a_bad_value_stays_in_its_field_with_the_reason(mirror, desk):
    mirror.click(2, 2)
    mirror.fill("bounce", "2")
    assert mirror.view.inspector.note() == ('"bounce" must be from 0 to 1, not 2.', True)
    assert (mirror.view.ui.focus.draft, mirror.text) == ("2", MIRROR)


def test_switches_menus_and_shared_fields(mirror, desk):
    desk.click(mirror.control("walls", 3))
    desk.click(mirror.control("hints", 2))
    mirror.write("Bank")
    mirror.drag((1, 7), (9, -0.1))
    mirror.fill("bounce", "0.5")
    desk.click(mirror.control("hazard"))
    desk.type("ESCAPE", "BRACKETRIGHT", "BRACKETRIGHT")
    desk.click(mirror.control("avoid"))
    mirror.answer("line 1")
    level = mirror.level
    assert (level.world.walls, level.hints[2], level.goals[0].avoid) == (
        ("left", "right", "bottom"),
        "Bank",
        "line",
    )
    assert {(part.bounce, part.hazard) for part in (*level.balls, *level.lines)} == {(0.5, True)}


def test_a_problem_shows_as_it_arises_and_keeps_the_level_from_play(mirror, desk):
    desk.press(*mirror.at(2, 2))
    desk.pull(*mirror.at(8, 2))
    desk.frames(12)
    note, bad = mirror.view.inspector.note()
    assert bad and "overlapping" in note
    desk.release(*mirror.at(8, 2))
    desk.type("P")
    desk.settle()
    assert desk.screen is mirror.view
    assert "Mend this first" in desk.app.toasts.texts[-1]


def test_a_misspelt_key_can_be_removed(author, desk):
    author.open(changed("radius = 0.25", "radius = 0.25\nbonuce = 1"))
    author.click(2, 2)
    author.answer('Remove "bonuce"')
    assert author.text == MIRROR


def test_one_key_plays_and_comes_back_with_the_plan(mirror, desk):
    desk.type("P")
    desk.settle()
    desk.type("UP")
    plan = desk.mode.plan
    for _ in range(2):
        desk.type("P")
        desk.settle()
    assert plan and desk.mode.plan == plan


def test_the_solver_is_asked_only_when_winning_could_change(mirror, desk):
    questions = mirror.surveyor.questions
    mirror.fill("title", "Another")
    assert len(questions) == 1
    mirror.drag((2, 2), (3, 2))
    assert questions[-1].balls[0].at == (3, 2)
    mirror.drag((3, 2), (8, 2))
    assert questions[-1] is None


def test_every_key_of_every_table_has_a_control(author, desk):
    author.open(EVERY_KEY.decode())
    assert set(author.view.inspector.controls) == {*TABLES[""].fields, *TABLES["world"].fields} - {"format"}
    for ref in contents_of(author.level)[:-1]:
        author.document.select([ref])
        desk.draw()
        assert set(author.view.inspector.controls) == set(TABLES[ref.table].fields)
