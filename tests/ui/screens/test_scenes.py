"""The title's scene is a toy that must not run down while the menu waits."""

import numpy as np

from game import paths
from game.level import load_level
from game.simulation import Simulation


def test_the_bouncers_are_back_in_step_after_40_seconds():
    level = load_level(paths.ASSETS / "scenes" / "title.toml")
    with Simulation(level) as simulation:
        start = simulation.frame.shapes.copy()
        for _ in range(40 * 60):
            simulation.tick()
        end = simulation.frame.shapes
    balls = (start["mass"] > 0) & (start["radius"] > 0)
    assert np.abs(end["y"] - start["y"])[balls].max() < 0.01
    assert np.abs(end["velocity_x"][balls]).max() > 3.49
