"""The levels of the first release, as their files then stood, open and end as they did."""

import json
import zipfile
from pathlib import Path

import pytest

from game.level import load_level, parse_level
from game.level.catalogue import find_level, level_name
from tests.support.endings import endings_of

FIXTURES = Path(__file__).parent / "fixtures"
# For each level: the outcome and the stars, untouched and then with its solution.
ENDINGS = json.loads((FIXTURES / "endings-1.json").read_text("utf-8"))


@pytest.mark.parametrize("name", ENDINGS)
def test_a_released_level_keeps_its_name_outcome_and_stars(name):
    assert level_name(find_level(name)) == name
    level = parse_level(zipfile.Path(FIXTURES / "levels-1.zip", f"levels/{name}.toml").read_bytes())
    assert [[outcome, stars] for outcome, stars, _ in endings_of(level)] == ENDINGS[name]


def test_a_reworked_level_keeps_its_id_and_title_and_offers_every_star_that_it_did():
    for name in ENDINGS:
        then = parse_level(zipfile.Path(FIXTURES / "levels-1.zip", f"levels/{name}.toml").read_bytes())
        now = load_level(find_level(name))
        assert (now.id, now.title) == (then.id, then.title)
        assert len(now.stars) >= len(then.stars), name
