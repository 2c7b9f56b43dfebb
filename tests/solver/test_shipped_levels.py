import pytest

from game.level import load_level
from game.level.catalogue import lab_levels, level_name, shipped_levels
from game.solver.proving import prove


@pytest.mark.parametrize("path", shipped_levels(), ids=level_name)
def test_a_shipped_level_passes_its_checks(path):
    level = load_level(path)
    assert level.goals or path in lab_levels()
    assert prove(level, path).problems == []
