"""The manual, the schema and the fixture of format 1 all agree with the definitions of the keys."""

import json
import re
import runpy
import tomllib
from pathlib import Path

import jsonschema
import pytest

from game.cli import main
from game.level import load_level, parse_level
from game.level.plans.legality import plan_problems
from game.level.starter import starter_level
from game.simulation import Simulation
from tests.support.levels import changed

ROOT = Path(__file__).parents[2]
FIXTURE = Path(__file__).parent / "fixtures" / "format-1.toml"
EXAMPLES = re.findall(r"```toml\n(.*?)```", (ROOT / "docs" / "levels.md").read_text("utf-8"), re.DOTALL)
SCHEMA = jsonschema.Draft7Validator(json.loads((ROOT / "docs" / "level.schema.json").read_text("utf-8")))


def test_the_generated_files_are_up_to_date():
    for path, contents in runpy.run_path(str(ROOT / "scripts" / "level_reference.py"))["files"]().items():
        assert path.read_text("utf-8") == contents, "run scripts/level_reference.py"


@pytest.mark.parametrize(
    "text",
    [
        *EXAMPLES,
        *(path.read_text("utf-8") for path in sorted(FIXTURE.parent.glob("*.toml"))),
        starter_level("First").decode(),
    ],
    ids=lambda text: parse_level(text).title,
)
def test_an_example_loads_and_fits_the_schema(text):
    level = parse_level(text)
    assert plan_problems(level, level.solution or {}) == []
    SCHEMA.validate(tomllib.loads(text))


@pytest.mark.parametrize(
    "text", [text for text in EXAMPLES if "[solution]" in text], ids=lambda text: parse_level(text).title
)
def test_an_examples_solution_wins_every_star(text):
    level = parse_level(text)
    with Simulation(level, level.solution) as simulation:
        assert simulation.run().stars == 1 + len(level.stars)


def test_the_tutorial_ends_in_a_level_that_passes_every_check(tmp_path, capsys):
    (path := tmp_path / "ramp.toml").write_text(EXAMPLES[1])
    assert main(["solve", str(path), "--write"]) == 0
    assert main(["check", str(path), "--json"]) == 0
    assert '"problems": []' in capsys.readouterr().out


@pytest.mark.parametrize(
    ("old", "new"), [("radius", "raduis"), ("0.25", "-1"), ("[2, 2]", "[2]"), ("[[ball]]", "[ball]")]
)
def test_the_schema_catches_slips(old, new):
    SCHEMA.check_schema(SCHEMA.schema)
    assert not SCHEMA.is_valid(tomllib.loads(changed(old, new)))


def test_format_1_still_opens_and_means_the_same():
    level = load_level(FIXTURE)
    assert (level.world.size, level.blocks[0].repeat, level.aims[0].angle) == ((20, 12), (3, 2), (300, 420))
    assert (level.goals[1].together, level.match.points, level.solution["ramp", "y"]) == ("first", 5, 4)
