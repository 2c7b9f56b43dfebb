"""The aiming guide: where the player's bodies go, as far as their first impact and no further."""

from dataclasses import dataclass, field

from game.components.frame import TICK, Frame, Outcome
from game.jit.records import Row
from game.level.model.layout import answers_to
from game.level.model.level import Level, Plan
from game.level.model.parts import Vector
from game.player.playback import SimulationFactory
from game.simulation import Simulation

LONGEST = 4.0  # s of flight shown
_MOST_BODIES = 6
_MOST_TICKS_A_CALL = 40
_BODY_TICKS_A_CALL = 2_000


@dataclass(eq=False)
class Flight:
    body: int  # its index in a frame's shapes
    points: list[Vector] = field(default_factory=list)  # of its centre, in metres
    struck: bool = False  # it ends in an impact

    def follow(self, frame: Frame) -> None:
        for impact in frame.impacts:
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
        self._level = level
        self._simulation = simulate(level, None) if level.aims or level.places else None
        self._plan: Plan | None = None
        self._unfinished: list[Flight] | None = None
        self._last_tick = 0

    def work_on(self, plan: Plan) -> bool:
        """Do a slice of the work, and say whether `flights` now belongs to this plan.

        A plan already begun is finished first, or a long drag would never show a guide.
        """
        simulation = self._simulation
        if simulation is None or (self._unfinished is None and plan == self._plan):
            return True
        if self._unfinished is None:
            self._unfinished = self._begin(simulation, plan)
        for _ in range(min(_MOST_TICKS_A_CALL, 1 + _BODY_TICKS_A_CALL // len(simulation.parts))):
            flying = [flight for flight in self._unfinished if not flight.struck]
            frame = simulation.frame
            if not flying or frame.outcome != Outcome.OPEN or frame.tick >= self._last_tick:
                self.flights, self._unfinished = self._unfinished, None
                return plan == self._plan
            frame = simulation.tick()
            for flight in flying:
                flight.follow(frame)
        return False

    def close(self) -> None:
        if self._simulation is not None:
            self._simulation.close()

    def _begin(self, simulation: Simulation, plan: Plan) -> list[Flight]:
        self._plan = plan
        simulation.reset(plan)
        release = max((plan.get((time.body, "time"), time.range[0]) for time in self._level.times), default=0)
        self._last_tick = round((release + LONGEST) / TICK)
        flights = [Flight(body) for body in self._bodies(simulation, plan)]
        for flight in flights:
            flight.follow(simulation.frame)
        return flights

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
