"""A skin that burns."""

from arcade import LBWH

from game.level import parse_level
from game.ui.gfx.viewport import Viewport
from game.ui.painter import Painter

LEVEL = """
format = 1
world = {{ theme = "fair-sky" }}
block = [{{ id = "fuse", at = [1, 1], size = [1, 1] }}]
switch = [{{ body = "fuse", touch = "bottom", closes = "b" }}]
[[ball]]
id = "b"
at = [{x}, 5]
radius = 0.5
open = true
skin = "{skin}"
repeat = 4
spacing = [1, 0]
"""


def test_an_unlit_spark_is_unseen_where_any_other_open_gate_has_an_outline(canvas, shoot):
    def picture(text):
        painter = Painter(level := parse_level(text))
        viewport = Viewport(level.world.size, LBWH(0, 0, 640, 360))
        return shoot(lambda: painter.paint(canvas, viewport, [painter.roles(canvas).start]))

    def change_on_moving(skin):
        return abs(picture(LEVEL.format(x=4, skin=skin)) - picture(LEVEL.format(x=9, skin=skin))).max()

    assert change_on_moving("spark") == 0 and change_on_moving("gumball") > 30
