"""Frames in which a body keeps its row while other entities come and go."""

from collections import deque
from dataclasses import replace

import numpy as np

from game.components.frame import SHAPE, Frame
from game.ecs.store import current_store
from game.level.model.level import Level, Plan
from game.physics.rigid.tables import MISSING, TABLE
from game.physics.tables import UNLISTED
from game.simulation import Simulation

_VACANT = np.zeros(1, SHAPE)
_VACANT["part"], _VACANT["axis_x"] = UNLISTED, 1
_LEAST_GROWTH = 32  # rows; each change in their number cuts the trails short


class StableRowsSimulation(Simulation):
    """Trails, ghosts, handles and the guide follow a body by its row, which a user's system could shift.

    Here a part's row is always its index. What is deleted stays in its row, where it was but not present.
    """

    def _spawn(self, level: Level, plan: Plan | None) -> None:
        with Simulation(level, plan if level.job else None) as plain:
            self._shapes = plain.frame.shapes.copy()  # as each row was last seen
            self._outlines = dict(plain.frame.outlines)
            self._free = deque(range(len(plain.parts), len(self._shapes)))
        self._rows: dict[int, int] = {}  # by entity
        self._latest: tuple[Frame, Frame] | None = None  # as rendered, and as rearranged
        super()._spawn(level, plan)

    @property
    def frame(self) -> Frame:
        rendered = super().frame
        if self._latest is None or self._latest[0] is not rendered:
            self._latest = rendered, self._rearranged(rendered)
        return self._latest[1]

    def tick(self) -> Frame:
        super().tick()
        return self.frame

    def _rearranged(self, frame: Frame) -> Frame:
        rows = frame.shapes["part"].copy()
        others = np.flatnonzero(rows < 0).tolist()
        with self.world:
            entities = current_store().entities
        before, self._rows = self._rows, {}
        for index in others:
            entity = entities[index]
            rows[index] = self._rows[entity] = before.pop(entity) if entity in before else self._take_row()
        self._free.extend(before.values())  # only now, so that a row is absent between two of its bodies
        self._shapes["present"] = False
        self._shapes[rows] = frame.shapes
        impacts = frame.impacts.copy()
        impacts["first"], impacts["second"] = rows[impacts["first"]], rows[impacts["second"]]
        culprit = int(rows[frame.culprit]) if frame.culprit >= 0 else -1
        joints, renumbered = frame.joints.copy(), np.append(rows, (MISSING, TABLE))
        joints["first"], joints["second"] = renumbered[joints["first"]], renumbered[joints["second"]]
        # What is deleted keeps its outline too, until another body takes its row.
        outlines = {row: self._outlines[row] for row in self._outlines.keys() - rows.tolist()}
        outlines.update(zip(rows[list(frame.outlines)].tolist(), frame.outlines.values(), strict=True))
        if outlines != self._outlines:  # or else frames share the one
            self._outlines = outlines
        shapes, outlines = self._shapes.copy(), self._outlines
        return replace(
            frame, shapes=shapes, impacts=impacts, culprit=culprit, joints=joints, outlines=outlines
        )

    def _take_row(self) -> int:
        if not self._free:
            count = len(self._shapes)
            self._shapes = np.concatenate([self._shapes, _VACANT.repeat(max(_LEAST_GROWTH, count // 4))])
            self._free.extend(range(count, len(self._shapes)))
        return self._free.popleft()
