"""Meshes as quads: a band along each edge, which the shader softens, round a fan in each convex piece.

They tile the mesh exactly, so that one that is translucent shows no seam.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from game.ui.gfx.batch import NO_COAT, ROW_FLOATS, Array, Coat, Pass
from game.ui.gfx.mesh import Mesh
from game.ui.gfx.recorder import Recorder

_SOFT_EDGE = 0.7  # pixels each way, as in the shader
_FAR_INSIDE = -1e4
_BEVEL = 5.0
_SHADE = 0.06
_HATCH_SHARE = 0.34
_KEPT_STYLES = 8  # for each mesh


class _Style(NamedTuple):
    margin: float
    grow: float = 0
    stroke: float = 0
    blur: float = 0
    hatch: float = 0
    dash: float = 0
    gap: float = 0
    lit: bool = False
    flat: bool = False


class MeshPen:
    """`places` has a row for each of the mesh's owners: its origin, then the unit vector of its x axis.

    `colours` is one colour, or one for each owner. The styles are those of `Pen`.
    """

    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder

    def mesh(
        self,
        mesh: Mesh,
        places: ArrayLike,
        colours: ArrayLike,
        *,
        grow: float = 0,
        stroke: float = 0,
        blur: float = 0,
        hatch: float = 0,
        dash: float = 0,
        gap: float = 0,
    ) -> None:
        """`dash` and `gap` break up a stroke, or a track."""
        style = _Style(_SOFT_EDGE / self._recorder.state.scale, grow, stroke, blur, hatch, dash, gap)
        self._recorder.rows(Pass.MESH).extend(_placed(mesh, style, places, colours).data.cast("B"))

    def solid_mesh(
        self,
        mesh: Mesh,
        places: ArrayLike,
        colours: ArrayLike,
        gloss: ArrayLike,
        coat: Coat = NO_COAT,
        *,
        grow: float = 0,
        flat: bool = False,
    ) -> None:
        """Under the lamp, with an edge that curves down unless it is `flat`."""
        style = _Style(_SOFT_EDGE / self._recorder.state.scale, grow, lit=True, flat=flat)
        corners, (texture, across, up) = _placed(mesh, style, places, colours), coat
        corners[..., 10:12] = across, up
        corners[..., 14] = np.take(gloss, _owners(mesh)[: len(corners), None], mode="clip")
        shader = Pass.LIT_MESH if texture is None else Pass.SKIN_MESH
        self._recorder.rows(shader, texture).extend(corners.data.cast("B"))


def _placed(mesh: Mesh, style: _Style, places: ArrayLike, colours: ArrayLike) -> Array:
    """[quads, 4, ROW_FLOATS], good until the next call."""
    if (corners := mesh.quads.pop(style, None)) is None:
        corners = _quads(mesh, style)
    mesh.quads[style] = corners
    if len(mesh.quads) > _KEPT_STYLES:
        del mesh.quads[next(iter(mesh.quads))]
    owners = _owners(mesh)[: len(corners)]
    vectors = corners.view("V16")  # numpy copies four numbers as one item several times faster
    for column, values in ((0, places), (4, colours)):
        each = np.ascontiguousarray(values, np.float32).view("V16").ravel()
        vectors[..., column] = each.take(owners, mode="clip")[:, None]
    return corners


def _owners(mesh: Mesh) -> Array:
    """Of each quad: the bands, then the fans."""
    return mesh.owners.take(np.concatenate([mesh.edges[:, 0], mesh.fans[:, 0]]))


def _quads(mesh: Mesh, style: _Style) -> Array:
    margin, grow, stroke, blur, hatch, dash, gap, lit, flat = style
    edges, count = mesh.edges, len(mesh.edges)
    depths = np.minimum(mesh.depths, _BEVEL if lit else max(stroke + blur + margin - grow, 0))
    inner = mesh.points - mesh.mitres * depths
    outer = mesh.points + mesh.mitres * np.maximum(mesh.radii + grow + blur + margin, 0)
    points = np.hstack([inner[edges], outer[edges]])
    if not stroke:
        fans = inner[mesh.fans[:, :3]]  # the quad's diagonal runs from its second corner to its third
        points = np.vstack([points, np.column_stack([fans[:, :2], mesh.hubs(inner), fans[:, 2]])])

    ends = mesh.points[edges]
    local = np.full(points.shape, _FAR_INSIDE * 1j)
    local[:count] = ((points[:count] - ends.mean(axis=1)[:, None]) * mesh.directions.conj()[:, None]).conj()
    corners = np.zeros((*points.shape, ROW_FLOATS), np.float32)
    pairs = corners.view(np.complex64)
    pairs[..., 2], pairs[..., 3] = points, local
    corners[:count, :, 8] = np.abs(np.diff(ends)) / 2
    corners[..., 9:12] = grow, stroke, blur
    corners[:count, :, 9] += mesh.radii[edges[:, :1]]
    if lit and not flat:
        rise = np.maximum(depths + mesh.radii, margin)[edges]
        pairs[:count, 2:, 6] = mesh.directions[:, None] * -1j * (1 + margin / rise)
        reach = np.zeros(mesh.owners.max() + 1)
        np.maximum.at(reach, mesh.owners, np.abs(mesh.points) + 1)
        corners[..., 15] = _SHADE / reach[_owners(mesh), None]
    elif hatch:
        corners[..., 12] = (points.real - points.imag) * math.sqrt(0.5) / hatch
        corners[..., 13:15] = hatch, _HATCH_SHARE
    elif dash:
        first, last = mesh.distances.T[..., None]
        along = (first + last) / 2 + local[:count].real * np.sign(last - first)
        corners[:count, :, 12] = (along - dash / 2) / (dash + gap)
        corners[:count, :, 13:15] = dash + gap, dash / (dash + gap)
    return corners
