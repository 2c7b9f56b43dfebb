"""Guessing where a new part might be of use: in the way of a body, or fastened to one."""

import cmath
import math
import random
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.jit.records import Rows
from game.level.geometry.shapes import shapes_of
from game.level.model.joints import Joint, Link
from game.level.model.layout import answers_to, lay_out
from game.level.model.level import Level, Plan
from game.level.model.parts import Arc, Body, Thing, Zone
from game.level.plans.assembly import assemble
from game.level.plans.machines import Built, Stock
from game.level.plans.poses import ENDS, SIZES, Pose, ends_of, posed, rounded, shifted

_ANYWHERE = 0.06  # the share of guesses that owe nothing to the bodies
_MARGIN = 0.002  # m, so that rounding keeps a part on the table and within its sizes


class _Passing(NamedTuple):
    """A body at a moment. Points and directions are complex numbers here."""

    at: complex
    heading: complex  # of length 1
    radius: float


class Placer:
    def __init__(self, level: Level, chance: random.Random) -> None:
        self._level, self._chance = level, chance
        table = assemble(level, {})
        names = [goal.target for goal in level.goals if goal.target]
        things = [*lay_out(table), *table.single_zones]
        self._targets = [complex(*t.centre) for t in things if any(answers_to(t, name) for name in names)]
        gravity = complex(*level.world.gravity)
        self._down = gravity and gravity / abs(gravity)

    def guess(self, stock: Stock, plan: Plan, track: Rows) -> Built | None:
        """A part to add to a plan whose run left this track. None for a joint that has nothing to hold."""
        if isinstance(stock.pattern, Joint):
            bodies = [
                each for each in assemble(self._level, plan).of(Body) if each.movable and each.members == 1
            ]
            if not (bodies := [each for each in bodies if each.turns or isinstance(stock.pattern, Link)]):
                return None
            pose = self._fastened(stock, bodies)
        elif ENDS[0] in stock.pose:
            pose = self._ramp(stock, self._passing(track))
        elif isinstance(stock.pattern, Arc):
            pose = self._curve(stock, self._passing(track))
        else:
            pose = self._obstacle(stock, self._passing(track))
        return Built(stock, fitted(self._level, stock, pose))

    def holding(self, joint: Stock, body: Built) -> Built:
        """A joint on one body."""
        pose = self._fastened(joint, [posed(body.stock.pattern, body.pose)])
        return Built(joint, fitted(self._level, joint, pose))

    def _passing(self, track: Rows) -> _Passing:
        chance, (width, height) = self._chance, self._level.world.size
        track = track[(track["x"] > 0) & (track["x"] < width) & (track["y"] > 0) & (track["y"] < height)]
        if not len(track) or chance.random() < _ANYWHERE:
            return _Passing(complex(chance.uniform(0, width), chance.uniform(0, height)), self._any_way(), 0)
        if chance.random() < 0.85 and (free := self._may_build(track)).any():
            track = track[free]
        if chance.random() < 0.7 and track["wanted"].any():
            track = track[track["wanted"]]
        track = track[track["part"] == chance.choice(np.unique(track["part"]).tolist())]
        # Evenly along its way, not its time, but less where it only rattles about at the end.
        speeds = np.hypot(track["velocity_x"], track["velocity_y"]) + 0.3
        weights = speeds / (1 + np.arange(len(track)) / chance.choice((15, 60, 1000)))
        [row] = chance.choices(range(len(track)), weights.tolist())
        x, y, velocity_x, velocity_y, radius = track[row].tolist()[:5]
        velocity = complex(velocity_x, velocity_y)
        heading = velocity / abs(velocity) if abs(velocity) > 0.1 else self._down or self._any_way()
        return _Passing(complex(x, y) + velocity * chance.uniform(0, 0.05), heading, radius or 0.3)

    def _may_build(self, track: Rows) -> NDArray[np.bool_]:
        """Whether there is room for a part beside each sighting."""
        free = np.ones(len(track), bool)
        for zone in (zone for zone in self._level.single_zones if zone.no_build):
            half_width, half_height = np.divide(zone.size or (0, 0), 2)
            right = np.maximum(np.abs(track["x"] - zone.at[0]) - half_width, 0)
            up = np.maximum(np.abs(track["y"] - zone.at[1]) - half_height, 0)
            free &= np.hypot(right, up) > (zone.radius or 0) + track["radius"]
        return free

    def _ramp(self, stock: Stock, body: _Passing) -> Pose:
        """It meets the body near one end, and leads away towards a target, or off at an angle."""
        chance, length = self._chance, self._size(stock, "length")
        along = body.heading * cmath.rect(1, chance.uniform(-1, 1) * chance.choice((0.6, 1.6, 1.6)))
        if self._targets and chance.random() < 0.45 and (way := chance.choice(self._targets) - body.at):
            along = way / abs(way)
            if self._down and (across := (along / self._down).imag):
                along = self._down * cmath.rect(1, math.copysign(chance.uniform(0.8, 1.6), across))
            elif chance.random() < 0.7 and (mirror := along + body.heading):
                along = mirror / abs(mirror) * cmath.rect(1, chance.gauss(0, 0.05))
        into = along * 1j * math.copysign(1, (body.heading / along).imag)
        lead = length * chance.choice((chance.uniform(0.03, 0.25), chance.random()))
        start = body.at + into * (body.radius + 0.02) - along * lead
        return _between(start, start + along * length)

    def _curve(self, stock: Stock, body: _Passing) -> Pose:
        """As a rule the body comes in along its inside."""
        chance = self._chance
        if chance.random() < 0.25:
            return self._obstacle(stock, body)
        radius, sweep, side = self._size(stock, "radius"), self._size(stock, "sweep"), chance.choice((1, -1))
        inwards = body.heading * 1j * side * cmath.rect(1, side * abs(chance.gauss(0, 0.25)))
        centre = body.at + inwards * (radius - body.radius - 0.03)
        entry = math.degrees(cmath.phase(-inwards)) - side * chance.uniform(0, 12)
        return {**_at(centre), "radius": radius, "sweep": sweep, "angle": entry - sweep * (side < 0)}

    def _obstacle(self, stock: Stock, body: _Passing) -> Pose:
        chance = self._chance
        pose = {**stock.pose, **{name: self._size(stock, name) for name in stock.limits}}
        if "angle" in pose and chance.random() < 0.8:
            pose["angle"] = chance.choice((chance.uniform(0, 360), pose["angle"] + chance.gauss(0, 25)))
        thing = posed(stock.pattern, rounded(pose))
        at = body.at - (self._point_on(thing) - complex(pose["x"], pose["y"]))
        if not isinstance(thing, Zone):
            at += body.heading * body.radius + self._any_way() * body.radius * chance.random()
        if isinstance(thing, Body) and thing.movable and chance.random() < 0.5:  # to fall or run into it
            back = complex(*thing.velocity) or self._down or self._any_way()
            at -= back / abs(back) * chance.uniform(0.05, 0.6) * self._level.world.size[1]
        return {**pose, **_at(at)}

    def _fastened(self, stock: Stock, bodies: Sequence[Thing]) -> Pose:
        chance = self._chance
        points = [self._point_on(b) if getattr(b, "turns", False) else complex(*b.centre) for b in bodies]
        start = chance.choice(points)
        if not isinstance(stock.pattern, Link):
            return _at(start)
        least, most = stock.limits["length"]
        if (near := [end for end in points if least <= abs(end - start) <= most]) and chance.random() < 0.4:
            return _between(start, chance.choice(near))
        return _between(start, start + self._any_way() * self._size(stock, "length"))

    def _point_on(self, thing: Thing) -> complex:
        """A random point within the box that bounds it."""
        shape, spread = shapes_of([thing]), self._chance.uniform
        own = complex(shape.half_width[0] * spread(-1, 1), shape.half_height[0] * spread(-1, 1))
        own += self._any_way() * shape.radius[0] * math.sqrt(self._chance.random())
        return complex(shape.x[0], shape.y[0]) + complex(own) * complex(shape.axis_x[0], shape.axis_y[0])

    def _size(self, stock: Stock, name: str) -> float:
        """A large part costs no more than a small one, and meets more."""
        least, most = stock.limits[name]
        return most if self._chance.random() < 0.35 else self._chance.uniform(least, most)

    def _any_way(self) -> complex:
        return cmath.rect(1, self._chance.uniform(0, math.tau))


def fitted(level: Level, stock: Stock, pose: Pose) -> Pose:
    """Within the sizes that the bin offers; and for a straight part, on the table."""
    if ENDS[0] not in pose:
        limits = {name: stock.limits[name] for name in (*SIZES, "sweep") if name in pose}
        return rounded({**pose, **{name: min(max(pose[name], a), b) for name, (a, b) in limits.items()}})
    width, height = level.world.size
    start, end = (complex(*point) for point in ends_of(pose))
    least, most = stock.limits["length"]
    along = (end - start) / abs(end - start) if end != start else 1
    length = abs(end - start)
    for at, way, side in ((start.real, along.real, width), (start.imag, along.imag, height)):
        if abs(way) > 1e-9:  # it is cut short at the edge
            length = min(length, ((side - _MARGIN if way > 0 else _MARGIN) - at) / way)
    end = start + along * min(max(length, least), most)
    right = max(-min(start.real, end.real), 0) + min(width - max(start.real, end.real), 0)
    up = max(-min(start.imag, end.imag), 0) + min(height - max(start.imag, end.imag), 0)
    return shifted(_between(start, end), right, up)


def _at(point: complex) -> dict[str, float]:
    return {"x": point.real, "y": point.imag}


def _between(start: complex, end: complex) -> dict[str, float]:
    return dict(zip(ENDS, (start.real, start.imag, end.real, end.imag), strict=True))
