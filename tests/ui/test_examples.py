"""The programs in `examples/` run as written. `test_wind.py` is a test itself, which pytest finds there."""

import runpy
import subprocess
import sys
from pathlib import Path

import arcade
import numpy as np
from pytest import approx

import game.window
from game.level import load_level
from game.level.catalogue import find_level
from game.simulation import Simulation
from game.testing import isolated_world

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"


def test_the_ball_bounces_and_is_drawn(window):
    with isolated_world():
        view = runpy.run_path(str(EXAMPLES / "bouncing_ball.py"))["BouncingBall"]()
        heights = []
        for _ in range(180):
            view.on_fixed_update(1 / 60)
            heights.append(view.render.frame.shapes["y"][0])
        view.on_draw()
    assert max(heights[80:]) == approx(0.65 + 0.9**2 * 6.35, abs=1e-3)
    ball = view.render.frame.shapes[0]
    assert arcade.get_pixel(int(60 * ball["x"]), int(60 * ball["y"])) == arcade.color.ORANGE[:3]


def test_the_spring_swings_the_ball(monkeypatch):
    opened = []
    monkeypatch.setattr(game.window, "play", lambda name, **more: opened.append((name, more)))
    runpy.run_path(str(EXAMPLES / "spring.py"), run_name="__main__")
    ((name, more),) = opened
    with Simulation(load_level(find_level(name)), **more) as simulation:
        start, end = (
            np.array(frame.shapes[["x", "y"]][0].item()) for frame in (simulation.frame, simulation.run(1))
        )
    assert end - (8, 4.5) == approx((start - (8, 4.5)) * np.cos(0.8**0.5), abs=1e-4)


def test_the_blocks_count_pi():
    printed = subprocess.check_output(
        [sys.executable, "-X", "utf8", EXAMPLES / "counting_pi.py"], encoding="utf-8"
    )
    assert printed == "314 impacts gave the heavy block 20000 N·s.\n"
