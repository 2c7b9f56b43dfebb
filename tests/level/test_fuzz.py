"""Any bytes give a level or a level error."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.level import LevelError, parse_level
from game.level.model.registry import TABLES
from game.level.plans.legality import plan_problems
from game.level.source import Source
from game.text.goals import describe_goal
from game.ui.scene.still import still_frame
from tests.support.levels import MIRROR

EVERY_KEY = (Path(__file__).parent / "fixtures" / "format-1.toml").read_text("utf-8")
TURNING = (Path(__file__).parent / "fixtures" / "format-1-turning.toml").read_text("utf-8")
PIECES = [
    *"[]{}=,.#\"'\\\n\r\t -+:;e0“”‘，＝\xa0\x1b\x85\u2028\u2003球",
    '"""',
    "'''",
    "[[",
    "]]",
    "\n[ball.at]\n",
    "True",
    "nan",
]
KEYS = sorted({name for table in TABLES.values() for name in table.fields} | set(TABLES) | {"cue", "ramp"})

values = st.recursive(
    st.booleans()
    | st.integers(-3, 30)
    | st.floats()
    | st.sampled_from(["", "cue", "ramp", "solid", "left", "first", "3"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=2),
    max_leaves=5,
)


@st.composite
def mistyped(draw):
    text = draw(st.sampled_from([MIRROR, MIRROR, EVERY_KEY, TURNING]))
    for _ in range(draw(st.integers(1, 5))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(st.sampled_from(["", *PIECES])) + text[at + draw(st.integers(0, 3)) :]
    return text.encode()


@st.composite
def misvalued(draw):
    source = Source(draw(st.sampled_from([EVERY_KEY, TURNING])).encode())
    for _ in range(draw(st.integers(1, 3))):
        table = draw(st.sampled_from([name for name in (*TABLES, "solution") if source.count(name)]))
        keys = list(TABLES[table].fields) if table in TABLES else ["cue", "ramp"]
        source = source.set(table, 0, draw(st.sampled_from(keys)), draw(values))
    return source.data


soup = (
    st.lists(st.sampled_from([*PIECES, *TABLES, "solution", " = 1\n"]), max_size=20)
    .map("".join)
    .map(str.encode)
)
files = st.binary() | soup | mistyped() | misvalued()


def check_level_or_error(data):
    try:
        level = parse_level(data)
    except LevelError as error:
        assert error.problems
        assert all(problem.line >= 1 for problem in error.problems)
        assert len(str(error).splitlines()) == len(error.problems)
        assert "\x1b" not in str(error)
    else:
        assert all(describe_goal(level, goal) for goal in (*level.goals, *level.stars))
        assert all(plan_problems(level, level.solution or {}))
        still_frame(level, level.solution or {})


@settings(max_examples=400, deadline=None, derandomize=True)
@given(files)
def test_any_bytes_give_a_level_or_a_level_error(data):
    check_level_or_error(data)


@pytest.mark.soak
@settings(max_examples=10_000, deadline=None)
@given(files)
def test_many_more_bytes_give_a_level_or_a_level_error(data):
    check_level_or_error(data)
