"""How direct building is, in the real window at 1280x720.

    xvfb-run -s "-screen 0 1280x720x24" uv run python -m tests.benchmarks.building [LEVEL ...]

Each commission is opened with its largest stored machine. One part of each kind is dragged round a circle:
on the grid, and then off it, so that every frame has a new machine. Then a part is nudged and the machine
run. A frame at rest, and the editor's drag of the same level, are beside them.
"""

import argparse
import gc
import os
import statistics
import tempfile
import time
from pathlib import Path

from rich.console import Console
from rich.table import Table

from game.editor.shaping import middle
from game.editor.things import refs_of
from game.level import load_level
from game.level.catalogue import find_level, level_name, shipped_levels
from game.level.model.parts import Thing
from game.level.plans.machines import is_commission
from game.simulation.warmup import warm_up
from game.ui.window import open_window
from tests.benchmarks.editor import drag, frames_until
from tests.benchmarks.frames import frame

SPEED = 400  # pixels a second


def dragged(desk, x, y, *, on_grid=False):
    desk.press(x, y)
    if not on_grid:
        desk.hold("LCTRL")
    times = drag(desk, x, y, SPEED)
    desk.let_go("LCTRL")
    desk.type("ESCAPE")
    return times


def measure(author, path):
    desk, level = author.desk, load_level(path)
    mode = desk.open(level, max(level.solutions, key=len))
    mode.keeper.par.finish()
    document, snapped, free = mode.builder.document, [], []
    at_rest = [frame(desk) for _ in range(70)][10:]
    for ref, (_, pose) in {each[1].stock: each for each in document.source.parts.items()}.values():
        document.select([ref])
        snapped += dragged(desk, *mode.viewport.to_canvas(*middle(pose)), on_grid=True)
        free += dragged(desk, *mode.viewport.to_canvas(*middle(pose)))
    start = time.perf_counter()
    mode.builder.nudge(0, 0.04)
    mode.run_or_pause()
    frame(desk)
    first_frame = 1000 * (time.perf_counter() - start)
    author.open(path.read_text("utf-8"))
    frames_until(desk, lambda: not desk.app.changing_screen)
    author.document.select(refs := refs_of(author.level, Thing)[:1])
    editors = dragged(desk, *author.view.table_view.spots_of(refs[0])[0].centre)
    means = [map(statistics.mean, zip(*each, strict=True)) for each in (at_rest, snapped, free, editors)]
    return [*("{1:.1f} ({0:.1f})".format(*each) for each in means), f"{first_frame:.0f}"]


def has_machines(level):
    return is_commission(level) and level.solutions


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("levels", nargs="*", help="every shipped commission, if none is named")
    paths = list(map(find_level, parser.parse_args().levels))
    window = open_window()
    warm_up()
    from tests.support.author import Author
    from tests.support.desk import Desk

    headings = ("Level", "At rest", "Drag", "Off the grid", "Editor's drag", "Edit and run")
    table = Table(*headings, title="A frame in ms, and its Python in brackets", box=None)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CAROM_DATA_DIR"] = folder
        author = Author(Desk(window), Path(folder))
        gc.freeze()  # as `launch` does
        for path in paths or [path for path in shipped_levels() if has_machines(load_level(path))]:
            table.add_row(level_name(path), *measure(author, path))
        author.desk.close()
    Console().print(table)


if __name__ == "__main__":
    main()
