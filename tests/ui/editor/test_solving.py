"""The editor with the real solver behind it."""

import math

import numpy as np
import pytest

from game.level import load_level
from game.level.catalogue import user_levels
from game.level.plans.dials import dials_of
from game.search.live import Survey, Verdict
from game.search.maps import SolutionMap
from game.ui.moves.aim import aim_tip
from game.ui.screens.campaign import play
from tests.support.levels import MIRROR
from tests.support.processes import lingering_children

DROP = """
world = { gravity = [0, -10], walls = [], time_limit = 3 }
ball = [{ id = "marble", at = [3, 8], radius = 0.25 }]
line = [{ id = "ramp", from = [10, 7], to = [10.5, 6.5] }]
zone = [{ id = "beyond", at = [9, 2], size = [8, 4] }]
place = [{ body = "ramp", area = [[1, 4], [5, 6]], step = 1 }]
goal = [{ body = "marble", enter = "beyond" }]
"""


def test_a_level_is_built_from_nothing_solved_saved_and_won(solving_author, desk):
    author = solving_author
    desk.show_title()
    desk.click(desk.screen.buttons["Editor"])
    desk.settle()
    author.view = editor = desk.screen
    author.use("ball", (2, 2))
    author.use("ring", (14, 2))
    author.use("line")
    author.drag((8, 0), (8, 6))
    author.use("aim", (2, 2))
    author.use("goal", (2, 2), (14, 2))
    author.fill("max_impacts", "1")
    author.wait_for_solver(lambda: editor.outlook.survey.done and editor.outlook.fresh)
    desk.draw()
    assert editor.outlook.verdict is Verdict.FAIR

    # The ball's centre turns 0.25 m below the ceiling, so it must head for the ring's image in y = 8.75.
    bearing = math.degrees(math.atan2(2 * (8.75 - 2), 12))
    spread = math.degrees(math.asin(0.6 / math.hypot(12, 13.5)))
    shown = editor.outlook.map
    winning = shown.values[0][(shown.stars > 0).any(axis=0)]
    assert list(winning) == [angle for angle in range(360) if abs(angle - bearing) <= spread]

    desk.click(editor.panel.store_button)
    desk.click(editor.top_bar.save)
    author.write("Bank shot")
    desk.type("ENTER")
    (path,) = user_levels()
    assert (path.name, editor.session.file.unsaved) == ("bank-shot.toml", False)

    desk.click(editor.top_bar.back)
    desk.settle()
    assert not lingering_children()
    play(desk.app, path, back=desk.screen)
    desk.settle()
    desk.set_by_mouse(load_level(path).solution)
    desk.click(desk.mode.run_button)
    assert desk.wait_for_win().stars == 1


def test_the_map_follows_each_change_and_plays_what_is_clicked(solving_author, desk):
    author = solving_author
    author.open(MIRROR)
    editor, outlook = author.view, author.view.outlook

    def finish():
        author.wait_for_solver(lambda: outlook.survey.done and outlook.fresh and outlook.stored)
        desk.draw()

    def play_by_click(point):
        desk.click(point)
        desk.settle()
        plan = desk.mode.plan
        desk.wait_for_win()
        return plan

    finish()
    assert editor.panel.stored_state() == ("Stored plan wins", True)
    on_fan = aim_tip(author.level.aims[0], author.at(2, 2), 0.25 * editor.table_view.viewport.scale, 49, 10)
    assert play_by_click(on_fan) == {("cue", "angle"): 49, ("cue", "speed"): 10}
    author.answer("Store as solution")
    assert author.text == MIRROR.replace("48, speed = 8", "49, speed = 10")

    wanted = {("cue", "angle"): 48, ("cue", "speed"): 6}
    assert play_by_click(editor.panel.plot.point_of(wanted)) == pytest.approx(wanted, abs=1)
    author.answer("Back to the editor")

    author.click(8, 3)
    author.drag((8, 6), (8, 9))
    assert editor.table_map.plan_at(on_fan) is None  # at once: the old picture is not to be trusted
    finish()
    assert (editor.outlook.verdict, outlook.map.stars.max()) == (Verdict.NO_SOLUTION, 0)
    assert editor.panel.stored_state() == ("Stored plan loses", False)

    author.path.write_text(DROP)
    desk.frames(20)
    author.answer("Load the file")
    author.wait_for_solver(lambda: outlook.survey.done and outlook.fresh)
    desk.draw()
    # Only a ramp that stands under the marble can turn its fall.
    plans = {x: editor.table_map.plan_at(author.at(x, 5)) for x in range(1, 6)}
    assert plans == {**dict.fromkeys(range(1, 6)), 3: {("ramp", "x"): 3, ("ramp", "y"): 5}}


def test_a_map_across_two_moves_is_drawn_on_the_one_that_has_a_place(author):
    author.open(
        DROP.replace("[[1, 4], [5, 6]]", "[[1, 5], [3, 5]]")
        + 'time = [{ body = "marble", range = [0, 0.1] }]'
    )
    x, _, time = dials_of(author.level)
    stars = np.array([[0, 1, 0], [0, 2, 1]], np.int8)
    shown = SolutionMap((x, time), (x.notches, time.notches), {("ramp", "y"): 5}, stars, stars * 0.0)
    author.surveyor.poll = lambda: Survey(map=shown)
    author.desk.frames(1)
    author.desk.draw()
    plans = [author.view.table_map.plan_at(author.at(place, 5)) for place in (1, 2, 3)]
    assert [plan and (plan["ramp", "x"], plan["marble", "time"]) for plan in plans] == [
        None,
        (2, 0.1),
        (3, 0.1),
    ]
