"""Fans, sand and bumpers are solved like any other part."""

from game.level import parse_level
from game.search.search import search
from game.search.space import Space, take
from game.search.trials import Trials
from game.search.workers import Workers
from tests.support.puzzles import results_agreed_with_the_game

# Straight to the right, the fan takes 2·1·2 from the square of the speed on the way there and gives it back
# on the way home. The bumper adds 3 m/s, and sand of 8 m/s² then stops the ball in v²/16 m.
LEVEL = """
ball = [{ id = "cue", at = [9, 4], radius = 0.25 }]
bumper = [{ at = [14, 4], kick = 3 }]
zone = [
  { at = [11, 4], size = [2, 2], push = [-1, 0] },
  { at = [4, 4], size = [8, 2], drag = 8 },
  { id = "bay", at = [4.15, 4], radius = 0.15 },
]
aim = [{ body = "cue", speed = [1, 8], angle = [0, 0] }]
goal = [{ body = "cue", rest = "bay" }]
"""


def test_the_solver_finds_the_speed_that_the_closed_form_gives():
    level = parse_level(LEVEL)
    stops = {speed / 2: 8 - ((((speed / 2) ** 2 - 4) ** 0.5 + 3) ** 2 + 4) / 16 for speed in range(5, 17)}
    (wanted,) = (speed for speed, x in stops.items() if abs(x - 4.15) <= 0.15)
    with Workers(level) as workers:
        trials = Trials(space := Space(level), workers.run)
        assert search(trials).solution["cue", "speed"] == wanted
    results_agreed_with_the_game(level, take(space.shuffled(1), 15))
