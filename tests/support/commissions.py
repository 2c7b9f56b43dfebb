"""A small commission whose machines can be worked out by hand, and a bin with every kind of part."""

from game.level import parse_level
from game.level.plans.machines import Built, bin_of, with_machine

# The marble falls from (2, 8) on to the floor, far from the cup, unless something sends it to the right.
JOB = """
title = "Across"

[world]
gravity = [0, -10]
bounce = 0
time_limit = 6

[[ball]]
id = "marble"
at = [2, 8]
radius = 0.25
bounce = 0

[[zone]]
id = "cup"
at = [12, 1]
size = [2, 2]

[[zone]]
at = [2, 8]
radius = 0.8
no_build = true

[[goal]]
body = "marble"
enter = "cup"

[[line]]
id = "ramp"
from = [0, 0]
to = [4, 0]

[[supply]]
body = "ramp"
count = 3
cost = 10
"""

PATTERNS = {
    "weight": "[[ball]]\nradius = 0.5\nmass = 8",
    "plank": "[[block]]\nsize = [3, 0.2]\nturns = true",
    "curve": "[[arc]]\nradius = 2\nangle = [180, 270]",
    "bumper": "[[bumper]]",
    "wedge": "[[polygon]]\npoints = [[0, 0], [3, 0], [0, 1.5]]\nfixed = true",
    "scoop": "[[line]]\npoints = [[0, 1], [0, 0], [3, 0]]",
    "fan": "[[zone]]\nsize = [2, 2]\npush = [0, 15]",
    "pin": "[[hinge]]",
    "rope": "[[rope]]\nlength = 4",
    "spring": "[[spring]]\nlength = 1\nstiffness = 200",
}
WHOLE_BIN = JOB + "".join(
    f'\n{table}\nid = "{name}"\n\n[[supply]]\nbody = "{name}"\ncount = 2\ncost = 3\n'
    for name, table in PATTERNS.items()
)


def commission(text=WHOLE_BIN):
    return parse_level(text)


def ends(start, end):
    return dict(zip(("from_x", "from_y", "to_x", "to_y"), (*start, *end), strict=True))


def at(x, y, **more):
    return {"x": x, "y": y, **more}


def machine(level, *parts):
    """A plan, from pairs of a name in the bin and a pose."""
    stocks = {stock.name: stock for stock in bin_of(level)}
    return with_machine(level, {}, [Built(stocks[name], pose) for name, pose in parts])


SLIDE = ("ramp", ends((1, 3), (4, 1)))  # it wins
