"""Every stored solution is replayed, and every shipped level gives the bits that it gave before.

The hashes are pinned, not derived. When a level or the physics is meant to change them, pin the new ones with
`python -m tests.simulation.test_shipped_levels`, and see in the diff that only those levels changed.
"""

import json
from pathlib import Path

import pytest

from game.level import load_level
from game.level.catalogue import level_name, shipped_levels
from tests.support.endings import endings_of

HASHES = Path(__file__).parent / "fixtures" / "hashes.json"


@pytest.mark.parametrize("path", shipped_levels(), ids=level_name)
def test_a_level_gives_its_pinned_bits_and_its_solution_wins_every_star(path):
    level = load_level(path)
    endings = list(endings_of(level))
    if level.goals:
        assert [ending[:2] for ending in endings] == [("lost", 0), ("won", 1 + len(level.stars))]
    assert [ending[2] for ending in endings] == json.loads(HASHES.read_text("utf-8"))[level_name(path)]


if __name__ == "__main__":
    pins = {level_name(path): [each[2] for each in endings_of(load_level(path))] for path in shipped_levels()}
    lines = (f" {json.dumps(name)}: {json.dumps(hashes)}" for name, hashes in pins.items())
    HASHES.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
