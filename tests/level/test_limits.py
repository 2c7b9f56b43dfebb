import tomllib

import pytest

from game.level import parse_level
from game.level.model.layout import lay_out
from tests.support.levels import MIRROR, changed, only_problem, problems_of

BALL = "[[ball]]\nat = [1, 1]\nradius = 0\n"
TOO_MUCH_TO_PARSE = {
    "8 MB": lambda: "#" * (8 * 2**20 + 1),
    "500,000": lambda: "\n" * 500_001,
    "600,000": lambda: "a = [" + "0," * 600_001 + "]",
    "brackets are nested": lambda: "a = " + "[" * 100_000 + "]" * 100_000,
    "dotted key is nested": lambda: "a." * 100_000 + "a = 1",
    "20,000 bodies": lambda: BALL * 20_001,
    "too many tables": lambda: "ball = [" + "{ at = [1, 1], radius = 0 }," * 30_000 + "]",
}


@pytest.mark.parametrize("cause", TOO_MUCH_TO_PARSE)
def test_is_refused_before_it_is_parsed(cause, monkeypatch):
    monkeypatch.delattr(tomllib, "loads")
    assert cause in only_problem(TOO_MUCH_TO_PARSE[cause]()).message


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (BALL + "repeat = [20000, 20000]\nspacing = [1, 1]", "400,000,000 bodies"),
        (MIRROR + "[[goal]]\nmax_impacts = 1\n" * 64, "limit is 64"),
        (MIRROR + "[[star]]\nmax_impacts = 1\n" * 3, "limit is 2"),
        (MIRROR + '[[switch]]\nenter = "ring"\nopens = "cue"\n' * 65, "limit is 64"),
        (MIRROR + "[[zone]]\nat = [1, 1]\nradius = 1\n" * 256, "limit is 256"),
        (MIRROR + '[[time]]\nbody = "cue"\nrange = 1\n' * 32, "limit is 32"),
        ("[[car]]\nat = [1, 1]\nroute = [" + "[1, 1]," * 65 + "]", "limit is 64"),
        (changed("speed = [4, 12]", "speed = [0, 10000]\nspeed_step = 0.001"), "10,000,000 notches"),
        (
            "[world]\nattraction = 1\n"
            "[[ball]]\nat = [1, 1]\nradius = 0.01\nrepeat = [50, 41]\nspacing = [0.1, 0.1]",
            "limit is 2,000",
        ),
        (
            "".join(
                f'[[zone]]\nid = "z{n}"\nat = [1, 1]\nradius = 1\n[[goal]]\nenter = "z{n}"\n'
                for n in range(61)
            ),
            "more than 60 different names",
        ),
    ],
    ids=range(10),
)
def test_a_limit_is_named(text, cause):
    assert cause in only_problem(text).message


def test_the_largest_grid_loads():
    level = parse_level("[[ball]]\nat = [1, 1]\nradius = 0.025\nrepeat = [200, 100]\nspacing = [0.05, 0.05]")
    assert len(lay_out(level)) == 20_000


@pytest.mark.parametrize("fault", ["zzz{} = 1\n", "zzz{} = .5\n"])
def test_a_flood_of_problems_is_cut_short(fault):
    problems = problems_of("".join(map(fault.format, range(5000))))
    assert len(problems) == 201
    assert "more problems" in problems[-1].message
