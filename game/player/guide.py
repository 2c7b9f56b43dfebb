"""The aiming guide: where the player's bodies go, as far as their first impact and no further."""

import numpy as np

from game.components.frame import TICK, Frame, Outcome
from game.level.layout import answers_to, is_movable
from game.level.model import Level, Plan
from game.player.tracks import Path, Tracks
from game.simulation import Simulation

LONGEST = round(4 / TICK)  # ticks of flight shown
_MOST_BODIES = 6
_MOST_TICKS_A_CALL = 40
_BODY_TICKS_A_CALL = 2_000


class Guide:
    """Runs the game's own physics in a second world, a little at a time so that no frame waits for it."""

    def __init__(self, level: Level) -> None:
        self.paths: dict[int, Path] = {}  # of the latest plan worked out in full
        self.struck: set[int] = set()  # the bodies whose path ends in an impact
        self._level = level
        self._simulation: Simulation | None = None
        self._plan: Plan | None = None
        self._tracks: Tracks | None = None  # while a plan is being worked out
        self._hits: set[int] = set()

    def work_on(self, plan: Plan) -> bool:
        """Do a slice of the work, and say whether `paths` now belongs to this plan.

        A plan already begun is finished first, or a long drag would never show a guide.
        """
        if not (self._level.aims or self._level.places):
            return True
        if self._simulation is None:
            self._simulation = Simulation(self._level)
        if self._tracks is None:
            if plan == self._plan:
                return True
            self._plan = plan
            self._simulation.reset(plan)
            first = self._simulation.frame
            self._tracks, self._hits = Tracks(first, self._bodies(self._simulation, plan)), set()
        ticks = min(_MOST_TICKS_A_CALL, 1 + _BODY_TICKS_A_CALL // len(self._simulation.frame.shapes))
        for _ in range(ticks):
            if self._is_done(self._tracks, self._simulation.frame):
                self.paths, self._tracks = self._tracks.paths(), None
                self.struck = self._hits & self.paths.keys()
                return plan == self._plan
            frame = self._simulation.tick()
            self._tracks.add(frame, stop_at_impact=True)
            if len(frame.impacts):
                self._hits.update(frame.impacts["first"].tolist(), frame.impacts["second"].tolist())
        return False

    def close(self) -> None:
        if self._simulation is not None:
            self._simulation.close()

    def _is_done(self, tracks: Tracks, frame: Frame) -> bool:
        release = max((value for (_, dial), value in (self._plan or {}).items() if dial == "time"), default=0)
        return not tracks.following or frame.outcome != Outcome.OPEN or frame.tick > LONGEST + release / TICK

    def _bodies(self, simulation: Simulation, plan: Plan) -> list[int]:
        """The aimed bodies or, in a level with nothing to aim, those that move from the start."""
        parts, shapes = simulation.parts, simulation.frame.shapes
        if self._level.aims:
            aimed = [aim.body for aim in self._level.aims if (aim.body, "speed") in plan]
            bodies = [i for i, part in enumerate(parts) if any(answers_to(part, name) for name in aimed)]
            return bodies[:_MOST_BODIES]
        pulled = any(self._level.world.gravity) or self._level.world.attraction > 0
        moving = shapes["present"] & (pulled | (np.hypot(shapes["velocity_x"], shapes["velocity_y"]) > 0))
        bodies = [i for i, part in enumerate(parts) if moving[i] and is_movable(part)]
        return bodies if len(bodies) <= _MOST_BODIES else []
