"""The progress by which the solver ranks near misses, in a batch of plans and in a machine's attempt."""

import numpy as np
import pytest

from game.level import parse_level
from game.simulation.attempts import attempt
from game.simulation.batch import Batch

# The first ball is in the ring after 0.5 s. The second passes it after 1 s.
LEVEL = """\
format = 1
world = {{ time_limit = 1.5 }}
zone = [{{ id = "ring", at = [8, 2], radius = 0.5, pocket = true }}]
goal = [{{ body = "{body}", enter = "ring" }}]
ball = [
  {{ id = "first", tags = ["both"], at = [5.5, 2], radius = 0.1, velocity = [4, 0] }},
  {{ id = "second", tags = ["both"], at = [2, {height}], radius = 0.1, velocity = [6, 0] }},
]
"""


def in_a_batch(level):
    with Batch(level) as batch:
        return batch.run(np.zeros((1, 0)))["progress"][0]


def in_an_attempt(level):
    return attempt(level, {}).progress


@pytest.mark.parametrize("play", [in_a_batch, in_an_attempt])
def test_a_body_that_has_arrived_does_not_hide_how_near_the_next_one_comes(play):
    def progress(body):
        return [play(parse_level(LEVEL.format(body=body, height=height))) for height in (3, 5, 8)]

    alone = progress("second")
    assert 1 > alone[0] > alone[1] > alone[2] > 0
    assert progress("both") == pytest.approx([(1 + share) / 2 for share in alone])
