"""Rods, ropes and springs."""

import math
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

import numpy as np

from game.editor.grips import Grip, Pull
from game.editor.transforms import snapped, snapped_point
from game.level.model.joints import Link, Rod, Rope, Spring
from game.level.model.parts import Part, Vector
from game.ui.gfx.canvas import Canvas
from game.ui.scene.views import JointView, view_for
from game.ui.theme import Colour
from game.ui.tool import Glyph, JointTool

_MAGNET = 9  # pixels from a centre within which an end holds that
_SLACK_GRIP = 20  # pixels from a taut rope


def _rod_glyph(canvas: Canvas, x: float, y: float, colour: Colour) -> None:
    canvas.line((x - 4, y + 4), (x + 4, y - 4), colour, 2.2)
    for side in (-6, 6):
        canvas.ring(x + side, y - side, 3.5, colour, 1.6)


def _rope_glyph(canvas: Canvas, x: float, y: float, colour: Colour) -> None:
    across = np.linspace(-1, 1, 13)
    canvas.ribbons(np.column_stack([x + 8 * across, y - 6 + 11 * across**2])[None], colour, 1.8)
    for side in (-8, 8):
        canvas.disc(x + side, y + 5, 2.4, colour)


def _spring_glyph(canvas: Canvas, x: float, y: float, colour: Colour) -> None:
    corners = [(-10, 0), (-7, 0), (-5, 5), (-2, -5), (1.5, 5), (5, -5), (7, 0), (10, 0)]
    for start, end in pairwise((x + right, y + up) for right, up in corners):
        canvas.line(start, end, colour, 1.7)


def _tool(name: str, key: str, purpose: str, glyph: Glyph) -> JointTool:
    first = "Drag from a body to another part, or to a point on the table."
    return JointTool(
        name, key, purpose, glyph, (first, f"Now choose where the other end of the {name} goes.")
    )


class LinkView(JointView):
    def joint_grips(self, link: Link, parts: Mapping[str, Part], pixel: float) -> Iterator[Grip]:
        ends = link.ends(parts)

        def fasten(key: str, part: Part | None, other: Vector) -> Pull:
            def pull(to: Vector, step: float) -> dict[str, Any]:
                centre = part.centre if part and math.dist(to, part.centre) <= _MAGNET * pixel else None
                at = centre or snapped_point(to, step)
                return {key: None if centre else at, **link.fitted(math.dist(at, other))}

            return pull

        yield Grip(ends[0], "point", fasten("at", parts.get(link.body), ends[1]))
        yield Grip(ends[1], "point", fasten("to_at" if link.other else "to", parts.get(link.other), ends[0]))


@view_for(Rod)
class RodView(LinkView):
    tools = (_tool("rod", "I", "Keeps a body the same distance from a point or another body", _rod_glyph),)


@view_for(Rope)
class RopeView(LinkView):
    tools = (_tool("rope", "R", "Keeps a body within reach of a point or another body", _rope_glyph),)

    def joint_grips(self, rope: Link, parts: Mapping[str, Part], pixel: float) -> Iterator[Grip]:
        """One more pulls its middle aside, and so pays it out."""
        start, end = (complex(*at) for at in rope.ends(parts))
        span = abs(end - start)

        def pay_out(to: Vector, step: float) -> dict[str, Any]:
            length = snapped(abs(complex(*to) - start) + abs(complex(*to) - end), step / 5)
            return {"length": length if length > span + step / 5 else None}

        yield from super().joint_grips(rope, parts, pixel)
        down = (end - start) / span * (-1j if end.real >= start.real else 1j) if span else -1j
        sag = math.sqrt(max((rope.length or 0) ** 2 - span**2, 0)) / 2
        middle = (start + end) / 2
        at = middle + down * max(sag, _SLACK_GRIP * pixel)
        yield Grip((at.real, at.imag), "size", pay_out, (middle.real, middle.imag))


@view_for(Spring)
class SpringView(LinkView):
    tools = (_tool("spring", "J", "Pulls or pushes a body towards its length", _spring_glyph),)

    def facts(self, spring: Spring) -> list[str]:
        return [f"{spring.stiffness:g} N/m"]
