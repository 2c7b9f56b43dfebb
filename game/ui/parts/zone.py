"""Zones: lit as targets, hatched as hazards, streaming as fans and grained as sand."""

import cmath
import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from arcade import XYWH, Rect

from game.editor.grips import Grip
from game.editor.transforms import snapped_point
from game.level.model.parts import Vector, Zone
from game.ui.gfx.canvas import Canvas
from game.ui.scene.details import paint_tape
from game.ui.scene.pockets import paint_hole
from game.ui.scene.scene import Scene, Spot
from game.ui.scene.skins import paint_skin
from game.ui.scene.spot import depths_in
from game.ui.scene.views import KindView, view_for
from game.ui.theme import BLACK, WHITE, Colour, alpha, is_reddish, legible, mix, rgb
from game.ui.tool import Tool

_AIR, _SAND = rgb("#cfeaff"), rgb("#eebb6a")
_DAY_AIR = rgb("#2b7fc4")
_MOST_CROSSES = 24  # along one side
_OUT = -1, 1, -1, 1  # the way out over the left, right, bottom and top
_MOST_GRAINS = 2500
_ARROW = 0.5  # m of the editor's arrow for 1 N; it grows as the root, so that a gale's stays on the table
_ZONE = "zone that stops nothing: a target, a trigger or a hazard"


def _ring_glyph(canvas: Canvas, x: float, y: float, colour: Colour) -> None:
    canvas.ring(x, y, 8, colour, 1.8)


def _area_glyph(canvas: Canvas, x: float, y: float, colour: Colour) -> None:
    canvas.box(XYWH(x, y, 17, 13), colour, 3, stroke=1.8)


def _fan_glyph(canvas: Canvas, x: float, y: float, colour: Colour) -> None:
    for right, up in ((-2, 6), (2, 0), (-2, -6)):
        canvas.line((x + right - 7, y + up), (x + right + 3, y + up), colour, 1.7)
        canvas.wedge((x + right + 2, y + up), (x + right + 8, y + up), colour, 6)


def _sand_glyph(canvas: Canvas, x: float, y: float, colour: Colour) -> None:
    for row in range(4):  # a heap
        for grain in range(row + 1):
            canvas.disc(x + (grain - row / 2) * 5.2, y + 6.5 - row * 4.4, 1.6, colour)


@view_for(Zone)
class ZoneView(KindView):
    tools = (
        Tool("ring", "_6", f"A round {_ZONE}", _ring_glyph, usual={"radius": 0.6}),
        Tool("area", "_7", f"A rectangular {_ZONE}", _area_glyph, usual={"size": (2, 1.5)}),
        Tool("fan", "_8", "A zone that pushes bodies", _fan_glyph, usual={"size": (3, 2), "push": (4, 0)}),
        Tool("sand", "_9", "A zone that slows bodies", _sand_glyph, usual={"size": (3, 2), "drag": 3}),
    )

    def facts(self, zone: Zone) -> list[str]:
        push = float(f"{math.hypot(*zone.push):.3g}")
        facts = ("push", push, "N"), ("drag", zone.drag, "m/s²")
        texts = [f"{name} {value:g} {unit}" for name, value, unit in facts if value]
        return [*texts, "no building"] if zone.no_build else texts

    def grips(self, zone: Zone, at: Vector, pixel: float) -> Iterator[Grip]:
        def pull(to: Vector, step: float) -> dict[str, Any]:
            gain = math.dist(at, to) / _ARROW**2
            return {"push": snapped_point(((to[0] - at[0]) * gain, (to[1] - at[1]) * gain), 2 * step)}

        yield from super().grips(zone, at, pixel)
        if force := math.hypot(*zone.push):
            scale = _ARROW / math.sqrt(force)
            yield Grip((at[0] + zone.push[0] * scale, at[1] + zone.push[1] * scale), "arrow", pull, at)

    def paint_ground(self, scene: Scene, *, over_walls: bool) -> None:
        """Only a pocket cuts into a wall."""
        canvas, roles = scene.canvas, scene.roles
        colours = {who: link.colour for link in roles.links for who in link.switches}
        colours |= {target.who: target.colour for target in roles.targets}
        for zone in (zone for zone in roles.level.single_zones if zone.pocket == over_walls):
            spot = scene.zone_spot(zone)
            if skin := roles.zone_skins.get(zone):
                paint_skin(scene, spot, skin, roles.zone_colour(zone), flat=True)
            elif zone.pocket:
                paint_hole(scene, spot, zone)
            if zone.drag and not skin:
                has_role = zone in roles.dangers or zone in colours  # which must show more than the sand
                with canvas.fade(0.55 if has_role else 1):
                    _paint_sand(scene, spot, zone.drag)
            if (danger := roles.dangers.get(zone)) and skin:
                _paint_border(scene, spot, danger)
            elif danger:
                spot.draw(canvas, alpha(danger, 0.08))
                spot.draw(canvas, alpha(danger, 0.7 if canvas.look.high_contrast else 0.36), hatch=10)
                spot.draw(canvas, alpha(danger, 0.8), stroke=1.5)
                if roles.theme.name:
                    _paint_border(scene, spot, danger)
            elif zone in colours:
                if zone.no_build and not (zone.pocket or skin):
                    _paint_no_build(scene, spot)
                _paint_lit_zone(scene, zone, spot, colours[zone])
            elif zone.no_build and not any(zone.push):
                _paint_no_build(scene, spot)
            elif any(zone.push) and scene.roles.theme.is_day and not (zone.pocket or skin):
                _paint_draught(scene, zone, spot)
            elif not (zone.pocket or skin):
                _paint_plain_zone(scene, zone, spot)
            if roles.is_taped(zone):
                _paint_border(scene, spot, scene.palette.bad)

    def paint_beneath(self, scene: Scene) -> None:
        for zone in scene.roles.level.single_zones:
            if any(zone.push):
                spot = scene.zone_spot(zone)
                _paint_stream(scene, spot, zone.push)
                if scene.roles.theme.name and zone in scene.roles.built:
                    _paint_rotor(scene, spot, zone.push)


def _paint_border(scene: Scene, spot: Spot, colour: Colour) -> None:
    """A hazard's stripes, but not along the table's edge, where nothing can come in."""
    table, box = scene.viewport.table, spot.bounds
    beyond = [
        10 * ((own - edge) * way > -1) * way
        for own, edge, way in zip(box.lrbt, table.lrbt, _OUT, strict=True)
    ]
    if not spot.half_width or sum(map(bool, beyond)) in (0, 4) or not box.overlaps(table):
        paint_tape(scene.canvas, spot, colour)
        return
    left, right, bottom, top = beyond
    spot = spot.moved_to(spot.x + (left + right) / 2, spot.y + (bottom + top) / 2)
    spot = spot._replace(
        half_width=spot.half_width + (right - left) / 2, half_height=spot.half_height + (top - bottom) / 2
    )
    with scene.canvas.clip(table):
        paint_tape(scene.canvas, spot, colour)


def _paint_lit_zone(scene: Scene, zone: Zone, spot: Spot, colour: Colour) -> None:
    """A red one is lined and lit with the colour of text, which no hazard is."""
    canvas, light = scene.canvas, scene.palette.text if is_reddish(colour) else colour
    if scene.roles.theme.is_day:  # a tint would only muddy it
        if not (zone.pocket or zone in scene.roles.zone_skins):
            spot.draw(canvas, alpha(WHITE, 0.18))
        spot.draw(canvas, alpha(WHITE, 0.9), 2, stroke=7)
        spot.draw(canvas, legible(colour, WHITE, 4.5), stroke=3.2)
        return
    if not zone.pocket:
        glow = min(spot.girth * 0.3, 12)
        spot.draw(canvas, alpha(light, 0.09))
        spot.draw(canvas, alpha(colour, 0.2), glow * 0.4, stroke=glow * 1.4, blur=glow)
    if zone.pocket or light != colour:
        spot.draw(canvas, colour, 3, stroke=3.5)
    spot.draw(canvas, light, stroke=2.2 if light == colour else 1.6)


def _paint_plain_zone(scene: Scene, zone: Zone, spot: Spot) -> None:
    usual = _SAND if zone.drag else _AIR if any(zone.push) else scene.palette.line
    colour, is_dot = scene.roles.theme.colour(zone.colour) or usual, max(spot.reach) < 6
    spot.draw(scene.canvas, alpha(colour, 0.35 if is_dot else 0.24 if zone in scene.roles.bans else 0.07))
    spot.draw(scene.canvas, alpha(colour, 0.3), stroke=1.2)


def _paint_draught(scene: Scene, zone: Zone, spot: Spot) -> None:
    """By day, moving air is a pane of blue that deepens towards its edge."""
    canvas, colour = scene.canvas, scene.roles.theme.colour(zone.colour) or _DAY_AIR
    depth = min(spot.girth * 0.3, 10)
    spot.draw(canvas, alpha(mix(colour, WHITE, 0.7), 0.45))
    spot.draw(canvas, alpha(colour, 0.16), -depth * 0.3, stroke=depth, blur=depth * 0.6)
    spot.draw(canvas, alpha(colour, 0.7), stroke=1.4)


def _paint_rotor(scene: Scene, spot: Spot, push: Vector) -> None:
    """Blades turn at the upwind end of a built fan. They have no dark edge, since nothing hits them."""
    canvas, way = scene.canvas, complex(*push) / math.hypot(*push)
    radius = min(spot.girth * 0.62, 24)
    to_sides = (
        (half - radius - 4) / abs(share)
        for half, share in zip(spot.reach, (way.real, way.imag), strict=True)
        if abs(share) > 1e-6
    )
    hub = complex(*spot.centre) - way * max(min(to_sides), 0)
    colour = legible(_DAY_AIR, scene.palette.lamp, 3)
    turn = 0 if canvas.look.reduced_motion else scene.clock * 5  # radians
    canvas.disc(hub.real, hub.imag, radius, alpha(mix(scene.palette.lamp, _AIR, 0.3), 0.9))
    canvas.ring(hub.real, hub.imag, radius, colour, 1.6)
    for blade in range(4):
        out = cmath.rect(radius, turn + blade * math.pi / 2)
        tip = hub + 0.58 * out
        canvas.wedge((tip.real, tip.imag), (hub.real, hub.imag), colour, 0.5 * radius)
        canvas.disc(tip.real, tip.imag, 0.25 * radius, colour)
    canvas.disc(hub.real, hub.imag, 0.16 * radius, WHITE)


def _paint_no_build(scene: Scene, spot: Spot) -> None:
    """Marked out with small crosses and fenced with dashes, since hatching is for hazards."""
    canvas, strong = scene.canvas, scene.canvas.look.high_contrast
    colour = scene.palette.text if scene.roles.theme.name else scene.palette.line
    spot.draw(canvas, alpha(scene.palette.shadow, 0.2 if scene.roles.theme.is_day else 0.35))
    spot.draw_dashes(canvas, alpha(colour, 0.9 if strong else 0.55), 1.5, 0.55, 10, 0)
    if not (seen := _in_view(scene, spot)):
        return
    across, up = (min(max(round(side / 30), 1), _MOST_CROSSES) for side in seen.size)
    cells = np.mgrid[:across, :up].reshape(2, -1).T
    centres = (cells + 0.5) / (across, up) * seen.size + seen.bottom_left
    if len(centres := centres[depths_in(spot, centres) > 5]):
        arms = 3 * np.array([[(-1, -1), (1, 1)], [(-1, 1), (1, -1)]])
        strokes = (centres[:, None, None] + arms).reshape(-1, 2, 2)
        canvas.ribbons(strokes, alpha(colour, 0.6 if strong else 0.3), 1.4)


def _in_view(scene: Scene, spot: Spot) -> Rect | None:
    return scene.viewport.rect & spot.bounds


def _paint_sand(scene: Scene, spot: Spot, drag: float) -> None:
    """The more it drags, the brighter and the thicker its grains lie."""
    if not (seen := _in_view(scene, spot)):
        return
    canvas, strength = scene.canvas, drag / (drag + 4)
    spot.draw(canvas, alpha(_SAND, 0.24 + 0.24 * strength), shade=0.12)
    count = min(round(seen.area / (75 - 55 * strength)), _MOST_GRAINS)
    chances = np.random.default_rng(1).random((count, 4))
    centres = chances[:, :2] * seen.size + seen.bottom_left
    colours = np.where(chances[:, 2:3] < 0.3, mix(_SAND, BLACK, 0.8), mix(_SAND, WHITE, 0.35))
    colours[:, 3] *= 0.25 + 0.6 * chances[:, 3]
    inside = depths_in(spot, centres) > 1.5
    canvas.shapes(centres[inside], 0.6 + 0.7 * chances[inside, 3] ** 3, colours[inside])


def _paint_stream(scene: Scene, spot: Spot, push: Vector) -> None:
    """Lanes of darts that drift downwind. With more force they are longer, bolder and quicker."""
    if not (seen := _in_view(scene, spot)):
        return
    canvas, force = scene.canvas, math.hypot(*push)
    strength, way = force / (force + 6), np.divide(push, force)
    aside, reach = way[::-1] * (-1, 1), math.hypot(*seen.size) / 2
    size = min(spot.girth / 22, 1 if scene.has_text else 0.6)
    pitch = max(28 * size, reach / 14)  # between lanes; twice that between darts
    drift = 0 if canvas.look.reduced_motion else scene.clock * (0.2 + 0.9 * strength) % 1
    count = math.ceil(reach / pitch)
    lane, place = np.mgrid[-count : count + 1, -count // 2 - 1 : count // 2 + 1].reshape(2, -1, 1)
    heads = np.array(seen.center) + pitch * ((2 * (place + drift) + lane % 2) * way + lane * aside)
    heads = heads[depths_in(spot, heads) > 0]
    # Each stroke fades out before it reaches the zone's edge.
    tails = heads[:, None] - way * size * (10 + 36 * strength) * np.linspace(1, 0, 5)[:, None]
    wings = heads[:, None] + size * (3.5 + 4 * strength) * np.array([aside - way, (0, 0), -aside - way])
    colour = alpha(
        legible(_DAY_AIR if scene.roles.theme.is_day else _AIR, scene.palette.lamp),
        0.9 if canvas.look.high_contrast else 0.4 + 0.3 * strength + 0.2 * scene.roles.theme.is_day,
    )
    for points, opacities in ((tails, np.linspace(0, 0.7, 5)), (wings, 1)) if len(heads) else ():
        fading = np.clip(depths_in(spot, points.reshape(-1, 2)) / (8 * size), 0, 1).reshape(len(heads), -1)
        fading = fading.min(axis=1, keepdims=True) if points is wings else fading
        canvas.ribbons(points, colour, 1.2 + 1.4 * strength, fading * opacities)
