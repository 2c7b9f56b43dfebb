"""The controls of a cut and of an aim's follow, and the gauges of goals that take time."""

import numpy as np
import pytest
from pyglet.window import mouse

from game.level import parse_level
from tests.support.levels import changed
from tests.support.move_levels import BILLIARDS, ROPE, SHELF

CUT = {("hold", "cut"): 0.5}


@pytest.mark.parametrize(
    ("text", "hand"), [(ROPE, "set_by_mouse"), (SHELF, "set_by_keys")], ids=["rope", "shelf"]
)
def test_a_cut_is_set_wins_and_is_cleared(desk, text, hand):
    mode = desk.open(changed("step = 0.01", "step = 0.25", text))
    desk.draw()
    assert mode.plan == {}
    getattr(desk, hand)(CUT)
    desk.draw()
    assert mode.plan == CUT
    desk.type("SPACE")
    desk.wait_for_win()
    desk.choose("Back to the plan")
    (badge,) = mode.moves.selected.badges
    desk.click(badge, mouse.RIGHT)
    assert mode.plan == {}
    desk.click(badge)
    assert mode.plan == {("hold", "cut"): 1.5}


def test_follow_is_set_on_the_face_of_the_ball_and_by_keys_and_leaves_the_aim_alone(desk):
    mode = desk.open(BILLIARDS, parse_level(BILLIARDS).solution)
    aim = mode.moves.selected
    x, y = aim.face
    desk.drag((x, y), (x + 5, y - 60))
    desk.draw()
    assert aim.values == {"angle": 48, "speed": 8, "follow": -1}
    desk.click((x, y + 9))
    assert aim.values == {"angle": 48, "speed": 8, "follow": 0.5}
    desk.type("E", "Q", "Q", "LEFT")
    assert aim.values == {"angle": 49, "speed": 8, "follow": 0.25}
    desk.type("Z")
    assert aim.values["angle"] == 48


def test_a_stay_shows_its_progress_round_its_zone(desk, shoot):
    goal = changed(
        'enter = "bin"', 'stay = "bin"\nseconds = 2', changed("at = [4, 1]", "at = [4, 6.25]", SHELF)
    )
    mode = desk.open(goal)
    x, y = map(round, mode.viewport.to_canvas(4, 6.25))
    reach = round(0.5 * mode.viewport.scale + 4)

    def lit_sides(tick):
        """At three o'clock and at nine."""
        mode.seek(tick)
        desk.wait_until(lambda: mode.timeline.tick == tick)
        picture = shoot(lambda: mode.draw(desk.app.canvas), (1280, 720))
        return [np.abs(picture[y, x + side * reach] - mode.painter.accent[:3]).max() < 30 for side in (1, -1)]

    assert [lit_sides(tick) for tick in (10, 60, 110)] == [[False, False], [True, False], [True, True]]
