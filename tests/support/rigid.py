"""Scenes in which things turn, and their runs as arrays, with an energy worked out here."""

import math

import esper
import numpy as np

from game.components import Collider, JointKind
from game.level.model.joints import Hinge, Rod, Rope, Spring
from game.level.model.parts import Arc, Ball, Block, Line, Polygon
from tests.support.table import Chance, G, Table

_COLUMNS = ("x", "y", "angle", "velocity_x", "velocity_y", "spin")
_MOTION = np.dtype([(name, float) for name in _COLUMNS])


class Rig:
    """Builds a scene in radians, and stands it on the table: mirrored, moved and shuffled as the seed says.

    Runs are mirrored and moved back. Seed 0 leaves the scene alone, and takes the first of each `vary`.
    """

    def __init__(self, seed, bounce=0.0, friction=0.0, gravity=G):
        self.seed, self.chance, self.gravity = seed, Chance(seed), gravity
        self.material = {"bounce": math.sqrt(bounce), "friction": friction}
        self.way = -1 if seed % 2 else 1
        self.origin = np.array([self.vary(0, -20, 20), self.vary(0, -20, 20)])
        self.substeps = 2 if seed % 4 in (0, 3) else 4
        self.things, self.inertias, self.ghosts = [], {}, []

    def vary(self, usual, least, most):
        return self.chance.uniform(least, most) if self.seed else usual

    def point(self, x, y):
        return float(self.origin[0] + self.way * x), float(self.origin[1] + y)

    def ball(self, x, y, radius=0.1, mass=1.0, **more):
        return self._body(Ball, mass, radius**2 / 2, at=self.point(x, y), radius=radius, **more)

    def block(self, x, y, width, height, mass=1.0, angle=0.0, **more):
        shape = {"at": self.point(x, y), "size": (width, height), "angle": self.way * math.degrees(angle)}
        return self._body(Block, mass, (width**2 + height**2) / 12, **shape, **more)

    def polygon(self, points, mass=1.0, **more):
        gyration = polygon_moments(np.array(points, float))[2]
        return self._body(Polygon, mass, gyration, points=tuple(self.point(*each) for each in points), **more)

    def line(self, *points, **more):
        points = tuple(self.point(*each) for each in points)[:: self.way]  # so that its left stays on top
        ends = {"start": points[0], "end": points[1]} if len(points) == 2 else {"points": points}
        self.things.append(Line(**ends, **self.material | self._belt(more)))

    def arc(self, x, y, radius, start, end, **more):
        ends = np.degrees([start, end] if self.way > 0 else [math.pi - end, math.pi - start]).tolist()
        self.things.append(
            Arc(at=self.point(x, y), radius=radius, angle=tuple(ends), **self.material | self._belt(more))
        )

    def planet(self, x, y, radius, mass):
        self.things.append(Ball(at=self.point(x, y), radius=radius, mass=mass, fixed=True, **self.material))

    def walls(self, width, height):
        corners = [(0, 0), (width, 0), (width, height), (0, height)]
        for place in range(4):
            self.line(corners[place - 1], corners[place])

    def hinge(self, body, x, y, to="", limits=None, motor=0.0, **more):
        limits = limits and tuple(sorted(self.way * math.degrees(each) for each in limits))
        drive = {"range": limits, "motor": self.way * math.degrees(motor)}
        self.things.append(Hinge(body=body, at=self.point(x, y), to=to, **drive, **more))

    def link(self, kind, body, to, **more):
        points = {key: self.point(*more.pop(key)) for key in ("at", "to_at") if key in more}
        to = to if isinstance(to, str) else self.point(*to)
        self.things.append(
            {"rod": Rod, "rope": Rope, "spring": Spring}[kind](body=body, to=to, **points, **more)
        )

    def table(self, **world):
        def setup(simulation):
            for name in self.ghosts:
                esper.component_for_entity(simulation.entity(name), Collider).row["solid"] = False

        world = {"gravity": (0.0, -self.gravity), "substeps": self.substeps, **world}
        return Table(self.things, self.chance if self.seed else None, setup=setup, **world)

    def run(self, seconds, **world):
        """Indexed `[tick, body]`, with the bodies in the order in which they were made."""
        with self.table(**world) as table:
            frames = [table.frame, *table.ticks(seconds)]
            shapes = np.stack([frame.shapes for frame in frames])[
                :, [table.row[name] for name in self.inertias]
            ]
        self.impacts, self.last = np.concatenate([frame.impacts for frame in frames]), frames[-1]
        self.in_springs = self._in_springs(frames)
        run = np.empty(shapes.shape, _MOTION).view(np.recarray)
        run.x, run.y = self.way * (shapes["x"] - self.origin[0]), shapes["y"] - self.origin[1]
        run.velocity_x, run.velocity_y = self.way * shapes["velocity_x"], shapes["velocity_y"]
        run.angle, run.spin = self.way * shapes["angle"], self.way * shapes["spin"]
        return run

    def energy(self, run):
        """Kinetic and gravitational, at each tick."""
        masses, inertias = np.array(list(self.inertias.values())).T
        linear = self.gravity * run.y + 0.5 * (run.velocity_x**2 + run.velocity_y**2)
        return (masses * linear + 0.5 * inertias * run.spin**2).sum(axis=-1)

    def drift(self, run):
        energy = self.energy(run)
        return np.abs(energy - energy[0]).max()

    def _in_springs(self, frames):
        """The energy in them at each tick. Points are complex numbers."""
        joints = frames[0].joints[frames[0].joints["kind"] == JointKind.SPRING]
        shapes = np.stack([frame.shapes for frame in frames])
        ends = []
        for end in ("first", "second"):
            anchors, bodies = joints[f"{end}_x"] + 1j * joints[f"{end}_y"], shapes[:, joints[end]]
            moved = bodies["x"] + 1j * bodies["y"] + anchors * np.exp(1j * bodies["angle"])
            ends.append(np.where(joints[end] < 0, anchors, moved))
        return (joints["stiffness"] / 2 * (np.abs(ends[0] - ends[1]) - joints["length"]) ** 2).sum(axis=1)

    def _belt(self, more):
        return more | ({"belt": self.way * more["belt"]} if "belt" in more else {})

    def _body(self, kind, mass, gyration, velocity=(0, 0), spin=0.0, ghost=False, **more):
        """Returns its id. Nothing collides with a ghost."""
        name = more.pop("id", f"body{len(self.things)}")
        motion = {
            "velocity": (float(self.way * velocity[0]), float(velocity[1])),
            "spin": self.way * math.degrees(spin),
        }
        keys = {"turns": not more.get("fixed"), **self.material, **motion, **self._belt(more)}
        self.things.append(kind(id=name, mass=None if more.get("fixed") else mass, **keys))
        if not more.get("fixed"):
            self.inertias[name] = mass, mass * gyration
        self.ghosts += [name] * ghost
        return name


def polygon_moments(points):
    """Its area, its centroid, and its moment of inertia about that over its mass: a sum over triangles."""
    one, other = points, np.roll(points, -1, axis=0)
    areas = (one[:, 0] * other[:, 1] - one[:, 1] * other[:, 0]) / 2
    centroid = (areas[:, None] * (one + other) / 3).sum(axis=0) / areas.sum()
    about_origin = (areas * (one * one + one * other + other * other).sum(axis=1) / 6).sum() / areas.sum()
    return abs(areas.sum()), centroid, about_origin - centroid @ centroid


def crossings(places, speeds):
    """The times at which a series of ticks passes 0, by cubic interpolation."""
    times = []
    for tick in np.flatnonzero(places[:-1] * places[1:] < 0):
        start, end, leaving, arriving = (
            places[tick],
            places[tick + 1],
            speeds[tick] / 60,
            speeds[tick + 1] / 60,
        )
        cubic = [
            2 * (start - end) + leaving + arriving,
            3 * (end - start) - 2 * leaving - arriving,
            leaving,
            start,
        ]
        roots = np.roots(cubic)
        times.append((tick + roots[np.argmin(np.abs(roots - 0.5))].real) / 60)
    return times


def speeds(run):
    return np.hypot(run.velocity_x, run.velocity_y)
