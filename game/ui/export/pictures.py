"""A level as a file: a picture of its start or of a whole run, and a film of the run."""

import math
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from arcade import LRBT, Rect
from arcade.gl import Framebuffer
from PIL import Image

from game.components.frame import TICK, Frame, Outcome
from game.level.catalogue import chapters
from game.level.model.level import Level, Plan
from game.level.model.rules import Switch
from game.level.plans.assembly import assemble
from game.level.plans.machines import cost_of, is_commission
from game.level.strings import counted, plain
from game.player.playback import SimulationFactory
from game.player.timeline import AFTERMATH
from game.simulation import Simulation
from game.text.verdict import why_lost
from game.ui.export.gif import encode_gif
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.viewport import Viewport
from game.ui.looks.themes import viewport_for
from game.ui.overlays.opening import paint_opening
from game.ui.painter import RECENT_TICKS, Painter
from game.ui.scene.paths import Paths
from game.ui.theme import ACCENT, HEIGHT, WIDTH, Colour, Size, rgb

FILM_WIDTH = 800  # pixels

_FILM_SPACE = 960, 592  # a table of 16 by 9 fills it, under the caption
_CAPTION = 50
_STEP = 30  # ms that each picture of a film shows for
_OPENING, _CLOSING = 900, 1200  # ms, for the first and the last
_LONGEST_FILM = 30.0  # s; a longer run is sped up to fit


@dataclass(frozen=True)
class Subject:
    level: Level
    accent: Colour = ACCENT
    plan: Plan = field(default_factory=dict)
    seconds: float | None = None  # how long its run lasts; left out, until it is won, lost or out of time
    simulate: SimulationFactory = Simulation

    def painter(self) -> Painter:
        """Of the table with the plan's machine on it."""
        return Painter(assemble(self.level, self.plan), self.accent)


class Trace(NamedTuple):
    paths: Paths
    verdict: Frame  # the frame that decided it, or else the last
    loss: str  # why it was lost


def accent_of(path: Path) -> Colour:
    """That of the chapter which holds a level's file."""
    holders = (chapter for chapter in chapters() if path.resolve() in map(Path.resolve, chapter.levels))
    return next((rgb(chapter.accent) for chapter in holders), ACCENT)


def run_of(subject: Subject) -> Trace:
    level, seconds = subject.level, subject.seconds
    with subject.simulate(level, subject.plan) as simulation:
        verdict = simulation.frame
        paths = Paths([verdict], bold=True)
        for _ in range(
            math.ceil(level.world.time_limit / TICK) if seconds is None else round(seconds / TICK)
        ):
            paths.add(frame := simulation.tick())
            if verdict.outcome == Outcome.OPEN:
                verdict = frame
            if verdict.outcome != Outcome.OPEN and seconds is None:
                break
        return Trace(paths, verdict, why_lost(simulation.level, simulation.parts, verdict))


def picture_of(canvas: Canvas, subject: Subject, run: Trace | None = None, width: int = WIDTH) -> Image.Image:
    """The start with its moves, and rulers in metres; with `run`, also where the bodies went and met."""
    level = subject.level
    target = canvas.framebuffer(width, round(width * HEIGHT / WIDTH))
    viewport = viewport_for(level, LRBT(44, WIDTH - 44, 24, HEIGHT - _CAPTION))
    with canvas.frame(target):
        paint_opening(canvas, viewport, subject.painter(), subject.plan, run and run.paths)
        _paint_rulers(canvas, viewport)
        _paint_caption(canvas, subject, run, _strip_over(viewport, 1000))
    return image_of(target)


def film_of(
    canvas: Canvas, subject: Subject, width: int = FILM_WIDTH, report: Callable[[float], object] | None = None
) -> bytes:
    """A GIF of the plan, and then of its run. `report` is told the share that is done."""
    return encode_gif(_film(canvas, subject, width, report or (lambda share: None)))


def image_of(target: Framebuffer) -> Image.Image:
    return Image.frombytes("RGB", target.size, target.read(components=4), "raw", "RGBX", 0, -1)


def _film(
    canvas: Canvas, subject: Subject, width: int, report: Callable[[float], object]
) -> Iterator[tuple[Image.Image, int]]:
    level, run, (across, up) = subject.level, run_of(subject), _FILM_SPACE
    painter, target = subject.painter(), canvas.framebuffer(width, round(width * up / across))
    viewport = viewport_for(level, LRBT(8, across - 8, 8, up - _CAPTION))
    strip = _strip_over(viewport, 800)
    with canvas.frame(target, _FILM_SPACE):
        paint_opening(canvas, viewport, painter, subject.plan)
        _paint_caption(canvas, subject, None, strip)
    yield image_of(target), _OPENING

    # What a timed switch sets off may still be to come at the win.
    after = AFTERMATH if any(switch.seconds for switch in subject.level.of(Switch)) else RECENT_TICKS
    end = run.paths.tick + after * (subject.seconds is None and run.verdict.outcome == Outcome.WON)
    count = math.ceil(min(end * TICK, _LONGEST_FILM) * 1000 / _STEP)
    with subject.simulate(level, subject.plan) as simulation:
        frames = deque([simulation.frame], maxlen=RECENT_TICKS + 1)
        for number in range(1, count + 1):
            position = end * number / count  # in ticks
            while frames[-1].tick < position:
                frames.append(simulation.tick())
            with canvas.frame(target, _FILM_SPACE):
                fraction = 1 - (frames[-1].tick - position)
                clock = 0.6 + number * _STEP / 1000
                painter.paint(canvas, viewport, list(frames), fraction, clock=clock, ink=run.paths)
                _paint_caption(canvas, subject, run if frames[-1].outcome != Outcome.OPEN else None, strip)
            yield image_of(target), _STEP if number < count else _CLOSING
            report(number / count)


def _strip_over(viewport: Viewport, least_width: float) -> Rect:
    half, rect = max(viewport.table.width + 2 * viewport.rail, least_width) / 2, viewport.rect
    return LRBT(rect.x - half, rect.x + half, rect.top, rect.top + _CAPTION)


def _paint_caption(canvas: Canvas, subject: Subject, run: Trace | None, strip: Rect) -> None:
    """The title, then the brief or how the run ended."""
    level, palette, right = subject.level, canvas.palette, strip.right
    title = canvas.text(level.title, strip.left, strip.y, subject.accent, bold=True, width=strip.width * 0.45)
    note, colour = plain(level.brief), palette.muted
    if run:
        frame = run.verdict
        note = f"{frame.time:.2f} s, {counted(frame.impact_count, 'impact')}"
        if frame.outcome == Outcome.LOST:
            note, colour = f"Lost after {note}. {run.loss}", palette.bad
        elif frame.outcome == Outcome.WON:
            note, colour = f"Won in {note}", palette.good
            note += f", at a cost of {cost_of(level, subject.plan)}" * is_commission(level)
            for star in reversed(range(1 + len(level.stars))):
                canvas.star(right - 11, strip.y, 11, palette.star, filled=star < frame.stars)
                right -= 24 if star else 34
    canvas.text(
        note, right, strip.y, colour, Size.SMALL, align="right", width=right - strip.left - title - 24
    )


def _paint_rulers(canvas: Canvas, viewport: Viewport) -> None:
    table, pitch, colour = viewport.table, viewport.grid_pitch, canvas.palette.faint
    margin = max(viewport.rail, viewport.overhang * viewport.scale)
    pitch *= 1 if pitch * viewport.scale > 45 else 2
    for axis, length in enumerate(viewport.size):
        for metres in (step * pitch for step in range(int(length / pitch + 1e-6) + 1)):
            x, y = viewport.to_canvas(metres, metres)
            if axis == 0:
                canvas.text(f"{metres:g}", x, table.bottom - margin - 12, colour, 13, align="centre")
            else:
                canvas.text(f"{metres:g}", table.left - margin - 6, y, colour, 13, align="right")
