"""Where the rows of a frame are gathered, and where those that seldom change are kept to be used again."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager

import numpy as np
from arcade.gl import Texture2D

from game.ui.gfx.batch import ROW_FLOATS, Array, DrawCall, Pass, State

IDLE = State(1.0, 0.0, 0.0, 1.0, (0, 0, 0, 0))  # outside any frame

_GENERATION = 20  # frames: rows that go unused for two of these are dropped


class Recorder:
    def __init__(self) -> None:
        self._calls: list[DrawCall] = []
        self.state = IDLE
        self._frames_to_go = _GENERATION
        self.forget_replays()

    def forget_replays(self) -> None:
        self._replays: dict[Hashable, list[DrawCall]] = {}
        self._older_replays: dict[Hashable, list[DrawCall]] = {}

    def replay(self, key: Hashable, draw: Callable[[], None]) -> None:
        """Shapes that seldom change: `draw` is called only when the key is new, and its rows are kept."""
        self.add(self._kept(key, draw))

    def replay_at(self, key: Hashable, draw: Callable[[], None], centres: Array, axes: Array) -> None:
        """As `replay`, for things that only move and turn. Each of its calls must draw them all, in order."""
        for state, shader, texture, kept in self._kept(key, draw):
            rows = np.frombuffer(kept.copy(), np.float32).reshape(-1, len(centres), ROW_FLOATS)
            rows[..., :2] += centres
            rows[..., 2:4] = axes
            self.rows(shader, texture, state).extend(rows.tobytes())

    def _kept(self, key: Hashable, draw: Callable[[], None]) -> list[DrawCall]:
        key = key, self.state
        if (calls := self._replays.get(key)) is None:
            if (calls := self._older_replays.get(key)) is None:
                with self.recording() as calls:
                    draw()
            self._replays[key] = calls
        return calls

    def age_replays(self) -> None:
        self._frames_to_go = (self._frames_to_go - 1) % _GENERATION
        if not self._frames_to_go:
            self._replays, self._older_replays = {}, self._replays

    @contextmanager
    def recording(self) -> Iterator[list[DrawCall]]:
        outer, self._calls = self._calls, []
        try:
            yield self._calls
        finally:
            self._calls = outer

    @contextmanager
    def using(self, state: State) -> Iterator[None]:
        outer, self.state = self.state, state
        try:
            yield
        finally:
            self.state = outer

    def add(self, calls: list[DrawCall]) -> None:
        for state, shader, texture, rows in calls:
            self.rows(shader, texture, state).extend(rows)

    def rows(
        self, shader: Pass = Pass.ANY, texture: Texture2D | None = None, state: State | None = None
    ) -> bytearray:
        """Where to add rows: the last call if it is of this sort, or else a new one."""
        calls, state = self._calls, state or self.state
        if calls and (last := calls[-1]).shader is shader and last.state == state:
            if texture is None or last.texture is texture:
                return last.rows
            if last.texture is None:
                calls[-1] = DrawCall(state, shader, texture, last.rows)
                return last.rows
        calls.append(DrawCall(state, shader, texture, rows := bytearray()))
        return rows
