"""A shape of many edges, in its own frame and in the canvas's units. Points are complex numbers.

A filled mesh is convex pieces inside one boundary. A track has no inside: its boundary runs out along one
side and back along the other.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from game.ui.gfx.batch import Array

DEEPEST = 9.0  # how far inside its boundary an edge's band may reach
_LONGEST_MITRE = 8.0  # widths: that of a corner of 14°
_SHRINKINGS = 8


@dataclass(eq=False)
class Mesh:
    """One, or several that are drawn at once. The inside lies to the left of each edge."""

    points: Array
    radii: Array  # at each point, how far it is drawn beyond its boundary: a track's half thickness
    edges: Array  # [n, 2] of points
    directions: Array  # of each edge; one of no length rounds off the end of a track
    distances: Array  # [n, 2]: how far along the boundary, or along the track, each edge's ends lie
    fans: Array  # [n, 4]: three points in a row round a convex piece, and the piece's number
    owners: Array  # of each point: which of the several
    quads: dict[Any, Array] = field(default_factory=dict)  # kept by the pen

    @cached_property
    def mitres(self) -> Array:
        """At each point, the step that leaves it one unit outside both its edges."""
        normals = np.zeros((2, len(self.points)), complex)
        normals[0, self.edges[:, 0]] = normals[1, self.edges[:, 1]] = self.directions * -1j
        halfway = normals.mean(axis=0)
        size = np.maximum(np.abs(halfway), 1e-9)
        mitres: Array = halfway / size * np.minimum(1 / size, _LONGEST_MITRE)
        return mitres

    @cached_property
    def depths(self) -> Array:
        """How far in each point can go along its mitre before something turns inside out."""
        depths = np.zeros(len(self.points))
        depths[self.fans[:, :3]] = DEEPEST
        for _ in range(_SHRINKINGS):
            inner = self.points - self.mitres * depths
            spokes = inner[self.fans[:, :3]] - self.hubs(inner)[:, None]
            flipped = ((spokes[:, 1:] * spokes[:, :-1].conj()).imag < -1e-9).any(axis=1)
            backwards = (np.diff(inner[self.edges])[:, 0] * self.directions.conj()).real < -1e-9
            if not (flipped.any() or backwards.any()):
                break
            depths[np.concatenate([self.fans[flipped, :3].ravel(), self.edges[backwards].ravel()])] *= 0.65
        return depths

    @cached_property
    def heart(self) -> tuple[complex, float, complex]:
        """About the largest disc inside it, or the middle of a track: centre, radius and direction."""
        starts, ends = self.points[self.edges].T
        if not len(self.fans):
            edge = int(np.argmax(self.distances[:, 1] >= (half := self.distances.max() / 2)))
            way = complex(self.directions[edge])
            return complex(starts[edge] + way * (half - self.distances[edge, 0])), 0.0, way
        hubs = self.hubs(self.points)
        middles = (self.points[self.fans[:, 0]] + self.points[self.fans[:, 2]]) / 2
        holds_origin = np.angle(ends * starts.conj()).sum() > np.pi
        places = np.concatenate([hubs, (hubs + middles) / 2, np.zeros(int(holds_origin))])
        local = (places[:, None] - starts) * self.directions.conj()
        room = np.abs(local - np.clip(local.real, 0, np.abs(ends - starts))).min(axis=1)
        best = int(np.argmax(room - 0.05 * np.abs(places)))  # of near equals, the most central
        return complex(places[best]), float(room[best]), 1

    def hubs(self, points: Array) -> Array:
        """For each fan, a point inside its piece, if the corners were at these points."""
        pieces, corners = self.fans[:, 3], points[self.fans[:, :2]].sum(axis=1)
        sums = np.bincount(pieces, corners.real) + 1j * np.bincount(pieces, corners.imag)
        hubs: Array = sums[pieces] / (2 * np.bincount(pieces)[pieces])
        return hubs


def filled(pieces: Iterable[Sequence[complex]]) -> Mesh:
    """From convex pieces that wind anticlockwise. Those that share an edge are drawn as one."""
    rings = [list(zip(piece, [*piece[1:], piece[0]], strict=True)) for piece in pieces]
    owner = {edge: number for number, ring in enumerate(rings) for edge in ring}
    numbers: dict[tuple[int, complex], int] = {}  # pieces that only touch keep their own corners
    groups = _groups(len(rings), [(owner[a, b], owner[b, a]) for a, b in owner if (b, a) in owner])
    fans: list[tuple[int, ...]] = []
    following: dict[int, int] = {}  # round the boundary
    for number, (ring, group) in enumerate(zip(rings, groups, strict=True)):
        ends = [[numbers.setdefault((group, point), len(numbers)) for point in edge] for edge in ring]
        following |= {
            i: j for (i, j), (a, b) in zip(ends, ring, strict=True) if (b, a) not in owner and i != j
        }
        fans += [(*ends[at], ends[min(at + 1, len(ends) - 1)][1], number) for at in range(0, len(ends), 2)]
    in_order = []
    while following:
        start = next(iter(following))
        while start in following:
            in_order.append((start, start := following.pop(start)))
    points, edges = np.array([point for _, point in numbers], complex), np.array(in_order, int).reshape(-1, 2)
    spans = np.diff(points[edges])[:, 0]
    lengths = np.abs(spans)
    distances = np.column_stack([lengths.cumsum() - lengths, lengths.cumsum()])
    nothing = np.zeros(len(points))
    return Mesh(points, nothing, edges, spans / lengths, distances, np.array(fans), nothing.astype(int))


def track(path: Array, radius: float) -> Mesh:
    """Through these points, of which the last may be the first again."""
    path = path[np.append(True, np.abs(np.diff(path)) > 1e-6)]
    path = path if len(path) > 1 else path + np.array([0, 1e-3])
    spans, count = np.diff(path), len(path)
    ways, along = spans / np.abs(spans), np.append(0, np.abs(spans).cumsum())
    order = np.arange(2 * count)
    edges = np.column_stack([order, np.roll(order, -1)])
    directions = np.concatenate([ways, [1j * ways[-1]], -ways[::-1], [-1j * ways[0]]])
    distances = np.concatenate([along, along[::-1]])[edges]
    if count > 3 and abs(path[0] - path[-1]) < 1e-6:  # a ring has no ends
        edges[count - 2, 1], edges[-2, 1] = 0, count
        edges, directions, distances = (
            np.delete(each, [count - 1, -1], 0) for each in (edges, directions, distances)
        )
    points, no_fans = np.concatenate([path, path[::-1]]), np.zeros((0, 4), int)
    return Mesh(points, np.full(2 * count, radius), edges, directions, distances, no_fans, 0 * order)


def joined(meshes: Sequence[Mesh], owners: Iterable[int]) -> Mesh:
    """All as one, with each one's points given to an owner."""
    sizes = [len(mesh.points) for mesh in meshes]
    firsts = (np.cumsum(sizes) - sizes).tolist()  # a mesh has fewer pieces than points
    parts = [
        (each.points, each.radii, each.edges + first, each.directions, each.distances, each.fans + first)
        for each, first in zip(meshes, firsts, strict=True)
    ]
    points, radii, edges, directions, distances, fans = map(np.concatenate, zip(*parts, strict=True))
    fans[:, 3] = np.unique(fans[:, 3], return_inverse=True)[1]
    return Mesh(points, radii, edges, directions, distances, fans, np.repeat(list(owners), sizes))


def _groups(count: int, pairs: list[tuple[int, int]]) -> list[int]:
    """For each of so many things, one that stands for all that the pairs link it to."""
    leaders = list(range(count))

    def leader(thing: int) -> int:
        while leaders[thing] != thing:
            thing = leaders[thing]
        return thing

    for one, other in pairs:
        leaders[leader(one)] = leader(other)
    return [leader(thing) for thing in range(count)]
