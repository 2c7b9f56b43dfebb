"""Defaults, lists of tables, rings, repeated zones and orbits."""

import math
from functools import partial

import pytest

from game.editor.clipboard import duplicate
from game.editor.commands import clear_key, delete, set_key
from game.editor.things import Ref
from game.editor.transforms import moved
from game.level import LevelError, parse_level
from game.level.model.layout import lay_out
from game.level.source import Source
from game.simulation import Simulation
from tests.support.editing import add_shape, do, document_of

SHORT = """\
[defaults.ball]
radius = 0.2
mass = 3
fixed = true

[defaults.zone]
radius = 1

[[ball]]
at = [1, 1]
mass = 2

[[ball]]  # pegs
colour = "red"
each = [
  { at = [2, 1] },
  { at = [3, 1], colour = "blue", fixed = false },
]

[[zone]]
each = [{ at = [5, 5] }, { at = [8, 5], size = [1, 2] }]
"""
LONG = """\
ball = [
  { at = [1, 1], radius = 0.2, mass = 2, fixed = true },
  { at = [2, 1], radius = 0.2, mass = 3, fixed = true, colour = "red" },
  { at = [3, 1], radius = 0.2, mass = 3, colour = "blue" },
]
zone = [{ at = [5, 5], radius = 1 }, { at = [8, 5], size = [1, 2] }]
"""
SYSTEM = """
[world]
attraction = 2
walls = []
substeps = 8
[[ball]]
id = "sun"
at = [8, 4.5]
radius = 0.3
mass = 50
{}
[[ball]]
id = "planet"
at = [12, 4.5]
radius = 0.05
mass = 5
orbit = "sun"
"""
BALLS = [Ref("ball", number) for number in range(3)]


def problems_of(text):
    with pytest.raises(LevelError) as error:
        parse_level(text)
    return [(problem.line, problem.message) for problem in error.value.problems]


def test_defaults_and_lists_mean_what_writing_it_all_out_means():
    assert parse_level(SHORT) == parse_level(LONG)


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("mass = 3", "mass = -3", 3, '"mass" must be positive'),
        ("mass = 3", "masss = 3", 3, 'did you mean "mass"'),
        ('colour = "red"', 'colur = "red"', 14, 'did you mean "colour"'),
        ("[3, 1], colour", "[3], colour", 17, '"at" must be'),
        ("defaults.zone", "defaults.ring", 6, "write a [[zone]]"),
        (
            "each = [{ at = [5, 5] }, { at = [8, 5], size = [1, 2] }]",
            "at = [5, 5]\neach = 3",
            22,
            "list of tables",
        ),
    ],
)
def test_a_shared_key_that_is_wrong_is_reported_once_where_it_stands(old, new, line, words):
    problems = problems_of(SHORT.replace(old, new))
    assert [at for at, message in problems if words in message] == [line] == [problems[0][0]]


EDITS = [
    partial(moved, refs=BALLS[1:], by=(0, 2)),
    partial(set_key, refs=BALLS[1:2], key="turns", value=True),
    partial(set_key, refs=BALLS[1:2], key="mass", value=None),
    partial(set_key, refs=BALLS[1:], key="colour", value=None),
    partial(set_key, refs=[Ref("zone")], key="size", value=(2, 2)),
    partial(delete, refs=BALLS[1:2]),
    partial(delete, refs=BALLS[1:]),
    partial(duplicate, refs=[BALLS[2], Ref("zone", 1)], step=0.25),
    partial(add_shape, shape="line", start=(4, 7), end=(4, 7), step=0.25),
]


@pytest.mark.parametrize("edit", EDITS, ids=lambda edit: edit.func.__name__)
def test_an_edit_does_the_same_to_the_short_file_as_to_the_long(edit):
    short, long = document_of(SHORT), document_of(LONG)
    for document in (short, long):
        document.apply("it", edit)
    assert parse_level(short.data) == short.level == parse_level(long.data) != parse_level(LONG)


def test_an_emptied_field_and_a_new_part_take_the_files_defaults():
    document = document_of(SHORT)
    do(document, clear_key, refs=BALLS[:1], key="mass")
    text = do(document, add_shape, shape="ball", start=(9, 1), end=(9, 1), step=0.25)
    assert [(ball.mass, ball.radius) for ball in document.level.balls] == [(3, 0.2)] * 4
    assert text == SHORT.replace("mass = 2\n", "").replace(
        "\n[[zone]]", "\n[[ball]]\nat = [9, 1]\n\n[[zone]]"
    )


def test_a_table_is_moved_out_of_its_list():
    assert parse_level(Source(SHORT.encode()).move_table("ball", 1, 2).data).balls == tuple(
        parse_level(LONG).balls[at] for at in (0, 2, 1)
    )


def test_a_ring_turns_each_copy_with_its_angle_and_its_velocity():
    keys = "at = [10, 4], size = [1, 0.2], turns = true, velocity = [-1, 0], around = [8, 4]"
    parts = lay_out(parse_level(f"block = [{{ {keys}, repeat = 4 }}]"))
    assert [part.at for part in parts] == [(10, 4), (8, 6), (6, 4), (8, 2)]
    assert [part.velocity for part in parts] == [(-1, 0), (0, -1), (1, 0), (0, 1)]
    assert [part.angle % 360 for part in parts] == [0, 90, 180, 270]
    fan = lay_out(parse_level(f"block = [{{ {keys}, repeat = 3, spread = -90 }}]"))
    assert fan[1].at == pytest.approx((8 + math.sqrt(2), 4 - math.sqrt(2))) and fan[2].at == (8, 2)


def test_a_ring_of_lines_is_a_closed_cage():
    level = parse_level(
        "ball = [{ at = [8, 4], radius = 0.1, velocity = [7, 3] }]\n"
        "line = [{ from = [10, 2], to = [10, 6], repeat = 4, around = [8, 4] }]"
    )
    with Simulation(level) as simulation:
        places = [simulation.tick().shapes[0] for _ in range(300)]
    assert max(max(abs(at["x"] - 8), abs(at["y"] - 4)) for at in places) <= 1.9 + 1e-6


def test_each_of_a_row_of_zones_acts():
    text = """
    ball = [{ id = "cue", at = [1, 4], radius = 0.1, velocity = [2, 0] }]
    zone = [{ id = "fan", at = [3, 4], size = [1, 1], push = [2.5, 0], repeat = 3, spacing = [3, 0] }]
    """
    with Simulation(parse_level(text)) as simulation:  # 3 m at 2.5 N adds 7.5 J to its 2 J
        assert simulation.run(3.5).shapes[0]["velocity_x"] == pytest.approx(math.sqrt(19), rel=0.02)
    goal = 'goal = [{ body = "cue", enter = "fan" }]'
    with Simulation(parse_level(text.replace("[1, 4]", "[7, 4]") + goal)) as simulation:
        assert simulation.run().time == pytest.approx(0.75, abs=0.02)
    assert "limit is 256" in problems_of(text.replace("repeat = 3", "repeat = 257"))[0][1]


@pytest.mark.parametrize(("sun", "mass"), [("fixed = true", 50), ("velocity = [0.3, 0]", 55)])
@pytest.mark.parametrize("way", [1, -1])
def test_an_orbit_is_a_circle_with_keplers_period(sun, mass, way):
    with Simulation(parse_level(SYSTEM.format(sun) + "clockwise = true" * (way < 0))) as simulation:
        shapes = [simulation.tick().shapes for _ in range(120)]
    apart = [complex(each[1]["x"] - each[0]["x"], each[1]["y"] - each[0]["y"]) for each in shapes]
    assert [abs(each) for each in apart] == pytest.approx([4] * 120, abs=1e-4)
    turn = way * 2 * math.sqrt(2 * mass / 4**3)
    assert apart[-1] == pytest.approx(4 * complex(math.cos(turn), math.sin(turn)), abs=1e-3)


def test_a_moon_goes_along_with_its_planet_whichever_is_written_first():
    moon = '[[ball]]\nat = [12.5, 4.5]\nradius = 0.01\nmass = 1e-6\norbit = "planet"\n'
    text = SYSTEM.format("fixed = true")
    assert lay_out(parse_level(text.replace("[[ball]]", moon + "[[ball]]", 1)))[0].velocity == pytest.approx(
        (0, 5 + math.sqrt(20)), abs=1e-5
    )


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("attraction = 2", "", '"attraction"'),
        ("mass = 50\nfixed = true", "fixed = true", "pulls nothing"),
        ("fixed = true", 'orbit = "planet"', "orbits itself"),
        ('orbit = "sun"', 'orbit = "sun"\n[[place]]\nbody = "sun"\narea = [[1, 1], [2, 2]]', "sets"),
        ('orbit = "sun"', 'orbit = "son"', 'did you mean "sun"'),
    ],
)
def test_an_orbit_that_cannot_be_is_refused(old, new, words):
    assert words in problems_of(SYSTEM.format("fixed = true").replace(old, new))[0][1]
