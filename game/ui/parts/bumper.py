"""Pinball bumpers: a ring of lamps round a bright cap, which flashes when it is hit."""

import numpy as np

from game.level.geometry.angles import unit_vector
from game.level.model.parts import Bumper
from game.ui.gfx.batch import Array
from game.ui.gfx.canvas import Canvas
from game.ui.scene.effects import aged
from game.ui.scene.scene import Scene
from game.ui.scene.steps import Step
from game.ui.scene.views import KindView, view_for
from game.ui.theme import NAMED_COLOURS, WHITE, Colour, alpha, ease_out, mix
from game.ui.tool import Tool

_FLASH_TICKS = 16
_MOST_FLASHES = 40
_LAMPS = np.column_stack(unit_vector(np.arange(0, 360, 36, dtype=np.float64)))


def _glyph(canvas: Canvas, x: float, y: float, colour: Colour) -> None:
    canvas.shapes(np.add((x, y), 8 * _LAMPS), 1.3, colour)
    canvas.disc(x, y, 4.6, colour)


def _colour(scene: Scene, index: int) -> Colour:
    """That of its role, but never the grey of scenery."""
    colour = scene.roles.colour_of(index)
    return NAMED_COLOURS["orange"] if colour == scene.palette.fixed else colour


@view_for(Bumper)
class BumperView(KindView):
    tools = (
        Tool("bumper", "_0", "A round post that kicks away whatever hits it", _glyph, usual={"radius": 0.4}),
    )

    def facts(self, bumper: Bumper) -> list[str]:
        return [f"kick {bumper.kick:g} m/s"]

    def paint_bodies(self, scene: Scene, spots: Array, indices: Array) -> None:
        canvas, palette = scene.canvas, scene.palette
        badged = {target.who for target in scene.roles.targets}
        for (x, y, _, _, radius, *_), index in zip(spots.tolist(), indices.tolist(), strict=True):
            colour, cap = _colour(scene, index), radius * 0.58
            canvas.solid((x, y, 0, 0, radius, 1, 0), mix(palette.room, colour, 0.3), radius * 0.25, 0.4)
            lamps = np.add((x, y), _LAMPS * radius * 0.76)
            canvas.shapes(lamps, radius * 0.1, alpha(colour, 0.8), blur=radius * 0.1)
            canvas.shapes(lamps, radius * 0.075, mix(colour, WHITE, 0.8))
            canvas.solid((x, y, 0, 0, cap, 1, 0), colour, cap * 0.7, 0.7)
            if index in badged:  # a dark plate for the goal's badge
                canvas.disc(x, y, cap * 0.86, palette.room)
            else:
                canvas.ring(x, y, cap * 0.56, alpha(WHITE, 0.85), max(cap * 0.14, 1))

    def paint_effects(self, scene: Scene, steps: list[Step]) -> None:
        canvas, is_bumper = scene.canvas, scene.roles.are(Bumper)[scene.indices] & scene.shown
        ages: dict[int, float] = {}  # of each one's last hit, from 0 to 1
        for step, age in aged(scene, steps, _FLASH_TICKS):
            rows = np.concatenate([step.after.impacts["first"], step.after.impacts["second"]])
            ages.update(dict.fromkeys(rows[is_bumper[rows]].tolist(), age))
        for row, age in list(ages.items())[:_MOST_FLASHES]:
            spot, colour = scene.spot(row), _colour(scene, scene.indices[row])
            if canvas.look.reduced_motion:
                spot.draw(canvas, alpha(WHITE, 1 - age), 3, stroke=3)
                continue
            canvas.glow(spot.x, spot.y, spot.radius * 2.4 + 8, alpha(colour, 0.7 * (1 - age) ** 2))
            spot.draw(canvas, alpha(WHITE, 0.8 * (1 - age) ** 3))
            swell = (6 + spot.radius * 0.6) * ease_out(age)
            spot.draw(canvas, alpha(mix(colour, WHITE, 0.5), 1 - age), swell, stroke=4 - 2.5 * age)
