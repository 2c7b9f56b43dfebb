"""The numbers in each sentence are worked out by hand from straight-line motion."""

import pytest

from game.components import Outcome
from game.level import parse_level
from game.level.model.layout import lay_out
from game.simulation import Simulation
from game.text.case import closest_approach
from game.text.namer import Namer
from game.text.sentences import told_from
from game.text.verdict import how_near, why_lost, why_missed

# The cue's centre passes x = 2 + 10 t along y = 4.
STAGE = """\
world = { walls = [], time_limit = 2 }
ball = [{ id = "cue", at = [2, 4], radius = 0.25, velocity = [10, 0] }, BALLS]
zone = [
    { id = "ring", at = [8, 4], radius = 1 },
    { id = "bay", at = [13, 4], size = [2, 2] },
    { id = "hoop", at = [6.05, 5.3], radius = 1 },
    { id = "coin", at = [6.05, 4.6], radius = 0.5 },
    ZONES
]
"""


def told(rules, balls="", zones="", more=0, world=""):
    """What is said `more` seconds after the run is decided."""
    stage = STAGE.replace("BALLS", balls).replace("ZONES", zones).replace("walls = []", world or "walls = []")
    level = parse_level(stage + rules)
    with Simulation(level) as simulation:
        simulation.run()
        said = level, simulation.parts, simulation.run(more)
    lost = said[2].outcome == Outcome.LOST
    return (why_lost(*said), how_near(*said)) if lost else (why_missed(*said), how_near(*said))


def goal(*terms, table="goal"):
    return f"{table} = [{', '.join(f'{{ {each} }}' for each in terms)}]\n"


GONE = "The cue left the table on the right. "
PINK = '{ id = "pink", at = [2, 3.4], radius = 0.25, velocity = [5, 0] }'


@pytest.mark.parametrize(
    ("terms", "sentence", "brief"),
    [
        ('enter = "hoop"', GONE + "It passed 0.3 m from the hoop.", "0.3 m wide"),
        (
            'enter = "coin"',
            GONE + "It only clipped the coin: its centre missed by 0.1 m.",
            "0.1 m wide",
        ),
        (
            'enter = "ring", speed = [0, 8]',
            GONE + "It reached the ring at 10.0 m/s; you need 8 or less.",
            "2.0 m/s too fast",
        ),
        (
            'enter = "ring", speed = [10.05, 20]',
            GONE + "It reached the ring at 10.0 m/s; you need 10.05 or more.",
            "0.05 m/s too slow",
        ),
        (
            'enter = "ring", impacts = 1',
            GONE + "It reached the ring after 0 impacts; you need exactly 1.",
            "0 impacts",
        ),
        (
            'rest = "bay"',
            GONE + "It did not stop in the bay: its lowest speed there was 10.0 m/s.",
            "did not stop",
        ),
        ('stay = "bay", seconds = 1', GONE + "It stayed in the bay for 0.2 s; you need 1.", "0.8 s short"),
    ],
)
def test_a_loss_gives_its_margin(terms, sentence, brief):
    assert told(goal(f'body = "cue", {terms}')) == (sentence, brief)


def test_after_a_crash_only_a_near_target_is_worth_a_sentence():
    # The gap is taken as the step of the crash ends, up to 10 / 120 m further on.
    sentence, brief = told(goal('body = "cue", enter = "bay", avoid = "ring"'))
    assert sentence == "The cue ran into the ring." and brief in ("4.9 m short", "5.0 m short")
    moat = '{ id = "moat", at = [12, 4], size = [1.1, 4] }'
    sentence, _ = told(goal('body = "cue", enter = "bay", avoid = "moat"'), zones=moat)
    assert sentence == "The cue ran into the moat. It was still 0.5 m from the bay."


def test_a_later_frame_says_how_late_it_was():
    rules = goal('body = "cue", enter = "bay", within = 0.9')
    assert told(rules)[0].startswith("Time ran out at 0.9 s, with the cue still 0.")
    assert told(rules, more=1) == ("The cue took 1.0 s to reach the bay; the limit is 0.9 s.", "0.1 s late")


def test_the_finishing_times_are_noted_after_the_loss():
    rules = goal('id = "in", body = "cue", enter = "bay"', 'body = "pink", enter = "bay", with = "in"')
    assert told(rules, PINK)[0].startswith("0.1 s after the cue arrived, the pink ball still had 4.")
    assert (
        told(rules, PINK, more=1.5)[0] == "The cue arrived 1.0 s before the pink ball; you need 0.1 or less."
    )


def test_goals_out_of_order():
    rules = goal('id = "a", body = "cue", enter = "bay"', 'body = "cue", enter = "ring", after = "a"')
    assert told(rules)[0] == GONE + "It reached the ring too soon: the bay comes first."


def test_the_hazard_is_named_or_else_placed():
    rules = goal('body = "cue", enter = "bay"')
    far = "{ at = [5, 8], radius = 0.5, hazard = true }, "
    pond = '{ label = "pond", at = [5, 4], radius = 1, hazard = true }'
    assert told(rules, zones=far + pond)[0].startswith("The cue ran into the pond.")
    rock = "{ at = [5, 4], radius = 1, fixed = true, hazard = true }"
    assert told(rules, rock)[0].startswith("The cue touched the hazard on the left.")


def test_an_impact_too_many_names_what_was_hit():
    rules = goal('body = "cue", enter = "hoop", max_impacts = 0')
    assert told(rules, world='walls = ["right"]')[0] == (
        "The cue hit the right wall, but must not hit anything. It passed 0.3 m from the hoop."
    )


def test_a_part_that_the_player_built_is_called_by_its_kind():
    posts = '{ id = "post", at = [9, 4], radius = 0.5, fixed = true, repeat = 2, spacing = [0, 3] }'
    assert told(goal('body = "cue", max_impacts = 0'), posts)[0].startswith("The cue hit a post,")


def test_a_miss_of_a_body_is_measured_between_the_surfaces_and_within_the_step():
    bell = '{ id = "bell", at = [9.04, 4.77], radius = 0.5, fixed = true }'
    assert told(goal('body = "cue", touch = "bell"'), bell)[0] == GONE + "It missed the bell by 0.02 m."


def test_a_body_that_waits_to_be_hit_is_told_who_came_nearest():
    red = '{ id = "jack", at = [9, 5.2], radius = 0.25 }'
    assert (
        told(goal('body = "jack", enter = "bay"'), red)[0]
        == "Nothing hit the jack; the cue came within 0.7 m."
    )


@pytest.mark.parametrize(
    ("drag", "sentence"),
    [
        (6.25, "The cue stopped 2.0 m short of the bay."),  # it slides v² / 2a = 8 m
        (4, "The cue overshot the bay by 0.5 m."),
        (50 / 9.9, "The cue stopped across the edge of the bay, but its centre was 0.1 m outside."),
    ],
)
def test_where_it_stopped(drag, sentence):
    level = STAGE.replace("BALLS", "").replace("ZONES", "").replace("time_limit = 2", f"drag = {drag}")
    with Simulation(parse_level(level + goal('body = "cue", rest = "bay"'))) as simulation:
        assert why_lost(simulation.level, simulation.parts, simulation.run()) == sentence


def test_each_missed_star_has_its_margin():
    rules = goal('body = "cue", enter = "bay"')
    stars = goal('body = "cue", enter = "hoop"', "within = 0.9", table="star")
    missed = ["The cue passed 0.3 m from the hoop.", "The run took 1.0 s; the limit is 0.9 s."]
    assert told(rules + stars) == told(rules + stars, more=1) == (missed, "1 star, 1.00 s")
    assert told(rules + goal('body = "cue", enter = "ring"', table="star")) == ([], "2 stars, 1.00 s")


def test_the_closest_approach_is_where_the_path_is_square_to_the_target():
    level = parse_level(
        STAGE.replace("BALLS", "").replace("ZONES", "") + goal('body = "cue", enter = "hoop"')
    )
    with Simulation(level) as simulation:
        attempt = closest_approach(level, simulation.parts, simulation.run())
    assert attempt["span"] == pytest.approx([6.05, 4, 6.05, 4.3], abs=1e-4)
    assert attempt["near_at"] == pytest.approx(0.405, abs=1e-4)


@pytest.mark.parametrize(
    ("number", "limit", "words"),
    [(5.61, 5.5, "5.6"), (5.52, 5.5, "5.52"), (4.974, 4.98, "4.974"), (0.04, 0, "0.04")],
)
def test_a_number_is_never_rounded_onto_its_limit(number, limit, words):
    assert told_from(number, limit) == words


def test_a_touch_out_of_turn_names_the_body_that_had_to_come_first():
    red = '{ id = "red", at = [6.5, 4], radius = 0.25 }, { id = "pink", at = [2, 1], radius = 0.25 }'
    rules = goal('id = "a", body = "pink", enter = "bay"', 'body = "cue", touch = "red", after = "a"')
    assert "The cue met the red ball before the pink ball had reached the bay." in told(rules, red)[0]


@pytest.mark.parametrize(
    ("gravity", "thing", "name"),
    [
        (-10, "line = [{ from = [14, 0], to = [15, 1] }]", "ramp"),
        (0, "line = [{ from = [14, 0], to = [15, 1] }]", "wall"),
        (-10, "line = [{ from = [14, 0], to = [14, 1] }]", "wall"),
        (0, 'block = [{ at = [14, 1], size = [1, 1], fixed = true, skin = "crate" }]', "crate"),
        (0, 'block = [{ at = [14, 1], size = [1, 1], fixed = true, skin = "wood" }]', "block"),
        (0, 'ball = [{ at = [14, 1], radius = 1, hazard = true, skin = "asteroid" }]', "asteroid"),
        (0, 'ball = [{ at = [14, 1], radius = 1, hazard = true, skin = "wood" }]', "hazard"),
    ],
)
def test_scenery_with_no_name_is_called_by_its_slope_or_its_skin(gravity, thing, name):
    level = parse_level(f"world = {{ gravity = [0, {gravity}] }}\n{thing}")
    assert Namer(level, lay_out(level)).part(0) == f"the {name} at the bottom right"


def test_a_colour_given_in_hex_is_never_part_of_a_name():
    level = parse_level("""
        brief = "Sweeten the tea."
        ball = [{ id = "first-lump", at = [2, 2], radius = 0.2, colour = "#fffdf6", tags = ["sugar"] }]
    """)
    assert Namer(level, lay_out(level)).part(0) == "the first lump"
