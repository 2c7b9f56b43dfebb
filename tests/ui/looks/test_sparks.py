"""A skin that burns."""

from arcade import LBWH

from game.level import parse_level
from game.ui.gfx.viewport import Viewport
from game.ui.painter import Painter

SKY = 'format = 1\n[world]\ntheme = "fair-sky"\n'
UNLIT = '[[ball]]\nid = "b"\nat = [8, 5]\nradius = 0.5\nopen = true\nskin = "{}"\n'


def test_an_unlit_spark_is_unseen_where_any_other_open_gate_has_an_outline(canvas, shoot):
    def picture(text):
        painter = Painter(level := parse_level(text))
        viewport = Viewport(level.world.size, LBWH(0, 0, 640, 360))
        return shoot(lambda: painter.paint(canvas, viewport, [painter.roles(canvas).start]))

    sky = picture(SKY)
    assert abs(picture(SKY + UNLIT.format("spark")) - sky).max() < 3
    assert abs(picture(SKY + UNLIT.format("gumball")) - sky).max() > 30
