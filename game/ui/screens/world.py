"""A chapter's world with nothing in it, as the backdrop of a screen."""

from collections import Counter
from dataclasses import replace

from arcade import Rect

from game.level.catalogue import Chapter
from game.level.model.level import Level
from game.player.library import entry_for
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.viewport import Viewport
from game.ui.looks.themes import theme_of
from game.ui.painter import Painter
from game.ui.scene.scene import Scene
from game.ui.scene.setting import paint_backdrop
from game.ui.theme import Palette

_WIDTH = 16.0  # m
_MOST_ASKED = 8  # levels, so that a long shelf opens as fast as a short one


class WorldBackdrop:
    """In the theme that most of the chapter's levels have."""

    def __init__(self, chapter: Chapter, rect: Rect) -> None:
        levels = (entry_for(path).level for path in chapter.levels[:_MOST_ASKED])
        themes = Counter(level.world.theme for level in levels if level and level.world.theme)
        self.theme = max(themes, key=themes.__getitem__, default="")
        size = _WIDTH, _WIDTH * rect.height / rect.width
        world = replace(Level().world, theme=self.theme, size=size, walls=())
        self._painter, self._viewport = Painter(Level(world=world)), Viewport(size, rect, walled=False)

    def palette(self, canvas: Canvas) -> Palette:
        return theme_of(self._painter.level, canvas.look).palette

    def draw(self, canvas: Canvas) -> None:
        rect = self._viewport.rect
        canvas.layer((WorldBackdrop, self.theme), rect, lambda: self._paint(canvas), bake_at=1)

    def _paint(self, canvas: Canvas) -> None:
        roles = self._painter.roles(canvas)
        if roles.theme.name:
            with canvas.using(roles.palette):
                paint_backdrop(Scene(canvas, self._viewport, roles, [roles.start]))
        else:
            canvas.spotlight(self._viewport.rect, roles.palette.lamp, roles.palette.table)
