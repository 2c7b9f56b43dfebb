"""The meshes of a frame's polygons and tracks. Each is made once for each scale."""

import cmath
import functools
import math
from collections.abc import Hashable

import numpy as np

from game.components.frame import Frame
from game.physics.rigid.shapes import Arc, Pieces
from game.ui.gfx.batch import Array
from game.ui.gfx.mesh import Mesh, filled, joined, track
from game.ui.scene.spot import LINE_RADIUS

_TOLERANCE = 0.03  # canvas units by which the chords of an arc may miss it
_MOST_CHORDS = 1000
_MEETING = 1e-6  # m: ends this close are one point of a track
_KEPT_GROUPS = 12

_groups: dict[Hashable, tuple[Mesh, list[Pieces]]] = {}


def mesh_of_all(frame: Frame, rows: Array, scale: float) -> Mesh:
    """The outlines of these rows as one mesh, whose owners are their places in `rows`."""
    outlines = list(map(frame.outlines.__getitem__, rows.tolist()))
    key = tuple(map(id, outlines)), scale  # they are kept with it, so no other can take their ids
    group = _groups.pop(key, None) or (
        joined([mesh_of(each, scale) for each in outlines], range(len(rows))),
        outlines,
    )
    _groups[key] = group
    if len(_groups) > _KEPT_GROUPS:
        del _groups[next(iter(_groups))]
    return group[0]


@functools.lru_cache(maxsize=2048)
def mesh_of(outline: Pieces, scale: float) -> Mesh:
    """`scale` is in canvas units to a metre."""
    convex = [[complex(*corner) * scale for corner in piece] for piece in outline.convex]
    pieces = [np.array([complex(*end) for end in ends]) for ends in outline.segments]
    pieces += [_chords(arc, scale) for arc in outline.arcs]
    meshes = [filled(convex)] if convex else []
    meshes += [track(path * scale, LINE_RADIUS) for path in _chained(pieces)]
    return meshes[0] if len(meshes) == 1 else joined(meshes, [0] * len(meshes))


def _chords(arc: Arc, scale: float) -> Array:
    start, end, way = complex(*arc.start), complex(*arc.end), 1 if arc.anticlockwise else -1
    sweep = way * cmath.phase(end / start) % math.tau if start != end else math.tau
    count = min(math.ceil(sweep * math.sqrt(arc.radius * scale / 8 / _TOLERANCE)) + 1, _MOST_CHORDS)
    ways: Array = start * np.exp(1j * way * np.linspace(0, sweep, count + 1))
    return complex(*arc.centre) + arc.radius * ways


def _chained(pieces: list[Array]) -> list[Array]:
    """As few paths as can be, by joining each piece to one that starts where it ends."""
    starts, ends = (np.array([piece[end] for piece in pieces]) for end in (0, -1))
    free, paths = np.ones(len(pieces), bool), []
    follows = [bool((np.abs(ends - start) < _MEETING).any()) for start in starts]
    for number in sorted(range(len(pieces)), key=follows.__getitem__):  # loose ends first, then rings
        path = [pieces[number][:1]]
        while free[number]:
            free[number] = False
            path.append(pieces[number][1:])
            number = int(
                next(iter(np.flatnonzero(free & (np.abs(starts - ends[number]) < _MEETING))), number)
            )
        paths += [np.concatenate(path)] if len(path) > 1 else []
    return paths
