from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from arcade import LBWH

from game.components.frame import Outcome, Progress
from game.level import load_level, parse_level
from game.ui.gfx.viewport import Viewport
from game.ui.overlays.opening import paint_opening
from game.ui.painter import Painter
from game.ui.scene.details import mass_text
from game.ui.scene.paths import Paths
from game.ui.scene.still import still_frame
from game.ui.theme import ACCENT, Look
from game.ui.thumbnails import Thumbnails
from tests.support.frames import coasting, impacts
from tests.support.sample_levels import ALL_FOUR, MIRROR, PONG, gas

RECT = LBWH(0, 0, 640, 360)
VIEWPORT = Viewport((16, 9), RECT)
EVERY_KEY = load_level(Path(__file__).parents[2] / "level" / "fixtures" / "format-1.toml")
FLYING = parse_level(
    "ball = [{ at = [3, 4], radius = 0.3, velocity = [12, 0] }, { at = [14, 8], radius = 0.3 }]"
)


@pytest.fixture
def paint(canvas, shoot):
    def paint(level, frames=None, fraction=1.0, **options):
        viewport, frames = Viewport(level.world.size, RECT), frames or [still_frame(level)]
        return shoot(lambda: Painter(level).paint(canvas, viewport, frames, fraction, **options))

    return paint


def changed(one, other):
    """The places, in metres, of the pixels that differ clearly."""
    rows, columns = np.nonzero(np.abs(one - other).max(axis=2) > 24)
    return np.column_stack(VIEWPORT.to_metres(columns + 0.5, rows + 0.5))


def test_a_ball_is_drawn_where_it_is_and_as_large_as_it_is(paint):
    ball = paint(parse_level("ball = [{ at = [5, 3], radius = 1 }]"))
    lighter = changed(np.maximum(ball, bare := paint(parse_level("title = 'Bare'"))), bare)  # not its shadow
    assert lighter.mean(axis=0) == pytest.approx((5, 3), abs=0.02)
    assert len(lighter) / VIEWPORT.scale**2 == pytest.approx(np.pi, rel=0.05)


BLOCK, ZONE = "id = 'it', at = [8, 4], size = [2, 2]", "zone = [{ id = 'it', at = [8, 4], size = [2, 2] }]"
CUE = "ball = [{ id = 'cue', at = [1, 8], radius = 0.2 }]\n"
FIXED = f"block = [{{ {BLOCK}, fixed = true }}]\n"
KINDS = {
    "loose": f"block = [{{ {BLOCK} }}]",
    "heavy": f"block = [{{ {BLOCK}, mass = 5 }}]",
    "soft": f"block = [{{ {BLOCK}, soft = 50 }}]",
    "fixed": f"block = [{{ {BLOCK}, fixed = true }}]",
    "dull": f"block = [{{ {BLOCK}, fixed = true, bounce = 0.5 }}]",
    "dead": f"block = [{{ {BLOCK}, fixed = true, bounce = 0 }}]",
    "hazard": f"block = [{{ {BLOCK}, fixed = true, hazard = true }}]",
    "costly": FIXED + "goal = [{ touch = 'top' }]\nstar = [{ avoid = 'it' }]",
    "breakable": f"block = [{{ {BLOCK}, fixed = true, breaks = 1 }}]",
    "target": f"block = [{{ {BLOCK}, fixed = true }}]\ngoal = [{{ touch = 'it' }}]",
    "gate": f"block = [{{ {BLOCK}, fixed = true }}]\nswitch = [{{ touch = 'top', opens = 'it' }}]",
    "open": FIXED.replace("fixed", "open = true, fixed") + "switch = [{ touch = 'top', closes = 'it' }]",
    "switch": f"block = [{{ {BLOCK}, fixed = true }}]\nswitch = [{{ touch = 'it', opens = 'cue' }}]",
    "paddle": f"paddle = [{{ {BLOCK} }}]",
    "tracker": f"paddle = [{{ {BLOCK}, control = 'track', track = 'cue' }}]",
    "car": "car = [{ at = [8, 4], radius = 1 }]",
    "enter": f"{ZONE}\ngoal = [{{ enter = 'it' }}]",
    "rest": f"{ZONE}\ngoal = [{{ rest = 'it' }}]",
    "bonus": f"{ZONE}\ngoal = [{{ touch = 'top' }}]\nstar = [{{ enter = 'it' }}]",
    "pocket": ZONE.replace("}", ", pocket = true }"),
    "barred": f"{ZONE}\ncar = [{{ at = [1, 1] }}]\ngoal = [{{ body = 'cue', avoid = 'it' }}]",
    "bumper": "bumper = [{ at = [8, 4], radius = 1 }]",
    "zone": ZONE,
    "fan": ZONE.replace("}", ", push = [2, 0] }"),
    "fan the other way": ZONE.replace("}", ", push = [-2, 0] }"),
    "gale": ZONE.replace("}", ", push = [40, 0] }"),
    "sand": ZONE.replace("}", ", drag = 3 }"),
    "sand to enter": ZONE.replace("}", ", drag = 3 }") + "\ngoal = [{ enter = 'it' }]",
    "deadly fan": ZONE.replace("}", ", push = [2, 0], hazard = true }"),
    "pit": ZONE.replace("}", ", hazard = true }"),
}


@pytest.mark.parametrize("high_contrast", [False, True])
def test_no_two_kinds_differ_by_colour_alone(canvas, paint, high_contrast):
    """Compared by where their edges are, which neither hue nor brightness moves."""
    canvas.look, edges = Look(high_contrast=high_contrast), {}
    for kind, text in KINDS.items():
        grey = paint(parse_level(CUE + text))[110:215, 265:375].mean(axis=2)
        edges[kind] = np.hypot(*np.gradient(grey)) > 14
    alike = [(a, b) for a in edges for b in edges if a < b and (edges[a] != edges[b]).sum() < 60]
    assert not alike


def test_a_symbol_pairs_each_body_with_its_own_bay(canvas):
    text = """
        ball = [{ id = "a", at = [1, 1], radius = 0.3 }, { id = "b", at = [3, 1], radius = 0.3 }]
        zone = [{ id = "west", at = [5, 5], radius = 1 }, { id = "east", at = [9, 5], radius = 1 }]
        goal = [{ body = "a", enter = "east" }, { body = "b", enter = "west" }]
    """
    roles = Painter(parse_level(text)).roles(canvas)
    assert {target.who.id: target.suit for target in roles.targets} == {
        "east": roles.suits[0],
        "west": roles.suits[1],
    }
    assert roles.suits[0] != roles.suits[1]
    assert not Painter(parse_level(MIRROR)).roles(canvas).suits


def test_a_trail_lies_behind_a_fast_body_unless_motion_is_reduced(canvas, paint):
    frames = coasting(still_frame(FLYING), 40)  # to x = 11
    trail = changed(paint(FLYING, frames), paint(FLYING, frames[-1:]))
    assert 6 < trail[:, 0].min() < 9 < trail[:, 0].max() < 11
    assert np.abs(trail[:, 1] - 4).max() < 0.3
    canvas.look = Look(reduced_motion=True)
    assert (paint(FLYING, frames) == paint(FLYING, frames[-1:])).all()


def test_an_impact_flashes_where_it_happened_and_then_is_gone(paint):
    quiet, struck = (coasting(still_frame(FLYING), 50) for _ in range(2))
    struck[5].impacts = impacts(time=struck[5].time, x=8, y=7, first_centre=(3.9, 4), second_centre=(14, 8))
    flash = changed(paint(FLYING, struck[:10]), paint(FLYING, quiet[:10]))
    assert np.median(flash, axis=0) == pytest.approx((8, 7), abs=0.2)
    assert (paint(FLYING, struck) == paint(FLYING, quiet)).all()


def test_a_fan_streams_inside_its_zone_unless_motion_is_reduced(canvas, paint):
    level = parse_level("zone = [{ at = [8, 4], size = [4, 2], push = [3, 1] }]")
    stream = changed(paint(level), paint(level, clock=0.5))
    assert len(stream) > 100
    assert (np.abs(stream - (8, 4)) <= (2, 1)).all()
    canvas.look = Look(reduced_motion=True)
    assert (paint(level) == paint(level, clock=0.5)).all()


def test_only_the_bumper_that_was_hit_flashes_and_only_for_a_moment(paint):
    level = parse_level(CUE + "bumper = [{ at = [4, 4] }, { at = [12, 4] }]")
    quiet, struck = (coasting(still_frame(level), 30) for _ in range(2))
    struck[5].impacts = impacts(time=struck[5].time, second=2, speed=0.01, first_centre=(1, 8))  # no sparks
    flash = changed(paint(level, struck[:8]), paint(level, quiet[:8]))
    assert flash.mean(axis=0) == pytest.approx((12, 4), abs=0.1)
    assert (paint(level, struck) == paint(level, quiet)).all()


@pytest.mark.parametrize(
    ("table", "number"),
    [("bumper = [{ at = [8, 4], kick = %d }]", 3), (ZONE.replace("}", ", push = [0, %d] }"), 900)],
)
def test_a_kick_or_a_push_is_noted_only_while_planning(canvas, shoot, table, number):
    level, viewport = parse_level(table % number), Viewport((16, 9), LBWH(0, 0, 1280, 720))

    def picture(planning):
        return shoot(
            lambda: Painter(level).paint(canvas, viewport, [still_frame(level)], planning=planning),
            (1280, 720),
        )

    rows, columns = np.nonzero(np.abs(picture(True) - picture(False)).max(axis=2) > 24)
    assert viewport.to_metres(columns.mean(), rows.mean()) == pytest.approx((8, 4), abs=1.2)


def test_a_pocketed_ball_sinks_into_the_hole_and_then_is_gone(paint):
    level = parse_level(
        "ball = [{ at = [7.05, 4], radius = 0.4, velocity = [3, 0] }]\n"
        "zone = [{ at = [8, 4], radius = 1, pocket = true }]"
    )
    first = still_frame(level)
    gone = first.shapes.copy()
    gone["present"] = False
    frames = [first, *(replace(first, tick=tick, shapes=gone) for tick in range(1, 40))]
    empty = paint(level, frames[-1:])
    early, late = (changed(paint(level, frames[:count]), empty) for count in (2, 18))
    assert early.mean(axis=0) == pytest.approx((7.05, 4), abs=0.1)
    assert late.mean(axis=0) == pytest.approx((8, 4), abs=0.1)
    assert len(late) < 0.7 * len(early)
    assert (paint(level, frames) == empty).all()


def test_a_fixed_ball_sunk_into_a_wall_stops_at_its_face(paint):
    sunk = "ball = [{ at = [8, 0], radius = 2, fixed = true }]"
    assert changed(paint(parse_level(sunk)), paint(parse_level("title = 'Bare'")))[:, 1].min() > -0.03


def test_only_what_every_body_must_avoid_is_striped(canvas):
    text = CUE + ZONE + "\ngoal = [{ body = 'cue', avoid = 'it' }]\n"
    alone, among = (
        Painter(parse_level(text + more)).roles(canvas) for more in ("", "car = [{ at = [1, 1] }]")
    )
    assert (len(alone.dangers), len(alone.bans)) == (1, 0)
    assert (len(among.dangers), list(among.bans.values())) == (0, [0])


@pytest.mark.parametrize(("extra", "shown"), [("", True), (", breaks = 1", False)])
def test_masses_are_not_compared_with_those_of_things_that_burst(canvas, extra, shown):
    level = parse_level(
        f"ball = [{{ at = [2, 2], radius = 1, mass = 9 }}, {{ at = [6, 2], radius = 1{extra} }}]"
    )
    assert Painter(level).roles(canvas).shows_mass == shown


def test_a_picture_words_bounces_and_strengths_and_captions_each_tray_part(canvas, shoot, monkeypatch):
    level = parse_level("""
        ball = [{ at = [2, 7], radius = 0.3, bounce = 0.6, breaks = 1, strength = 7 }]
        block = [{ id = "a", at = [9, 1], size = [1, 1] }, { id = "b", at = [9, 1], size = [1, 1] }]
        place = [{ body = "a", area = [[4, 2], [12, 7]] }, { body = "b", area = [[4, 2], [12, 7]] }]
    """)
    words = []
    monkeypatch.setattr(canvas, "text", lambda text, *args, **options: words.append(text) or 0)
    shoot(lambda: paint_opening(canvas, VIEWPORT, Painter(level)))
    assert sorted(words) == ["bounce 0.6, breaks at 7 m/s", "place", "place"]


def test_the_ghost_follows_the_whole_of_the_last_run(paint):
    frames = coasting(still_frame(FLYING), 50)  # to x = 13
    ghost = changed(paint(FLYING, ghost=Paths(frames)), paint(FLYING))
    assert (ghost[:, 0].min(), ghost[:, 0].max()) == pytest.approx((3.3, 13.3), abs=0.1)


def test_nothing_pulses_when_motion_is_reduced(canvas, paint):
    assert (paint(EVERY_KEY, clock=0) != paint(EVERY_KEY, clock=0.7)).any()
    canvas.look = Look(reduced_motion=True)
    assert (paint(EVERY_KEY, clock=0) == paint(EVERY_KEY, clock=0.7)).all()


def test_a_moment_looks_the_same_however_it_was_reached(canvas, shoot, paint):
    level = parse_level(MIRROR)
    frames, painter = coasting(still_frame(level, level.solution), 30), Painter(level)
    for frame in frames[20:]:
        frame.outcome, frame.goals["progress"] = Outcome.WON, Progress.MET
    for tick in (30, 2, 25):
        scrubbed = shoot(lambda tick=tick: painter.paint(canvas, VIEWPORT, frames[: tick + 1], 0.5))
    assert (scrubbed == paint(level, frames[:26], 0.5)).all()


def test_entities_that_a_system_adds_or_deletes_are_drawn(paint):
    before = still_frame(FLYING)
    shapes = before.shapes[[1, 1, 1]]
    shapes["part"][1:], shapes["x"][1:] = -1, (5, 9)
    difference = changed(paint(FLYING, [before, replace(before, tick=1, shapes=shapes)]), paint(FLYING))
    assert set(difference[:, 0].round().tolist()) == {3, 5, 9}


@pytest.mark.parametrize("level", [EVERY_KEY, *map(parse_level, (ALL_FOUR, PONG, gas(400), gas(3000)))])
@pytest.mark.parametrize("zoom", [1, 200])
def test_every_level_paints_inside_its_rectangle(canvas, shoot, level, zoom):
    viewport = Viewport(level.world.size, LBWH(40, 30, 560, 300), zoom)
    paths = Paths(coasting(still_frame(level, level.solution), 20), bold=True)
    picture = shoot(lambda: paint_opening(canvas, viewport, Painter(level), level.solution, paths))
    rows, columns = np.nonzero((picture != picture[0, 0]).any(axis=2))
    assert 40 <= columns.min() < columns.max() < 600
    assert 30 <= rows.min() < rows.max() < 330


def test_a_thumbnail_is_made_again_only_when_its_level_changes(canvas, shoot, monkeypatch):
    thumbnails, made = Thumbnails(canvas), []
    monkeypatch.setattr("game.ui.thumbnails.Painter", lambda *args: made.append(0) or Painter(*args))
    first, again, edited = (
        shoot(lambda text=text: thumbnails.paint("key", parse_level(text), ACCENT, LBWH(9, 9, 288, 162)))
        for text in (MIRROR, MIRROR, ALL_FOUR)
    )
    assert len(made) == 2
    assert (first == again).all()
    assert (first != edited).any()


def test_a_mass_that_rounds_up_takes_the_next_unit():
    assert [mass_text(mass) for mass in (999.4, 999.9, float(np.float32(1e12)))] == ["999", "1k", "1T"]


def test_paths_follow_notable_bodies_that_leave_no_room_for_others():
    level = parse_level("ball = [{ at = [1, 1], radius = 0.02, repeat = 127, spacing = [0.1, 0] }]")
    assert len(Paths([still_frame(level)], notable=range(127)).rows) == 64
