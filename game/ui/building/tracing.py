"""A stored machine in gold outline, for a player who has asked to see the solution."""

from game.level.model.level import Level, Plan
from game.level.plans.assembly import assemble
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.viewport import Viewport
from game.ui.painter import Painter
from game.ui.scene.scene import Scene
from game.ui.theme import alpha


def paint_tracing(canvas: Canvas, viewport: Viewport, level: Level, plan: Plan) -> None:
    def draw() -> None:
        roles = Painter(assemble(level, plan)).roles(canvas)
        scene = Scene(canvas, viewport, roles, [roles.start])
        for spot in filter(None, map(scene.find, roles.built)):
            spot.draw(canvas, alpha(canvas.palette.star, 0.12), 3)
            spot.draw(canvas, alpha(canvas.palette.star, 0.8), 3, stroke=1.5)

    canvas.replay((paint_tracing, viewport, *plan.items()), draw)
