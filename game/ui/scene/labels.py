"""Laying out and painting the words on the table. Each finds a free place."""

import copy
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from arcade import XYWH, Rect

from game.level.model.joints import Hinge
from game.level.model.parts import Zone
from game.ui.gfx.pen import Point
from game.ui.scene.badge_placement import is_busy
from game.ui.scene.figures import true_label
from game.ui.scene.label_placement import FreeSpace, places_round
from game.ui.scene.label_texts import bounces_to_note, facts_to_note, find_captions, find_labels, forces_of
from game.ui.scene.markers import badge_spots
from game.ui.scene.pointers import starting_arrows
from game.ui.scene.rules import Who
from game.ui.scene.scene import Scene, Spot, link_spot
from game.ui.scene.spot import stations
from game.ui.scene.views import view_of
from game.ui.theme import Colour, Size, alpha, legible, mix

PLATE = 0.88  # the opacity of what words are written on

_MOST_LABELS = 60
_MOST_OBSTACLES = 400
_WIDEST_LABEL = 220


class _Label(NamedTuple):
    who: Who
    text: str
    half: Point  # of its size
    place: int  # which of those on offer it took
    colour: Colour
    lasts: bool  # through a run; the others are only for planning


class Labels:
    """Laid out once, on the level as it starts, so that no word jumps about during a run."""

    def __init__(self, start: Scene) -> None:
        self.room = _room_of(start)
        self._labels: list[_Label] = []
        self._bounces: list[tuple[str, Point]] = []
        roles = start.roles
        labels = find_labels(roles)
        words = [*labels.items(), *find_captions(roles, labels).items(), *facts_to_note(start).items()]
        for number, (who, text) in enumerate(words[:_MOST_LABELS]):
            half, spot = _half_size(start, text), start.find(who)
            place = self.room.take(_label_places(start, who, spot, half), half) if spot else 0
            colour = mix(start.palette.muted, start.palette.text, 0.5)
            if isinstance(who, int) and roles.movable[who]:  # among several, its tint says whose it is
                colour = legible(mix(colour, roles.colour_of(who), 0.6), start.palette.room, 6)
            self._labels.append(_Label(who, text, half, place, colour, lasts=number < len(labels)))
        for bounce, spot in bounces_to_note(start) if "bounce" in roles.notes else ():
            half = _half_size(start, text := f"bounce {bounce:g}")
            on_face = [(spot.face.x, spot.face.y - below * half[1]) for below in (0, 2)]  # or under its label
            places = (
                on_face[: 1 + (spot.girth > 3 * half[1])]
                if _fits_on(spot, half)
                else places_round(spot, half, 11)
            )
            self._bounces.append((text, places[self.room.take(places, half)]))
        self._forces = forces_of(start) if "forces" in roles.notes else []
        self._plaque = self._place_plaque(start)

    def paint_notes(self, scene: Scene) -> None:
        """Those that lie still."""
        canvas, palette = scene.canvas, scene.palette
        colour = palette.muted
        for text, place in self._bounces:
            if scene.roles.theme.name:
                _paint_plate(scene, place, _half_size(scene, text))
            canvas.text(text, *place, mix(palette.muted, palette.text, 0.35), Size.SMALL, align="centre")
        if plaque := self._plaque:
            plaque.draw(canvas, alpha(palette.room, PLATE if scene.roles.theme.name else 0.35))
            step, gravity = canvas.line_height(Size.SMALL), scene.roles.level.world.gravity
            x, y = plaque.x - plaque.half_width, plaque.y + step * (len(self._forces) - 1) / 2
            widths = [
                canvas.text(text, x, y - number * step, colour, Size.SMALL)
                for number, text in enumerate(self._forces)
            ]
            if pull := math.hypot(*gravity):
                x, right, up = x + widths[0] + 12, 7.5 * gravity[0] / pull, 7.5 * gravity[1] / pull
                canvas.arrow((x - right, y - up), (x + right, y + up), colour, 1.5)

    def paint_labels(self, scene: Scene, *, planning: bool) -> None:
        for (who, _, half, _, colour, _), text, (x, y) in self._shown(scene, planning):
            # Over grains or darts, or the body that a pin is in.
            is_over = isinstance(who, Hinge) or (isinstance(who, Zone) and view_of(Zone).facts(who))
            if is_over or scene.roles.theme.name:
                _paint_plate(scene, (x, y), half)
            scene.canvas.text(text, x, y, colour, Size.SMALL, align="centre", width=_WIDEST_LABEL)

    def texts(self, scene: Scene, *, planning: bool) -> list[str]:
        """The labels as they read at that moment."""
        return [text for _, text, _ in self._shown(scene, planning)]

    def rects(self, scene: Scene, *, planning: bool) -> list[Rect]:
        """Where all its words lie at that moment."""
        words = [*((text, place) for _, text, place in self._shown(scene, planning)), *self._bounces]
        boxes = [(place, _half_size(scene, text)) for text, place in words]
        boxes += [(self._plaque.centre, self._plaque.reach)] if self._plaque else []
        return [XYWH(*place, 2 * across, 2 * up) for place, (across, up) in boxes]

    def _shown(self, scene: Scene, planning: bool) -> Iterator[tuple[_Label, str, Point]]:
        for label in self._labels:
            who, text, half, place, _, lasts = label
            spot = scene.find(who) if planning or lasts else None
            if spot and scene.viewport.table.point_in_rect(spot.face.centre):
                places = _label_places(scene, who, spot, half)
                if lasts and isinstance(who, int):
                    text = true_label(text, scene, who)
                if text:
                    yield label, text, _on_table(scene, places[place % len(places)], spot, half)

    def _place_plaque(self, start: Scene) -> Spot | None:
        table = start.viewport.table
        halves = [_half_size(start, text) for text in self._forces]
        if not halves or table.width < 300 or table.height < 100:
            return None
        across = max(half[0] for half in halves) + (19 if any(start.roles.level.world.gravity) else 9)
        up = halves[0][1] * len(halves) + 4
        right, top = table.width / 2 - across - 14, table.height / 2 - up - 14
        shares = [(x, y) for y in (1, -1) for x in (1, -1, 0, 0.6, -0.6)] + [(1, 0), (-1, 0)]
        places = [(table.x + x * right, table.y + y * top) for x, y in shares]
        room, gravity = copy.copy(self.room), complex(*start.roles.level.world.gravity)
        if gravity:  # out of the way of what will fall
            fall = gravity / abs(gravity) * (table.width + table.height)
            movers = start.spots[start.moving[:_MOST_LABELS]].tolist()
            room.block([link_spot(complex(x, y), complex(x, y) + fall, 20) for x, y, *_ in movers], 0.05)
        plaque = Spot(*places[room.take(places, (across, up))], across - 9, up - 9, 9)
        self.room.block([plaque], 3)
        return plaque


def _paint_plate(scene: Scene, at: Point, half: Point) -> None:
    scene.canvas.shape(*at, half[0] + 1, half[1] - 5, 4.5, alpha(scene.palette.room, PLATE))


def _room_of(start: Scene) -> FreeSpace:
    roles, viewport, room = start.roles, start.viewport, FreeSpace(start.viewport.table)
    shown = start.shown & ~roles.is_built[start.indices]  # or the words would dodge a part that is dragged
    rows = np.flatnonzero(shown & ~start.outlined)
    room.block(start.spots[rows[:: len(rows) // _MOST_OBSTACLES + 1]])
    for row in np.flatnonzero(shown & start.outlined)[:_MOST_LABELS].tolist():
        spot = start.spot(row)
        places, ways = stations(spot.rim(), 24, most=100)
        sides = (link_spot(at - 12 * way, at + 12 * way) for at, way in zip(places, ways, strict=True))
        room.block([spot.face, *sides])
    anchors = start.anchors[: _MOST_LABELS * (not roles.level.job)].tolist()
    room.block([link_spot(near, far, 8) for near, far in anchors], 0.5)
    lit = {*roles.dangers, *(target.who for target in roles.targets)}
    for matters, cost in ((True, 0.6), (False, 0.05)):
        zones = (
            zone for zone in roles.level.single_zones if (zone in lit) == matters and zone not in roles.built
        )
        room.block([start.zone_spot(zone) for zone in zones], cost)
    room.block(badge_spots(start), 3)
    handled = sorted(roles.parts_named(*(move.body for move in roles.level.moves)) - roles.placed)
    halos = start.spots[handled[:_MOST_OBSTACLES]]
    halos[:, 4] += 7
    room.block(halos, 0.5)
    # In play, a release time stands above its body, and the values to tune below.
    for parts, side, across in ((roles.timed, 1, 26), (roles.tuned, -1, 90)):
        spots = [start.spot(row) for row in sorted(parts - roles.placed)[:_MOST_LABELS]]
        room.block([Spot(at.x, at.y + side * (at.reach[1] + 26), across, 10, 0) for at in spots], 0.2)
    arrows = [np.linspace(tail, tip, 6) for _, tail, tip in starting_arrows(start)]
    room.block([Spot(x, y, 0, 0, 5) for arrow in arrows for x, y in arrow])
    areas = [viewport.area(*move.area) for move in roles.level.places]
    room.block([Spot(area.x, area.y, area.width / 2, area.height / 2, 0) for area in areas], 0.1)
    return room


def _on_table(scene: Scene, place: Point, spot: Spot, half: Point) -> Point:
    """A label that the table's edge would push onto its own body goes round to the other side."""
    kept = scene.viewport.keep_on_table(*place, *half)
    box = XYWH(*kept, 2 * half[0], 2 * half[1])
    if kept == place or place == spot.face.centre or not box.overlaps(spot.bounds):
        return kept
    x, y = (
        2 * middle - at if at != moved else at
        for middle, at, moved in zip(spot.centre, place, kept, strict=True)
    )
    return scene.viewport.keep_on_table(x, y, *half)


def _half_size(scene: Scene, text: str) -> Point:
    canvas = scene.canvas
    return min(canvas.measure(text, Size.SMALL), _WIDEST_LABEL) / 2, canvas.line_height(Size.SMALL) / 2


def _fits_on(spot: Spot, half: Point) -> bool:
    spot = spot.face
    return bool(spot.half_width and not spot.axis_y and spot.reach[0] > half[0] + 6 and spot.girth > half[1])


def _label_places(scene: Scene, who: Who, spot: Spot, half: Point) -> list[Point]:
    roles = scene.roles
    if isinstance(who, Hinge):  # clear of its motor's arrows
        return places_round(spot, half, 13)
    if isinstance(who, Zone) and _fits_on(spot, half) and spot.reach[1] > 4 * half[1]:
        return [(spot.x, spot.y + side * (spot.reach[1] - half[1] - 7)) for side in (1, -1)]
    places = places_round(spot, half, 13 if isinstance(who, int) and roles.notable[who] else 7)
    places += places_round(spot, half, 2 * half[1] + 14)  # a second rank, for where the first is taken
    if isinstance(who, int) and _fits_on(spot, half) and not is_busy(scene, who, spot):
        is_switch = any(who in link.switches for link in roles.links)  # its letter has the middle
        return [spot.face.centre] if roles.blank[who] and not is_switch else places
    return places
