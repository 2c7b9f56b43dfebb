"""The long exposure that ends a win: dots along each path at equal times, and images of each ball."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.level.model.parts import Car
from game.ui.gfx.batch import Array
from game.ui.scene.scene import Scene, Spot
from game.ui.scene.skins import paint_likeness
from game.ui.theme import Colour, alpha

_STROBE = 5  # points of a path from one flash to the next
_MOST_FLASHES = 300  # along one path
_FEW_FLASHES = 8  # a ball with no more of its own only trails another
_MOST_ALIKE, _MOST_IMAGES = 40, 90  # of balls that look alike, and of all
_CLEARANCE = 1.04  # between the centres of two images, in sums of their radii


class Subject(NamedTuple):
    """A body that moved. Its track is on the canvas, [n, 2] at equal times, with NaN for a gap."""

    track: Array
    body: Spot
    colour: Colour
    part: int | None  # its index, if it is still on the table


def paint_exposure(scene: Scene, subjects: Sequence[Subject]) -> None:
    canvas, roles = scene.canvas, scene.roles
    tracks, radii = [each.track for each in subjects], [each.body.girth for each in subjects]
    looks = [(None if each.part is None else roles.skins[each.part], each.colour) for each in subjects]
    for each, moments in zip(subjects, _own_flashes(tracks, radii, looks, _STROBE), strict=True):
        canvas.shapes(each.track[moments], min(2.2, each.body.girth), each.colour)
    balls = [at for at, each in enumerate(subjects) if not (each.body.half_width or each.body.half_height)]
    chosen = choose_images(
        [tracks[at] for at in balls], [radii[at] for at in balls], [looks[at] for at in balls]
    )
    for at, moments in zip(balls, chosen, strict=True):
        track, body, colour, index = subjects[at]
        if index is not None and (art := roles.skins[index]) and roles.is_pictured[index]:
            heads = isinstance(roles.parts[index], Car) or art.faces == "motion"
            ways = (track[moments + 1] - track[moments]) @ (1, 1j)
            with canvas.fade(0.42):
                angles = np.angle(ways).tolist() if heads else []
                paint_likeness(scene, index, track[moments].tolist(), body.radius, angles)
        else:
            canvas.shapes(track[moments], body.radius, alpha(colour, 0.2))
            canvas.shapes(track[moments], body.radius, alpha(colour, 0.5), stroke=1.2)


def choose_images(tracks: Sequence[Array], radii: Sequence[float], looks: Sequence[object]) -> list[Array]:
    """For each ball, the points of its track that get an image. None touches another, or any ball's end."""
    ends = [(complex(*track[-1]), radius) for track, radius in zip(tracks, radii, strict=True)]
    taken = [(end, radius) for end, radius in ends if end == end]  # not those that have gone
    flashes = _own_flashes(tracks, radii, looks, 2 * _STROBE)
    alike = Counter(look for look, own in zip(looks, flashes, strict=True) if len(own) > _FEW_FLASHES)
    chosen = []
    for track, radius, look, moments in zip(tracks, radii, looks, flashes, strict=True):
        points = track @ (1, 1j)
        clear, others = [], len(taken)
        for moment, point in zip(moments.tolist(), points[moments].tolist(), strict=True):
            if all(abs(point - other) > _CLEARANCE * (radius + size) for other, size in reversed(taken)):
                clear.append(moment)
                taken.append((point, radius))
        most = min(_MOST_ALIKE // max(alike[look], 1), _MOST_IMAGES // max(alike.total(), 1)) + 1
        every = max(-(-len(clear) // most), 1)
        taken[others:] = taken[others::every]
        chosen.append(np.array(clear[::every], int))
    return chosen


def _own_flashes(
    tracks: Sequence[Array], radii: Sequence[float], looks: Sequence[object], every: int
) -> list[Array]:
    """Where like bodies share a path only the first is shown, or the spacing would not tell their speed."""
    trodden: dict[object, Array] = {}
    flashes = []
    for track, radius, look in zip(tracks, radii, looks, strict=True):
        points, moments = track @ (1, 1j), _flashes(track, every)
        before = trodden.get(look, np.zeros(0, complex))
        flashes.append(moments[~(np.abs(points[moments, None] - before) < radius).any(axis=1)])
        trodden[look] = np.append(before, points[_flashes(track, 1, 2 * _MOST_FLASHES)])
    return flashes


def _flashes(track: Array, every: int, most: int = _MOST_FLASHES) -> Array:
    """Points at equal times, from the whole of a track, at which its body is on the table and under way."""
    moving = np.flatnonzero(np.hypot(*np.diff(track, axis=0).T) > 0.2)
    return moving[:: max(every, -(-len(moving) // most))]
