"""A `Machine` built in each engine. Each has `tick()`, and `state()`: a row for each piece.

Its columns are x, y, the angle, the velocity and the spin.
"""

import math

import numpy as np

from tests.benchmarks.engines import TICK
from tests.benchmarks.machines import FRICTION, GRAVITY, level_of


class Carom:
    def __init__(self, machine, substeps):
        from game.simulation import Simulation

        self.simulation = Simulation(level_of(machine, substeps))
        self.tick = self.simulation.tick
        self.rows = np.argsort([int(part.id[1:]) for part in self.simulation.parts])

    def state(self):
        shapes = self.simulation.frame.shapes[self.rows]
        return np.column_stack(
            [shapes[name] for name in ("x", "y", "angle", "velocity_x", "velocity_y", "spin")]
        )


class Pymunk:
    def __init__(self, machine, substeps, iterations, slop, bias, sleeps=False):
        import pymunk

        self.space = space = pymunk.Space()
        space.gravity, space.iterations, space.collision_slop = (0, -GRAVITY), iterations, slop
        space.collision_bias = (1 - bias) ** 60  # that share of an overlap is undone each tick
        if sleeps:
            space.sleep_time_threshold, space.idle_speed_threshold = 0.5, 0.02
        self.substeps, self.bodies = substeps, []
        for x, y, *size in _walls(machine):
            self._add(pymunk, x, y, size)
        for piece in machine.pieces:
            self.bodies.append(body := self._add(pymunk, piece.x, piece.y, piece.size, piece))
            if piece.hinged:
                space.add(pymunk.PivotJoint(space.static_body, body, body.position))
            if piece.hung_from:
                space.add(pymunk.PinJoint(space.static_body, body, piece.hung_from))

    def _add(self, pymunk, x, y, size, piece=None):
        moves = piece and piece.mass
        body = pymunk.Body(piece.mass, piece.inertia) if moves else pymunk.Body(body_type=pymunk.Body.STATIC)
        body.position, body.angle = (x, y), piece.angle if piece else 0.0
        if moves:
            body.velocity, body.angular_velocity = piece.velocity, piece.spin
        shape = pymunk.Poly.create_box(body, size) if size else pymunk.Circle(body, piece.radius)
        shape.friction = math.sqrt(FRICTION)  # a pair takes the product
        self.space.add(body, shape)
        return body

    def tick(self):
        for _ in range(self.substeps):
            self.space.step(TICK / self.substeps)

    def state(self):
        return np.array([(*b.position, b.angle, *b.velocity, b.angular_velocity) for b in self.bodies])


class Box2D:
    def __init__(self, machine, steps, substeps, hertz):
        import pyb2d3 as b2

        def shape(density=1.0):
            material = b2.surface_material(friction=FRICTION, restitution=0.0)
            return b2.shape_def(
                density=density, material=material, enable_contact_events=False, enable_sensor_events=False
            )

        self.world = world = b2.World(gravity=(0, -GRAVITY), contact_hertz=hertz)
        world.sleeping_enabled = False
        self.steps, self.substeps, self.bodies = steps, substeps, []
        table = world.create_static_body(position=(0, 0))
        for x, y, width, height in _walls(machine):
            table.create_shape(shape(), b2.box(width / 2, height / 2, center=(x, y)))
        for piece in machine.pieces:
            at = piece.x, piece.y
            body = (world.create_dynamic_body if piece.mass else world.create_static_body)(
                position=at, rotation=piece.angle, linear_velocity=piece.velocity, angular_velocity=piece.spin
            )
            if piece.size:
                outline, area = b2.box(piece.size[0] / 2, piece.size[1] / 2), math.prod(piece.size)
            else:
                outline, area = b2.circle(radius=piece.radius), math.pi * piece.radius**2
            body.create_shape(shape(piece.mass / area), outline)
            self.bodies.append(body)
            if piece.hinged:
                world.create_revolute_joint(table, body, local_anchor_a=at, collide_connected=True)
            if pivot := piece.hung_from:
                length = math.dist(pivot, at)
                world.create_distance_joint(
                    table, body, local_anchor_a=pivot, length=length, collide_connected=True
                )

    def tick(self):
        for _ in range(self.steps):
            self.world.step(TICK / self.steps, self.substeps)

    def state(self):
        motions = ((b.position, b.angle, b.linear_velocity, b.angular_velocity) for b in self.bodies)
        return np.array([(at[0], at[1], angle, way[0], way[1], spin) for at, angle, way, spin in motions])


ENGINES = {"Carom": Carom, "pymunk": Pymunk, "Box2D": Box2D}


def _walls(machine):
    """The centre and the size of each. Their inner faces are the table's edges."""
    width, height = machine.size
    return [
        *((width / 2, y, width + 2, 1) for y in (-0.5, height + 0.5)),
        *((x, height / 2, 1, height + 2) for x in (-0.5, width + 0.5)),
    ]
