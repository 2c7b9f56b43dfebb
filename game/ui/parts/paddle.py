"""Paddles, and the tracks that they slide along."""

from collections.abc import Iterator
from typing import Any

from arcade import XYWH

from game.editor.grips import Grip
from game.editor.transforms import snapped
from game.level.model.parts import Paddle, Vector
from game.ui.gfx.canvas import Canvas
from game.ui.scene.scene import Scene, Spot
from game.ui.scene.views import KindView, view_for
from game.ui.theme import BLACK, WHITE, Colour, alpha
from game.ui.tool import Tool


def _glyph(canvas: Canvas, x: float, y: float, colour: Colour) -> None:
    canvas.box(XYWH(x, y, 6, 17), colour, 3)


@view_for(Paddle)
class PaddleView(KindView):
    tools = (Tool("paddle", "_4", "A bat that slides along one axis", _glyph, usual={"size": (0.3, 1.8)}),)

    def paint_ground(self, scene: Scene, *, over_walls: bool) -> None:
        for index, paddle in () if over_walls else enumerate(scene.roles.parts):
            if isinstance(paddle, Paddle) and paddle.control != "parked" and index not in scene.roles.placed:
                axis = "xy".index(paddle.axis)
                span = paddle.range or (
                    paddle.size[axis] / 2,
                    scene.viewport.size[axis] - paddle.size[axis] / 2,
                )
                ends = [(end, paddle.at[1]) if axis == 0 else (paddle.at[0], end) for end in span]
                start, end = (scene.viewport.to_canvas(*point) for point in ends)
                scene.canvas.line(start, end, alpha(BLACK, 0.3), 5)
                if scene.roles.theme.glow:  # a groove alone would be lost in the dark
                    scene.canvas.line(start, end, alpha(scene.roles.colour_of(index), 0.45), 1.5)
                for stop in (start, end):
                    scene.canvas.disc(*stop, 3.5, scene.palette.fixed)

    def paint_face(self, scene: Scene, spot: Spot, paddle: Paddle) -> None:
        """One that tracks has an eye; any other has a grip, or where things glow a white-hot core."""
        canvas, ink = scene.canvas, scene.palette.ink
        if scene.roles.theme.glow and not paddle.hazard:
            reach = max(abs(spot.half_height - spot.half_width) - 2, 0)
            way = (0, reach) if spot.half_height > spot.half_width else (reach, 0)
            tips = spot.point(*way), spot.point(-way[0], -way[1])
            canvas.line(*tips, alpha(WHITE, 0.4), spot.girth * 0.6, blur=spot.girth * 0.4)
            canvas.line(*tips, WHITE, spot.girth * 0.3)
            if paddle.control != "track":
                return
        if paddle.control == "track":
            canvas.disc(spot.x, spot.y, min(spot.girth * 0.62, 7), ink)
            canvas.disc(spot.x, spot.y, min(spot.girth * 0.26, 3), WHITE)
            return
        half = spot.girth * 0.45
        for step in (-5, 0, 5):
            ends = [
                (end, step) if spot.half_height > spot.half_width else (step, end) for end in (-half, half)
            ]
            canvas.line(spot.point(*ends[0]), spot.point(*ends[1]), alpha(ink, 0.55), 1.6)

    def grips(self, paddle: Paddle, at: Vector, pixel: float) -> Iterator[Grip]:
        yield from super().grips(paddle, at, pixel)
        axis = paddle.axis == "y"
        for end, other in (paddle.range, paddle.range[::-1]) if paddle.range else ():

            def slide(to: Vector, step: float, other: float = other) -> dict[str, Any]:
                return {"range": sorted([other, snapped(to[axis], step)])}

            yield Grip((at[0], end) if axis else (end, at[1]), "point", slide)
