"""Small level files for tests of reading, editing and the command line."""

import pytest

from game.level import LevelError, parse_level

MIRROR = """\
format = 1
title = "Mirror image"
hints = ["A wall is a mirror.", "Aim high."]

[world]
size = [16, 9]

[[ball]]
id = "cue"
at = [2, 2]
radius = 0.25

[[line]]
from = [8, 0]
to = [8, 6]

[[zone]]
id = "ring"
at = [14, 2]
radius = 0.6

[[aim]]
body = "cue"
speed = [4, 12]

[[goal]]
body = "cue"
enter = "ring"
max_impacts = 1

[solution]
cue = { angle = 48, speed = 8 }
"""


def changed(old, new, text=MIRROR):
    """The text with the first `old` replaced, which must be there."""
    assert old in text
    return text.replace(old, new, 1)


def problems_of(data):
    with pytest.raises(LevelError) as caught:
        parse_level(data)
    return caught.value.problems


def only_problem(data):
    problems = problems_of(data)
    assert len(problems) == 1, problems
    return problems[0]
