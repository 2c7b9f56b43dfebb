"""The aiming guide: where the player's bodies go, as far as their first impact and no further."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from game.components.frame import TICK, Frame, Outcome
from game.jit.records import Row
from game.level.model.layout import answers_to
from game.level.model.level import Level, Plan
from game.level.model.moves import Cut, Time
from game.level.model.parts import Vector
from game.player.forecast import Forecast, Moment, moment_after
from game.player.lead_up import LeadUp, tick_of
from game.player.playback import SimulationFactory
from game.simulation import Simulation

LONGEST = 4.0  # s of flight shown
_MOST_BODIES = 6
_MOST_TICKS_A_CALL = 40
_BODY_TICKS_A_CALL = 2_000
_FINISHED = object()


@dataclass(eq=False)
class Flight:
    body: int  # its index in a frame's shapes
    points: list[Vector] = field(default_factory=list)  # of its centre, in metres
    struck: bool = False  # it ends in an impact

    def follow(self, frame: Frame) -> None:
        for impact in () if frame.shapes["waiting"][self.body] else frame.impacts:  # nothing moves it yet
            for side in ("first", "second"):
                if impact[side] == self.body and not self.struck:
                    x, y = impact[f"{side}_centre"].tolist()
                    self.points.append((x, y))
                    self.struck = True
        if not self.struck:
            self.points.append((frame.shapes["x"][self.body], frame.shapes["y"][self.body]))


class Guide:
    """Runs the game's own physics in a second world, a little at a time so that no frame waits for it."""

    def __init__(self, level: Level, simulate: SimulationFactory = Simulation) -> None:
        self.flights: list[Flight] = []  # of the latest plan that was worked out in full
        self.forecast: Forecast | None = None  # of the same plan
        self.watched: Time | Cut | None = None  # the move to forecast
        self._level = level
        is_needed = level.aims or level.places or level.times or level.of(Cut)
        self._simulation = simulate(level, None) if is_needed else None
        self._begun: tuple[Plan, Time | Cut | None] | None = None
        self._job: Iterator[None] | None = None
        self._lead_up: LeadUp | None = None
        self._at_hand: Moment | None = None

    def work_on(self, plan: Plan) -> bool:
        """Do a slice of the work, and say whether `flights` and `forecast` now belong to this plan.

        A plan already begun is finished first, or a long drag would never show a guide.
        """
        if (simulation := self._simulation) is None:
            return True
        wanted, lead_up = (plan, self.watched), self._lead_up
        if self._job is None:
            if wanted == self._begun:
                if lead_up and lead_up.lacks(lead_up.move.range[1]):  # get ready for a drag of the pin
                    self._job = lead_up.extend()
                return True
            self._begun, self._job = wanted, self._work_out(simulation, plan, self.watched)
        for _ in range(min(_MOST_TICKS_A_CALL, 1 + _BODY_TICKS_A_CALL // max(len(simulation.parts), 1))):
            if next(self._job, _FINISHED) is _FINISHED:
                self._job = None
                return wanted == self._begun
        return False

    def release(self, plan: Plan) -> Moment | None:
        """The table when the watched move is made. Unlike `forecast`, it keeps up with a dragged pin."""
        if (move := self.watched) is None:
            return None
        time, lead_up = _time_of(move, plan), self._lead_up
        if lead_up and lead_up.serves(move, plan) and tick_of(time) < len(lead_up.frames):
            if self._at_hand is None or self._at_hand.time != time:
                self._at_hand = moment_after(lead_up.frames[tick_of(time)], time)
            return self._at_hand
        return self.forecast.release if self.forecast and self.forecast.move is move else None

    def close(self) -> None:
        if self._simulation is not None:
            self._simulation.close()

    def _work_out(self, simulation: Simulation, plan: Plan, move: Time | Cut | None) -> Iterator[None]:
        """Yields at each tick that it simulates."""
        simulation.reset(plan)
        bodies = self._bodies(simulation, plan) if self._level.aims or self._level.places else []
        flights, frames, forecast = [Flight(body) for body in bodies], [simulation.frame], None
        if self._lead_up is None or not self._lead_up.serves(move, plan):
            self._lead_up, self._at_hand = LeadUp(simulation, move, plan) if move else None, None
        if move and self._lead_up:
            time = _time_of(move, plan)
            while self._lead_up.lacks(time):
                yield from self._lead_up.extend()
            frames = self._lead_up.branch(plan, time)
            forecast = Forecast(simulation, move, time, made=isinstance(move, Time) or _key(move) in plan)
        last_release = max((_time_of(each, plan) for each in self._level.times), default=0)
        flying, known = flights, iter(frames)
        while flying or (forecast and not forecast.done):
            if (frame := next(known, None)) is None:
                yield
                frame = simulation.tick()
            for flight in flying:
                flight.follow(frame)
            is_over = frame.outcome != Outcome.OPEN or frame.tick >= round((last_release + LONGEST) / TICK)
            flying = [flight for flight in flying if not (flight.struck or is_over)]
            if forecast:
                forecast.follow(frame)
                forecast.done |= frame.tick >= round((forecast.time + LONGEST) / TICK)
        self.flights, self.forecast = flights, forecast

    def _bodies(self, simulation: Simulation, plan: Plan) -> list[int]:
        """The aimed bodies or, in a level with nothing to aim, the few that move from the start."""
        parts, shapes = simulation.parts, simulation.frame.shapes
        present = [index for index, part in enumerate(parts) if part.movable and shapes["present"][index]]
        if self._level.aims:
            aimed = [aim.body for aim in self._level.aims if (aim.body, "speed") in plan]
            return [i for i in present if any(answers_to(parts[i], name) for name in aimed)][:_MOST_BODIES]
        pulled = any(self._level.world.gravity) or self._level.world.attraction > 0
        later = simulation.tick().shapes  # a fan or a user's force shows only in what it moves
        simulation.reset(plan)
        bodies = [index for index in present if pulled or _moves(shapes[index]) or _moves(later[index])]
        return bodies if len(bodies) <= _MOST_BODIES else []


def _moves(shape: Row) -> bool:
    return bool(shape["velocity_x"] or shape["velocity_y"] or shape["spin"] or shape["waiting"])


def _key(move: Time | Cut) -> tuple[str, str]:
    return move.body, "time" if isinstance(move, Time) else "cut"


def _time_of(move: Time | Cut, plan: Plan) -> float:
    """Where its pin stands. An untouched cut's rests in the middle of its range."""
    if _key(move) in plan or isinstance(move, Time):
        return plan.get(_key(move), move.range[0])
    notches = move.dials()[0].notches
    return float(notches[len(notches) // 2])
