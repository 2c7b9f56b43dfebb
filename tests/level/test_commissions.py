import math

import pytest

from game.level import LevelError, parse_level
from game.level.model.joints import Hinge, Rope, Spring
from game.level.model.parts import Thing
from game.level.plans.assembly import assemble
from game.level.plans.dials import fitting_part_of
from game.level.plans.legality import plan_problems
from game.level.plans.machines import bin_of, cost_of, machine_in
from game.level.plans.poses import pose_of, posed, shifted
from game.level.solutions import with_machines
from game.level.source import Source
from tests.support.commissions import JOB, SLIDE, WHOLE_BIN, at, commission, ends, machine

LEVEL = commission()


def built(plan, id):
    return next(thing for thing in assemble(LEVEL, plan).of(Thing) if thing.id == id)


def test_patterns_are_not_on_the_table():
    assert [thing.id for thing in assemble(LEVEL, {}).of(Thing)] == ["marble", "cup", ""]


def test_an_assembled_level_is_started_afresh():
    plan = machine(LEVEL, SLIDE)
    assert assemble(assemble(LEVEL, machine(LEVEL, ("weight", at(8, 4)))), plan) == assemble(LEVEL, plan)


@pytest.mark.parametrize("stock", bin_of(LEVEL), ids=lambda stock: stock.name)
def test_a_pose_is_read_back_from_the_part_that_it_makes(stock):
    pose = shifted({**stock.pose, **({"angle": 123.4} if "angle" in stock.pose else {})}, 5.125, 3.5)
    assert pose_of(posed(stock.pattern, pose), stock.pattern) == pose


def test_mass_follows_area():
    plan = machine(LEVEL, ("weight", at(8, 4, radius=0.25)), ("plank", at(8, 6, width=1.5)))
    assert (built(plan, "weight#1").mass, built(plan, "plank#1").mass) == (2, 0.5)


def test_turning_a_fan_turns_its_push_and_an_outline_turns_about_its_centre():
    plan = machine(LEVEL, ("fan", at(8, 4, angle=180)), ("wedge", at(5, 5, angle=90)))
    assert built(plan, "fan#1").push == (-15, 0)
    assert built(plan, "wedge#1").points == ((5.5, 4), (5.5, 7), (4, 4))


def test_a_joint_holds_what_lies_at_its_ends_whichever_way_it_is_drawn():
    plan = machine(
        LEVEL,
        ("weight", at(8, 4)),
        ("plank", at(12, 4)),
        ("rope", ends((8, 7), (8, 4))),
        ("spring", ends((8.4, 4), (10.4, 4))),
        ("pin", at(13, 4)),
    )
    level = assemble(LEVEL, plan)
    (rope,), (spring,), (pin,) = level.of(Rope), level.of(Spring), level.of(Hinge)
    assert (rope.body, rope.at, rope.to, rope.length) == ("weight#1", None, (8, 7), None)
    assert (spring.body, spring.at, spring.to, spring.length) == ("weight#1", (8.4, 4), (10.4, 4), 1)
    assert (pin.body, pin.to) == ("plank#1", "")
    assert plan_problems(LEVEL, plan) == []


@pytest.mark.parametrize(
    ("parts", "problem"),
    [
        ([SLIDE] * 4, '"ramp#4" is one too many: the bin holds 3'),
        ([("ramp", ends((1, 3), (6, 3)))], "has a length of 5 m, where the bin offers 0.8 to 4 m"),
        ([("curve", at(8, 4, sweep=120))], "has a sweep of 120°, where the bin offers 18 to 90°"),
        ([("ramp", ends((14, 3), (17, 3)))], "is not wholly on the table"),
        ([("ramp", ends((1, 7.3), (4, 7.3)))], "is where nothing may be built"),
        ([("rope", ends((2, 8), (5, 8)))], "is where nothing may be built"),
        ([("fan", at(3.5, 7))], "is where nothing may be built"),
        ([SLIDE, ("weight", at(2.5, 2))], "overlaps a weight"),
        ([("rope", ends((8, 4), (8, 7)))], "needs one end on a body that can move"),
        ([("weight", at(8, 4)), ("pin", at(8, 4))], "must be on a body that can turn"),
    ],
)
def test_what_may_not_be_built(parts, problem):
    assert problem in plan_problems(LEVEL, machine(LEVEL, *parts))[0]


def test_fixed_parts_may_cross_and_pinned_ones_overlap():
    crossing = [SLIDE, ("ramp", ends((1, 1), (4, 3))), ("ramp", ends((1, 7.2), (4, 7.2)))]
    scissors = [("plank", at(8, 4)), ("plank", at(8, 4, angle=90))]
    assert plan_problems(LEVEL, machine(LEVEL, *crossing, *scissors, ("pin", at(8, 4)))) == []
    assert plan_problems(LEVEL, machine(LEVEL, *scissors))


@pytest.mark.parametrize("value", [math.nan, math.inf, 1e300])
def test_a_number_that_is_no_place_is_refused(value):
    assert plan_problems(LEVEL, {**machine(LEVEL, SLIDE), ("ramp#1", "to_x"): value})


def test_a_saved_machine_keeps_the_parts_that_the_bin_still_has():
    plan, smaller = machine(LEVEL, SLIDE, ("weight", at(8, 4))), commission(JOB)
    assert (cost_of(LEVEL, plan), fitting_part_of(smaller, plan)) == (13, machine(smaller, SLIDE))


def test_stored_machines_are_written_and_read_back_and_comments_stay():
    first = machine(LEVEL, SLIDE, ("ramp", ends((5, 3), (7, 1))), ("curve", at(8, 4, angle=10, sweep=45)))
    second = machine(LEVEL, ("plank", at(8, 4, angle=30)))
    text = with_machines(Source(WHOLE_BIN.encode()), [first]).data.replace(
        b"\nramp = [", b"\n# mine\nramp = ["
    )
    both = with_machines(Source(text), [first, second])
    assert b"# mine" in both.data
    assert parse_level(both.data).solutions == (first, second)
    assert parse_level(with_machines(both, [second]).data).solutions == (second,)


def test_one_machine_may_be_written_with_single_brackets():
    level = parse_level(JOB + "[Solution]\nRamp = { from = [1, 3], to = [4, 1] }")
    assert list(machine_in(level, level.solution)) == ["ramp#1"]


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ('[[supply]]\nbody = "ramp"', 'already supplies "ramp"'),
        ('[[supply]]\nbody = "ramps"', 'did you mean "ramp"?'),
        ('[[rope]]\nid = "cord"\n[[supply]]\nbody = "cord"', 'so it needs a "length"'),
        ('[[ball]]\ntags = "b"\nat = [8, 4]\nradius = 1\n[[supply]]\nbody = "b"', "is a tag, row or grid"),
        ('[[tune]]\nbody = "ramp"\nbounce = [0, 1]', "is in the bin and not on the table"),
        ('[[ball]]\nid = "b"\nradius = 1', 'is missing "at"'),
        ("[[solution]]\nrump = []", 'matches nothing in the bin; did you mean "ramp"?'),
        ("[[solution]]\nramp = [{ from = [1, 3] }]", 'has a part with no "to"'),
        ("[[solution]]\nramp = [{ from = [1, 3], to = [2, 2], radius = 1 }]", "this part does not have"),
        ("[[solution]]\nramp = [1, 2]", "must be a list of tables"),
        ("[[solution]]\n" * 17, "17 stored machines; the limit is 16"),
        (f"[[solution]]\nramp = [{'{},' * 201}]", "201 parts; the limit is 200"),
    ],
    ids=lambda value: value[:24],
)
def test_a_faulty_commission_names_its_cause(more, message):
    with pytest.raises(LevelError) as error:
        parse_level(f"{JOB}\n{more}")
    assert message in str(error.value)
