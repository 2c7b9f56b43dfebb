"""The keys that dress a level."""

import pytest

from game.level import LevelError, parse_level
from game.level.plans.codes import encode
from game.simulation import Simulation
from tests.support.sample_levels import MIRROR

DRESSED = (
    MIRROR.replace("radius = 0.25", 'radius = 0.25, skin = "frog"')
    + 'world = { theme = "farmyard", notes = ["bounce"] }\n'
    + 'decor = [{ at = [8, 8], size = [16, 2], skin = "stone" },'
    + ' { at = [5, 5], radius = 1, drawing = "tree" }]'
)


def test_looks_change_neither_a_run_nor_a_code():
    results = []
    for level in map(parse_level, (MIRROR, DRESSED)):
        with Simulation(level, level.solution) as simulation:
            results.append((simulation.run().stars, simulation.state_hash(), encode(level, level.solution)))
    assert results[0] == results[1] and results[0][0]


@pytest.mark.parametrize(
    ("right", "wrong"), [("frog", "frogg"), ("farmyard", "farm yard"), ("tree", "tre"), ("stone", "stones")]
)
def test_an_unknown_name_gets_the_nearest(wrong, right):
    with pytest.raises(LevelError, match=f'"{wrong}".*"{right}"'):
        parse_level(DRESSED.replace(f'"{right}"', f'"{wrong}"'))


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("at = [1, 1]", "exactly one of"),
        ("at = [1, 1], radius = 1, size = [1, 1]", "exactly one of"),
        ("radius = 1", 'needs an "at"'),
        ("points = [[0, 0], [1, 1]]", 'give it a "width"'),
        ("points = [[0, 0], [1, 1], [1, 0], [0, 1.5]]", "crosses itself"),
        ('points = [[0, 0], [1, 1], [1, 0]], text = "A"', 'needs an "at" and a "size"'),
        ("at = [1, 1], radius = 1, repeat = 3", 'needs a "spacing"'),
        ("at = [1, 1], radius = 1, repeat = [2000, 2000], spacing = [1, 1]", "4,000,000 pieces of decor"),
    ],
)
def test_bad_decor_is_refused_with_its_cause(keys, message):
    with pytest.raises(LevelError, match=message):
        parse_level(f"decor = [{{ {keys} }}]")
