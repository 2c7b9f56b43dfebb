"""Skins and scenery as they are painted."""

from dataclasses import replace

import numpy as np
import pytest
from arcade import LBWH

from game.level import parse_level
from game.simulation import Simulation
from game.ui.gfx.viewport import Viewport
from game.ui.painter import Painter
from game.ui.scene.still import still_frame
from game.ui.theme import Look

VIEW = Viewport((16, 9), LBWH(0, 0, 640, 360))
FARM = 'world = { theme = "farmyard", walls = [] }\n'
SQUARE = 'decor = [{ at = [8, 4.5], size = [4, 4], colour = "#ff0000"%s }]\n'


@pytest.fixture
def picture(canvas, shoot):
    def picture(text, frames=None):
        level = parse_level(text)
        frames = frames or [still_frame(level)]
        return shoot(lambda: Painter(level).paint(canvas, VIEW, frames), space=(640, 360))[..., :3].astype(
            int
        )

    return picture


def at(image, x, y):
    across, up = VIEW.to_canvas(x, y)
    return image[int(up), int(across)]


def differs(one, other):
    return np.abs(one - other).max(axis=-1) > 24


def frames_of(text, ticks):
    with Simulation(parse_level(text)) as simulation:
        return [simulation.frame, *(simulation.tick() for _ in range(ticks))]


@pytest.mark.parametrize(
    ("part", "area"),
    [
        ("ball = [{ at = [8, 4.5], radius = 2, %s }]", 4 * np.pi),
        ("block = [{ at = [8, 4.5], size = [5, 2], angle = 30, fixed = true, %s }]", 10),
        ("polygon = [{ points = [[5, 2], [11, 2], [11, 4], [7, 4], [7, 7], [5, 7]], %s }]", 18),
    ],
)
def test_a_skin_fills_the_true_outline_and_no_more(picture, part, area):
    wood, water = (picture(FARM + part % f'skin = "{name}"') for name in ("wood", "water"))
    assert differs(wood, water).sum() / VIEW.scale**2 == pytest.approx(area, rel=0.05)


def test_a_skin_turns_with_its_body(picture):
    frog = FARM + 'ball = [{ at = [8, 4.5], radius = 3, skin = "frog", turns = true, spin = 180 }]'
    frames = frames_of(frog, 60)
    upright, inverted = (picture(frog, [frames[tick]]) for tick in (0, 60))
    right, up = 6 * (0.73 - 0.5), 6 * (0.5 - 0.29)  # a pupil, as the file draws it
    assert at(upright, 8 + right, 4.5 + up).sum() < 120 < at(inverted, 8 + right, 4.5 + up).sum()
    assert at(inverted, 8 - right, 4.5 - up).sum() < 120 < at(upright, 8 - right, 4.5 - up).sum()


def test_a_soft_skin_squashes_unless_motion_is_reduced(picture, canvas):
    text = 'world = { theme = "farmyard" }\n'
    text += 'ball = [{ at = [8, 2.3], radius = 2, velocity = [0, -8], skin = "frog" }]'
    frames = frames_of(text, 4)

    def height():
        red, green, blue = picture(text, frames)[:, 300].T
        return np.ptp(np.flatnonzero((green > red + 50) & (green > blue + 70)))

    squashed, canvas.look = height(), Look(reduced_motion=True)
    assert squashed < height() - 8


def test_every_bell_swings_when_several_are_struck_gently_at_once(picture, canvas):
    row = "radius = 1.2, repeat = 4, spacing = [4, 0]"
    text = FARM + f'ball = [{{ at = [2, 7], fixed = true, skin = "bell", {row} }},'
    text += f"{{ at = [2, 4.58], velocity = [0, 1], {row} }}]"
    frames = frames_of(text, 42)  # they are struck in the second tick
    swinging, canvas.look = picture(text, frames), Look(reduced_motion=True)
    moved = differs(swinging, picture(text, frames))[245:315]
    assert min(moved[:, left : left + 160].sum() for left in range(0, 640, 160)) > 150


def test_water_splashes_where_a_body_enters_it(picture):
    text = 'world = { theme = "farmyard", gravity = [0, -10] }\n'
    text += "ball = [{ at = [8, 3.2], radius = 0.1, velocity = [0, -9] }]\n"
    wet = text + 'zone = [{ at = [8, 1.5], size = [16, 3], skin = "water" }]'
    frames = frames_of(wet, 14)
    changed = differs(picture(wet, frames), picture(wet.replace("water", "stone"), frames))
    assert changed[int(VIEW.to_canvas(0, 3.2)[1]) :].sum() > 20


def test_decor_lies_behind_the_bodies_or_in_front(picture):
    ball = FARM + 'ball = [{ at = [8, 4.5], radius = 1, colour = "#0000ff" }]\n'
    behind, front = picture(ball + SQUARE % ""), picture(ball + SQUARE % ", front = true")
    assert [at(behind, 8, 4.5).argmax(), at(behind, 9.5, 6).argmax(), at(front, 8, 4.5).argmax()] == [2, 0, 0]


def test_decor_comes_in_rows_and_grids(picture):
    grid = "repeat = [3, 2], spacing = [2, 3], stagger = 1"
    image = picture(f'decor = [{{ at = [2, 2], radius = 0.5, colour = "#ff0000", {grid} }}]')
    assert all(at(image, *place)[0] > 200 for place in [(2, 2), (6, 2), (3, 5), (7, 5)])
    assert differs(image, picture("format = 1")).sum() / VIEW.scale**2 == pytest.approx(
        6 * np.pi / 4, rel=0.1
    )


def test_high_contrast_is_the_plain_diagram_with_only_the_clues(picture, canvas):
    canvas.look = replace(canvas.look, high_contrast=True)
    bare = "world = { walls = [] }\nball = [{ at = [2, 2], radius = 1 }]\n"
    dressed = FARM + 'ball = [{ at = [2, 2], radius = 1, skin = "frog" }]\n'
    assert (picture(dressed + SQUARE % "") == picture(bare)).all()
    clue = differs(picture(dressed + SQUARE % ", clue = true"), picture(bare))
    assert clue.any() and not clue[150:210, 290:350].any()


def test_a_hazard_has_no_stripes_along_the_table_s_edge(picture):
    pond = FARM + 'zone = [{ at = [8, 1], size = [6, 2], skin = "water"%s }]'
    stripes = differs(picture(pond % ", hazard = true"), picture(pond % ""))[:, 280:360].any(axis=1)
    middle = int(VIEW.to_canvas(8, 1)[1])
    assert stripes[middle:].any() and not stripes[:middle].any()


def test_what_a_crate_takes_stays_in_sight(picture):
    text = """
        world = { theme = "farmyard", gravity = [0, -10], time_limit = 9 }
        ball = [{ id = "plum", at = [8, 4], radius = 0.5, colour = "#0000ff" }]
        zone = [{ id = "crate", at = [8, 1], size = [1.2, 2], pocket = true, skin = "crate" }]
        goal = [{ body = "plum", enter = "crate" }]
    """
    frames = frames_of(text, 150)
    assert not frames[-1].shapes["present"][0] and at(picture(text, frames[-60:]), 8, 0.5).argmax() == 2


@pytest.mark.parametrize(("under", "over"), [("wood", "stone"), ("stone", "wood")])
def test_of_two_skins_the_later_lies_on_top(picture, under, over):
    block = '{ at = [%d, 4], size = [4, 4], fixed = true, skin = "%s" }'
    both = picture(FARM + f"block = [{block % (7, under)}, {block % (9, over)}]")
    alone = picture(FARM + f"block = [{block % (9, over)}]")
    assert (at(both, 8, 4) == at(alone, 8, 4)).all()


def test_masses_that_are_asked_for_include_those_of_bodies_that_break(picture):
    text = 'world = { theme = "farmyard", notes = [%s] }\n'
    text += "ball = [{ at = [4, 4], radius = 1, mass = 100 }, { at = [12, 4], radius = 1, breaks = 1 }]"
    numerals = differs(picture(text % '"mass"'), picture(text % ""))
    assert numerals[:, :320].any() and numerals[:, 320:].any()
