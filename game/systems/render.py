"""The world as a picture can show it."""

from collections.abc import Callable
from typing import Annotated

import numpy as np

from game.components.frame import GOAL_STATE, SHAPE, TICK, Frame
from game.ecs.store import Members, Store, current_store
from game.ecs.system import TableSystem
from game.jit.decorators import kernel
from game.jit.records import Rows
from game.physics.tables import IMPACT, Bodies, Scenes

_NO_IMPACTS, _NO_GOALS = np.empty(0, IMPACT), np.empty(0, GOAL_STATE)


class Render(TableSystem):
    """Turns the world into `frame`, with the impacts since the last one. It draws nothing.

    A component with something of its own to show has a static method `add_to_frame(store, frame)`.
    """

    frame: Frame
    _members: Members | None = None  # of the store, when the next was listed
    _additions: tuple[Callable[[Store, Frame], None], ...] = ()

    def process(self, dt: float = TICK) -> None:
        store = current_store()
        shapes = np.empty(store.bodies.size, SHAPE)
        tick, logged, impact_count, strained_steps = describe.run(store.scenes, store.bodies, shapes)
        impacts = _NO_IMPACTS
        if logged:  # copied as bytes, because numpy copies records a field at a time
            impacts = np.ndarray(logged, IMPACT, store.work.log_bytes[: logged * IMPACT.itemsize].copy())
        self.frame = frame = Frame(tick, shapes, impacts, _NO_GOALS)
        frame.impact_count, frame.strained_steps = impact_count, strained_steps
        if self._members is not store.members:
            self._members = store.members
            additions = (add for kind in store.members if (add := getattr(kind, "add_to_frame", None)))
            self._additions = tuple(dict.fromkeys(additions))  # several kinds may inherit one
        for add in self._additions:
            add(store, frame)


@kernel
def describe(scenes: Scenes, bodies: Bodies, shapes: Annotated[Rows, SHAPE, 1]) -> tuple[int, int, int, int]:
    """Fill in the first copy's shapes. Returns its tick, how many impacts are new, and its two totals."""
    for index in range(len(shapes)):
        body, shape = bodies[0, index], shapes[index]
        shape.x, shape.y = body.x, body.y
        shape.velocity_x, shape.velocity_y = body.velocity_x, body.velocity_y
        shape.radius, shape.half_width, shape.half_height = body.radius, body.half_width, body.half_height
        shape.axis_x, shape.axis_y = body.axis_x, body.axis_y
        shape.mass, shape.bounce = body.mass if body.mass > 0 else body.pull_mass, body.bounce
        shape.part, shape.hits_left, shape.impacts = body.part, 0, body.impacts
        shape.present, shape.waiting = body.present, body.waiting
        shape.turns, shape.angle, shape.spin, shape.roll_x, shape.roll_y = False, 0.0, 0.0, 0.0, 0.0
        shape.gyration, shape.belt = 0.0, 0.0
    scene = scenes[0]
    fresh, scene.log_shown = 0 if scene.log_shown else scene.logged, True
    return int(scene.time / TICK + 0.5), fresh, scene.impact_count, scene.strained_steps
