"""The lens: why an impact came out as it did."""

import math
from collections.abc import Sequence

from arcade import LBWH, XYWH, Rect

from game.components.frame import Frame
from game.ui.energy import in_springs
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.pen import Point
from game.ui.gfx.viewport import Viewport
from game.ui.overlays.impact_report import ImpactReport, Party, latest_impact
from game.ui.overlays.readouts import LEAST_SPIN, SPIN_COLOUR, spin_text
from game.ui.scene.details import mass_text
from game.ui.scene.scene import Spot, spot_of
from game.ui.scene.spin import paint_turning_arrow, sweep_for
from game.ui.theme import CORNER, NAMED_COLOURS, Colour, Size, alpha, mix

_NORMAL, _PARALLEL = NAMED_COLOURS["orange"], NAMED_COLOURS["blue"]
_WIDTH, _PAD, _DIAGRAM = 372, 16, 150
_BALL = 15.0  # the radius of a body in a diagram


def paint_lens(canvas: Canvas, viewport: Viewport, frames: Sequence[Frame]) -> bool:
    """Explain the latest impact in these frames, however far back, over the painted table.

    Returns false, having drawn nothing, if they hold no impact.
    """
    if not (report := latest_impact(frames)):
        return False
    with canvas.clip(viewport.rect):
        _paint_on_table(canvas, viewport, report)
    line, rect = canvas.line_height(Size.SMALL), viewport.rect
    width = _WIDTH * max(canvas.look.text_scale, 1)
    height = (
        2 * _PAD
        + _DIAGRAM
        + line * (8.7 + len(report.moving) + sum(bool(party.inertia) for party in report.moving))
    )
    on_right = viewport.to_canvas(*report.at)[0] < rect.x
    panel = LBWH(rect.right - width - 22 if on_right else rect.left + 22, rect.y - height / 2, width, height)
    canvas.box(panel, canvas.palette.panel, CORNER)
    canvas.box(panel, canvas.palette.border, CORNER, stroke=1.2)
    _paint_panel(canvas, panel.resize(width - 2 * _PAD, height - 2 * _PAD), report)
    return True


def _paint_on_table(canvas: Canvas, viewport: Viewport, report: ImpactReport) -> None:
    """The two as they touched, the normal and the surface, and each one's way in and out."""
    contact = Spot(*viewport.to_canvas(*report.at), 0, 0, 0, *report.normal)
    canvas.disc(contact.x, contact.y, 104, alpha(canvas.palette.room, 0.45))
    canvas.ring(contact.x, contact.y, 104, alpha(canvas.palette.text, 0.5), 1.5)
    _paint_axes(canvas, contact, 104, 0.8)
    for party in report.moving:
        x, y = viewport.to_canvas(*party.centre)
        turn = party.spins[1] * (report.time - report.frame.time)
        spot, colour = (
            spot_of(report.frame, party.row, viewport).moved_to(x, y, turn),
            _colour_of(canvas, party),
        )
        spot.draw(canvas, alpha(colour, 0.15))
        spot.draw(canvas, colour, stroke=1.5)
        scale = 80 / report.top_speed
        came, went = (
            _along(contact._replace(x=x, y=y), *way) for way in ((party.before, -scale), (party.after, scale))
        )
        canvas.line(came, (x, y), alpha(colour, 0.7), 2, dash=5)
        canvas.arrow((x, y), went, colour, 2.2)
        canvas.numeral(party.letter, x - spot.reach[0] - 8, y + spot.reach[1] + 6, colour, 14)


def _paint_panel(canvas: Canvas, area: Rect, report: ImpactReport) -> None:
    palette, line = canvas.palette, canvas.line_height(Size.SMALL)
    y = area.top - line / 2
    for after, x in ((False, area.left + area.width / 4 - 3), (True, area.right - area.width / 4 + 3)):
        canvas.text("After" if after else "Before", x, y, palette.text, Size.SMALL, align="centre", bold=True)
        box = XYWH(x, y - line * 0.7 - _DIAGRAM / 2, area.width / 2 - 6, _DIAGRAM)
        _paint_diagram(canvas, box, report, after)

    y -= _DIAGRAM + line * 1.6
    columns = area.left + area.width * 0.42, area.left + area.width * 0.81
    canvas.text("m/s", area.left, y, palette.muted, Size.SMALL)
    for x, name, colour, dash in zip(
        columns, ("normal", "parallel"), (_NORMAL, _PARALLEL), (0, 4), strict=True
    ):
        half = canvas.text(name, x + 12, y, colour, Size.SMALL, align="centre", bold=True) / 2
        canvas.line((x - half - 14, y), (x - half + 6, y), colour, 2.5, dash=dash)
    for party in report.moving:
        y -= line
        name = f"{party.letter}  {mass_text(party.mass)} kg" if party.mass else party.letter
        canvas.text(name, area.left, y, _colour_of(canvas, party), Size.SMALL, bold=True)
        for x, was, now in zip(columns, party.before, party.after, strict=True):
            canvas.text(f"{_figure(was)} → {_figure(now)}", x, y, palette.text, Size.SMALL, align="centre")
        if party.inertia:
            y -= line
            change = " → ".join(spin_text(spin, unit="") for spin in party.spins)
            canvas.text("spin, °/s", area.left + 18, y, palette.muted, Size.SMALL)
            canvas.text(change, sum(columns) / 2, y, palette.text, Size.SMALL, align="centre")

    held = len([party for party in report.parties if party.mass]) < 2
    momenta = [[party.mass * speeds[0] for party, speeds in pairs] for pairs in _stages(report)]
    energies = [list(stage) for stage in zip(*(party.energies for party in report.moving), strict=True)]
    stored = in_springs(report.frame, [party.row for party in report.moving])
    energies = [[*stage, *[stored] * bool(stored)] for stage in energies]
    lost = 1 - sum(energies[1]) / sum(energies[0]) if sum(energies[0]) else -math.inf
    verdict = "kept" if abs(lost) < 5e-4 else f"{lost:.0%} lost" if lost > 0 else "gained"
    fate = "not kept" if report.is_jointed else "turned back" if held else "kept"
    counted = [
        "motion",
        *["spin"] * any(party.inertia for party in report.moving),
        *["springs"] * bool(stored),
    ]
    title = f"Energy of {' and '.join(counted)}" if len(counted) < 3 else "Energy, with spin and springs"
    y -= line * 1.45
    _paint_bars(canvas, area, y, report, "Momentum along the normal", fate, momenta)
    _paint_bars(canvas, area, y - line * 3.05, report, title, verdict, energies)


def _paint_diagram(canvas: Canvas, box: Rect, report: ImpactReport, after: bool) -> None:
    """Each velocity as the diagonal of its two parts."""
    palette, alone = canvas.palette, len(report.moving) == 1
    canvas.box(box, palette.room, 6)
    contact, scale = _fit(report, box)
    with canvas.clip(box):
        _paint_axes(canvas, contact, 260, 0.22)
        if alone:
            canvas.line(contact.point(2, -260), contact.point(2, 260), palette.fixed, 4)
        origins = [Spot(*contact.point(side * _BALL), 0, 0, _BALL, *report.normal) for side in (-1, 1)]
        for party, origin in zip(report.moving, origins, strict=False):
            origin.draw(canvas, mix(_colour_of(canvas, party), palette.room, 0.8))
            origin.draw(canvas, alpha(_colour_of(canvas, party), 0.7), stroke=1.3)
        for party, origin in zip(report.moving, origins, strict=False):
            normal, parallel = party.after if after else party.before
            tip = _along(origin, (normal, parallel), scale)
            for part in ((normal, 0.0), (0.0, parallel)):
                canvas.line(_along(origin, part, scale), tip, alpha(palette.muted, 0.45), 1, dash=2)
            canvas.arrow(origin.centre, tip, _colour_of(canvas, party), 1.6)
            canvas.arrow(origin.centre, _along(origin, (0, parallel), scale), _PARALLEL, 2.5, dash=4)
            canvas.arrow(origin.centre, _along(origin, (normal, 0), scale), _NORMAL, 2.5)
            if abs(spin := party.spins[after]) > LEAST_SPIN:
                paint_turning_arrow(canvas, origin.centre, _BALL - 5, 90, sweep_for(spin), SPIN_COLOUR, 1.6)
            tag = origin.point(0, (_BALL + 9) * (-1 if parallel > 0 else 1))
            canvas.numeral(party.letter, *tag, _colour_of(canvas, party), 12)


def _fit(report: ImpactReport, box: Rect) -> tuple[Spot, float]:
    """Where the contact goes in a diagram, and the largest scale at which all arrows stay inside."""
    turned = Spot(0, 0, 0, 0, 0, *report.normal)
    origins = [turned._replace(x=x, y=y) for x, y in (turned.point(-_BALL), turned.point(_BALL))]
    scale = box.width / report.top_speed
    while True:
        points = [
            _along(origin, part, scale)
            for party, origin in zip(report.moving, origins, strict=False)
            for normal, parallel in (party.before, party.after)
            for part in ((normal, parallel), (normal, 0.0), (0.0, parallel))
        ]
        points += [turned.point(along * _BALL, side * _BALL) for along in (-2, 2) for side in (-2, 2)]
        (left, right), (bottom, top) = ((min(values), max(values)) for values in zip(*points, strict=True))
        if right - left < box.width - 16 and top - bottom < box.height - 16:
            return turned._replace(x=box.x - (left + right) / 2, y=box.y - (bottom + top) / 2), scale
        scale *= 0.85


def _paint_bars(
    canvas: Canvas,
    area: Rect,
    y: float,
    report: ImpactReport,
    title: str,
    verdict: str,
    stages: list[list[float]],
) -> None:
    """Before and after, each body's share laid end to end; what is negative runs to the left of the mark."""
    palette, line = canvas.palette, canvas.line_height(Size.SMALL)
    canvas.text(title, area.left, y, palette.text, Size.SMALL, bold=True)
    canvas.text(
        verdict,
        area.right,
        y,
        palette.good if verdict == "kept" else palette.muted,
        Size.SMALL,
        align="right",
    )
    owners = [(party.letter, _colour_of(canvas, party)) for party in report.moving]  # then the springs
    least = min(sum(min(value, 0) for value in values) for values in stages)
    most = max(sum(max(value, 0) for value in values) for values in stages)
    scale = area.width * 0.64 / ((most - least) or 1)
    zero = area.left + area.width * 0.18 - least * scale
    for name, values in zip(("before", "after"), stages, strict=True):
        y -= line * 0.9
        canvas.text(name, area.left, y, palette.muted, Size.SMALL)
        canvas.text(_figure(sum(values)), area.right, y, palette.text, Size.SMALL, align="right")
        ends = {True: zero, False: zero}
        for (letter, colour), value in zip([*owners, ("", palette.faint)], values, strict=False):
            start, ends[value > 0] = ends[value > 0], ends[value > 0] + value * scale
            bar = XYWH(start + value * scale / 2, y, max(abs(value) * scale - 1, 0), 13)
            if bar.width > 0.5:
                canvas.box(bar, colour, 2)
            if bar.width > 14 and letter:
                canvas.numeral(letter, bar.x, y, palette.ink, 11)
        canvas.line((zero, y - 8), (zero, y + 8), palette.muted, 1.2)


def _paint_axes(canvas: Canvas, contact: Spot, reach: float, opacity: float) -> None:
    canvas.line(contact.point(-reach), contact.point(reach), alpha(_NORMAL, opacity), 1.3)
    canvas.line(contact.point(0, -reach), contact.point(0, reach), alpha(_PARALLEL, opacity), 1.3, dash=4)


def _stages(report: ImpactReport) -> list[list[tuple[Party, Point]]]:
    return [
        [(party, party.before) for party in report.moving],
        [(party, party.after) for party in report.moving],
    ]


def _along(origin: Spot, velocity: Point, scale: float) -> Point:
    return origin.point(velocity[0] * scale, velocity[1] * scale)


def _colour_of(canvas: Canvas, party: Party) -> Colour:
    return canvas.palette.body if party.letter == "A" else NAMED_COLOURS["purple"]


def _figure(value: float) -> str:
    text = f"{value:.1f}" if abs(value) < 1000 else f"{value:.2g}"
    return "0" if float(text) == 0 else text.replace("-", "−", 1) if value < 0 else text
