"""A match in the window: against the computer at one of three strengths, or a second player."""

import random
from enum import Enum

import esper

from game.components import Collider, Friction
from game.components.frame import Frame
from game.level.model import parts
from game.level.model.layout import answers_to
from game.mechanics.match import Match
from game.mechanics.paddle import Control, Paddle
from game.player.opponent import EASY, HARD, MEDIUM, Court, Opponent
from game.player.playback import FRAME_BUDGET, Playback
from game.simulation import Simulation

KEY_SPEED = 0.65  # table widths a second, for whatever the keys move


class Rival(Enum):
    """Who has the right-hand end."""

    EASY = "Easy"
    MEDIUM = "Medium"
    HARD = "Hard"
    PERSON = "Two players"


_STRENGTHS = {Rival.EASY: EASY, Rival.MEDIUM: MEDIUM, Rival.HARD: HARD}


class Contest(Playback):
    """The rival takes the right half's upright paddles that track the ball. With none, there is no rival.

    Two players have `left` and `right`, rows of the frame's shapes. `seed` decides the computer's mistakes.
    """

    def __init__(self, simulation: Simulation, frame_budget: int = FRAME_BUDGET, seed: int = 0) -> None:
        level, laid_out = simulation.level, simulation.parts
        assert level.match is not None
        self._ball = next(row for row, part in enumerate(laid_out) if answers_to(part, level.match.ball))
        self.left: list[int] = []
        self.right: list[int] = []
        for row, part in enumerate(laid_out):
            if isinstance(part, parts.Paddle) and part.axis == "y":
                if part.at[0] < level.world.size[0] / 2:
                    self.left += [row] * (part.control == "mouse")
                elif part.control == "track" and answers_to(laid_out[self._ball], part.track):
                    self.right.append(row)
        self.rivals = [*_STRENGTHS, *[Rival.PERSON] * bool(self.left)] if self.right else []
        self.rival = self.rivals[0] if self.rivals else None
        self._chance = random.Random(seed)
        super().__init__(simulation, frame_budget)

    def choose(self, rival: Rival) -> None:
        """It starts a new match."""
        self.rival = rival
        self.restart()

    def lead(self, rows: list[int], height: float) -> None:
        """Send a player's paddles towards a height."""
        for row in rows:
            self._paddles[row].target = height

    def frame_at(self, tick: int) -> Frame:
        while tick > (frame := self.simulation.frame).tick:
            for row, opponent in self._opponents.items():
                self._paddles[row].target = opponent.target(frame)
            super().frame_at(frame.tick + 1)
        return super().frame_at(tick)

    def _start(self) -> None:
        self._paddles: dict[int, Paddle] = {}
        self._opponents: dict[int, Opponent] = {}
        with self.simulation.world:
            # Or friction would undo the speeding up, and a rally between good players last for minutes.
            esper.component_for_entity(self._entity(self._ball), Match).keeps_pace = self.rival is not None
            if self.rival is Rival.PERSON:
                self._seat_two_players()
            elif self.rival:
                self._seat_computer(self.rival)
        self.simulation.restore(self.simulation.snapshot())  # to show the paddles as they are set
        super()._start()

    def _seat_computer(self, rival: Rival) -> None:
        world = self.simulation.level.world
        serve_speed = esper.component_for_entity(self._entity(self._ball), Match).serve_speed
        walled = {"top", "bottom"} <= set(world.walls)
        court = Court(self._ball, world.size[1], serve_speed, walled, next(iter(self.left), None))
        for row in self.right:
            self._opponents[row] = opponent = Opponent(_STRENGTHS[rival], court, row, self._chance)
            paddle = self._take(row)
            paddle.speed = opponent.top_speed(paddle.speed)

    def _seat_two_players(self) -> None:
        """A mouse is no faster than the keys, and a lone paddle on the right is made the left's twin."""
        width = self.simulation.level.world.size[0]
        for row in (*self.left, *self.right):
            self._take(row).speed = KEY_SPEED * width
        if len(self.left) == len(self.right) == 1:
            model, twin = self._entity(self.left[0]), self._entity(self.right[0])
            half = esper.component_for_entity(model, Collider).half_height
            esper.component_for_entity(twin, Collider).half_height = half
            friction = esper.try_component(model, Friction)
            esper.add_component(twin, Friction(friction.coefficient if friction else 0))
            left, right = self._paddles[self.left[0]], self._paddles[self.right[0]]
            right.least, right.most = left.least, left.most

    def _take(self, row: int) -> Paddle:
        self._paddles[row] = paddle = esper.component_for_entity(self._entity(row), Paddle)
        paddle.control, paddle.target = Control.LED, float(self.simulation.frame.shapes["y"][row])
        return paddle

    def _entity(self, row: int) -> int:
        return self.simulation.entity(self.simulation.parts[row].id)
