"""What the player looks at on a table, as boxes on the canvas that notes keep clear of."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from arcade import XYWH, Rect

from game.components.frame import Frame
from game.player.guide import Guide
from game.ui.gfx.batch import Array
from game.ui.gfx.viewport import Viewport
from game.ui.room import Cover, Sights, boxes_of
from game.ui.scene.labels import Labels
from game.ui.scene.markers import badge_spots
from game.ui.scene.pointers import starting_arrows
from game.ui.scene.scene import Scene, Spot
from game.ui.scene.spot import stations

_MOST_TRACED = 60  # slanted or curved parts; any more are taken by their upright boxes
_MOST_GUIDES = 4
_LONG = 30.0  # canvas units: half the length from which a slanted part's box is mostly empty
_PITCH = 10.0


def sights_of(scene: Scene, labels: Labels | None, *, planning: bool) -> Sights:
    """Bodies, the player's parts, targets and labels are vital. Scenery and other zones are lesser."""
    roles = scene.roles
    matters = roles.changing.copy()
    matters[[target.who for target in roles.targets if isinstance(target.who, int)]] = True
    is_vital = matters[scene.indices]
    spots = [scene.find(target.who) for target in roles.targets if not isinstance(target.who, int)]
    spots += badge_spots(scene)
    if planning:
        arrows = (np.linspace(tail, tip, 8) for _, tail, tip in starting_arrows(scene))
        spots += [Spot(x, y, 0, 0, 5) for arrow in arrows for x, y in arrow]
    words = boxes_of(labels.rects(scene, planning=planning) if labels else [])
    vital = [_parts(scene, scene.shown & is_vital), _boxes([spot for spot in spots if spot]), words]
    links = [np.linspace(near, far, 24) for near, far in scene.anchors[scene.joined][:_MOST_TRACED].tolist()]
    lesser = [
        _parts(scene, scene.shown & ~is_vital),
        _boxes([scene.zone_spot(zone) for zone in roles.level.single_zones[:_MOST_TRACED]]),
        boxes_of(scene.viewport.area(*place.area) for place in roles.level.places if planning),
        *map(_round_points, links),
    ]
    return Sights(*(_cover(np.concatenate(boxes).tobytes()) for boxes in (vital, lesser)))


def guide_rects(guide: Guide, viewport: Viewport, start: Frame) -> Iterator[Rect]:
    """Along the aiming guide, and round the outline at its end."""
    for flight in guide.flights[:_MOST_GUIDES]:
        if len(flight.points) > 1:
            points = viewport.points(np.array(flight.points, float)).view(complex)[:, 0]
            places, _ = stations(np.column_stack([points[:-1], points[1:]]), 2 * _PITCH, most=40)
            yield from (XYWH(place.real, place.imag, _PITCH, _PITCH) for place in places.tolist())
            side = 2 * float(start.shapes["radius"][flight.body]) * viewport.scale * flight.struck
            yield XYWH(points[-1].real, points[-1].imag, side, side)


@lru_cache(maxsize=4)
def _cover(boxes: bytes) -> Cover:
    return Cover(np.frombuffer(boxes).reshape(-1, 4))


def _parts(scene: Scene, chosen: Array) -> Array:
    """A long slanted part or a track is traced along its edge."""
    spots = scene.spots
    is_slanted = (np.abs(spots[:, 5] * spots[:, 6]) > 0.02) & (spots[:, 2:4].min(axis=1) < _PITCH)
    is_track = scene.outlined & ~scene.roles.movable[scene.indices]
    traced = np.flatnonzero(chosen & (is_slanted | is_track) & (spots[:, 2:4].max(axis=1) > _LONG))
    traced, whole = traced[:_MOST_TRACED], chosen.copy()
    whole[traced] = False
    rims = (stations(scene.spot(row).rim(), _PITCH, most=400)[0] for row in traced.tolist())
    return np.concatenate([_boxes(spots[whole]), *map(_round_points, rims)])


def _boxes(spots: Array | list[Spot]) -> Array:
    x, y, half_width, half_height, radius, axis_x, axis_y = np.array(spots, float).reshape(-1, 7).T
    across = half_width * np.abs(axis_x) + half_height * np.abs(axis_y) + radius
    up = half_width * np.abs(axis_y) + half_height * np.abs(axis_x) + radius
    return np.column_stack([x - across, x + across, y - up, y + up])


def _round_points(points: Array) -> Array:
    """`points` are complex."""
    centres = np.column_stack([points.real, points.real, points.imag, points.imag])
    boxes: Array = centres + np.array([-1, 1, -1, 1]) * _PITCH / 2
    return boxes
