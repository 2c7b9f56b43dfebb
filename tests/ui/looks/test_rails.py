"""A theme may have thicker walls, for which the table makes room."""

import pytest
from arcade import LBWH

from game.level.model.level import Level, World
from game.ui.looks.themes import theme_named, viewport_for

RECT = LBWH(0, 0, 1000, 900)  # its width is what limits a table of 16 by 9 m


@pytest.mark.parametrize("theme", ["", "baize"])
def test_a_table_and_its_rails_just_fill_the_room(theme):
    viewport = viewport_for(Level(world=World(theme=theme)), RECT)
    assert viewport.rail == theme_named(theme).rail
    assert viewport.table.width + 2 * viewport.rail == pytest.approx(RECT.width)


def test_an_open_table_keeps_no_room_for_rails():
    viewport = viewport_for(Level(world=World(theme="baize", walls=())), RECT)
    assert viewport.table.width == pytest.approx(RECT.width)
