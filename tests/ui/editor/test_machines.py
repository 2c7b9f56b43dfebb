"""Polygons, tracks, arcs, belts and joints, made with the mouse."""

import pytest
from pyglet.window import mouse
from pyglet.window.key import MOD_CTRL

from game.editor.things import Ref
from game.level.model.joints import Hinge, Rod, Rope, Spring
from game.level.model.parts import Arc, Polygon

CUP = (4, 4), (4, 2), (6, 2), (6, 4), (5.75, 4), (5.75, 2.25), (4.25, 2.25), (4.25, 4)
PLANK = "block = [{ at = [8, 2], size = [6, 0.2], fixed = true }]\n"
BALLS = (
    "ball = [{ id = 'a', at = [3, 5], radius = 0.5 }, { id = 'b', at = [7, 5], radius = 0.5, mass = 2 }]\n"
)


def grip_at(author, kind, number=0):
    return [grip.at for grip in author.view.table_view.grips() if grip.kind == kind][number]


def test_a_polygon_is_drawn_point_by_point_and_is_one_step_to_undo(author, desk):
    author.open()
    author.use("polygon", *CUP[:3], (9, 8))
    desk.type("BACKSPACE")
    for corner in (*CUP[3:], CUP[0]):
        desk.draw()
        author.click(*corner)
    assert author.level.of(Polygon) == (Polygon(points=CUP, fixed=True),)
    desk.type("Z", modifiers=MOD_CTRL)
    assert not author.level.others


def test_points_are_moved_added_and_removed(author, desk):
    author.open("polygon = [{ points = [[2, 2], [6, 2], [4, 5]] }]")
    author.click(4, 3)
    author.drag((4, 5), (5, 6))
    author.drag(grip_at(author, "split"), (4, 1))
    assert author.level.others[0].points == ((2, 2), (4, 1), (6, 2), (5, 6))
    desk.click(author.at(6, 2), mouse.RIGHT)
    desk.click(author.at(2, 2), mouse.RIGHT)  # three must stay
    assert author.level.others[0].points == ((2, 2), (4, 1), (5, 6))
    desk.click(author.control("points", 3))
    author.write("1, 4")
    desk.type("ENTER")
    assert author.level.others[0].points == ((2, 2), (4, 1), (5, 6), (1, 4))


def test_a_crossed_outline_is_still_drawn_and_says_what_is_wrong(author, desk):
    author.open()
    author.use("polygon", (2, 2), (5, 5), (5, 2), (2, 5))
    desk.type("ENTER")
    desk.draw()
    assert "crosses itself" in author.view.inspector.note()[0]


def test_lines_take_more_points_and_a_track_can_be_closed(author):
    author.open("line = [{ from = [2, 7], to = [8, 7] }]")
    author.click(3, 7)
    author.drag(grip_at(author, "split"), (5, 8))
    author.use("track", (2, 2), (6, 2), (4, 5), (2, 2))
    author.drag((2, 2), (1, 1))
    bent, ring = author.level.lines
    assert (bent.start, bent.points) == (None, ((2, 7), (5, 8), (8, 7)))
    assert ring.points == ((1, 1), (6, 2), (4, 5), (1, 1))


def test_an_arc_is_gripped_by_its_centre_radius_and_ends(author):
    author.open()
    author.use("arc")
    author.drag((8, 5), (10, 5))
    author.drag((10, 5), (8, 8))
    author.drag(grip_at(author, "size"), (8, 2))
    author.drag((8, 5), (7, 4))
    assert author.level.of(Arc) == (Arc(at=(7, 4), radius=3, angle=(180, 450)),)


def test_a_belt_and_a_one_way_line_follow_the_drag(author):
    author.open()
    for tool, height in (("belt", 2), ("one-way", 6)):
        author.use(tool)
        author.drag((9, height), (3, height + 0.5))
    (belt,), (line,) = author.level.blocks, author.level.lines
    assert (belt.size, belt.belt, line.start, line.one_way) == ((6, 0.5), -2, (9, 6), True)


def test_a_hinge_frees_its_body_in_the_same_step(author, desk):
    author.open(PLANK)
    author.use("hinge", (8.1, 2.05))
    (plank,) = author.level.blocks
    assert (plank.fixed, plank.turns, author.level.of(Hinge)) == (
        False,
        True,
        (Hinge(body="block", at=(8, 2)),),
    )
    author.fill("range", "-20 to 20")
    author.drag(grip_at(author, "turn", 1), (10, 4))
    assert (author.level.of(Hinge)[0].range, author.document.problems) == ((-20, 45), ())
    desk.type("Z", "Z", "Z", modifiers=MOD_CTRL)
    assert author.text == PLANK


def test_a_hinge_joins_two_parts_that_lie_under_it(author):
    author.open(PLANK + "ball = [{ id = 'wheel', at = [6, 2], radius = 0.6 }]")
    author.use("hinge", (6, 2))
    assert author.level.of(Hinge) == (Hinge(body="wheel", at=(6, 2), to="block"),)
    assert (author.level.blocks[0].fixed, author.document.problems) == (True, ())


@pytest.mark.parametrize(
    ("tool", "start", "end", "joint"),
    [
        ("rod", (3.1, 5.1), (5, 8), Rod(body="a", to=(5, 8))),
        ("rope", (5, 8), (7, 5), Rope(body="b", to=(5, 8))),
        ("spring", (7, 5), (3, 5), Spring(body="b", to="a", stiffness=80)),
        ("rope", (10.5, 2), (12, 6), Rope(body="block", at=(10.5, 2), to=(12, 6))),
        ("rope", (10.5, 2), (7, 5), Rope(body="b", to="block", to_at=(10.5, 2))),
    ],
)
def test_a_link_holds_what_it_is_dragged_between(author, tool, start, end, joint):
    author.open(BALLS + PLANK)
    author.use(tool)
    author.drag(start, end)
    assert (author.level.others, author.document.problems) == ((joint,), ())
    assert author.level.blocks[0].turns == (joint.body == "block")


def test_a_body_is_either_fixed_or_turning(author, desk):
    author.open(PLANK)
    author.click(8, 2)
    author.fill("spin", "90")
    assert (author.level.blocks[0].turns, author.document.problems) == (True, ())
    desk.click(author.control("fixed"))
    assert (author.level.blocks[0].fixed, author.document.problems) == (True, ())


def test_a_link_that_holds_nothing_is_refused(author):
    author.open(BALLS)
    author.use("rod", (10, 2), (12, 4))
    assert (author.text, author.view.controller.tool.name) == (BALLS, "rod")


def test_a_rope_is_picked_paid_out_and_fastened_elsewhere(author):
    author.open(BALLS + "rope = [{ body = 'a', to = [3, 8] }]")
    author.click(3, 7)
    assert author.document.selection == (Ref("rope"),)
    author.drag(grip_at(author, "size"), (5, 6.5))
    assert author.level.others[0].length == pytest.approx(5, abs=0.051)
    author.fill("to", "b")
    assert author.level.others[0].to == "b"
    author.fill("to", "4, 8")
    assert author.level.others[0].to == (4, 8)


def test_a_rope_is_given_to_a_cut_and_to_a_switch(author, desk):
    author.open(BALLS + "rope = [{ body = 'a', to = [3, 8] }]")
    author.use("cut", (3, 7))
    author.use("switch", (7, 5), (3, 6))
    desk.draw()
    assert [move.body for move in author.level.moves] == [author.level.switches[0].opens] == ["rope"]
    assert not author.document.problems
