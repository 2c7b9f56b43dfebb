"""Small pictures of the themes, the skins and the drawings, for choosing among them."""

from dataclasses import replace

from arcade import Rect

from game.level.model.level import Level
from game.ui.editor.layout import TABLE
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.icons import Icon
from game.ui.gfx.viewport import Viewport
from game.ui.looks.artwork import drawing_named, skin_named
from game.ui.looks.themes import theme_of
from game.ui.scene.decor import paint_drawing
from game.ui.scene.roles import Roles
from game.ui.scene.scene import Scene, Spot
from game.ui.scene.skins import paint_skin
from game.ui.theme import ACCENT, alpha
from game.ui.thumbnails import Thumbnails

_NEW_IN_A_FRAME = 4  # pictures, each of which takes some milliseconds to make


class Samples:
    """A theme is shown on the level itself. The others lie on its table, and `is_round` rounds a skin."""

    def __init__(self, canvas: Canvas, level: Level, key: str, *, is_round: bool) -> None:
        self._level, self._key, self._is_round = level, key, is_round
        roles = Roles(Level(world=level.world), ACCENT, theme_of(level, canvas.look))
        self._scene = Scene(canvas, Viewport(level.world.size, TABLE), roles, [roles.start])
        self._scene.unit = 0.6
        self._thumbnails = Thumbnails(canvas)
        self._themed: dict[str, Level] = {}
        self._made: dict[str, int] = {}  # the frame in which each was first drawn

    def draw(self, canvas: Canvas, name: str, rect: Rect) -> None:
        if self._key == "theme":
            if name not in self._themed:
                self._themed[name] = replace(self._level, world=replace(self._level.world, theme=name))
            self._thumbnails.paint(name, self._themed[name], ACCENT, rect, 5)
            return
        palette = self._scene.palette
        canvas.box(rect, palette.lamp, 5)
        if not name:
            canvas.icon(Icon.CROSS, rect.x, rect.y, alpha(palette.text, 0.5), 24)
        elif name in self._made or list(self._made.values()).count(canvas.frame_number) < _NEW_IN_A_FRAME:
            self._made.setdefault(name, canvas.frame_number)
            self._paint(name, rect)

    def _paint(self, name: str, rect: Rect) -> None:
        scene, is_skin = self._scene, self._key == "skin"
        art = skin_named(name) if is_skin else drawing_named(name)
        across, up = rect.width / 2 - 5, rect.height / 2 - 4
        aspect = (None if art.tile else art.aspect) or (1 if is_skin and self._is_round else across / up)
        across, up = min(across, up * aspect), min(up, across / aspect)
        if is_skin:
            radius = up if self._is_round and across == up else min(3, across, up)
            spot = Spot(rect.x, rect.y, across - radius, up - radius, radius)
            paint_skin(scene, spot, art, art.colour or scene.palette.fixed)
            if art.fill > 0.5:
                spot.draw(scene.canvas, alpha(scene.palette.ink, 0.7), stroke=1)
        else:
            paint_drawing(
                scene, Spot(rect.x, rect.y, across, up, 0), art, art.colour or scene.palette.scenery
            )
