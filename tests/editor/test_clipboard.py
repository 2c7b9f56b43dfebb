"""Copying, pasting, duplicating and flipping."""

import pytest

from game.editor.clipboard import copy, duplicate, paste
from game.editor.commands import delete, dependants
from game.editor.creating import BLANK_LEVEL
from game.editor.document import Document
from game.editor.things import EditError, Ref, refs_of
from game.editor.transforms import flipped
from game.level import load_level, parse_level
from game.level.catalogue import find_level
from game.level.model.parts import Thing
from game.simulation import Simulation
from tests.support.editing import do, document_of

GATED = """
ball = [{ id = "cue", at = [4, 4], radius = 0.25 }]
paddle = [{ id = "keeper", at = [7, 4], control = "track", track = "cue" }]
block = [{ id = "bell", at = [2, 7], size = [0.4, 0.4], fixed = true }]
line = [{ tags = ["gate"], from = [10, 2], to = [10, 4] }]
switch = [{ touch = "bell", opens = "gate" }]
aim = [{ body = "cue", speed = 4 }]
goal = [{ id = "rung", body = "cue", touch = "bell" }, { body = "cue", touch = "top", after = "rung" }]
"""
LOPSIDED = """
[world]
gravity = [0, {}]
[[ball]]
at = [3, 6]
radius = 0.3
velocity = [3, 1]
turns = true
spin = 200
friction = 0.5
[[block]]
id = "flap"
at = [7, 4.5]
size = [2, 0.2]
angle = 20
turns = true
[[hinge]]
body = "flap"
at = [6.5, 4.3]
range = [-50, 10]
motor = -30
[[line]]
points = [[1, 3], [6, 2], [9, 2.5]]
one_way = true
belt = 1
[[arc]]
at = [12, 4.5]
radius = 3
angle = [300, 40]
[[zone]]
at = [8, 4.5]
size = [16, 9]
push = [1, 0.5]
[[bumper]]
at = [10, 7]
repeat = [2, 2]
spacing = [1.5, -1.2]
stagger = 0.4
"""


def things(document):
    return refs_of(document.level, Thing)


def test_a_duplicate_has_its_own_switch_and_gate_and_stays_on_the_table():
    document = document_of(GATED)
    level = parse_level(do(document, duplicate, refs=things(document), step=0.25))
    assert [(each.touch, each.opens) for each in level.switches] == [("bell", "gate"), ("bell-2", "gate-2")]
    assert (level.lines[1].tags, level.paddles[1].track, len(level.aims)) == (("gate-2",), "cue-2", 1)
    assert 0 <= level.lines[1].start[0] <= 16 and level.lines[1].start != level.lines[0].start


def test_all_of_a_level_is_pasted_into_another_just_as_it_was():
    source, blank = document_of(GATED), Document(BLANK_LEVEL)
    text = copy(source.source, things(source))
    assert parse_level(text).switches == source.level.switches
    level = parse_level(do(blank, paste, text=text, step=0.25))
    for name in ("balls", "paddles", "blocks", "lines", "switches", "aims"):
        assert getattr(level, name) == getattr(source.level, name)
    assert level.goals[:1] == source.level.goals[:1]


def test_a_whole_file_can_be_pasted_twice_and_each_copy_names_its_own():
    document = Document(BLANK_LEVEL)
    for _ in range(2):
        level = parse_level(do(document, paste, text='title = "Not mine"' + GATED, step=0.25))
    assert level.title == "Untitled"
    assert [(each.id, each.body, each.after) for each in level.goals[2:]] == [
        ("rung-2", "cue-2", ""),
        ("", "cue-2", "rung-2"),
    ]


def test_what_names_something_that_is_not_there_is_left_out():
    source, blank = document_of(GATED), Document(BLANK_LEVEL)
    text = copy(source.source, [Ref("paddle"), Ref("switch")])
    level = parse_level(do(blank, paste, text=text, step=0.25))
    assert (level.switches, level.paddles[0].track, level.paddles[0].control) == ((), "", "parked")


def test_what_is_cut_comes_back_with_the_rules_that_went_with_it():
    document, bell = document_of(GATED), [Ref("block")]
    text = copy(document.source, [*bell, *dependants(document.level, bell)])
    do(document, delete, refs=bell)
    level, before = parse_level(do(document, paste, text=text, step=0.25)), parse_level(GATED)
    assert (level.blocks, level.switches, level.goals[-1]) == (
        before.blocks,
        before.switches,
        before.goals[0],
    )


def test_what_is_pasted_takes_no_defaults_from_its_new_file_and_brings_its_own():
    source = document_of("[defaults.ball]\nradius = 0.4\n[[ball]]\nat = [9, 5]")
    target = document_of("[defaults.ball]\nradius = 0.1\nmass = 7\nfixed = true\n[[ball]]\nat = [1, 1]")
    before = target.level.balls
    level = parse_level(do(target, paste, text=copy(source.source, [Ref("ball")]), step=0.25))
    assert level.balls == (*before, *source.level.balls)


@pytest.mark.parametrize(
    ("text", "words"), [("", "no parts"), ("hello", "no parts"), ("[[ball]]\nat = (1, 2)", "Line 2")]
)
def test_other_text_is_refused(text, words):
    with pytest.raises(EditError, match=words):
        do(document_of(), paste, text=text, step=0.25)


@pytest.mark.parametrize("sideways", [True, False])
def test_a_flipped_machine_runs_as_its_mirror_image(sideways):
    before, document = (
        parse_level(LOPSIDED.format(-10)),
        document_of(LOPSIDED.format(-10 if sideways else 10)),
    )
    after = parse_level(do(document, flipped, refs=things(document), sideways=sideways))
    ends = []
    for level in (before, after):
        with Simulation(level) as simulation:
            frame = simulation.run(1.5)
            ends.append(frame.shapes[:2])
    assert frame.impact_count
    x, y = ends[0]["x"], ends[0]["y"]
    assert [*ends[1]["x"], *ends[1]["y"]] == pytest.approx(
        [*(16 - x), *y] if sideways else [*x, *(9 - y)], abs=0.01
    )
    assert ends[1]["spin"] == pytest.approx(-ends[0]["spin"], abs=0.05)


@pytest.mark.parametrize("name", ["remix/crazy-golf", "orbits/combination-lock", "traffic/heave-ho"])
def test_flipping_twice_gives_the_level_back(name):
    document = Document(find_level(name).read_bytes())
    for _ in range(2):
        do(document, flipped, refs=refs_of(document.level, Thing, "decor"), sideways=True)
    level = load_level(find_level(name))
    assert (document.level.balls, document.level.lines, document.level.zones) == (
        level.balls,
        level.lines,
        level.zones,
    )
