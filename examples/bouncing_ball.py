"""The book's bouncing ball: five components and six systems, in a bare Arcade window.

scripts/uv run examples/bouncing_ball.py
"""

import arcade
import esper

from game.components import Bounce, Collider, Field, Mass, Position, Velocity
from game.systems import Broadphase, Gravity, Integrate, Narrowphase, Render, Resolve

PIXELS_A_METRE = 60


class BouncingBall(arcade.View):
    def __init__(self) -> None:
        super().__init__()
        # An entity is only a number. What it does follows from its components.
        esper.create_entity(Field(gravity=(0, -10)))
        esper.create_entity(Position(1, 7), Velocity(3, 0), Mass(1), Collider(0.4), Bounce(0.9))
        # With no `Mass`, nothing can move the floor or the walls.
        esper.create_entity(Position(6, 0), Collider.block(12, 0.5))
        for x in (0, 12):
            esper.create_entity(Position(x, 4), Collider.block(0.5, 8))

        # esper runs the highest priority first.
        self.render = Render()
        systems = Gravity(), Integrate(), Broadphase(), Narrowphase(), Resolve(), self.render
        for place, system in enumerate(systems):
            esper.add_processor(system, priority=-place)
        esper.process(1 / 60)  # the first step compiles the physics, or loads it

    def on_fixed_update(self, delta_time: float) -> None:
        esper.process(delta_time)

    def on_draw(self) -> None:
        """`Render` leaves plain arrays, in metres, for anything to draw."""
        self.clear()
        for shape in self.render.frame.shapes[["x", "y", "radius", "half_width", "half_height"]].tolist():
            x, y, radius, half_width, half_height = (PIXELS_A_METRE * metres for metres in shape)
            if radius:
                arcade.draw_circle_filled(x, y, radius, arcade.color.ORANGE)
            else:
                arcade.draw_rect_filled(arcade.XYWH(x, y, 2 * half_width, 2 * half_height), arcade.color.GRAY)


if __name__ == "__main__":
    arcade.Window(12 * PIXELS_A_METRE, 8 * PIXELS_A_METRE, "A bouncing ball").run(BouncingBall())
