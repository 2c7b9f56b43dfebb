"""One scene built in each engine. Each has `tick()`, and `state()`: x, y and velocity of every ball.

An engine's library is imported only when it is built, because no environment holds them all.
"""

import functools
import math
import os
import time

import numpy as np

TICK = 1 / 60

clock = time.process_time if os.environ.get("CAROM_BENCH_CPU_TIME") else time.perf_counter


class Carom:
    def __init__(self, scene):
        from game.simulation import Simulation
        from tests.support.scenes import level_of

        self.count = len(scene.balls)
        self.simulation = Simulation(level_of(scene))
        self.tick = self.simulation.tick

    def state(self):
        shapes = self.simulation.frame.shapes[: self.count]
        return np.column_stack([shapes[name] for name in ("x", "y", "velocity_x", "velocity_y")])


class Pymunk:
    def __init__(self, scene, cell=0.0, iterations=10, substeps=None, slop=0.005, bias=0.1):
        import pymunk

        self.space = space = pymunk.Space()
        space.gravity = (0, -scene.gravity)
        space.iterations = iterations
        space.collision_slop = slop
        space.collision_bias = (1 - bias) ** 60  # that share of an overlap is undone each tick
        if cell:
            space.use_spatial_hash(cell, 10 * (len(scene.balls) + len(scene.lines)))
        corners = _corners(scene, margin=0.5)  # thick walls, whose inner faces are the table's edges
        fixed = [(corners[index - 1], corners[index], 0.5) for index in range(4)]
        for start, end, radius in fixed + [(*line, 0.0) for line in scene.lines]:
            segment = pymunk.Segment(space.static_body, start, end, radius)
            segment.elasticity = 1.0
            space.add(segment)
        self.bodies = []
        for ball in scene.balls:
            body = pymunk.Body(ball.mass, math.inf)
            body.position, body.velocity = (ball.x, ball.y), (ball.velocity_x, ball.velocity_y)
            circle = pymunk.Circle(body, ball.radius)
            circle.elasticity = scene.bounce
            space.add(body, circle)
            self.bodies.append(body)
        self.substeps = substeps or scene.substeps
        if self.substeps == 1:
            self.tick = functools.partial(space.step, TICK)  # the bare step, with no Python round it

    def tick(self):
        for _ in range(self.substeps):
            self.space.step(TICK / self.substeps)

    def state(self):
        return np.array([(*body.position, *body.velocity) for body in self.bodies])


class Box2D:
    def __init__(self, scene, continuous=True, hertz=30.0):
        import pyb2d3 as b2

        def shape(bounce, density=1.0):
            material = b2.surface_material(friction=0.0, restitution=bounce)
            return b2.shape_def(
                density=density, material=material, enable_contact_events=False, enable_sensor_events=False
            )

        # It takes the larger of two bounces, and by default gives no bounce below 1 m/s.
        threshold = 1.0 if scene.gravity else 0.0
        self.world = b2.World(
            gravity=(0, -scene.gravity), restitution_threshold=threshold, contact_hertz=hertz
        )
        self.world.continuous_enabled = continuous
        self.world.sleeping_enabled = False
        ground = self.world.create_static_body(position=(0, 0))
        corners = _corners(scene, margin=0.5)
        for index in range(4):
            ground.create_shape(shape(scene.bounce), b2.capsule(corners[index - 1], corners[index], 0.5))
        for line in scene.lines:
            ground.create_shape(shape(scene.bounce), b2.segment(*line))
        self.bodies = []
        for ball in scene.balls:
            body = self.world.create_dynamic_body(
                position=(ball.x, ball.y),
                linear_velocity=(ball.velocity_x, ball.velocity_y),
                fixed_rotation=True,
            )
            density = ball.mass / (math.pi * ball.radius**2)
            body.create_shape(shape(scene.bounce**2, density), b2.circle(radius=ball.radius))
            self.bodies.append(body)
        self.tick = functools.partial(self.world.step, TICK, scene.substeps)

    def state(self):
        vectors = ((body.position, body.linear_velocity) for body in self.bodies)
        return np.array([(at[0], at[1], velocity[0], velocity[1]) for at, velocity in vectors])


class AllPairs:
    """Mutual gravitation in vectorised numpy, allocating nothing large. It has no collisions and no walls."""

    def __init__(self, scene):
        self.motion = np.array([(b.x, b.y, b.velocity_x, b.velocity_y) for b in scene.balls]).T.copy()
        self.pulls = scene.attraction * np.array([ball.mass for ball in scene.balls])
        self.scratch = np.empty((4, len(scene.balls), len(scene.balls)))

    def tick(self):
        x, y, velocity_x, velocity_y = self.motion
        right, up, cubed, spare = self.scratch
        np.subtract(x, x[:, None], out=right)
        np.subtract(y, y[:, None], out=up)
        np.add(np.square(right, out=cubed), np.square(up, out=spare), out=cubed)
        np.fill_diagonal(cubed, np.inf)
        cubed *= np.sqrt(cubed, out=spare)
        weights = np.divide(self.pulls, cubed, out=spare)
        velocity_x += TICK * np.einsum("ij,ij->i", right, weights)
        velocity_y += TICK * np.einsum("ij,ij->i", up, weights)
        x += TICK * velocity_x
        y += TICK * velocity_y

    def state(self):
        return self.motion.T


ENGINES = {"Carom": Carom, "pymunk": Pymunk, "Box2D": Box2D, "numpy": AllPairs}


def _corners(scene, margin):
    right, top = (side + margin for side in scene.size)
    return [(-margin, -margin), (right, -margin), (right, top), (-margin, top)]
