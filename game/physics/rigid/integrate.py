"""Laying the free paths of a rigid world's bodies, except for those that sleep."""

import math

from game.jit.decorators import helper, kernel
from game.jit.records import Row, Rows
from game.physics.dynamics.integrate import is_free, lay_path
from game.physics.rigid.motion import follow
from game.physics.rigid.rotation import axis_at, gyration_of
from game.physics.rigid.shapes import Shapes
from game.physics.rigid.sleeping import remember, wake_if_disturbed
from game.physics.rigid.tables import Joints, RigidBodies
from game.physics.rigid.tolerances import POINT
from game.physics.tables import Bodies, Scenes


@kernel
def integrate_rigid(
    scenes: Scenes, bodies: Bodies, rigids: RigidBodies, joints: Joints, shapes: Shapes, dt: float
) -> None:
    for index in range(bodies.shape[1]):  # all copies have the same sizes
        if not shapes.figures[index].outlined:
            _fit_collider(bodies[0, index], shapes.figures[index], shapes.pieces[index], shapes.vertices)
    for copy in range(len(scenes)):
        scene = scenes[copy]
        if scene.paused:
            continue
        wake_if_disturbed(bodies[copy], rigids[copy], joints[copy])
        for index in range(bodies.shape[1]):
            body, rigid, figure = bodies[copy, index], rigids[copy, index], shapes.figures[index]
            rigid.start_angle = rigid.path_angle = rigid.angle
            rigid.path_spin = rigid.path_spin_rate = body.swing = 0.0
            lay_path(scene, body, not rigid.asleep, dt)
            if rigid.asleep:
                continue
            if rigid.turns and not figure.outlined:
                rigid.gyration = gyration_of(body.radius, body.half_width, body.half_height)
            if is_free(body):
                rigid.path_spin = rigid.spin * rigid.turns
                follow(body, rigid, figure, dt)
            else:
                if rigid.turns:
                    body.axis_x, body.axis_y = axis_at(rigid.angle)
                remember(body, rigid)


@helper
def _fit_collider(body: Row, figure: Row, piece: Row, vertices: Rows) -> None:
    """Make a ball, a block or a line into a piece, if it has changed."""
    wide, tall = body.half_width, body.half_height
    radius = 0.0 if wide else max(body.radius, POINT)
    sizes = radius, wide + radius, tall + radius
    if piece.count and (piece.radius, piece.half_width, piece.half_height) == sizes:
        return
    piece.radius, piece.half_width, piece.half_height = sizes
    figure.arm = math.sqrt(wide * wide + tall * tall)
    piece.bound, piece.core = figure.arm + radius, min(wide, tall) + radius
    piece.count, figure.core = 4 if tall else 2 if wide else 1, piece.core
    x, y, normal_x, normal_y = -1.0, -1.0, 0.0, -1.0
    for vertex in vertices[piece.start : piece.start + piece.count]:
        vertex.x, vertex.y, vertex.normal_x, vertex.normal_y = x * wide, y * tall, normal_x, normal_y
        for _ in range(4 // piece.count):  # quarter turns
            x, y, normal_x, normal_y = -y, x, -normal_y, normal_x
