"""A program written against a release keeps working: its names, arguments, flags and JSON keys remain."""

import json
from pathlib import Path

import numpy as np
import pytest

from game.cli import main
from game.level import parse_level
from game.simulation import Simulation
from tests.promises import surface
from tests.support.levels import MIRROR

RELEASED = json.loads((Path(__file__).parent / "fixtures" / "surface-1.json").read_text("utf-8"))


def can_be_called_as_before(before, now):
    by_position = [each for each in before if each[1] != "KEYWORD_ONLY"]
    added = [each for each in now if each not in before]
    return (
        now[: len(by_position)] == by_position
        and all(each in now for each in before)
        and all(default is not None or kind.startswith("VAR_") for _, kind, default in added)
    )


@pytest.mark.parametrize("name", RELEASED["python"])
def test_a_released_name_keeps_its_attributes_and_arguments(name):
    now = surface.python_names()[name]
    for member, before in RELEASED["python"][name].items():
        assert member in now
        assert before is None or can_be_called_as_before(before, now[member]), member


@pytest.mark.parametrize("command", RELEASED["flags"])
def test_a_released_command_keeps_its_flags_and_needs_no_more(command):
    before, now = RELEASED["flags"][command], surface.flags()[command]
    assert before.items() <= now.items()
    assert not [name for name, (_, required) in now.items() if required and name not in before]


@pytest.mark.parametrize("command", RELEASED["json"])
def test_released_json_keeps_its_keys_and_their_types(command):
    assert set(RELEASED["json"][command]) <= set(surface.json_keys(command))


@pytest.mark.parametrize(
    ("command", "status"), [("--version", 0), ("list", 0), ("run no-such-level", 1), ("run", 2)]
)
def test_exit_statuses(command, status):
    assert main(command.split()) == status


def test_a_frame_keeps_its_columns():
    with Simulation(parse_level(MIRROR)) as simulation:
        frame = simulation.frame
    released = {
        "shapes": "x y velocity_x velocity_y radius half_width half_height axis_x axis_y mass bounce part "
        "hits_left impacts present waiting",
        "impacts": "time first second x y normal_x normal_y impulse speed first_centre second_centre "
        "first_before first_after second_before second_after",
        "goals": "progress reason done needed impacts",
    }
    for table, columns in released.items():
        assert set(columns.split()) <= set(getattr(frame, table).dtype.names)
    assert np.array_equal(frame.shapes["part"], [0, 1, -2, -2, -2, -2])


def test_a_simulation_keeps_its_attributes():
    level = parse_level(MIRROR)
    with Simulation(level) as simulation, simulation.world:
        assert simulation.level is level
        assert [part.id for part in simulation.parts] == ["cue", "line#1"]
