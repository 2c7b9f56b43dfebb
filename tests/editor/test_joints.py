"""Moving, turning, renaming, copying and deleting the things that turn, and the joints that hold them."""

import pytest

from game.editor.clipboard import duplicate
from game.editor.commands import delete, set_key
from game.editor.fields import text_of, value_of
from game.editor.things import Ref
from game.editor.transforms import moved, turned
from game.level import parse_level
from game.level.model.joints import Joint
from game.level.model.parts import Arc, Polygon
from game.level.model.registry import TABLES
from tests.support.editing import do, document_of

MACHINE = """
ball = [{ id = "bob", at = [2, 4], radius = 0.2 }]
block = [{ id = "plank", at = [6, 4], size = [2, 0.2], turns = true }]
polygon = [{ points = [[10, 1], [13, 1], [10, 4]] }]
arc = [{ at = [13, 7], radius = 1, angle = [180, 360] }]
line = [{ points = [[1, 2], [2, 1], [5, 1]], smooth = true }]
hinge = [{ body = "plank", at = [5, 4] }]
rod = [{ body = "bob", to = [2, 7], length = 3 }]
rope = [{ body = "bob", to = "plank", to_at = [5, 4], length = 3.5 }]
"""
BOB, PLANK = Ref("ball"), Ref("block")


def after(command, **details):
    """Loading it shows that the edit has left no problem."""
    return parse_level(do(document_of(MACHINE), command, **details))


def test_fastenings_go_with_their_body_and_links_are_made_to_reach():
    hinge, rod, rope = after(moved, refs=[PLANK], by=(0.25, 0)).of(Joint)
    assert (hinge.at, rope.to_at, rope.length, rod.length) == ((5.25, 4), (5.25, 4), 3.5, 3)
    hinge, rod, rope = after(moved, refs=[BOB], by=(-1, -1)).of(Joint)
    assert (hinge.at, rod.to, rod.length, rope.length) == ((5, 4), (2, 7), round(17**0.5, 4), None)


def test_a_joint_that_is_selected_with_its_body_moves_once():
    hinge, rod, _ = after(moved, refs=[BOB, PLANK, Ref("hinge"), Ref("rod")], by=(1, 1)).of(Joint)
    assert (hinge.at, rod.to, rod.length) == ((6, 5), (3, 8), 3)


def test_each_new_kind_turns_about_its_centre():
    level = after(turned, refs=[PLANK], degrees=90)
    assert (level.blocks[0].angle, level.of(Joint)[0].at, level.of(Joint)[2].to_at) == (90, (6, 3), (6, 3))
    assert after(turned, refs=[Ref("polygon")], degrees=90).of(Polygon)[0].points == (
        (12, 1),
        (12, 4),
        (9, 1),
    )
    assert after(turned, refs=[Ref("arc")], degrees=-90).of(Arc)[0].angle == (90, 270)
    assert after(turned, refs=[Ref("line")], degrees=180).lines[0].points == ((5, 1), (4, 2), (1, 2))


def test_renaming_a_body_renames_it_in_its_joints():
    hinge, rod, rope = after(set_key, refs=[PLANK], key="id", value="lever").of(Joint)
    assert (hinge.body, rod.to, rope.to) == ("lever", (2, 7), "lever")


def test_a_body_is_deleted_with_its_joints():
    assert [joint.noun for joint in after(delete, refs=[PLANK]).of(Joint)] == ["rod"]


def test_a_body_is_copied_with_the_joints_that_hold_it_alone():
    level = after(duplicate, refs=[BOB], step=0.25)
    _, _, rod, _ = level.of(Joint)
    assert (rod.body, rod.to, rod.length) == ("bob-2", (level.balls[1].at[0], 7), 3)
    assert [joint.to for joint in after(duplicate, refs=[Ref("rod")], step=0.25).of(Joint)[1:3]] == [
        (2, 7)
    ] * 2


@pytest.mark.parametrize(
    ("typed", "value"), [("2, 4.5", (2, 4.5)), ("[-1 3]", (-1, 3)), ("post 2", "post 2")]
)
def test_a_links_far_end_is_typed_as_a_point_or_a_name(typed, value):
    field = TABLES["rod"].fields["to"]
    assert value_of(field, typed) == value == value_of(field, text_of(field, value))


def test_points_take_the_place_of_a_lines_two_ends():
    document, points = document_of("line = [{ from = [1, 1], to = [2, 2] }]"), ((1, 1), (2, 2), (4, 1))
    assert (
        parse_level(do(document, set_key, refs=[Ref("line")], key="points", value=points)).lines[0].path
        == points
    )
