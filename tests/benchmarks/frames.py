"""How long a frame takes in the real window, at 1280x720 with every effect on.

    xvfb-run -s "-screen 0 1280x720x24" uv run python -m tests.benchmarks.frames [NAME ...]

Each puzzle shows its stored solution as a plan and then plays it, and the slower of the two counts.
A frame is one fixed update, the update, the drawing and the swap.
"Python" is the main thread's processor time until the last draw call is made, so it includes the physics
and the driver's share of those calls, but not the rasteriser's threads.
"""

import argparse
import cmath
import gc
import math
import os
import random
import statistics
import tempfile
import time
from typing import NamedTuple

from rich.console import Console
from rich.table import Table

from game.level import load_level, parse_level
from game.level.catalogue import chapters, lab_levels, level_name
from game.simulation.warmup import warm_up
from game.ui.window import open_window
from tests.support.scenes import gas, level_of

PLANNING_FRAMES = 60
FRAMES = 180  # at most, of each run
MOST_OPENING = 150.0  # ms, for a shipped level


class Timing(NamedTuple):
    """In ms."""

    name: str
    opening: float  # until its first frame is on screen
    python: float  # the mean
    frame: float  # the mean
    slow_frame: float  # the 95th percentile
    wanted_rate: float  # frames a second
    wanted_opening: float = float("inf")

    @property
    def holds(self):
        return 1000 / self.frame >= self.wanted_rate and self.opening <= self.wanted_opening


def frame(desk):
    """Its Python time and its whole time, in ms."""
    start, start_of_thread = time.perf_counter(), time.thread_time()
    desk.frames(1)
    desk.send("on_draw")
    python = time.thread_time() - start_of_thread
    desk.window.flip()
    desk.window.ctx.finish()
    return 1000 * python, 1000 * (time.perf_counter() - start)


def measure(desk, name, show, *targets):
    start = time.perf_counter()
    show()
    frame(desk)
    opening = 1000 * (time.perf_counter() - start)
    mode, planning = getattr(desk.screen, "mode", None), []
    if getattr(mode, "planning", False):
        planning = [frame(desk) for _ in range(PLANNING_FRAMES)]
    if mode and not mode.playback.playing:
        desk.type("SPACE")
    times = []
    while len(times) < FRAMES and not desk.screen.dialog:
        times.append(frame(desk))
    python, whole = (
        max(statistics.mean(each[at] for each in phase) for phase in (planning or times, times))
        for at in (0, 1)
    )
    slow = statistics.quantiles([each[1] for each in planning + times], n=20)[-1]
    return Timing(name, opening, python, whole, slow, *targets)


def tumbling(count, gravity, bounce):
    """Blocks, convex polygons and concave ones in equal numbers, each moving and spinning from the start."""
    chance, text = (
        random.Random(1),
        f"world = {{ gravity = [0, {-gravity}], friction = {0.5 * (bounce < 1)} }}\n",
    )
    for number in range(count):
        at = complex(0.5 + 0.62 * (number % 25), 0.7 + 0.68 * (number // 25))
        if number % 3 == 0:
            size = [chance.uniform(0.25, 0.45), chance.uniform(0.15, 0.35)]
            text += f"[[block]]\nat = {[at.real, at.imag]}\nsize = {size}\nangle = {chance.uniform(0, 180)}\n"
        else:
            radii = [1] * chance.randint(3, 6) if number % 3 == 1 else [1, 1, 1, 1, 0.25, 1]
            size, turn = chance.uniform(0.2, 0.28), chance.uniform(0, math.tau)
            corners = [
                at + cmath.rect(size * r, turn + math.tau * n / len(radii)) for n, r in enumerate(radii)
            ]
            text += f"[[polygon]]\npoints = {[[corner.real, corner.imag] for corner in corners]}\n"
        text += f"turns = true\nspin = {chance.uniform(-360, 360)}\nscatter = 2\n"
        text += f"bounce = {bounce}\nfriction = {0.5 * (bounce < 1)}\n"
    return parse_level(text)


def scenes(desk):
    """Each one's name, how to show it, and its targets."""
    from game.ui.screens.select import SelectScreen

    def opener(level):
        return lambda: desk.open(level, level.solution)

    yield "title", desk.show_title, 60
    yield "level select", lambda: desk.app.show(SelectScreen(desk.app, back=desk.screen)), 60
    for path in (path for chapter in chapters() for path in chapter.levels):
        yield level_name(path), opener(load_level(path)), 60, MOST_OPENING
    for path in lab_levels():
        yield level_name(path), opener(load_level(path)), 60, MOST_OPENING
    yield "1,000 balls", opener(level_of(gas(1_000))), 60
    yield "10,000 balls", opener(level_of(gas(10_000))), 20
    yield "300 tumbling, adrift", opener(tumbling(300, gravity=0, bounce=1)), 60
    yield "300 tumbling, into a heap", opener(tumbling(300, gravity=10, bounce=0.2)), 60


def report(timings, renderer):
    table = Table("Scene", title=f"Times in ms, on {renderer}", box=None)
    for heading in ("Open", "Python", "Frame", "95%", "Frames/s", "Target"):
        table.add_column(heading, justify="right")
    for each in timings:
        times = (f"{value:.1f}" for value in (each.python, each.frame, each.slow_frame))
        verdict = "held" if each.holds else "MISSED"
        table.add_row(each.name, f"{each.opening:.0f}", *times, f"{1000 / each.frame:.0f}", verdict)
    Console().print(table)
    print(f"{sum(each.holds for each in timings)} of {len(timings)} scenes hold their targets.")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("names", nargs="*", metavar="NAME", help="only the scenes whose names contain one")
    names = parser.parse_args().names or [""]
    with tempfile.TemporaryDirectory() as os.environ["CAROM_DATA_DIR"]:
        warm_up()
        window = open_window()
        window.set_vsync(False)
        from tests.support.desk import Desk

        desk = Desk(window)
        desk.resize(1280, 720)
        desk.show_title()  # as in the game, the shaders and the font are in use before any level opens
        frame(desk)
        gc.freeze()  # as `launch` does
        timings = [measure(desk, *scene) for scene in scenes(desk) if any(name in scene[0] for name in names)]
        desk.close()
    report(timings, window.ctx.info.RENDERER)


if __name__ == "__main__":
    main()
