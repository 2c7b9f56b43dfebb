"""A screen with a scene running live behind it."""

from arcade import Rect

from game import paths
from game.level import Level, load_level
from game.player.playback import Playback
from game.simulation import Simulation
from game.ui.app import App
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.viewport import Viewport
from game.ui.painter import RECENT_TICKS, Painter
from game.ui.screen import Mouse, Screen

_RECENT_FRAMES = 2_000_000  # bytes


class SceneScreen(Screen):
    """The scene is a level file among the assets. Its bodies can be grabbed, as in the lab."""

    def __init__(self, app: App, scene: str, area: Rect) -> None:
        super().__init__()
        self.app = app
        self._level = load_level(paths.ASSETS / "scenes" / f"{scene}.toml")
        self._viewport = Viewport(self._level.world.size, area)
        self._painter = Painter(self._level)

    @property
    def simulates(self) -> Level:
        return self._level

    def enter(self) -> None:
        self.playback = Playback(Simulation(self._level), _RECENT_FRAMES)

    def leave(self) -> None:
        self.playback.simulation.close()

    def fixed_update(self) -> None:
        self.playback.playing = self.app.has_focus and not self.app.settings.reduced_motion
        self.playback.update()

    def draw(self, canvas: Canvas) -> None:
        frames, share = self.playback.shown(self.app.fraction, RECENT_TICKS + 1)
        self._painter.paint(canvas, self._viewport, frames, share, clock=self.app.idle_clock)

    def press(self, x: float, y: float, button: Mouse) -> None:
        self.playback.simulation.grab(*self._viewport.to_metres(x, y))
        self.drag(x, y)

    def drag(self, x: float, y: float) -> None:
        self.playback.simulation.point_at(*self._viewport.to_metres(x, y))

    def release(self, x: float, y: float) -> None:
        self.cancel()

    def cancel(self) -> None:
        self.playback.simulation.let_go()
