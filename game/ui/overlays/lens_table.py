"""The lens's table of numbers, as a strip of three lines that lies off the table."""

import math

from arcade import LBWH, XYWH, Rect

from game.ui.energy import in_springs
from game.ui.gfx.canvas import Canvas
from game.ui.overlays.impact_report import ImpactReport
from game.ui.overlays.lens import NORMAL, PARALLEL, colour_of
from game.ui.overlays.readouts import SPIN_COLOUR, spin_text
from game.ui.scene.details import mass_text
from game.ui.widgets.base import draw_panel
from game.ui.widgets.notes import draw_in_berth

_PAD, _GUTTER = 12, 16
_SPEEDS, _MOMENTUM = 0.42, 0.275  # shares of its width; the energy has the rest


def _size(canvas: Canvas) -> float:
    """Of text. Three lines must fit the header, and its width does not grow with the player's setting."""
    scale = canvas.look.text_scale
    return 13 * min(scale, 1.1) / scale


def paint_lens_table(canvas: Canvas, strip: Rect, report: ImpactReport | None) -> None:
    if report is None:
        draw_in_berth(canvas, "The numbers of each impact will show here.", strip)
        return
    draw_panel(canvas, strip)
    left, width = strip.left + _PAD, strip.width - 2 * _PAD - 2 * _GUTTER
    areas = []
    for share in (_SPEEDS, _MOMENTUM, 1 - _SPEEDS - _MOMENTUM):
        areas.append(LBWH(left, strip.bottom + 1, share * width, strip.height - 2))
        left += share * width + _GUTTER
    _paint_speeds(canvas, areas[0], report)

    held = len([party for party in report.parties if party.mass]) < 2
    momenta = [
        [party.mass * (party.before, party.after)[stage][0] for party in report.moving] for stage in (0, 1)
    ]
    energies = [list(stage) for stage in zip(*(party.energies for party in report.moving), strict=True)]
    stored = in_springs(report.frame, [party.row for party in report.moving])
    energies = [[*stage, *[stored] * bool(stored)] for stage in energies]
    lost = 1 - sum(energies[1]) / sum(energies[0]) if sum(energies[0]) else -math.inf
    verdict = "kept" if abs(lost) < 5e-4 else f"{lost:.0%} lost" if lost > 0 else "gained"
    fate = "not kept" if report.is_jointed else "turned back" if held else "kept"
    extras = [*["spin"] * any(party.inertia for party in report.moving), *["springs"] * bool(stored)]
    title = f"Energy with {', '.join(extras)}" if extras else "Energy of motion"
    _paint_bars(canvas, areas[1], report, "Normal momentum", fate, momenta)
    _paint_bars(canvas, areas[2], report, title, verdict, energies)


def _rows(area: Rect) -> list[float]:
    return [area.y + step * min(area.height / 3, 26) for step in (1, 0, -1)]


def _paint_speeds(canvas: Canvas, area: Rect, report: ImpactReport) -> None:
    heading, *rows = _rows(area)
    columns = [("normal, m/s", NORMAL), ("parallel, m/s", PARALLEL)]
    columns += [("spin, °/s", SPIN_COLOUR)] * any(party.inertia for party in report.moving)
    pitch = 0.8 * area.width / len(columns)
    middles = [area.right - (number + 0.5) * pitch for number in reversed(range(len(columns)))]
    for x, (name, colour) in zip(middles, columns, strict=True):
        canvas.text(name, x, heading, colour, _size(canvas), align="centre", bold=True, width=pitch)
    for party, y in zip(report.moving, rows, strict=False):
        name = f"{party.letter}  {mass_text(party.mass)} kg" if party.mass else party.letter
        canvas.text(name, area.left, y, colour_of(canvas, party), _size(canvas), bold=True)
        changes = [(_figure(was), _figure(now)) for was, now in zip(party.before, party.after, strict=True)]
        changes += [(spin_text(party.spins[0], ""), spin_text(party.spins[1], ""))] * bool(party.inertia)
        for x, change in zip(middles, changes, strict=False):
            canvas.text(" → ".join(change), x, y, size=_size(canvas), align="centre", width=pitch + 12)


def _paint_bars(
    canvas: Canvas,
    area: Rect,
    report: ImpactReport,
    title: str,
    verdict: str,
    stages: list[list[float]],
) -> None:
    """Before and after, each body's share laid end to end; what is negative runs to the left of the mark."""
    palette, (y, *rows) = canvas.palette, _rows(area)
    room = area.width - canvas.measure(verdict, _size(canvas)) - 6
    canvas.text(title, area.left, y, palette.text, _size(canvas), width=room)
    ink = palette.good if verdict == "kept" else palette.muted
    canvas.text(verdict, area.right, y, ink, _size(canvas), align="right")
    owners = [(party.letter, colour_of(canvas, party)) for party in report.moving]  # then the springs
    least = min(sum(min(value, 0) for value in values) for values in stages)
    most = max(sum(max(value, 0) for value in values) for values in stages)
    scale = area.width * 0.52 / ((most - least) or 1)
    zero = area.left + area.width * 0.25 - least * scale
    for name, values, y in zip(("before", "after"), stages, rows, strict=True):
        canvas.text(name, area.left, y, palette.muted, _size(canvas))
        canvas.text(_figure(sum(values)), area.right, y, palette.text, _size(canvas), align="right")
        ends = {True: zero, False: zero}
        for (letter, colour), value in zip([*owners, ("", palette.faint)], values, strict=False):
            start, ends[value > 0] = ends[value > 0], ends[value > 0] + value * scale
            bar = XYWH(start + value * scale / 2, y, max(abs(value) * scale - 1, 0), 11)
            if bar.width > 0.5:
                canvas.box(bar, colour, 2)
            if bar.width > 14 and letter:
                canvas.numeral(letter, bar.x, y, palette.ink, 11)
        canvas.line((zero, y - 7), (zero, y + 7), palette.muted, 1.2)


def _figure(value: float) -> str:
    text = f"{value:.1f}" if abs(value) < 1000 else f"{value:.2g}"
    return "0" if float(text) == 0 else text.replace("-", "−", 1) if value < 0 else text
