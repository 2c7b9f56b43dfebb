import math

import pytest

from game.ui.widgets.base import now
from tests.support.sample_levels import MIRROR


def launch(mode):
    shape = mode.timeline.first.shapes[0]
    return float(shape["velocity_x"]), float(shape["velocity_y"])


def test_the_steppers_show_the_true_launch_and_raise_one_component_while_holding_the_other(desk):
    mode = desk.open(MIRROR, {("cue", "angle"): 30, ("cue", "speed"): 6})
    across, up = mode.dial_panels[0].components.values()
    assert (now(across.label), now(up.label)) == ("5.20", "3.00")
    while (before := launch(mode)[1]) < 7:
        desk.click(up.end(1))
        assert launch(mode)[1] > before
        assert launch(mode)[0] == pytest.approx(3 * math.sqrt(3), abs=0.5)  # a notch of speed
        assert (now(across.label), now(up.label)) == tuple(f"{each:.2f}" for each in launch(mode))


def test_ctrl_and_the_arrows_set_them_as_far_as_the_aim_goes(desk):
    mode = desk.open(MIRROR.replace("speed = [4, 12]", "speed = 8, angle = [0, 60], angle_step = 15"))
    desk.hold("LCTRL")
    desk.type(*["UP"] * 6)
    assert mode.plan == {("cue", "angle"): 60, ("cue", "speed"): 8}
    desk.type("RIGHT")
    assert mode.plan["cue", "angle"] == 45
