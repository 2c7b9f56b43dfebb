import pytest

from game.editor.clipboard import duplicate
from game.editor.commands import delete, set_key, store_solution
from game.editor.creating import BLANK_LEVEL, add_match, add_rule, add_supply
from game.editor.document import Document
from game.editor.fields import fields_of, text_of, value_of
from game.editor.joining import Fastening, add_hinge, add_link
from game.editor.things import TOP, WORLD, EditError, Ref, contents_of, item_of
from game.editor.transforms import moved, turned
from game.level import parse_level
from game.level.catalogue import level_name, shipped_levels
from game.level.model.joints import Joint
from game.level.model.keys import Form
from game.level.model.moves import Move
from game.level.model.parts import Part, Zone
from game.level.model.registry import TABLES, tables_of
from game.level.plans.machines import bin_of
from game.level.starter import starter_level
from tests.support.commissions import JOB, commission
from tests.support.editing import DRESSED, EVERY_KEY, TURNING, add_move, add_shape, do, document_of
from tests.support.levels import MIRROR, changed

CUE, LINE, RING, AIM, GOAL = (Ref(table) for table in ("ball", "line", "zone", "aim", "goal"))
STARTER = starter_level("First").decode()


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_change_touches_only_its_own_lines(newline):
    document = document_of(STARTER.replace("\n", newline))
    do(document, moved, refs=[CUE, LINE], by=(0.5, 0))
    do(document, set_key, refs=[WORLD], key="gravity", value=(0, -10))
    expected = STARTER
    for old, new in [("[2, 2]", "[2.5, 2]"), ("[8, 0]", "[8.5, 0]"), ("[8, 6]", "[8.5, 6]")]:
        expected = changed(old, new, expected)
    expected = changed("gravity = [0, 0]", "gravity = [0, -10]", expected)
    assert document.data.decode() == expected.replace("\n", newline)


def test_a_move_keeps_an_authors_own_digits():
    document = document_of(changed("[2, 2]", "[2.4330127, 0.1]"))
    assert "at = [2.5330127, 0.3]" in do(document, moved, refs=[CUE], by=(0.1, 0.2))


def test_a_group_turns_about_its_middle():
    document = document_of(
        "block = [{ at = [4, 4], size = [1, 1], fixed = true }]\n"
        "car = [{ at = [8, 4], velocity = [1, 0], route = [[9, 4]] }]"
    )
    do(document, turned, refs=[Ref("block"), Ref("car")], degrees=90)
    (block,), (car,) = document.level.blocks, document.level.cars
    assert (block.at, block.angle) == ((6, 2), 90)
    assert (car.at, car.heading, car.velocity, car.route) == ((6, 6), 90, (0, 1), ((6, 7),))


def test_what_cannot_turn_says_so():
    with pytest.raises(EditError, match="cannot be turned"):
        do(document_of(), turned, refs=[CUE], degrees=15)


def test_a_new_id_reaches_every_rule_and_the_solution():
    assert do(document_of(), set_key, refs=[CUE], key="id", value="white") == MIRROR.replace("cue", "white")


@pytest.mark.parametrize(
    ("key", "value", "why"),
    [
        ("id", "RING", "already called"),
        ("id", None, "needs an id"),
        ("at", None, "needs its"),
        ("mass", 0, "positive"),
    ],
)
def test_a_bad_value_is_refused(key, value, why):
    document = document_of()
    with pytest.raises(EditError, match=why):
        do(document, set_key, refs=[CUE], key=key, value=value)
    assert document.data == MIRROR.encode()


def test_a_key_takes_the_place_of_its_rivals():
    document = document_of()
    do(document, set_key, refs=[RING], key="size", value=(2, 1))
    do(document, set_key, refs=[GOAL], key="touch", value=LINE)
    level = document.level
    assert (level.zones[0].radius, level.goals[0].enter, level.goals[0].touch) == (
        None,
        "",
        level.lines[0].id,
    )
    assert not document.problems


def test_a_new_grid_has_room_for_its_members():
    document = document_of()
    do(document, set_key, refs=[CUE], key="repeat", value=(3, 2))
    assert (document.level.balls[0].spacing, document.problems) == ((1, 1), ())


def test_deleting_a_part_takes_what_needed_it():
    document = document_of()
    do(document, delete, refs=[CUE])
    assert (contents_of(document.level), document.problems) == ([LINE, RING], ())


def test_deleting_spares_rules_that_can_do_without():
    text = changed("[[line]]", '[[line]]\nid = "fence"', changed("max_impacts = 1", 'avoid = "fence"'))
    document = document_of(text)
    do(document, delete, refs=[LINE])
    assert (document.level.goals[0].avoid, document.level.goals[0].enter, document.problems) == (
        "",
        "ring",
        (),
    )


def test_deleting_one_of_a_tag_leaves_its_rules():
    text = changed('id = "ring"', 'tags = ["ring"]') + '[[zone]]\ntags = ["ring"]\nat = [9, 9]\nradius = 1\n'
    document = document_of(text)
    do(document, delete, refs=[RING])
    assert document.level.goals == parse_level(MIRROR).goals


def test_copies_get_room_and_names_and_their_rules_follow_them():
    document = document_of()
    do(document, duplicate, refs=[CUE, AIM, GOAL], step=0.25)
    level = document.level
    assert document.selection == (Ref("ball", 1), Ref("aim", 1), Ref("goal", 1))
    assert (level.balls[1].id, level.aims[1].body, level.goals[1].body) == ("cue-2",) * 3
    assert (level.balls[1].at, level.goals[1].enter, document.problems) == ((3, 2), "ring", ())


def test_a_drag_draws_a_shape_to_size():
    document = Document(BLANK_LEVEL)
    for shape in ("block", "ring", "one-way"):
        do(document, add_shape, shape=shape, start=(4.1, 5.9), end=(0.95, 2.05), step=0.5)
    level = document.level
    assert (level.blocks[0].at, level.blocks[0].size) == ((2.5, 4), (3, 4))
    assert (level.zones[0].at, level.zones[0].radius) == ((4, 6), 5)
    assert (level.lines[0].start, level.lines[0].end) == ((4, 6), (1, 2))


@pytest.mark.parametrize("table", tables_of(Move))
def test_a_new_move_is_sound_and_is_not_made_twice(table):
    document = document_of("ball = [{ at = [1, 1], radius = 0.25 }]")
    for _ in range(2):
        do(document, add_move, table=table, target=CUE)
    assert ([move.body for move in document.level.moves], document.problems) == (["ball"], ())


def test_a_fixed_part_cannot_be_aimed():
    with pytest.raises(EditError, match="cannot move"):
        do(document_of(), add_move, table="aim", target=LINE)


def test_a_third_star_is_refused():
    document = document_of()
    for _ in range(2):
        do(document, add_rule, table="star", first=CUE, second="top")
    with pytest.raises(EditError, match="at most 2"):
        do(document, add_rule, table="star", first=CUE, second="top")
    with pytest.raises(EditError, match="more than"):
        do(document, duplicate, refs=[Ref("star", 0), Ref("star", 1)], step=0.25)


@pytest.mark.parametrize("table", ["hinge", "rope", "spring"])
def test_a_joint_in_the_bin_outlives_the_body_that_it_was_drawn_on(table):
    document, prop = document_of(JOB + "[[ball]]\nat = [8, 5]\nradius = 0.5\nturns = true\n"), Ref("ball", 1)
    ends = [Fastening((8, 5), [prop]), Fastening((8, 7), [])]
    do(document, add_hinge, ends=ends) if table == "hinge" else do(document, add_link, ends=ends, table=table)
    do(document, add_supply, target=Ref(table))
    do(document, delete, refs=[prop])
    assert [stock.table for stock in bin_of(parse_level(document.data))] == ["line", table]


def rebuilt(level):
    """A level made from nothing with the tools and the inspector's fields, as its author would type them."""
    document = Document(BLANK_LEVEL)
    wanted = [ref for ref in contents_of(level) if not ref.is_stored]
    things = [ref for ref in wanted if ref.is_a(Part, Zone)]
    for ref in things:
        do(
            document,
            add_shape,
            shape="ring" if ref.table == "zone" else ref.table,
            start=(1, 1),
            end=(1, 1),
            step=1,
        )
    for _ in (scenery := [ref for ref in wanted if ref.table == "decor"]):
        do(document, add_shape, shape="shape", start=(1, 1), end=(1, 1), step=1)
    for ref in (ref for ref in wanted if ref not in (*things, *scenery)):
        do(document, add_shape, shape="ball", start=(1, 1), end=(1, 1), step=1)  # a stand-in, to click on
        (ball,) = document.selection
        do(document, set_key, refs=[ball], key="id", value=f"stand-in {ball.number}")
        if ref.is_a(Move):
            do(document, add_move, table=ref.table, target=ball)
        elif ref.is_a(Joint):
            ends = [Fastening((1, 1), [ball]), Fastening((1, 3), [])]
            table = {} if ref.table == "hinge" else {"table": ref.table}
            do(document, add_link if table else add_hinge, ends=ends, **table)
        elif ref.table == "supply":
            do(document, add_supply, target=ball)
        elif ref.table == "match":
            do(document, add_match, ball=ball)
        else:
            ends = ("top", ball) if ref.table == "switch" else (ball, "top")
            do(document, add_rule, table=ref.table, first=ends[0], second=ends[1])
    for ref in (TOP, WORLD, *sorted(wanted, key=lambda ref: ref.table != "supply")):
        for field in fields_of(ref.table):
            value = getattr(item_of(level, ref), field.attribute)
            if value != getattr(item_of(document.level, ref), field.attribute):
                clicked = field.key.form in (Form.FLAG, Form.CHOICES, Form.TEXTS)
                value = (
                    None
                    if value == field.default
                    else value
                    if clicked
                    else value_of(field, text_of(field, value))
                )
                do(document, set_key, refs=[ref], key=field.name, value=value)
    do(document, delete, refs=[Ref("ball", at) for at in range(len(level.balls), len(document.level.balls))])
    for plan in level.solutions:
        do(document, store_solution, plan=plan)
    return parse_level(document.data)


def test_a_level_with_every_key_can_be_built_from_nothing():
    levels = [parse_level(EVERY_KEY), parse_level(TURNING), commission(JOB), parse_level(DRESSED.encode())]
    assert {ref.table for level in levels for ref in contents_of(level)} >= set(TABLES) - {"", "world"}
    assert list(map(rebuilt, levels)) == levels


@pytest.mark.soak
@pytest.mark.parametrize("path", shipped_levels(), ids=level_name)
def test_a_shipped_level_can_be_built_from_nothing(path):
    level = parse_level(path.read_bytes())
    assert rebuilt(level) == level
