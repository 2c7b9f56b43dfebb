"""Cutting a simple outline into triangles, and into a few convex pieces.

Ears are clipped, diagonals are flipped until the triangles are as fat as they can be (Delaunay), and then
every diagonal that no reflex corner needs is taken out (Hertel-Mehlhorn).

The choices are made in whole nanometres, where every test is exact, and with a clockwise outline mirrored.
So an outline is cut in the same way wherever it stands, and its mirror image in the mirrored way.
"""

from functools import lru_cache

from game.geometry.polygons import corners_of, signed_area
from game.geometry.vectors import Points, turn

_Grid = tuple[tuple[int, int], ...]  # nanometres, anticlockwise
_Rings = tuple[tuple[int, ...], ...]  # each piece as indices of the outline's corners
_Mesh = dict[tuple[int, int], int]  # for each directed edge, the next corner of the piece on its left


def triangles(corners: Points) -> tuple[Points, ...]:
    """Anticlockwise triangles that tile a simple outline, given as `corners_of` gives it."""
    return _cut(corners, merge=False)


def convex_pieces(corners: Points) -> tuple[Points, ...]:
    """Anticlockwise convex pieces that tile it: at most one, and two more for each reflex corner."""
    pieces = map(corners_of, _cut(corners, merge=True))
    return tuple(piece for piece in pieces if len(piece) > 2)


def _cut(corners: Points, *, merge: bool) -> tuple[Points, ...]:
    if len(corners) < 3:
        return ()
    way, (x, y) = 1 if signed_area(corners) > 0 else -1, corners[0]
    grid = tuple((way * round((point[0] - x) * 1e9), round((point[1] - y) * 1e9)) for point in corners)
    return tuple(tuple(corners[at] for at in ring[::way]) for ring in _rings(grid, merge))


@lru_cache(maxsize=4096)  # the editor reads the whole level again after each change
def _rings(grid: _Grid, merge: bool) -> _Rings:
    count = len(grid)
    reflex = {at for at in range(count) if turn(grid[at - 1], grid[at], grid[(at + 1) % count]) <= 0}
    if merge and not reflex:
        return (tuple(range(count)),)
    mesh = _clip_ears(grid, reflex)
    _flip_diagonals(grid, mesh)
    if merge:
        _remove_diagonals(grid, mesh, reflex)
    rings = []
    while mesh:
        ring = list(min(mesh))
        while (following := mesh.pop((ring[-2], ring[-1]))) != ring[0]:
            ring.append(following)
        del mesh[ring[-1], ring[0]]
        rings.append(tuple(ring))
    return tuple(rings)


def _clip_ears(grid: _Grid, reflex: set[int]) -> _Mesh:
    """An outline that is not simple runs out of ears, and is left partly tiled."""
    mesh: _Mesh = {}
    left, at, misses = list(range(len(grid))), 0, 0
    while misses < len(left) > 2:
        at %= len(left)
        ear = left[at - 1], left[at], left[(at + 1) % len(left)]
        a, b, c = (grid[corner] for corner in ear)
        others = (grid[corner] for corner in reflex if corner not in ear)
        if turn(a, b, c) > 0 and not any(
            turn(c, a, point) >= 0 and turn(a, b, point) >= 0 and turn(b, c, point) >= 0 for point in others
        ):
            _add_triangle(mesh, *ear)
            del left[at]
            misses = 0
        else:
            misses += 1
        at += 1
    return mesh


def _add_triangle(mesh: _Mesh, a: int, b: int, c: int) -> None:
    mesh[a, b], mesh[b, c], mesh[c, a] = c, a, b


def _flip_diagonals(grid: _Grid, mesh: _Mesh) -> None:
    doubtful = list(mesh)
    while doubtful:
        a, b = doubtful.pop()
        if (a, b) in mesh and (b, a) in mesh:
            c, d = mesh[a, b], mesh[b, a]
            if _is_in_circle(grid, (a, b, c), d):
                del mesh[a, b], mesh[b, a]
                _add_triangle(mesh, a, d, c)
                _add_triangle(mesh, b, c, d)
                doubtful += [(a, d), (d, b), (b, c), (c, a)]


def _is_in_circle(grid: _Grid, triangle: tuple[int, int, int], corner: int) -> bool:
    x, y = grid[corner]
    (ax, ay), (bx, by), (cx, cy) = ((grid[at][0] - x, grid[at][1] - y) for at in triangle)
    return (
        (ax * ax + ay * ay) * (bx * cy - cx * by)
        + (bx * bx + by * by) * (cx * ay - ax * cy)
        + (cx * cx + cy * cy) * (ax * by - bx * ay)
    ) > 0


def _remove_diagonals(grid: _Grid, mesh: _Mesh, reflex: set[int]) -> None:
    """The longest go first, but one between two reflex corners goes last, as it may serve them both."""
    before = {(corner, following): start for (start, corner), following in mesh.items()}

    def rank(diagonal: tuple[int, int]) -> tuple[bool, int, tuple[int, int]]:
        (ax, ay), (bx, by) = grid[diagonal[0]], grid[diagonal[1]]
        return reflex.issuperset(diagonal), -((bx - ax) ** 2) - (by - ay) ** 2, diagonal

    for a, b in sorted((edge for edge in mesh if edge[0] < edge[1] and edge[::-1] in mesh), key=rank):
        joins = (before[a, b], a, mesh[b, a]), (before[b, a], b, mesh[a, b])
        if all(turn(*(grid[corner] for corner in join)) >= 0 for join in joins):
            del mesh[a, b], mesh[b, a]
            for start, corner, following in joins:
                mesh[start, corner], before[corner, following] = following, start
