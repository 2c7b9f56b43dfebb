"""How the table will stand when a timed move is made, and when what it lets go first meets something."""

from dataclasses import dataclass, replace

import numpy as np

from game.components.frame import Frame, Outcome
from game.level.geometry.shapes import Shapes, distances
from game.level.model.joints import Joint
from game.level.model.layout import answers_to
from game.level.model.moves import Cut, Time
from game.level.model.parts import Vector
from game.player.lead_up import tick_of
from game.simulation import Simulation

_TOUCHING = 0.05  # m
_LEAST_PULL = 0.2  # m/s²: a weaker one bends no path enough to need explaining


@dataclass(frozen=True, eq=False)
class Moment:
    """The table at a time that may lie between two ticks."""

    time: float
    frame: Frame
    pair: tuple[int, ...] = ()  # the released body, and the one that it meets
    contact: Vector | None = None  # where they touch, if they do


def moment_after(frame: Frame, time: float) -> Moment:
    """Up to a tick later. The bodies coast there, so nothing that an impact does in that tick is shown."""
    shapes = frame.shapes.copy()
    seconds = (time - frame.time) * ~shapes["waiting"]
    shapes["x"] += shapes["velocity_x"] * seconds
    shapes["y"] += shapes["velocity_y"] * seconds
    shapes["angle"] += shapes["spin"] * seconds
    axes = (shapes["axis_x"] + 1j * shapes["axis_y"]) * np.exp(1j * shapes["spin"] * seconds)
    shapes["axis_x"], shapes["axis_y"] = axes.real, axes.imag
    return Moment(time, replace(frame, shapes=shapes))


class Forecast:
    """Give `follow` a run's frames in order, until it is `done`. A move that is not `made` frees nothing."""

    def __init__(self, simulation: Simulation, move: Time | Cut, time: float, *, made: bool) -> None:
        self.move, self.time = move, time
        self.release: Moment | None = None
        self.paths: dict[int, list[Vector]] = {}  # of the released bodies' centres, up to the impact
        self.done = False
        self._level, self._parts, self._made = simulation.level, simulation.parts, made
        self._before = simulation.frame
        self._impact: Moment | None = None
        self._pass: tuple[Frame, int, int] | None = None
        self._pull = _LEAST_PULL

    @property
    def meeting(self) -> Moment | None:
        """The first impact or, with none, the pass at which a moving planet pulls hardest."""
        if self._impact or self._pass is None:
            return self._impact
        return Moment(self._pass[0].time, self._pass[0], self._pass[1:])

    def follow(self, frame: Frame) -> None:
        if self.release is None:
            if frame.tick >= tick_of(self.time):
                self.release = moment_after(frame, self.time)
                self.paths = {body: [] for body in self._freed(frame)} if self._made else {}
                self._trace(self.release.frame)
        elif not self.done and not self._strikes(frame):
            self._trace(frame)
            self._note_pass(frame)
            if frame.outcome != self._before.outcome:  # another body's loss does not end this one's flight
                self.done |= frame.outcome == Outcome.WON or frame.culprit in self.paths
        self._before = frame

    def _trace(self, frame: Frame) -> None:
        shapes = frame.shapes
        present = [body for body in self.paths if shapes["present"][body]]
        for body in present:
            self.paths[body].append((shapes["x"][body], shapes["y"][body]))
        self.done = not present

    def _strikes(self, frame: Frame) -> bool:
        for impact in frame.impacts:
            pair = int(impact["first"]), int(impact["second"])
            if impact["time"] >= self.time and not self.paths.keys().isdisjoint(pair):
                is_new = max(pair) >= len(self._before.shapes)  # a user's system has just made it
                moment = moment_after(frame if is_new else self._before, float(impact["time"]))
                shapes = moment.frame.shapes
                for body, side in zip(pair, ("first", "second"), strict=True):
                    shapes["x"][body], shapes["y"][body] = impact[f"{side}_centre"]
                pair = pair if pair[0] in self.paths else (pair[1], pair[0])
                self._impact = replace(moment, pair=pair, contact=(float(impact["x"]), float(impact["y"])))
                self._trace(moment.frame)
                self.done = True
                return True
        return False

    def _note_pass(self, frame: Frame) -> None:
        if not (strength := self._level.world.attraction):
            return
        shapes, body = frame.shapes, next(iter(self.paths))
        moving = shapes["present"] & ((shapes["velocity_x"] != 0) | (shapes["velocity_y"] != 0))
        moving[list(self.paths)] = False
        squares = (shapes["x"] - shapes["x"][body]) ** 2 + (shapes["y"] - shapes["y"][body]) ** 2
        pulls = strength * shapes["mass"] * moving / np.maximum(squares, 1e-9)
        if pulls[other := int(pulls.argmax())] > self._pull:
            self._pull, self._pass = pulls[other], (frame, body, other)

    def _freed(self, frame: Frame) -> list[int]:
        """The timed bodies; or those that the cut joints hold, or that are nearest to the removed parts."""
        name, shapes, joints = self.move.body, frame.shapes, frame.joints
        named = [index for index, part in enumerate(self._parts) if answers_to(part, name)]
        if isinstance(self.move, Time):
            return named
        free = [i for i, part in enumerate(self._parts) if part.movable and shapes["present"][i]]
        cut = [number for number, joint in enumerate(self._level.of(Joint)) if answers_to(joint, name)]
        ends = np.column_stack([joints["first"], joints["second"]])
        held = set(ends[np.isin(joints["part"], cut) | np.isin(ends, named).any(axis=1)].ravel().tolist())
        free = [index for index in free if index not in named]
        if not (named and free) or not held.isdisjoint(free):
            return [index for index in free if index in held]
        removed = Shapes(*(shapes[named][column] for column in Shapes._fields))
        sizes = shapes["radius"] + np.hypot(shapes["half_width"], shapes["half_height"])
        gaps = {i: distances(removed, shapes["x"][i], shapes["y"][i]).min() - sizes[i] for i in free}
        reach = max(min(gaps.values()), 0) + _TOUCHING
        return [index for index, gap in gaps.items() if gap <= reach]
