"""Balls."""

from game.level.model.parts import Ball
from game.ui.scene.views import KindView, view_for
from game.ui.tool import Tool


@view_for(Ball)
class BallView(KindView):
    tools = (
        Tool(
            "ball",
            "_1",
            "A round body",
            lambda pen, x, y, ink: pen.disc(x, y, 7, ink),
            usual={"radius": 0.25},
        ),
    )
