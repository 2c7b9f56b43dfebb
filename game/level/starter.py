"""The level that a new author starts from."""

from game.level.toml.writing import toml_value

_STARTER = """\
# A Carom level. Metres, seconds, kilograms and degrees; [0, 0] is the bottom left corner.
#   carom play FILE           plays it, and reloads it each time you save
#   carom solve FILE --write  finds a solution and stores it below
#   carom check FILE          proves that it is solvable and fair
format = 1
title = TITLE
brief = "Get the cue over the fence and into the ring."
hints = ["A wall is a mirror.", "Aim at the ring's reflection in the ceiling."]

[world]
size = [16, 9]
gravity = [0, 0]  # [0, -10] makes things fall
theme = "farmyard"  # only its look, as are a part's skin = "frog" and [[decor]], which is scenery

[[ball]]
id = "cue"  # moves and goals refer to it by this name
at = [2, 2]
radius = 0.25

[[line]]  # the fence
from = [8, 0]
to = [8, 6]

[[zone]]  # an area that stops nothing
id = "ring"
at = [14, 2]
radius = 0.6

# What the player may change. The other moves are [[place]], [[tune]] and [[time]].
[[aim]]
body = "cue"
speed = [4, 12]

# What wins. A level with no goal is a scene to play with.
[[goal]]
body = "cue"
enter = "ring"
max_impacts = 1

[solution]
cue = { angle = 48, speed = 8 }
"""


def starter_level(title: str) -> bytes:
    """The file of a small puzzle that passes every check, with comments that explain it."""
    return _STARTER.replace("TITLE", toml_value(title)).encode()
