"""`game.window.play`: a level in the real window, with a user's systems."""

import os
import re
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import esper
import numpy as np
import pytest
from PIL import Image

from game import window as window_call
from game.components import Acceleration, Bounce, Collider, Mass, Position, Velocity
from game.level import LevelError, parse_level
from game.physics.tables import UNLISTED
from game.simulation import Simulation
from game.systems import Stage
from tests.support.builder import Hand
from tests.support.commissions import WHOLE_BIN
from tests.support.sample_levels import ALL_FOUR, LAB, MIRROR

ROOT = Path(__file__).parents[2]
SHOT = {("cue", "angle"): 0, ("cue", "speed"): 4}


class Wind(esper.Processor):
    """2 N on every body, upwards."""

    stage = Stage.FORCES

    def process(self, dt):
        for _, (acceleration, mass) in esper.get_components(Acceleration, Mass):
            acceleration.y += 2 / mass.kg


class Fountain(esper.Processor):
    """Every third step it makes a ball, and deletes the oldest if there are over forty."""

    stage = Stage.REACT

    def __init__(self):
        self.steps, self.balls = 0, []

    def process(self, dt):
        self.steps += 1
        if self.steps % 3 == 0:
            velocity = Velocity(self.steps % 7 - 3, 9)
            ball = esper.create_entity(Position(4, 3), velocity, Mass(0.1), Collider(0.1), Bounce(0.9))
            self.balls.append(ball)
        if len(self.balls) > 40:
            esper.delete_entity(self.balls.pop(0))


class Remover(esper.Processor):
    """Deletes the first of the level's parts in its tenth step."""

    stage = Stage.REACT

    def __init__(self):
        self.steps = 0

    def choose(self, simulation):
        self.entity = simulation.entity(simulation.parts[0].id)

    def process(self, dt):
        self.steps += 1
        if self.steps == 10:
            esper.delete_entity(self.entity)


@pytest.fixture
def play(desk, monkeypatch):
    """The call, shown at the desk in place of a window of its own. Gives the mode of play."""
    monkeypatch.setattr(window_call, "launch", lambda first, **_: desk.app.show(first(desk.app)))

    def play(level, *plan, **options):
        window_call.play(level if isinstance(level, Path) else parse_level(level), *plan, **options)
        desk.frames(10)
        return desk.mode

    return play


def test_the_run_the_scrubber_and_the_guide_obey_a_force(desk, play):
    mode = play(MIRROR, SHOT, systems=[Wind])
    (flight,) = mode.moves.guide.flights
    assert flight.points[60] == pytest.approx((6, 3), abs=0.01)  # y = 2 + ½ · 2 m/s² · (1 s)²
    desk.type("SPACE")
    desk.frames(80)
    mode.seek(60)
    cue = mode.timeline.frame.shapes[0]
    assert (cue["x"], cue["y"]) == flight.points[60]


def test_the_guide_shows_a_body_that_only_a_users_force_moves(play):
    text = ALL_FOUR.partition("[solution]")[0].replace("aim = ", "# aim = ")
    flights = play(text, systems=[Wind]).moves.guide.flights
    assert flights[0].body == 0 and flights[0].points[30] == pytest.approx((2, 2.25), abs=0.01)


@pytest.mark.parametrize("text", [MIRROR, ALL_FOUR, LAB], ids=["aim", "four moves", "live"])
def test_the_window_survives_a_fountain_and_a_deleted_part(desk, play, text):
    fountain, remover = Fountain(), Remover()
    systems, setup = [fountain, remover], remover.choose
    text = re.sub(r'(goal|star) = \[{ body = "cue"', r'\1 = [{ body = "other"', text)  # which is not deleted
    text = text.replace(", max_impacts = 1", "")
    text = text.replace("radius = 0.25 }]", 'radius = 0.25 }, { id = "other", at = [5, 8], radius = 0.3 }]')
    mode = play(text, systems=systems, setup=setup)
    desk.type("L")
    for _ in range(2):  # the second time, over the ghost of the first
        desk.type("R")
        mode.playback.playing = True
        for _ in range(40):
            desk.frames(4)
            desk.draw()
    shown = mode.playback.frame
    assert shown.tick > 130 and fountain.steps == 0
    with Simulation(mode.level, systems=[Fountain(), own := Remover()], setup=own.choose) as simulation:
        expected = simulation.run(shown.time).shapes
    places = [sorted(each[each["present"]][["x", "y"]].tolist()) for each in (shown.shapes, expected)]
    assert places[0] == places[1]
    assert (shown.shapes["present"] & (shown.shapes["part"] == UNLISTED)).sum() == 40
    assert not shown.shapes["present"][0]
    assert shown.shapes["part"][: len(simulation.parts)].tolist() == list(range(len(simulation.parts)))


def test_a_ball_of_a_fountain_keeps_its_row_and_its_impacts(play):
    playback = play(LAB, systems=[Fountain]).playback
    frames = [playback.frame_at(tick) for tick in range(20, 300)]
    for before, after in pairwise(frames):
        count = len(before.shapes)
        both = before.shapes["present"] & after.shapes["present"][:count]
        moved = np.hypot(*(after.shapes[axis][:count] - before.shapes[axis] for axis in "xy"))
        assert moved[both].max() < 0.3
        for impact in after.impacts:
            ball = after.shapes[impact["first"]]
            assert not ball["mass"] or np.hypot(*(impact["first_centre"] - (ball["x"], ball["y"]))) < 0.3
    assert sum(len(frame.impacts) for frame in frames) > 20


def test_a_file_reloads_with_the_systems_keeps_no_progress_and_leaving_quits(desk, play, tmp_path, user_data):
    (path := tmp_path / "mine.toml").write_text(MIRROR)
    play(path, systems=[Wind])
    path.write_text(MIRROR.replace("at = [14, 2]", "at = [2, 6]"))
    desk.wait_until(lambda: desk.screen.level.zones[0].at == (2, 6))
    desk.type("SPACE")
    desk.wait_for_win()
    desk.click(desk.button("Done"))
    assert desk.app.quitting
    desk.app.save_work()
    assert '"levels": {}' in (user_data / "progress.json").read_text()


def test_bad_arguments_raise_before_any_window_opens(monkeypatch):
    monkeypatch.setattr(window_call, "launch", lambda *_, **__: pytest.fail("a window opened"))
    for systems, cause in [
        (Wind, "must be a list"),
        ([print], "is not"),
        ([esper.Processor], "needs a stage"),
    ]:
        with pytest.raises(TypeError, match=cause):
            window_call.play("box/mirror-image", systems=systems)
    with pytest.raises(LevelError, match="did you mean"):
        window_call.play("box/mirror-imag")


SCRIPT = """
import esper
from game.components import Velocity
from game.ecs.component import Column, Component
from game.ecs.store import current_store
from game.level import parse_level
from game.systems import Stage
from game.window import play
from tests.support.sittings import arrival, seat, until

class Pace(Component):
    speed = Column(float, 20)

def setup(simulation):
    esper.create_entity(Pace())

class Mover(esper.Processor):
    stage = Stage.CONTROL
    def process(self, dt):
        for _, velocity in esper.get_component(Velocity):
            velocity.x = current_store()[Pace]["speed"].item()

class Faulty(Mover):
    def process(self, dt):
        self.steps = getattr(self, "steps", 0) + 1
        assert self.steps < 5, "my own fault"

def player(app):
    from game.ui.play.gif import running_saver
    yield from arrival(app, "PlayScreen")
    app.screen.save_gif()
    yield from until(lambda: not running_saver(app))
    app.screen.back()

ball = "ball = [{ at = [2, 4.5], radius = 1, colour = '#ff0000' }]"
level = parse_level(ball + "\\nworld = { time_limit = 0.5 }")
print(play(level, systems=[Faulty]))
seat(player)
print(play(level, systems=[Mover], setup=setup))
"""


@pytest.mark.soak
def test_a_script_with_no_guard_sees_its_traceback_plays_again_and_saves_a_gif(display, tmp_path, user_data):
    (script := tmp_path / "script.py").write_text(SCRIPT)
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    result = subprocess.run(
        [sys.executable, script], env=environment, capture_output=True, text=True, timeout=300
    )
    assert result.stdout == "1\n0\n", result.stderr
    assert result.stderr.count("Traceback") == 1 and "AssertionError: my own fault" in result.stderr
    with Image.open(user_data / "gifs" / "level-1.gif") as film:
        film.seek(film.n_frames - 1)
        pixels = np.asarray(film.convert("RGB")).astype(int)
    reds = np.nonzero(pixels[..., 0] - pixels[..., 1] > 150)[1]
    assert np.median(reds) / film.width == pytest.approx(12 / 16, abs=0.05)  # from x = 2, at 20 m/s for 0.5 s


def test_a_machine_can_be_built_under_a_users_system(desk, play):
    play(WHOLE_BIN, systems=[Fountain])
    Hand(desk).carry("weight", (8, 4))
    desk.type("SPACE")
    desk.frames(30)
    desk.draw()
    frame = desk.mode.timeline.frame
    assert frame.shapes["y"][1] == pytest.approx(4 - 5 * frame.time**2)
