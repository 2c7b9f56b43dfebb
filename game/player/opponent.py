"""The computer's side of a match. It sees only the frames that the player sees, and misjudges them."""

import math
import random
from dataclasses import dataclass

from game.components.frame import Frame
from game.jit.records import Row
from game.mechanics.match import LEAN, STEEPEST

_AIMS = (-1, -0.5, 0, 0.5, 1)  # shares of the furthest from its centre that it dares to hit


@dataclass(frozen=True)
class Strength:
    pace: float  # its top speed, as a share of the paddle's own or, if that is less, of `_USUAL_PACE`
    reaction: float  # s for which it stands still once the ball has turned towards it
    error: float  # the spread of its misjudgement at the serve's speed, in half lengths of its paddle
    looks_ahead: bool = False  # it goes to where the ball is heading, and back to the middle afterwards
    reads_bounces: bool = False
    daring: float = 0  # in half lengths: how far from its centre it will hit, to aim a return


EASY = Strength(pace=0.6, reaction=0.35, error=0.7)
MEDIUM = Strength(pace=0.9, reaction=0.25, error=0.45, looks_ahead=True)
HARD = Strength(pace=1.25, reaction=0.15, error=0.24, looks_ahead=True, reads_bounces=True, daring=0.6)

_USUAL_PACE = 0.6  # of the serve's speed


@dataclass(frozen=True)
class Court:
    """Bodies are rows of a frame's shapes."""

    ball: int
    height: float  # m
    serve_speed: float  # m/s
    walled: bool  # at both top and bottom
    rival: int | None  # the paddle at the other end


class Opponent:
    """Plays one upright paddle at the right-hand end. Ask it for a `target` once in each tick."""

    def __init__(self, strength: Strength, court: Court, paddle: int, chance: random.Random) -> None:
        self._strength, self._court, self._paddle, self._chance = strength, court, paddle, chance
        self._coming_since: float | None = None
        self._slip = 0.0  # in spreads, for this approach
        self._aim: float | None = None

    def top_speed(self, own: float) -> float:
        return self._strength.pace * min(own, _USUAL_PACE * self._court.serve_speed)

    def target(self, frame: Frame) -> float:
        """The height to take its centre to."""
        strength, court = self._strength, self._court
        ball, paddle = frame.shapes[court.ball], frame.shapes[self._paddle]
        across, up, half = float(ball["velocity_x"]), float(ball["velocity_y"]), float(paddle["half_height"])
        if across <= 0 or ball["waiting"]:
            self._coming_since = None
            return court.height / 2 if strength.looks_ahead or ball["waiting"] else float(paddle["y"])
        if self._coming_since is None:
            self._coming_since, self._slip, self._aim = frame.time, self._chance.gauss(0, 1), None
        if frame.time < self._coming_since + strength.reaction:
            return float(paddle["y"])
        height, slope = float(ball["y"]), up / across
        if strength.looks_ahead:
            height += slope * max(float(paddle["x"] - paddle["half_width"] - ball["radius"] - ball["x"]), 0)
        if strength.reads_bounces:
            height, turn = self._folded(height, ball)
            if self._aim is None:
                self._aim = self._choose_aim(frame, height, turn * up / math.hypot(across, up))
        error = self._slip * strength.error * math.hypot(across, up) / court.serve_speed
        return height + half * (error - (self._aim or 0))

    def _folded(self, height: float, ball: Row) -> tuple[float, int]:
        """Where a straight flight to that height ends after its bounces; and -1 if they have reversed it."""
        radius = float(ball["radius"] + ball["half_height"])
        room = self._court.height - 2 * radius
        if not self._court.walled or room <= 0:
            return height, 1
        bounces, rest = divmod(height - radius, room)
        return (radius + room - rest, -1) if bounces % 2 else (radius + rest, 1)

    def _choose_aim(self, frame: Frame, height: float, sine: float) -> float:
        """Where on the paddle to take the ball, so that it arrives furthest from the rival."""
        if self._court.rival is None:
            return 0.0
        ball, rival = frame.shapes[self._court.ball], frame.shapes[self._court.rival]
        length = float(frame.shapes["x"][self._paddle] - rival["x"])

        def distance(off_centre: float) -> float:
            up = min(max(sine + LEAN * off_centre, -STEEPEST), STEEPEST)
            arrival, _ = self._folded(height + length * up / math.sqrt(1 - up * up), ball)
            return abs(arrival - float(rival["y"]))

        return max((aim * self._strength.daring for aim in _AIMS), key=distance)
