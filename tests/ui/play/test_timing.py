from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from game.level import parse_level
from game.ui.play.time_scale import TimeScale, spread
from game.ui.widgets.base import now
from tests.support.move_levels import SHELF

BARGE = """
world = { gravity = [0, -10], walls = ["bottom"], time_limit = 8 }
ball = [{ id = "stone", at = [8, 6.25], radius = 0.25, colour = "blue" }]
block = [{ id = "barge", at = [3, 0.5], size = [2, 1], velocity = [2, 0], bounce = 0, colour = "red" }]
zone = [{ id = "port", at = [15, 0.5], radius = 0.5 }]
time = [{ body = "stone", range = [0, 3] }]
goal = [{ body = "barge", enter = "port" }]
"""
TRIPLETS = """
ball = [
    { id = "a", at = [2, 2], radius = 0.3, velocity = [1, 0], colour = "pink" },
    { id = "b", at = [2, 4], radius = 0.3, velocity = [1, 0] },
    { id = "c", at = [2, 6], radius = 0.3, velocity = [1, 0] },
]
zone = [{ id = "home", at = [14, 2], radius = 1 }]
time = [{ body = "a", range = [0, 3] }, { body = "b", range = [0, 3] }, { body = "c", range = [0, 3] }]
goal = [{ body = "a", enter = "home" }]
"""
STONE = "stone", "time"


def scrub(desk, time):
    desk.click((desk.mode.scrubber.x_of(time), desk.mode.scrubber.y))


def test_a_ghost_follows_the_pin_while_it_is_dragged(desk, shoot):
    mode = desk.open(BARGE)
    desk.frames(45)

    def is_red(x):
        picture = shoot(lambda: mode.draw(desk.app.canvas), (1280, 720))
        across, up = mode.viewport.to_canvas(x, 0.85)
        red, green, _ = picture[round(up), round(across)]
        return red > green + 40

    pin = mode.scrubber.pin_rect(mode.moves.pin)
    desk.press(pin.x, pin.y)
    desk.pull(mode.scrubber.x_of(1), pin.y)
    assert is_red(5) and not is_red(9)
    desk.pull(mode.scrubber.x_of(3), pin.y)
    assert is_red(9) and not is_red(5)


@pytest.mark.parametrize("by", ["key", "mouse"])
def test_release_now_takes_the_notch_nearest_the_playhead_and_can_be_undone(desk, by):
    mode = desk.open(BARGE)
    scrub(desk, 1.27)
    desk.type("N") if by == "key" else desk.choose("Release now")
    assert mode.plan == {STONE: pytest.approx(1.3)}
    assert mode.timeline.tick == 78 and mode.timeline.frame.shapes["y"][0] == 6.25
    desk.type("Z")
    assert mode.plan == {}


def test_a_run_plays_on_from_a_release_and_a_late_one_takes_the_last_notch(desk):
    mode = desk.open(BARGE, {STONE: 3})
    desk.type("SPACE")
    desk.wait_until(lambda: mode.timeline.tick == 30)
    desk.type("N")
    desk.wait_until(lambda: mode.timeline.tick == 60, 1)
    assert mode.timeline.frame.shapes["y"][0] == pytest.approx(6.25 - 5 * 0.5**2)
    scrub(desk, 3.6)
    desk.type("N")
    assert mode.plan == {STONE: 3}


def test_one_click_reaches_any_time_in_a_level_too_large_to_simulate_at_once(desk):
    posts = ", ".join(f"{{ at = [{1 + n / 10:g}, 8.5], radius = 0.02, fixed = true }}" for n in range(140))
    mode = desk.open(BARGE.replace('"blue" }', f'"blue" }}, {posts}'), {STONE: 3})
    scrub(desk, 2.9)
    desk.frames(2)
    assert mode.timeline.tick == pytest.approx(174, abs=1)


def test_a_cut_is_made_now(desk):
    mode = desk.open(SHELF)
    assert now(mode.scrubber.button.label) == "Cut now"
    desk.frames(10)
    assert mode.moves.guide.release(mode.plan).time == mode.moves.pin.value("cut")  # where the pin rests
    mode.seek(24)
    desk.type("N")
    assert mode.plan == {("hold", "cut"): pytest.approx(0.4)}


def test_the_timeline_keeps_its_scale_through_runs_and_changes_of_plan(desk):
    mode = desk.open(BARGE.replace("time_limit = 8", "time_limit = 40").replace("[2, 0]", "[0.1, 0]"))
    before = [mode.scrubber.x_of(time) for time in (1, 3, 20)]
    for tick in (400, 0):
        mode.seek(tick)
        desk.frames(10)
        assert [mode.scrubber.x_of(time) for time in (1, 3, 20)] == before
        desk.type("RIGHT")


@pytest.mark.parametrize("limit", [1, 6, 20, 600])
def test_a_scale_holds_the_whole_run_and_keeps_a_short_one_readable(limit):
    level = parse_level(BARGE.replace("time_limit = 8", f"time_limit = {limit}"))
    scale, times = TimeScale.of(level), np.linspace(0, max(limit, 3), 200).tolist()
    shares = [scale.share_of(time) for time in times]
    assert all(earlier < later < 1 for earlier, later in pairwise(shares))
    assert [scale.time_at(share) for share in shares] == pytest.approx(times)
    assert scale.share_of(3) == pytest.approx(3 * scale.share_of(1)) and scale.share_of(3) > 0.1
    assert TimeScale.of(replace(level, solution={STONE: 2.0})) == scale


def test_crowded_heads_move_apart_by_as_little_as_they_can():
    assert spread([50, 90, 50, 0, 0], 10, 0, 100) == [45, 90, 55, 0, 10]
    assert spread([100, 100, 100], 80, 0, 100) == [0, 50, 100]


def test_pins_at_one_time_can_each_be_seen_told_apart_and_taken(desk):
    mode = desk.open(TRIPLETS)
    canvas, pins = desk.app.canvas, mode.scrubber.pins
    roles, heads = mode.painter.roles(canvas), [pin.head(canvas) for pin in pins]
    assert [head.colour for head in heads] == [roles.colour_of(index) for index in range(3)]
    assert heads[0].symbol == roles.suits[0] and len({head.symbol for head in heads}) == 3
    for pin in reversed(pins):
        head = mode.scrubber.pin_rect(pin)
        desk.drag(head, (head.x + 2 * (pin is not pins[0]), head.y))  # a shaky click
        assert mode.moves.selected is pin and not any(mode.plan.values())
    desk.drag(mode.scrubber.pin_rect(pins[1]), (mode.scrubber.x_of(2), head.y))
    desk.draw()
    assert mode.plan["b", "time"] == 2
