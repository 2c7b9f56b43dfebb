"""`[[decor]]`."""

from dataclasses import dataclass, replace
from functools import cache

from game.geometry.polygons import corners_of, crossing, is_flat
from game.geometry.vectors import bounds
from game.level.geometry.transforms import Mirror, PointMap, Vector, rotated
from game.level.limits import MAX_CORNERS, MAX_DECOR
from game.level.model.keys import (
    COLOURS,
    DEGREES,
    EXTENT,
    LOCKED,
    PLACE,
    SIZE,
    FieldSpec,
    Form,
    fields_of,
    look,
)
from game.level.model.looks import DRAWINGS, SKINS
from game.level.model.registry import Faults, Lookup, Values, register
from game.level.model.repeating import Repeating

_SOFTNESS = {"unit": "m", "least": 0, "most": 1000}


@register("decor", most=MAX_DECOR)
@dataclass(frozen=True, kw_only=True)
class Decor(Repeating):
    """Scenery: a shape, a drawing or a line of text. Nothing touches it. Later ones lie on top."""

    family = "decor"
    first_keys = ("drawing", "text", "at", "size", "radius", "points", "colour", "skin")

    at: Vector | None = look(Form.VECTOR, "Its centre. All but `points` need one.", None, **PLACE)
    radius: float | None = look(
        Form.NUMBER, "Makes it round. Give this, `size` or `points`.", None, rival=True, **EXTENT
    )
    size: Vector | None = look(
        Form.VECTOR, "Makes it a rectangle. A drawing or a text is fitted inside.", None, rival=True, **SIZE
    )
    points: tuple[Vector, ...] = look(
        Form.POINTS,
        "Makes it a polygon, or with `width` a line.",
        (),
        longest=MAX_CORNERS,
        rival=True,
        **PLACE,
    )
    drawing: str = look(Form.CHOICE, "A picture in place of the shape.", "", choices=DRAWINGS)
    text: str = look(Form.TEXT, "Words in place of the shape.", "")
    colour: str = look(Form.COLOUR, "Left out, its skin or the theme decides.", "", choices=COLOURS)
    skin: str = look(Form.CHOICE, "What a filled shape is made of.", "", choices=SKINS)
    width: float | None = look(Form.NUMBER, "Draws only its outline, this wide.", None, **EXTENT)
    dash: float | None = look(Form.NUMBER, "Breaks that outline into dashes this long.", None, **EXTENT)
    smooth: bool = look(Form.FLAG, "Rounds off the corners of its `points`.", False)
    corner: float = look(Form.NUMBER, "The radius of a rectangle's corners.", 0.0, **_SOFTNESS)
    angle: float = look(Form.NUMBER, "Turns a rectangle or a drawing, anticlockwise.", 0.0, **DEGREES)
    flip: bool = look(Form.FLAG, "Mirrors a drawing, left for right.", False)
    opacity: float = look(Form.NUMBER, "0 is invisible.", 1.0, least=0, most=1)
    blur: float = look(Form.NUMBER, "Spreads a plain shape's edge this far, as a glow.", 0.0, **_SOFTNESS)
    shadow: float = look(Form.NUMBER, "A shape casts a shadow this long.", 0.0, **_SOFTNESS)
    front: bool = look(Form.FLAG, "It lies over the bodies, not behind them.", False)
    clue: bool = look(Form.FLAG, "It helps with the puzzle, so high contrast keeps it, as an outline.", False)
    locked: bool = look(Form.FLAG, LOCKED, False)

    @classmethod
    def field_specs(cls) -> list[FieldSpec]:
        return _cosmetic_fields()

    @property
    def box(self) -> tuple[Vector, Vector]:
        """Its centre and its half sizes, before `angle`."""
        if self.points:
            (left, bottom), (right, top) = bounds(self.points)
            return ((left + right) / 2, (bottom + top) / 2), ((right - left) / 2, (top - bottom) / 2)
        width, height = self.size or (2 * (self.radius or 0.0),) * 2
        return self.at or (0.0, 0.0), (width / 2, height / 2)

    @property
    def outline(self) -> tuple[Vector, ...]:
        """Its `points`, or the corners of its box as it is turned."""
        (x, y), (across, up) = self.box
        corners = (-across, -up), (across, -up), (across, up), (-across, up)
        return self.points or tuple(
            rotated((x + right, y + above), self.angle, (x, y)) for right, above in corners
        )

    def summary(self) -> str:
        shape = "line" if self.width else "polygon" if self.points else "disc" if self.radius else "rectangle"
        return f"Decor: {self.drawing or self.text or self.skin or shape}"

    def mapped(self, mapping: PointMap) -> Values:
        own = {"points": tuple(map(mapping, self.points))} if self.points else {"at": mapping(self.box[0])}
        return {**own, **self.ring_mapped(mapping)}

    def turned(self, degrees: float) -> Values:
        own = {} if self.points or self.text else {"angle": (self.angle + degrees) % 360 or None}
        return own | super().turned(degrees)

    def mirrored(self, mirror: Mirror) -> Values:
        own = self.negated("angle")
        if self.drawing:
            own = {"flip": not self.flip or None, "angle": mirror.angle(self.angle + 180) or None}
        return super().mirrored(mirror) | own

    @property
    def is_flat_grid(self) -> bool:
        """It does no harm in scenery."""
        return False

    def faults(self, named: Lookup) -> Faults:
        forms = [name for name in ("radius", "size", "points") if getattr(self, name)]
        if len(forms) != 1:
            yield "".join(forms[1:2]), 'decor needs exactly one of "radius", "size" and "points"'
        elif self.points:
            yield from self._outline_faults()
        elif self.at is None:
            yield "", f'decor with a "{forms[0]}" needs an "at"'
        if self.drawing and self.text:
            yield "text", 'decor has a "drawing" or a "text", not both; give the text a [[decor]] of its own'
        if self.text and self.angle:
            yield "angle", "text cannot be turned"
        if self.dash and not self.width:
            yield "dash", 'only an outline has dashes; give it a "width"'
        yield from super().faults(named)

    def _outline_faults(self) -> Faults:
        corners = corners_of(self.points)
        if self.at is not None:
            yield "at", 'decor with "points" has no "at": they are places on the table'
        elif self.drawing or self.text:
            yield "points", 'a drawing or a text needs an "at" and a "size", not "points"'
        elif self.width:
            if len(set(self.points)) < 2:
                yield "points", 'a line needs at least 2 different "points"'
        elif len(corners) < 3 or is_flat(corners):
            yield "points", 'these "points" enclose nothing; for a line, give it a "width"'
        elif crossing(corners):
            yield "points", 'this outline crosses itself; list the "points" in order round the edge'


@cache
def _cosmetic_fields() -> list[FieldSpec]:
    """Those that it shares with parts too."""
    return [replace(field, key=replace(field.key, cosmetic=True)) for field in fields_of(Decor)]
