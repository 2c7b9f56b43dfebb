import math
import random

import arcade
import pytest
from pyglet.window import key, mouse

from game.editor import shaping
from game.level.model.joints import Hinge, Rope
from game.level.plans.codes import decode, encode
from game.level.plans.legality import plan_problems
from game.ui.painter import Painter
from tests.support.builder import Hand
from tests.support.commissions import JOB, SLIDE, WHOLE_BIN, at, commission, ends, machine


def test_a_ramp_is_drawn_end_to_end_and_no_longer_than_the_bin_offers(hand):
    hand.draw("ramp", (1.03, 2.96), (4.05, 1.02))
    hand.draw("ramp", (6, 6), (15, 6))
    assert hand.parts == {"ramp#1": SLIDE[1], "ramp#2": ends((6, 6), (10, 6))}


def test_every_part_can_be_carried_out_of_the_bin_and_undone(hand, desk):
    for number, cell in enumerate(hand.mode.bin, start=1):
        hand.carry(cell.stock.name, (9, 5))
        desk.draw()
        assert len(hand.parts) == number
    desk.type(*"Z" * len(hand.mode.bin))
    assert hand.parts == {}
    desk.type("Y")
    assert hand.parts == {"ramp#1": ends((7, 5), (11, 5))}


@pytest.mark.parametrize("name", ["ramp", "fan"])
def test_the_picture_in_mid_drag_is_that_of_a_fresh_painter(hand, desk, name):
    hand.carry(name, (9, 5))
    desk.press(*hand.at(9, 5))
    for x in (8, 7, 6):
        desk.pull(*hand.at(x, 6))
        desk.draw()
    view = hand.mode.builder.view
    kept, fresh = view.painter, Painter(view.level, view.accent)
    fresh.continue_drag(kept)  # for its words
    fresh._ground = object()
    pictures = []
    for view.painter in (kept, fresh):
        for _ in range(4):  # by when the ground is a texture
            desk.draw()
        pictures.append(arcade.get_image().tobytes())
    assert pictures[0] == pictures[1]


def test_the_bin_runs_out_and_takes_back_what_is_dragged_off_the_table(hand, desk):
    for x in (6, 8, 10):
        hand.carry("weight", (x, 5))
    assert list(hand.parts) == ["weight#1", "weight#2"]
    assert "holds no more" in desk.app.toasts.texts[-1]
    desk.drag(hand.at(6, 5), hand.cell("weight"))
    assert hand.parts == {"weight#1": at(8, 5, radius=0.5)}
    hand.click((8, 5), mouse.RIGHT)
    assert hand.parts == {}


def test_ends_snap_to_ends_and_surfaces_off_the_grid(desk):
    desk.open(WHOLE_BIN, machine(commission(), ("ramp", ends((5.111, 6.111), (8.111, 5.111)))))
    hand = Hand(desk)
    hand.draw("curve", (8.15, 5.07), (10, 4))
    first, last = shaping.tips(hand.parts["curve#1"])
    assert [*first, *last] == pytest.approx([8.111, 5.111, 10, 4], abs=0.002)
    hand.draw("ramp", (6.5, 5.68), (6, 3))
    x, y = shaping.tips(hand.parts["ramp#2"])[0]
    assert y == pytest.approx(6.111 - (x - 5.111) / 3, abs=0.001)


def test_a_weight_comes_to_rest_on_a_slope(hand):
    hand.draw("ramp", (6, 3), (9, 5))
    hand.carry("weight", (7.5, 4.5))
    assert hand.parts["weight#1"]["y"] == pytest.approx(4 + 0.5 * math.sqrt(13) / 3, abs=0.004)
    assert plan_problems(hand.mode.level, hand.mode.plan) == []


def test_joints_follow_their_bodies_are_copied_with_them_and_go_with_them(hand, desk):
    hand.carry("weight", (8, 4))
    hand.draw("rope", (8, 7), (8.1, 4.1))
    hand.drag((8.3, 3.9), (9.3, 4.9))
    assert [(rope.body, rope.at, rope.to) for rope in hand.mode.level.of(Rope)] == [
        ("weight#1", None, (8, 7))
    ]
    hand.draw("plank", (10, 3), (13, 3))
    desk.click(hand.cell("pin"))
    hand.click((11, 3))
    hand.click((12.5, 3))
    desk.type("C")
    assert [hinge.body for hinge in hand.mode.level.of(Hinge)] == ["plank#1", "plank#2"]
    desk.type("DELETE")
    hand.click((9.3, 4.9), mouse.RIGHT)
    assert list(hand.parts) == ["plank#1", "pin#1"]


def test_the_buttons_turn_size_copy_and_delete(hand, desk):
    hand.draw("plank", (7, 5), (9, 5))
    left, _, smaller, larger, copy, delete = hand.mode.part_buttons
    for button in (left, left, larger, larger, smaller, copy):
        desk.click(button)
    assert hand.parts["plank#1"] == at(8, 5, angle=10, width=2.25, height=0.2)
    assert hand.parts["plank#2"]["angle"] == 10
    desk.click(delete)
    assert list(hand.parts) == ["plank#1"]


def test_an_arc_is_bent_to_either_side_with_its_ends_kept(hand):
    hand.draw("curve", (7, 5), (9, 5))
    grip = hand.mode.builder.view.grips()[2]
    hand.drag(grip.at, (8, 5.6))
    first, last = shaping.tips(hand.parts["curve#1"])
    assert [*first, *last] == pytest.approx([9, 5, 7, 5], abs=0.002)
    assert shaping.middle(hand.parts["curve#1"])[1] > 5


def test_the_jobs_own_things_cannot_be_moved(hand):
    hand.drag((2, 8), (5, 5))
    assert (hand.mode.plan, hand.mode.level.balls[0].at) == ({}, (2, 8))


def test_a_machine_that_breaks_a_rule_says_so_and_does_not_run(hand, desk):
    hand.draw("ramp", (1, 7.5), (4, 7.5))
    desk.type("ESCAPE", "SPACE", "PERIOD")
    desk.click(hand.mode.scrubber)
    assert hand.mode.planning
    assert hand.mode.margins.band.message.text == "This ramp is where nothing may be built."
    desk.type("DOWN", modifiers=key.MOD_SHIFT)
    desk.type("SPACE")
    assert not hand.mode.planning


def test_keys_alone_build_a_winner(hand, desk):
    hand.draw_by_keys(1, (1, 3), (4, 1))
    assert hand.parts == {"ramp#1": SLIDE[1]}
    desk.type("_2", "_0", "ENTER", "UP", "ESCAPE", "ESCAPE")
    assert [rope.body for rope in hand.mode.level.of(Rope)] == ["weight#1"]
    desk.type("SPACE")
    desk.wait_for_win()


def test_a_move_keeps_its_body_as_parts_come_and_go(desk):
    more = '[[block]]\nid = "puck"\nat = [8, 0.25]\nsize = [0.5, 0.5]\n[[aim]]\nbody = "puck"\nspeed = [1, 5]'
    desk.open(WHOLE_BIN + more)
    hand = Hand(desk)
    hand.carry("weight", (12, 5))
    desk.set_by_mouse({("puck", "angle"): 90.0, ("puck", "speed"): 4.0})
    desk.draw()
    shapes = hand.mode.timeline.first.shapes
    assert (shapes["velocity_y"][:3].tolist(), list(hand.parts)) == ([0, 0, 4], ["weight#1"])


def test_a_sandboxes_sliders_change_the_run_and_undo_as_one_step(desk):
    mode = desk.open(JOB.replace('[[goal]]\nbody = "marble"\nenter = "cup"', ""))
    slider = mode.panel.sliders["gravity"]
    desk.drag(slider, (slider.rect.left + 10 + (slider.rect.width - 20) / 10, slider.rect.y))
    gravity = mode.plan["world", "gravity"]
    assert gravity == pytest.approx(2, abs=0.2)
    assert mode.timeline.frame_at(60).shapes["y"][0] == pytest.approx(8 - gravity / 2)
    assert decode(mode.level, encode(mode.level, mode.plan)) == mode.plan
    desk.draw()
    desk.type("Z")
    assert mode.plan == {}


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.soak) for seed in range(1, 25))])
def test_no_input_breaks_it_and_any_legal_machine_has_a_code(hand, desk, seed):
    chance, names = (
        random.Random(seed),
        [
            "Q",
            "E",
            "W",
            "S",
            "C",
            "Z",
            "Y",
            "R",
            "ENTER",
            "SPACE",
            "DELETE",
            "UP",
            "LEFT",
            "DOWN",
            "BRACKETRIGHT",
        ],
    )

    def anywhere():
        return hand.at(chance.uniform(-0.5, 16.5), chance.uniform(-0.3, 9.3))

    def on_something():
        builder = hand.mode.builder
        places = [shaping.middle(pose) for pose in hand.parts.values()]
        places += [grip.at for grip in builder.view.grips()] * 3
        return hand.at(*chance.choice(places)) if places else anywhere()

    for step in range(600 if seed else 80):
        kind = chance.random()
        if kind < 0.15:
            desk.drag(chance.choice(hand.mode.bin), chance.choice([anywhere, on_something])())
        elif kind < 0.25:
            desk.click(chance.choice([*hand.mode.bin, *hand.mode.part_buttons]))
        elif kind < 0.6:
            desk.drag(chance.choice([anywhere, on_something, on_something])(), anywhere())
        else:
            desk.type(chance.choice([*names, f"_{chance.randrange(10)}"]))
        if step % 8 == 0:
            desk.draw()
        level, plan = desk.screen.level, hand.mode.plan
        assert hand.mode.builder.document.source.plan == plan
        assert plan_problems(level, plan) or decode(level, encode(level, plan)) == plan
