"""Small scenes for the physics tests, built without a level file."""

import math
import random

import numpy as np
import pytest

from game.level.model.level import Level, World
from game.level.model.parts import Ball, Block, Car, Line, Paddle, Zone
from game.simulation import Simulation

G = 10.0
DOWN = (0.0, -G)
_TABLES = {Ball: "balls", Block: "blocks", Line: "lines", Paddle: "paddles", Car: "cars", Zone: "zones"}


def seeds(quick, soak=None):
    """Runs a test for so many seeds by default, and in the soak tier for 25 times as many."""
    slow = [pytest.param(seed, marks=pytest.mark.soak) for seed in range(quick, soak or 25 * quick)]
    return pytest.mark.parametrize("seed", [*range(quick), *slow])


class Chance(random.Random):
    """Draws from the ranges over which the physics is promised to be exact."""

    def between(self, least, most):
        """Evenly over the orders of magnitude."""
        return math.exp(self.uniform(math.log(least), math.log(most)))

    def size(self):
        return self.between(0.05, 2)

    def direction(self):
        angle = self.uniform(0, 2 * math.pi)
        return np.array([math.cos(angle), math.sin(angle)])

    def substeps(self):
        return self.choice([1, 2, 3, 4])


def body(shape, name, at, size, **more):
    """A "ball" or a square "block" that reaches `size` from its centre."""
    more = {key: tuple(map(float, value)) if key == "velocity" else value for key, value in more.items()}
    at = tuple(map(float, at))
    if shape == "ball":
        return Ball(id=name, at=at, radius=size, **more)
    return Block(id=name, at=at, size=(2 * size, 2 * size), **more)


def line(start, end, **more):
    return Line(start=tuple(map(float, start)), end=tuple(map(float, end)), **more)


def level(things, order=None, rules=None, **world):
    """An open table unless `walls` are given. `order` is a `Chance` that shuffles the file."""
    things = list(things)
    if order:
        order.shuffle(things)
    tables = {table: tuple(t for t in things if type(t) is kind) for kind, table in _TABLES.items()}
    rules = dict(rules or {})
    others = (*(thing for thing in things if type(thing) not in _TABLES), *rules.pop("others", ()))
    return Level(world=World(**{"walls": (), **world}), **tables, others=others, **rules)


class Table(Simulation):
    """A simulation whose bodies can be read by id."""

    def __init__(self, things, order=None, rules=None, plan=None, systems=(), setup=None, **world):
        super().__init__(level(things, order, rules, **world), plan, systems=systems, setup=setup)
        self.row = {part.id: row for row, part in enumerate(self.parts)}

    def at(self, name):
        shape = self.frame.shapes[self.row[name]]
        return np.array([shape["x"], shape["y"]])

    def velocity(self, name):
        shape = self.frame.shapes[self.row[name]]
        return np.array([shape["velocity_x"], shape["velocity_y"]])

    def ticks(self, seconds):
        return (self.tick() for _ in range(round(60 * seconds)))

    def fastest(self):
        return np.hypot(self.frame.shapes["velocity_x"], self.frame.shapes["velocity_y"]).max()

    def deepest_overlap(self):
        """Among balls and upright blocks, of which at least one can move. Worked out here, from the frame."""
        shapes = self.frame.shapes[self.frame.shapes["axis_y"] == 0]
        apart = [
            np.abs(shapes[axis][:, None] - shapes[axis]) - shapes[half][:, None].astype(float) - shapes[half]
            for axis, half in (("x", "half_width"), ("y", "half_height"))
        ]
        gaps = np.hypot(*np.maximum(apart, 0)) + np.minimum(np.maximum(*apart), 0)
        gaps -= shapes["radius"][:, None].astype(float) + shapes["radius"]
        np.fill_diagonal(gaps, np.inf)
        return -gaps[shapes["mass"] > 0].min()
