"""Commissions for the solver and the checks, and their files."""

from game.level.solutions import with_machines
from game.level.source import Source
from tests.support.commissions import JOB, commission, ends, machine

# A second marble falls from (14, 8), and must get to the left. No straight ramp of 4 m is under both.
TWO_MARBLES = (
    JOB.replace("at = [12, 1]", "at = [5, 1]")
    + """
[[ball]]
id = "twin"
at = [14, 8]
radius = 0.25
bounce = 0

[[zone]]
id = "mug"
at = [11.5, 4]
size = [1, 4]

[[goal]]
body = "twin"
enter = "mug"
"""
)
BACK = ("ramp", ends((15, 6), (12, 4)))  # with SLIDE, it wins that

# The marble, of radius 0.25 m, falls down x = 2. It clips this ramp's end by 5 mm, which sends it right.
BRUSH = ("ramp", ends((1.755, 3), (0.5, 1)))


def job_file(folder, *machines, text=JOB, name="job"):
    """Each machine is a list of parts."""
    level, path = commission(text), folder / f"{name}.toml"
    folder.mkdir(parents=True, exist_ok=True)
    path.write_bytes(with_machines(Source(text.encode()), [machine(level, *each) for each in machines]).data)
    return path
