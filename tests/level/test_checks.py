"""What must hold between keys and between tables, and the room that bodies need."""

import pytest

from game.level import parse_level
from game.level.model.layout import lay_out
from tests.support.levels import only_problem

STAGE = """\
ball = [
  { id = "cue", tags = ["white"], at = [2, 2], radius = 0.5 },
  { id = "peg", at = [2, 7], radius = 0.1, fixed = true },
  { id = "row", at = [4, 7], radius = 0.1, repeat = 3, spacing = [1, 0] },
]
zone = [{ id = "ring", at = [14, 2], radius = 1 }]
"""
AREA = "area = [[1, 1], [2, 2]]"


@pytest.mark.parametrize(
    ("tables", "cause"),
    [
        ('aim = [{ body = "peg", speed = 1 }]', "cannot be aimed"),
        ('time = [{ body = "peg", range = 1 }]', "cannot be timed"),
        ('tune = [{ body = "cue" }]', "needs a list"),
        ('line = [{ id = "l", from = [9, 1], to = [9, 2] }]\ntune = [{ body = "l", mass = 1 }]', "no mass"),
        (f'place = [{{ body = "cue", {AREA}, angle = [0, 90] }}]', "cannot be turned"),
        (f'place = [{{ body = "row", {AREA} }}]', "only one part"),
        (f'place = [{{ body = "white", {AREA} }}]', "is a tag"),
        (
            'aim = [{ body = "cue", speed = 1 }, { body = "white", speed = 2 }]',
            'two moves set the angle of ball "cue"',
        ),
        ('goal = [{ enter = "ring", touch = "peg" }]', "one thing"),
        ('goal = [{ body = "cue" }]', "empty"),
        ('goal = [{ body = "row", count = 4, enter = "ring" }]', "names only 3"),
        ('goal = [{ body = "peg", enter = "ring" }]', "is fixed"),
        ('goal = [{ enter = "ring", impacts = 3, max_impacts = 2 }]', "never be met"),
        ('goal = [{ rest = "ring", speed = [1, 2] }]', "taken on arrival"),
        ('goal = [{ body = "row", count = 2, avoid = "ring" }]', "holds for every body"),
        ('star = [{ enter = "ring" }]', "needs a [[goal]]"),
        ('goal = [{ id = "a", enter = "ring", after = "a" }]', "circle"),
        (
            'goal = [{ id = "a", enter = "ring", after = "b" }, { id = "b", touch = "peg", with = "a" }]',
            "circle",
        ),
        ('goal = [{ enter = "ring", after = "s" }]\nstar = [{ id = "s", touch = "peg" }]', "optional"),
        ('goal = [{ touch = "top" }]\nworld.walls = ["left"]', "leaves out"),
        ('goal = [{ enter = "left" }]', "is a wall"),
        ('switch = [{ opens = "peg" }]', "one trigger"),
        ('switch = [{ enter = "ring", touch = "peg", opens = "peg" }]', "one trigger"),
        ('switch = [{ enter = "ring" }]', "does nothing"),
        ('paddle = [{ at = [15, 5], control = "track" }]', 'needs "track"'),
        ("block = [{ at = [9, 5], size = [1, 1], angle = 30 }]", "only a fixed block"),
        ("block = [{ at = [9, 5], size = [1, 1], repeat = 2 }]", 'needs a "spacing"'),
        ("line = [{ from = [9, 1], to = [9, 1] }]", "no length"),
        ('match.ball = "row"', "one moving body"),
        (
            "block = [{ at = [2.9, 2], size = [1, 1] }]",
            'the 1st [[block]] starts overlapping ball "cue" (line 2) by 0.1 m',
        ),
        ("block = [{ at = [2.9998, 2], size = [1, 1] }]", "by 0.0002 m"),
        ("block = [{ at = [3.1, 2], size = [1, 1], angle = 45, fixed = true }]", "by 0.1071 m"),
        ("block = [{ at = [9, 5], size = [1, 1], repeat = 4, spacing = [0.5, 0] }]", 'widen "spacing"'),
        ("line = [{ from = [5, 6], to = [5, 8] }]", 'copy 2 of ball "row"'),
        ("paddle = [{ at = [2, 2] }]", "overlapping"),
        ("car = [{ at = [2, 2.5] }]", "overlapping"),
        ("car = [{ at = [15.8, 5] }]", "outside the right wall by 0.2 m"),
        ("block = [{ at = [9, -3], size = [1, 1], fixed = true }]", "outside the bottom wall"),
    ],
)
def test_is_refused(tables, cause):
    assert cause in only_problem(STAGE + tables).message


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("zone = [{ at = [1, 1] }]", 'needs a "radius" or a "size"'),
        ("zone = [{ at = [1, 1], radius = 1, size = [1, 1] }]", "not both"),
        ("world.attraction = 1\nball = [{ at = [1, 1], radius = 0 }]", "above 0"),
    ],
)
def test_sizes_are_needed(text, cause):
    assert cause in only_problem(text).message


@pytest.mark.parametrize(
    "tables",
    [
        "block = [{ at = [3, 2], size = [1, 1] }]",
        "block = [{ at = [2.9999, 2], size = [1, 1] }]",
        "block = [{ at = [2.9, 2.9], size = [1, 1] }]",
        "block = [{ at = [2, 7], size = [1, 1], fixed = true }]",
        "block = [{ at = [9, 0], size = [1, 1], fixed = true }]",
        "block = [{ at = [2, 2], size = [1, 1], open = true }]",
        f'block = [{{ id = "b", at = [2, 2], size = [9, 9] }}]\nplace = [{{ body = "b", {AREA} }}]',
        "car = [{ at = [9, 5] }, { at = [9.1, 5] }]",
        'car = [{ at = [9, 12] }]\nworld.walls = ["left", "right", "bottom"]',
        "block = [{ at = [30, 5], size = [1, 1], fixed = true, mass = 9 }]\nworld.attraction = 1",
    ],
)
def test_has_room(tables):
    assert len(lay_out(parse_level(STAGE + tables))) > 5


def test_walls_have_names_unless_the_author_takes_them():
    goals = 'goal = [{ touch = "LEFT" }, { touch = "Top" }, { avoid = "WALL" }]\n'
    level = parse_level(STAGE + goals + 'paddle = [{ id = "Left", at = [0.5, 5] }]')
    assert [goal.touch or goal.avoid for goal in level.goals] == ["Left", "top", "wall"]


def test_a_tag_has_one_spelling():
    level = parse_level(STAGE + 'car = [{ at = [9, 5], tags = ["WHITE", "Cue"] }]')
    assert level.cars[0].tags == ("white", "cue")
