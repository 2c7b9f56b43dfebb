"""Scripted people at the left-hand end of a match: they see late, misjudge, and move only so fast."""

import random
from collections import deque
from dataclasses import dataclass, replace

from game.components.frame import TICK, Outcome
from game.player.contest import Contest
from game.simulation import Simulation


@dataclass(frozen=True)
class Person:
    lag: float  # s
    foresight: float  # s of the ball's flight that they can picture, bounces and all
    error: float  # m: the spread of their misjudgement of a ball at 7 m/s
    hand: float  # m/s
    edge: float = 0  # m from the paddle's centre at which they try to hit, to steepen a return


BEGINNER = Person(lag=0.3, foresight=0.2, error=0.6, hand=6)
REGULAR = Person(lag=0.22, foresight=0.6, error=0.38, hand=10)
EXPERT = Person(lag=0.17, foresight=1.5, error=0.2, hand=16, edge=0.45)


def play(level, person, rival, seed):
    """The last frame of a match on a court whose rows are the ball and then the left paddle."""
    level = replace(level, world=replace(level.world, seed=seed))
    chance, height = random.Random(f"person {seed}"), level.world.size[1]
    with Simulation(level) as simulation:
        contest = Contest(simulation, 0, seed)
        contest.choose(rival)
        seen = deque([contest.frame], maxlen=round(person.lag / TICK))
        hand, slip = height / 2, 0.0
        while seen[-1].outcome == Outcome.OPEN:
            x, y, across, up, radius = seen[0].shapes[0].item()[:5]
            if across >= 0 or seen[0].shapes["waiting"][0]:
                wanted, slip = height / 2, chance.gauss(0, person.error)
            else:
                y += up * min(max((seen[0].shapes["x"][1] + 0.35 - x) / across, 0), person.foresight)
                while not 0 <= y - radius <= height - 2 * radius:
                    y, up = (2 * radius - y if y < radius else 2 * (height - radius) - y), -up
                wanted = y + slip * (across**2 + up**2) ** 0.5 / 7 - person.edge * (1 if up > 0 else -1)
            hand += min(max(wanted - hand, -person.hand * TICK), person.hand * TICK)
            simulation.point_at(0, hand)
            seen.append(contest.frame_at(seen[-1].tick + 1))
        return seen[-1]
