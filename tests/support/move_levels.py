"""Levels with a cut, or an aim with follow, for the tests of the rules and of their controls."""

from tests.support.levels import MIRROR, changed

SHELF = """\
[world]
gravity = [0, -10]
walls = []

[[ball]]
id = "load"
at = [4, 6.25]
radius = 0.25
bounce = 0

[[line]]
id = "hold"
from = [3, 6]
to = [5, 6]

[[zone]]
id = "bin"
at = [4, 1]
radius = 0.5

[[cut]]
body = "hold"
range = [0, 3]
step = 0.01

[[goal]]
body = "load"
enter = "bin"
"""
ROPE = changed(
    '[[line]]\nid = "hold"\nfrom = [3, 6]\nto = [5, 6]',
    '[[rope]]\nid = "hold"\nbody = "load"\nto = [4, 8]',
    SHELF,
)
BILLIARDS = changed(
    "speed = [4, 12]",
    "speed = [4, 12]\nfollow = [-1, 1]",
    changed("radius = 0.25", "radius = 0.25\nturns = true", changed("size = [16, 9]", "drag = 0.1", MIRROR)),
)
