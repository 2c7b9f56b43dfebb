"""The keys of polygons, arcs, tracks, belts and joints, and each way of getting them wrong."""

import math

import pytest

from game.level import parse_level
from game.level.model.joints import Hinge, Joint
from game.level.model.layout import lay_out, parts_by_id, rigid_cause, rule_names
from tests.support.levels import MIRROR, only_problem
from tests.support.outlines import ELL, written

BODIES = """\
ball = [{ id = "bob", at = [5, 5], radius = 0.2, tags = ["heavy"] }, { id = "wheel", at = [8, 5], radius = 1, turns = true }]
block = [{ id = "post", at = [2, 2], size = [1, 1], fixed = true }, { id = "row", at = [9, 1], size = [1, 1], repeat = 2, spacing = [2, 0] }]
"""  # noqa: E501


def ring(count):
    return written(
        (8 + 4 * math.cos(math.tau * n / count), 4.5 + 4 * math.sin(math.tau * n / count))
        for n in range(count)
    )


def table(name, keys):
    """Its header is on line 3, and its keys follow one to a line."""
    return f"{BODIES}[[{name}]]\n" + keys.replace("; ", "\n")


@pytest.mark.parametrize(
    ("name", "keys", "line", "message"),
    [
        ("polygon", "points = [[1, 6], [3, 8], [3, 6], [1, 8]]", 4, "the side from [1, 6] to [3, 8] meets"),
        ("polygon", "points = [[1, 6], [2, 7], [3, 8]]", 4, "no area"),
        ("polygon", "points = [[1, 6], [3, 6], [2, 6.00005]]", 4, "next to no area"),
        ("polygon", "points = [[1, 6], [2, 7]]", 4, "at least 3"),
        ("polygon", "points = []", 4, "at least 3"),
        ("polygon", f"fixed = true; points = {ring(65)}", 5, "65, where the limit is 64"),
        ("polygon", f"points = {ring(64)}; repeat = 1600; spacing = [9, 0]", 4, "the limit is 100,000"),
        ("polygon", "points = [[1, 6], [3, 6], [2, 8]]; at = [2, 7]", 5, 'a polygon has no "at"'),
        ("polygon", "vertices = [[1, 6], [3, 6], [2, 8]]", 4, 'did you mean "points"'),
        ("line", f"points = {ring(257)}", 4, "257, where the limit is 256"),
        ("line", "points = [[1, 8]]", 4, "no length"),
        ("line", "points = [[1, 8], [2, 8]]; to = [3, 8]", 4, "not both"),
        ("line", "from = [1, 8]", 3, 'missing "to"'),
        ("line", "smooth = true", 3, 'or give it "points"'),
        ("line", "points = [[1, 8], [4, 8], [2, 8]]; smooth = true", 4, "doubles back at [4, 8]"),
        ("arc", "at = [2, 7]; radius = 1; angle = 90", 6, "no length"),
        ("arc", "at = [2, 7]; radius = 1; angle = [0, 400]", 6, "more than a full circle"),
        ("car", "at = [2, 7]; turns = true; soft = 0", 5, 'a car cannot have "turns"'),
        ("car", "at = [2, 7]", 3, 'is soft, but ball "wheel" turns'),
        ("paddle", "at = [2, 7]; turns = true", 5, "a paddle only slides"),
        ("paddle", "at = [2, 7]; belt = 1", 5, 'only a fixed surface can be a "belt"'),
        ("rod", 'body = "bobb"; to = [5, 8]', 4, 'did you mean "bob"'),
        ("rod", 'body = "bob"; to = "ceiling"', 5, "no part has that id"),
        ("rod", 'body = "bob"; to = true', 5, "an id, or [x, y]"),
        ("rod", 'body = "bob"', 3, 'missing "to"'),
        ("rod", 'body = "row"; to = [5, 8]', 4, "a row, grid or tag of 2"),
        ("rod", 'body = "wheel"; to = "heavy"', 5, '"heavy" is a tag'),
        ("rod", 'body = "bob"; to = "BOB"', 5, "to itself"),
        ("rod", 'body = "post"; to = [5, 8]', 4, 'block "post" and the table are both fixed'),
        ("rod", 'body = "bob"; to = [5, 5]', 5, "no length"),
        ("rod", 'body = "bob"; to = "wheel"; length = 3.1', 6, "3.1 m long, but its ends start 3 m apart"),
        ("rod", 'body = "bob"; to = [5, 8]; to_at = [5, 8]', 6, '"to_at" is for when'),
        ("rope", 'body = "bob"; to = [8, 9]; length = 4.99', 6, "shorter than its span"),
        ("rope", 'body = "bob"; to = [5, 5]', 3, "no length"),
        ("spring", 'body = "bob"; to = [5, 8]', 3, 'missing "stiffness"'),
        ("hinge", 'body = "bob"; at = [5, 8]', 4, "give it turns = true"),
        ("hinge", 'body = "wheel"; at = [8, 5]; range = [10, 50]', 6, "leaves out the start"),
        (
            "hinge",
            'body = "wheel"; at = [8, 5]; [[place]]; body = "wheel"; area = [[1, 1], [2, 2]]',
            7,
            "holds it",
        ),
        ("rod", 'body = "bob"; to = [5, 8]; [match]; ball = "heavy"', 7, "cannot be served"),
        ("rod", 'body = "bob"; to = "bat"; [[paddle]]; id = "bat"; at = [15, 2]', 5, "tear the joint"),
    ],
    ids=range(40),
)
def test_a_fault_is_named_with_its_line(name, keys, line, message):
    problem = only_problem(table(name, keys))
    assert message in problem.message and problem.line == line


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("radius = 1; fixed = true; turns = true", '[[hinge]], which can have a "motor"'),
        ("radius = 0; turns = true", "a point cannot turn"),
        ("radius = 1; spin = 90", "add turns = true"),
        ("radius = 1; follow = 1", "add turns = true"),
        ("radius = 1; turns = true; follow = 1", "needs a cloth"),
        ("radius = 1; belt = 2", "add fixed = true"),
        ("radius = 1; turns = true; soft = 50", "set soft = 0"),
    ],
)
def test_a_bodys_fault_is_on_its_last_line(keys, message):
    text = "[[ball]]\nat = [4, 4]\n" + keys.replace("; ", "\n")
    problem = only_problem(text)
    assert message in problem.message and problem.line == len(text.splitlines())


def test_joints_are_limited_in_all_and_use_up_no_names():
    bobs = "".join(
        f'[[ball]]\nid = "b{n}"\nat = [{1 + n / 10}, 1]\nradius = 0.01\n[[rod]]\nbody = "b{n}"\nto = [1, 8]\n'
        for n in range(100)
    )
    assert rule_names(parse_level(bobs)) == []
    problem = only_problem(bobs + '[[rope]]\nbody = "b0"\nto = [1, 8]\n' * 901)
    assert (problem.line, problem.message) == (3401, "there are 1,001 joints; the limit is 1,000")


def test_a_polygon_is_centred_on_its_mass_and_so_is_each_of_a_row():
    text = f"[[polygon]]\npoints = {written([*ELL, ELL[0]], (1, 2))}\nrepeat = 2\nspacing = [4, 0.5]"
    first, second = lay_out(parse_level(text))
    assert (first.at, second.at, second.points[1]) == ((2, 3.5), (6, 4), (8, 2.5))
    assert second.figure.corners == first.figure.corners == tuple((x - 1, y - 1.5) for x, y in ELL)


def test_a_closing_point_does_not_count_towards_the_limit():
    (polygon,) = lay_out(parse_level(f"[[polygon]]\npoints = {ring(64)[:-1]}, [12, 4.5]]"))
    assert len(polygon.figure.corners) == 64


def test_defaults_that_depend_on_other_keys():
    belt = "[[line]]\nfrom = [1, 1]\nto = [3, 1]\nbelt = 2\n"
    assert [parse_level(belt + keys).lines[0].friction for keys in ("", "friction = 0")] == [0.8, 0]
    hinges = [Hinge(body="a", at=(0, 0), **keys) for keys in ({}, {"motor": 5}, {"torque": 2})]
    assert [hinge.most_torque for hinge in hinges] == [0, 1000, 2]
    level = parse_level(table("hinge", 'body = "wheel"; at = [8, 5]; range = [300, 45]'))
    assert level.of(Hinge)[0].limits == (-60, 45)


def test_a_link_holds_centres_unless_told_otherwise():
    links = 'body = "Bob"; to = "wheel"; [[rope]]; body = "bob"; at = [5, 5.2]; to = "wheel"; to_at = [7, 5]'
    level = parse_level(table("rod", links))
    ends = [joint.ends(parts_by_id(level)) for joint in level.of(Joint)]
    assert ends == [((5, 5), (8, 5)), ((5, 5.2), (7, 5))]


def test_only_the_new_keys_need_the_rigid_solver():
    line = "[[line]]\npoints = [[1, 1], [3, 1]]\n"
    assert rigid_cause(parse_level(MIRROR)) is rigid_cause(parse_level(line + "smooth = true")) is None
    assert all(rigid_cause(parse_level(line + keys)) for keys in ("one_way = true", "belt = 1"))
