import multiprocessing
import subprocess
import sys
import time
from pathlib import Path

import pytest
from PIL import Image

from game.level import parse_level
from game.simulation import Simulation
from game.ui.export.gif_job import GifJob
from game.ui.theme import ACCENT, Look

pytestmark = pytest.mark.usefixtures("display")

BRIEF = "world = { time_limit = 0.3 }\nball = [{ at = [2, 2], radius = 0.3, velocity = [9, 4] }]"
ENDLESS = BRIEF.replace("0.3", "600", 1)


def start(text, path):
    return GifJob(parse_level(text), {}, path, ACCENT, Look(), Simulation)


def finish(job):
    deadline = time.monotonic() + 600
    while not job.poll():
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return job


def test_it_writes_the_run_and_leaves_no_process(tmp_path):
    others = multiprocessing.active_children()
    job = finish(start(BRIEF, tmp_path / "run.gif"))
    assert (job.progress, job.error) == (1, "")
    assert Image.open(job.path).n_frames > 10
    assert set(multiprocessing.active_children()) <= set(others)


def test_a_place_that_cannot_be_written_is_reported(tmp_path):
    (tmp_path / "file").touch()
    assert finish(start(BRIEF, tmp_path / "file" / "run.gif")).error.startswith("Cannot save")


def test_a_child_that_dies_is_reported(tmp_path):
    others = multiprocessing.active_children()
    job = start(ENDLESS, tmp_path / "run.gif")
    (child,) = set(multiprocessing.active_children()) - set(others)
    child.kill()
    assert "stopped unexpectedly" in finish(job).error
    assert not job.path.exists()


@pytest.mark.soak
def test_the_child_ends_when_the_game_is_killed(tmp_path):
    script = f"""if True:
        import time
        from pathlib import Path
        from game.level import parse_level
        from game.ui.export.gif_job import GifJob
        from game.ui.theme import ACCENT, Look
        from game.simulation import Simulation
        path = Path({str(tmp_path / "run.gif")!r})
        job = GifJob(parse_level({ENDLESS!r}), {{}}, path, ACCENT, Look(), Simulation)
        while not job.poll() and not job.progress:
            time.sleep(0.02)
        print(job.error or "working", flush=True)
        time.sleep(600)
    """
    root = Path(__file__).parents[3]
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, cwd=root) as game:
        try:
            assert game.stdout.readline().strip() == b"working"
        finally:
            game.kill()
        game.communicate(timeout=60)  # the child shares the pipe, which ends only when it has gone too
    assert not list(tmp_path.glob("*.gif"))
