"""How quick the editor is with the solver at work, in the real window at 1280x720.

    xvfb-run -s "-screen 0 1280x720x24" uv run python -m tests.benchmarks.editor [--drags] [LEVEL ...]

Each level's first and last things are dragged round a circle: steadily, and then so fast that every frame
finds them on a new notch. Then they are put back, and the solver's times run from that change.
"""

import argparse
import gc
import math
import os
import statistics
import tempfile
import time
from pathlib import Path

from rich.console import Console
from rich.table import Table

from game.editor.things import refs_of
from game.level.catalogue import chapters, find_level, level_name, shipped_levels
from game.level.model.parts import Thing
from game.search.live import Verdict
from game.simulation.warmup import warm_up
from game.ui.window import open_window
from tests.benchmarks.frames import frame

DRAG_FRAMES = 60
DRAG_RADIUS = 45  # pixels
DRAG_SPEEDS = (200, 1000)  # pixels a second
PATIENCE = 20  # s


def frames_until(desk, condition):
    """The seconds that it took, and each frame's Python time and whole time. At most 60 frames a second."""
    start, times = time.perf_counter(), []
    while not (times and condition()) and time.perf_counter() - start < PATIENCE:
        times.append(frame(desk))
        time.sleep(max(1 / 60 - times[-1][1] / 1000, 0))
    return time.perf_counter() - start, times


def drag(desk, x, y, speed):
    """Each frame's Python time and whole time."""
    times = []
    for number in range(DRAG_FRAMES):
        turn = speed * number / 60 / DRAG_RADIUS
        desk.move(x + DRAG_RADIUS * math.sin(turn), y + DRAG_RADIUS * (1 - math.cos(turn)))
        times += frames_until(desk, lambda: True)[1]
    return times


def measure(author, path, only_drags):
    author.open(path.read_text("utf-8"))
    desk, view = author.desk, author.view
    no_map = only_drags or view.outlook.level is None
    frames_until(desk, lambda: no_map or view.outlook.fresh)  # the solver's process has started
    drags = [[] for _ in DRAG_SPEEDS]
    for end in (0, -1):
        x, y = view.table_view.spots_of(ref := refs_of(author.level, Thing)[end])[0].centre
        author.document.select([ref])
        desk.press(x, y)
        for times, speed in zip(drags, DRAG_SPEEDS, strict=True):
            times += drag(desk, x, y, speed)
        desk.frames(12)  # a rest, at which the solver is told
        frames_until(desk, lambda: no_map or view.outlook.fresh)
        desk.type("ESCAPE")
    picture, early = frames_until(desk, lambda: no_map or view.outlook.fresh)
    verdict, late = frames_until(desk, lambda: no_map or view.outlook.verdict is not Verdict.SEARCHING)
    means = [map(statistics.mean, zip(*times, strict=True)) for times in (early + late, *drags)]
    solving, *dragging = ("{1:.1f} ({0:.1f})".format(*each) for each in means)
    return [*(["-"] * 3 if no_map else [f"{picture:.2f}", f"{picture + verdict:.2f}", solving]), *dragging]


def nudge(author):
    """The median and the longest time in ms from a key to its finished frame, among 2,000 balls."""
    balls = (f"[[ball]]\nat = [{1 + at % 60 / 2}, {1 + at // 60 / 2}]\nradius = 0.1\n" for at in range(2000))
    author.open("\n".join(["[world]\nsize = [32, 18]\n", *balls]))
    author.document.select(refs_of(author.level, Thing)[-1:])
    frame(author.desk)
    times = []
    for _ in range(20):
        start = time.perf_counter()
        author.desk.type("RIGHT")
        frame(author.desk)
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times), max(times)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("levels", nargs="*", help="the first puzzle of each chapter, if none is named")
    parser.add_argument("--drags", action="store_true", help="wait for no map, and take every shipped level")
    options = parser.parse_args()
    usual = shipped_levels() if options.drags else [path for each in chapters() for path in each.levels[:1]]
    window = open_window()
    warm_up()
    from tests.support.author import Author
    from tests.support.desk import Desk

    headings = ("Level", "First picture, s", "Verdict, s", "Solving", "Steady drag", "Fast drag")
    table = Table(*headings, title="A frame in ms, and its Python in brackets", box=None)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CAROM_DATA_DIR"] = folder
        author = Author(Desk(window), Path(folder))
        gc.freeze()  # as `launch` does
        for path in list(map(find_level, options.levels)) or usual:
            table.add_row(level_name(path), *measure(author, path, options.drags))
        nudges = nudge(author)
        author.desk.close()
    Console().print(table)
    Console().print("A nudge among 2,000 bodies: {:.0f} ms, and at most {:.0f}".format(*nudges))


if __name__ == "__main__":
    main()
