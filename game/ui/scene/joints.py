"""Rods, ropes and springs run behind the bodies, and pins lie on them. Each kind is drawn at once."""

import math

import numpy as np

from game.components import JointKind
from game.physics.rigid.tables import TABLE
from game.ui.gfx.batch import Array
from game.ui.scene.hinges import paint_drives
from game.ui.scene.scene import PIN_RADIUS, Scene
from game.ui.scene.skins import SHADOW_WAY
from game.ui.scene.tracks import as_pairs, fastenings_of
from game.ui.theme import BLACK, WHITE, Colour, alpha, mix

_PLAIN_SHADOW = (0, 2, 10, 90), 1.5 - 2.7j
_EDGE = (0.36, 0.35, 0.36, 1)  # times a link's own colour
_MOST_SHADED, _MOST_EDGED_SPRINGS = 160, 12
_MOST_PIECES = 4000  # of all ropes, or of all springs
_ROPE_POINTS = 25
_POINTS_A_COIL = 8
_COIL_PITCH, _COIL_RADIUS, _SPRING_END = 11.0, 6.5, 9.0  # canvas units
_FEWEST_COILS, _MOST_COILS = 4, 18


def paint_links(scene: Scene) -> None:
    """With a plate on the table wherever a joint is fastened to it."""
    joints, ends, colours = _holding(scene)
    is_hinge, lengths = joints["kind"] == JointKind.HINGE, joints["length"] * scene.scale
    canvas, palette, on_table = scene.canvas, scene.palette, fastenings_of(joints)[0] == TABLE
    plates, sizes = as_pairs(ends[on_table]), np.where(is_hinge[on_table.nonzero()[0]], PIN_RADIUS + 5, 7.5)
    if scene.roles.theme.name:
        shadow, shift = _shadow_of(scene)
        canvas.shapes(as_pairs(ends[on_table] + shift / 2), sizes + 1, shadow, blur=2.5)
        canvas.shapes(plates, sizes + 1.2, mix(palette.fixed, palette.ink, 0.68))
        canvas.shapes(plates, sizes, palette.fixed, shade=0.3)
    else:
        canvas.shapes(plates, sizes, mix(palette.wall, palette.room, 0.3))
        canvas.shapes(plates, sizes, palette.fixed, stroke=1.4)
    for kind, paint in (
        (JointKind.ROD, _paint_rods),
        (JointKind.ROPE, _paint_ropes),
        (JointKind.SPRING, _paint_springs),
    ):
        if (own := joints["kind"] == kind).any():
            paint(scene, ends[own], lengths[own], colours[own])
    if is_hinge.any():
        _paint_arms(scene, joints[is_hinge], ends[is_hinge, 0], colours[is_hinge])


def paint_pins(scene: Scene) -> None:
    """A link that holds a body's centre needs none there, and would hide its numeral."""
    joints, ends, colours = _holding(scene)
    canvas, is_hinge = scene.canvas, joints["kind"] == JointKind.HINGE
    bodies, offsets = fastenings_of(joints)
    is_outline = np.append(scene.outlined, False)[bodies]  # whose centre may lie outside it
    pinned = ~is_hinge[:, None] & ((np.abs(offsets) * scene.scale > 1) | is_outline | (bodies == TABLE))
    canvas.shapes(as_pairs(ends[pinned]), 4.2, scene.palette.ink)
    canvas.shapes(as_pairs(ends[pinned]), 2.7, colours[pinned.nonzero()[0]])
    if not is_hinge.any():
        return
    paint_drives(scene)
    pins = as_pairs(ends[is_hinge, 0])
    canvas.shapes(pins, PIN_RADIUS, scene.palette.ink)
    canvas.shapes(pins, PIN_RADIUS - 1.4, colours[is_hinge], shade=0.2)
    canvas.shapes(pins, 2.1, scene.palette.ink)


def _holding(scene: Scene) -> tuple[Array, Array, Array]:
    """The joints that are not cut, with their ends and their colours."""
    joints = scene.frame.joints.compress(scene.joined)
    return joints, scene.anchors[scene.joined], scene.roles.joint_colours[joints["part"]]


def _shadow_of(scene: Scene) -> tuple[Colour, complex]:
    """Its colour, and how far it falls from a link."""
    theme = scene.roles.theme
    if not theme.name or theme.glow:
        return _PLAIN_SHADOW
    return alpha(scene.palette.shadow, 0.6), SHADOW_WAY * 0.5 * theme.shadow_length * scene.unit


def _paint_arms(scene: Scene, hinges: Array, pins: Array, colours: Array) -> None:
    """From a pin to each body's centre: seen only where the body does not cover it."""
    rows = fastenings_of(hinges)[0]
    held = (rows >= 0) & scene.shapes["turns"][rows] & ~scene.outlined[rows]
    centres, which = scene.spots[rows[held], :2].view(complex)[:, 0], held.nonzero()[0]
    scene.canvas.lines(np.column_stack([pins[which], centres]), colours[which] * (0.6, 0.6, 0.6, 1), 3.5)


def _paint_rods(scene: Scene, ends: Array, lengths: Array, colours: Array) -> None:
    if len(ends) > _MOST_SHADED:
        scene.canvas.lines(ends, colours, 2.2)
        return
    shadow, shift = _shadow_of(scene)
    scene.canvas.lines(ends + shift, shadow, 4, blur=2)
    scene.canvas.lines(ends, colours * _EDGE, 5.4)
    scene.canvas.lines(ends, colours, 3.4)
    scene.canvas.lines(ends - 0.7 * SHADOW_WAY, alpha(WHITE, 0.5), 1)


def _paint_ropes(scene: Scene, ends: Array, lengths: Array, colours: Array) -> None:
    count = max(min(_MOST_PIECES // len(ends), _ROPE_POINTS), 7)
    curves = slack_curves(ends, lengths, complex(*scene.roles.level.world.gravity), count)
    if len(ends) <= _MOST_SHADED:
        shadow, shift = _shadow_of(scene)
        scene.canvas.ribbons(as_pairs(curves + shift), alpha(shadow, 0.6), 4)
        scene.canvas.ribbons(as_pairs(curves), colours * _EDGE, 5)
    scene.canvas.ribbons(as_pairs(curves), colours, 3.2)
    if len(ends) <= _MOST_SHADED:  # the twist of its strands
        middles, ways = (curves[:, 1:] + curves[:, :-1]) / 2, np.exp(1j * np.angle(np.diff(curves)))
        twists = middles[..., None] + ways[..., None] * np.array([-1.5 - 1.3j, 1.5 + 1.3j])
        scene.canvas.lines(twists.reshape(-1, 2), alpha(BLACK, 0.45), 1)


def slack_curves(ends: Array, lengths: Array, gravity: complex, count: int) -> Array:
    """Points [n, count] along ropes of about these lengths, which sag if they are longer than their spans.

    Each is a parabola. With no gravity, it lies to one side.
    """
    share, spans = np.linspace(0, 1, count), ends[:, 1:] - ends[:, :1]
    straight: Array = ends[:, :1] + spans * share
    is_slack = lengths > np.abs(spans[:, 0]) + 0.05
    if not is_slack.any():
        return straight
    spans, lengths = spans[is_slack], lengths[is_slack, None]
    side = np.exp(1j * np.angle(spans)) * -1j
    # A little to the side too, or one that hangs straight down would lie along itself.
    way = (
        gravity / abs(gravity) + 0.25 * side * (side * gravity.conjugate()).imag / abs(gravity)
        if gravity
        else side
    )
    bulge = way * 4 * share * (1 - share)
    sag, step = lengths / 2, lengths / 4
    for _ in range(9):
        drawn = np.abs(spans / (count - 1) + sag * np.diff(bulge)).sum(axis=1, keepdims=True)
        sag, step = sag + np.where(drawn > lengths, -step, step), step / 2
    straight[is_slack] += sag * bulge
    return straight


def _paint_springs(scene: Scene, ends: Array, lengths: Array, colours: Array) -> None:
    """A helix seen from nearly side on. It has as many coils as fit at rest, so they open as it stretches."""
    most = max(min(_MOST_PIECES // _POINTS_A_COIL // len(ends), _MOST_COILS), 2)
    coils = np.minimum(np.maximum(np.round(lengths / _COIL_PITCH), _FEWEST_COILS), most)[:, None]
    joints = scene.frame.joints[scene.joined & (scene.frame.joints["kind"] == JointKind.SPRING)]
    spans = ends[:, 1:] - ends[:, :1]
    distances, ways = np.abs(spans), np.exp(1j * np.angle(spans))
    # The coils begin outside a body whose centre it holds.
    girths = np.append(np.minimum(scene.spots[:, 2], scene.spots[:, 3]) + scene.spots[:, 4], 0)
    girths[:-1][scene.outlined] = 0
    bodies, offsets = fastenings_of(joints)
    leads = np.minimum(girths[bodies] * (np.abs(offsets) < 1e-6) + _SPRING_END, 0.4 * distances)
    first, last = leads[:, :1], leads[:, 1:]
    share = np.minimum(np.arange(coils.max() * _POINTS_A_COIL + 1) / (coils * _POINTS_A_COIL), 1)
    turns = math.tau * coils * share
    along = first + (distances - first - last) * share + 1.8 * (np.cos(turns) - 1)
    curves = np.hstack(
        [ends[:, :1], ends[:, :1] + ways * (along + 1j * _COIL_RADIUS * np.sin(turns)), ends[:, 1:]]
    )
    sides = np.stack([curves[:, :-1], curves[:, 1:]], axis=-1)
    tints = np.repeat(colours[:, None], sides.shape[1], axis=1)
    is_behind = np.zeros(sides.shape[:2], bool)
    is_behind[:, 1:-1] = np.cos((turns[:, 1:] + turns[:, :-1]) / 2) < 0
    tints[is_behind] *= (0.55, 0.57, 0.62, 1)
    is_drawn = sides[..., 0] != sides[..., 1]
    front, is_shaded = is_drawn & ~is_behind, len(ends) <= _MOST_EDGED_SPRINGS
    if is_shaded:
        shadow, shift = _shadow_of(scene)
        scene.canvas.ribbons(as_pairs(curves + shift), alpha(shadow, 0.5), 3)
    scene.canvas.lines(sides[is_drawn & is_behind], tints[is_drawn & is_behind], 2)
    if is_shaded:
        scene.canvas.lines(sides[front], tints[front] * _EDGE, 3.8)
    scene.canvas.lines(sides[front], tints[front], 2.2)


def paint_cuts(scene: Scene, rows: list[int], age: float) -> None:
    """A flash where each of these joints has just been cut. `age` runs from 0 to 1."""
    for start, end in scene.anchors[rows].tolist():
        middle = (start + end) / 2 if abs(end - start) < 2 * PIN_RADIUS else end
        radius = PIN_RADIUS + (3 if scene.canvas.look.reduced_motion else 22 * math.sqrt(age))
        scene.canvas.ring(middle.real, middle.imag, radius, alpha(WHITE, 0.8 * (1 - age) ** 2), 2.5)
