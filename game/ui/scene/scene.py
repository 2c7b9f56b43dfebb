"""One moment of a level as it lies on the canvas: what each stage of the painter is given."""

import functools
from collections.abc import Sequence

import numpy as np
from arcade import LRBT, Rect

from game.components import JointKind
from game.components.frame import TICK, WALL, Frame
from game.jit.records import Rows
from game.level.model.joints import Joint, Spring
from game.level.model.parts import Zone
from game.ui.gfx.batch import Array
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.viewport import Viewport
from game.ui.scene.meshes import mesh_of
from game.ui.scene.roles import Roles
from game.ui.scene.rules import Who
from game.ui.scene.spot import LINE_RADIUS, MeshSpot
from game.ui.scene.spot import Spot as Spot
from game.ui.scene.tracks import MOTION, axes_between, centres_between, fastenings_of

PIN_RADIUS = 7.0  # canvas units, of a hinge
_POINT_RADIUS = 4.0
_LEAST_RADIUS = 1.2
_CORNER = 3.5
_WALL_AXES = {"bottom": (1, 0), "right": (0, 1), "top": (-1, 0), "left": (0, -1)}
_LARGEST_SAMPLE_SCALE = 60.0  # canvas units to a metre, so that a small part looks small


def outlines_of(shapes: Rows, centres: Array, scale: float) -> Array:
    """A row of `Spot` values for each shape: blocks slightly rounded, and lines and points made visible."""
    columns = shapes.view(MOTION)
    spots = np.empty((len(shapes), len(Spot._fields)))
    spots[:, :2], spots[:, 5:] = centres, columns["axis"]
    spots[:, 2:5] = _drawn_sizes(columns["sizes"].tobytes(), scale)
    return spots


@functools.lru_cache(maxsize=32)
def _drawn_sizes(sizes: bytes, scale: float) -> Array:
    """Kept, because a run changes no size."""
    radius, half_width, half_height = np.frombuffer(sizes, np.float32).reshape(-1, 3).T * scale
    corner = np.minimum(np.minimum(half_width, half_height) / 2, _CORNER)
    least = np.where(
        half_height + radius > 0, _LEAST_RADIUS, np.where(half_width > 0, LINE_RADIUS, _POINT_RADIUS)
    )
    return np.column_stack([half_width - corner, half_height - corner, np.maximum(radius + corner, least)])


def spot_of(frame: Frame, row: int, viewport: Viewport) -> Spot:
    """Where one of a frame's shapes is drawn."""
    shape = frame.shapes[row : row + 1]
    centre = np.array([viewport.to_canvas(shape["x"][0], shape["y"][0])])
    return _formed(Spot(*outlines_of(shape, centre, viewport.scale)[0].tolist()), frame, row, viewport.scale)


def _formed(spot: Spot, frame: Frame, row: int, scale: float) -> Spot:
    return MeshSpot.of(spot, mesh_of(outline, scale)) if (outline := frame.outlines.get(row)) else spot


def link_spot(start: complex, end: complex, radius: float = LINE_RADIUS) -> Spot:
    """Round the line between two points, or round a pin if they are one."""
    if abs(end - start) < 2:
        return Spot(start.real, start.imag, 0, 0, PIN_RADIUS)
    middle, half = (start + end) / 2, abs(end - start) / 2
    axis = (end - middle) / half
    return Spot(middle.real, middle.imag, half, 0, radius, axis.real, axis.imag)


class Scene:
    def __init__(
        self,
        canvas: Canvas,
        viewport: Viewport,
        roles: Roles,
        frames: Sequence[Frame],
        fraction: float = 1.0,
        clock: float = 0.0,
    ) -> None:
        self.canvas, self.viewport, self.roles = canvas, viewport, roles
        self.frames, self.clock = frames, clock
        self.palette = roles.palette
        self.frame = frames[-1]
        self.fraction = min(max(fraction, 0.0), 1.0) if len(frames) > 1 else 1.0
        self.time = self.frame.time - (1 - self.fraction) * TICK
        self.has_text = viewport.has_room_for_text
        self.is_sample = False  # one part alone, without the marks that reach beyond it
        self.scale = viewport.scale  # at which its shapes are drawn
        # For grains and shadows: 1 on a table that fills the play screen.
        self.unit = max(viewport.table.width / 1090, viewport.table.height / 612)
        self.dents: dict[int, complex] = {}  # by row: how a soft skin is squashed

        self.shapes = shapes = self.frame.shapes
        self.indices = shapes["part"]  # indexes the roles' arrays
        centres = viewport.points(centres_between(frames[-2:], self.fraction))
        self.spots = outlines_of(shapes, centres, viewport.scale)
        self.turning = shapes["turns"].nonzero()[0]
        if len(self.turning):
            self.spots[:, 5:] = axes_between(frames[-2:], self.fraction)
        self.outlined = np.zeros(len(shapes), bool)
        self.outlined[list(self.frame.outlines)] = True
        self.joined = self.frame.joints["present"]
        self.shown = shapes["present"] & (self.indices != WALL)
        self.moving = (self.shown & roles.movable[self.indices]).nonzero()[0]

    @property
    def court(self) -> Rect:
        """The cloth, and all that is in view beyond its open sides."""
        table, view, walls = self.viewport.table, self.viewport.rect, self.roles.level.world.walls
        sides = ("left", "right", "bottom", "top")
        return LRBT(*(getattr(table if side in walls else view, side) for side in sides))

    @functools.cached_property
    def anchors(self) -> Array:
        """Where the two ends of each of the frame's joints lie: complex, [n, 2]."""
        joints = self.frame.joints
        # Each body's centre and axis. Two more rows, for a missing body and for the table, come last.
        frames = np.empty((len(self.spots) + 2, 2), complex)
        frames[:-2] = self.spots[:, [0, 1, 5, 6]].copy().view(complex)
        frames[-2:] = complex(*self.viewport.table.bottom_left), 1
        bodies, offsets = fastenings_of(joints)
        anchors: Array = frames[bodies, 0] + frames[bodies, 1] * offsets * self.scale
        return anchors

    def row_of(self, index: int) -> int | None:
        """A part's row in the frame. It is its index, unless a system has deleted entities."""
        if index < len(self.indices) and self.indices[index] == index:
            return index
        return next(iter(np.flatnonzero(self.indices == index).tolist()), None)

    def spot(self, row: int) -> Spot:
        return _formed(Spot(*self.spots[row].tolist()), self.frame, row, self.scale)

    def angle_of(self, row: int) -> float:
        """That at which a shape is drawn: in radians, not wrapped."""
        angle, before = self.shapes["angle"][row], self.frames[max(len(self.frames) - 2, 0)].shapes
        if len(before) == len(self.shapes) and before["present"][row]:
            angle += (before["angle"][row] - angle) * (1 - self.fraction)
        return float(angle)

    def face_of(self, row: int, spot: Spot) -> Spot:
        """A body's `face`, moved along it if a hinge's pin is there."""
        face = spot.face
        if len(self.frame.joints) and np.abs(self._pins - complex(*face.centre)).min(initial=np.inf) < 14:
            is_upright = spot.half_height > spot.half_width or not spot.half_width  # clear of a ball's dots
            out = 0 if self.outlined[row] else max(spot.half_width, spot.half_height)
            out = max((out + face.radius) * 0.62, PIN_RADIUS + 9)
            x, y = spot.moved_to(*face.centre).point(*((0, out) if is_upright else (out, 0)))
            return face.moved_to(x, y)
        return face

    @functools.cached_property
    def _pins(self) -> Array:
        pins: Array = self.anchors[self.joined & (self.frame.joints["kind"] == JointKind.HINGE), 0]
        return pins

    def find(self, who: Who, *, even_if_absent: bool = False) -> Spot | None:
        """Where a part, a zone, a joint or a wall lies."""
        if isinstance(who, Zone):
            return self.zone_spot(who)
        if isinstance(who, str):
            return self.wall_spot(who)
        if isinstance(who, Joint):
            return self.joint_spot(who)
        row = self.row_of(who)
        if row is not None and (self.shown[row] or (even_if_absent and who not in self.roles.placed)):
            return self.spot(row)
        return None

    def joint_spot(self, joint: Joint) -> Spot | None:
        """None once it is cut."""
        rows = np.flatnonzero((self.frame.joints["part"] == self.roles.joint_numbers[joint]) & self.joined)
        for near, far in self.anchors[rows].tolist():
            return link_spot(near, far, 8 if isinstance(joint, Spring) else LINE_RADIUS)
        return None

    def zone_spot(self, zone: Zone) -> Spot:
        scale = self.viewport.scale
        if zone.size is None:
            return Spot(*self.viewport.to_canvas(*zone.at), 0, 0, max((zone.radius or 0) * scale, 2))
        across, up = zone.size[0] * scale / 2, zone.size[1] * scale / 2
        corner = min(across, up, 6)
        return Spot(*self.viewport.to_canvas(*zone.at), across - corner, up - corner, corner)

    def wall_spot(self, wall: str) -> Spot:
        """Its rail, whose `point(0, across)` goes into the table as `across` grows."""
        table, half = self.viewport.table, self.viewport.rail / 2
        right, up = _WALL_AXES[wall]
        length, depth = (table.width, table.height) if right else (table.height, table.width)
        out = depth / 2 + half
        return Spot(table.x + up * out, table.y - right * out, length / 2, half, 0, right, up)

    def centre_alone(self, row: int, rect: Rect) -> None:
        """Move one shape to the middle of a rectangle, at a size that fits it."""
        shape, middle = self.shapes[row : row + 1], np.array([[rect.x, rect.y]])
        bounds = Spot(*outlines_of(shape, 0 * middle, 1000)[0])
        if row in self.frame.outlines:  # an arc lies off its centre, and its stroke needs a margin
            corners = _formed(bounds, self.frame, row, 1000).rim().view(float).reshape(-1, 2)
            low, high = corners.min(axis=0), corners.max(axis=0)
            bounds = Spot(*np.concatenate([(low + high) / 2, (high - low) * 0.65 + 1, [0]]).tolist())
        across, up = bounds.reach
        scale = min(rect.width / across * 450, rect.height / up * 450, _LARGEST_SAMPLE_SCALE)
        middle = middle - np.array(bounds.centre) * scale / 1000
        self.spots[row], self.scale = outlines_of(shape, middle, scale)[0], scale
        self.has_text = self.is_sample = True
        self.unit = 0.6
