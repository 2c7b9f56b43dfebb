"""What a drag holds, painted by itself over a still picture of the rest of the table."""

from game.editor.sketch import Sketch, split_off, with_all_joined
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.viewport import Viewport
from game.ui.painter import Painter
from game.ui.theme import Colour


class Lift:
    def __init__(self, sketch: Sketch, accent: Colour) -> None:
        self.refs = with_all_joined(sketch.level, sketch.changed)
        self._rest = Painter(split_off(sketch.level, self.refs, keep=False), accent)
        self.follow(sketch)

    def follow(self, sketch: Sketch) -> None:
        self.held = Painter(split_off(sketch.level, self.refs, keep=True), self._rest.accent)

    def paint_rest(self, canvas: Canvas, viewport: Viewport) -> None:
        self._rest.paint(canvas, viewport, [self._rest.roles(canvas).start], planning=True)
