import pytest

from game.level import parse_level
from game.text.goals import describe_goal

STAGE = """\
ball = [
    { id = "cue", at = [2, 2], radius = 0 },
    { id = "marble", at = [4, 7], radius = 0, repeat = 3, spacing = [1, 0] },
]
block = [{ id = "b1", label = "bell", at = [9, 2], size = [1, 1] }]
zone = [{ id = "ring", at = [14, 2], radius = 1 }]
[[goal]]
id = "first"
touch = "b1"
[[goal]]
"""


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ('enter = "ring"; text = "My words"', "My words"),
        ('body = "cue"; enter = "ring"; max_impacts = 1', "Get the cue into the ring (at most 1 impact)"),
        (
            'body = "marble"; rest = "ring"; within = 2.5',
            "Bring every marble to rest in the ring (within 2.5 s)",
        ),
        ('body = "marble"; count = 2; enter = "ring"', "Get 2 of the marbles into the ring"),
        (
            'body = "cue"; touch = "top"; impacts = 3',
            "Make the cue touch the top wall (exactly 3 impacts)",
        ),
        ('touch = "marble"; after = "first"', "Hit a marble (after the bell)"),
        (
            'body = "cue"; enter = "ring"; with = "first"',
            "Get the cue into the ring (within 0.1 s of the bell)",
        ),
        (
            'body = "cue"; enter = "ring"; avoid = "wall"',
            "Get the cue into the ring (never touching any wall)",
        ),
        ('body = "cue"; avoid = "ring"; max_parts = 0', "Keep the cue clear of the ring (no parts)"),
        ("max_impacts = 4", "Make at most 4 impacts"),
    ],
)
def test_a_goal_in_words(keys, words):
    level = parse_level(STAGE + keys.replace("; ", "\n"))
    assert describe_goal(level, level.goals[1]) == words
