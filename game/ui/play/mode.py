"""What the two ways of playing share: a puzzle is planned and then run, and a live scene just runs."""

from collections.abc import Callable
from functools import cache

from arcade import Rect

from game.components.frame import Frame
from game.level.model.level import Plan
from game.player.bindings import Action
from game.player.playback import SPEEDS, Playback
from game.ui.app import App
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.icons import Icon
from game.ui.gfx.viewport import Viewport
from game.ui.keys import KeyPress
from game.ui.looks.themes import theme_named
from game.ui.overlays.impact_report import ImpactReport, latest_impact
from game.ui.overlays.lens import paint_lens
from game.ui.overlays.readouts import paint_readouts
from game.ui.overlays.sights import sights_of
from game.ui.painter import RECENT_TICKS, Painter
from game.ui.play.options import PlayOptions
from game.ui.room import Sights
from game.ui.scene.paths import Paths
from game.ui.scene.scene import Scene
from game.ui.screen import MouseHandler
from game.ui.sound.synthesis import Key
from game.ui.widgets import Button, Stepper, Widget

_SPEED_NAMES = dict(zip(SPEEDS, ("¼×", "½×", "1×", "2×", "4×"), strict=True))


class Mode(MouseHandler):
    """Its hooks are those of `Screen`. It lasts until the level changes or the screen is left."""

    def __init__(self, app: App, options: PlayOptions, viewport: Viewport, playback: Playback) -> None:
        self.app, self.options, self.level = app, options, playback.simulation.level
        self.viewport, self.playback = viewport, playback
        self.painter = Painter(self.level, options.accent)
        app.sounds.key = Key(**theme_named(self.level.world.theme).sound)
        self.lens = False
        self.actions: dict[Action, Callable[[], object]] = {
            Action.RUN: self.run_or_pause,
            Action.RETRY: self.retry,
            Action.STEP_ON: self.step,
            Action.SLOWER: lambda: playback.change_speed(-1),
            Action.FASTER: lambda: playback.change_speed(1),
        }
        self._heard = playback.frame
        self._seen: tuple[object, Sights] | None = None  # the latest, and what they were worked out from

    @property
    def plan(self) -> Plan:
        return {}

    @property
    def advice(self) -> str:
        """How to use what is in hand."""
        return ""

    def widgets(self) -> list[Widget]:
        return []

    def close(self) -> None:
        self.playback.simulation.close()

    def run_or_pause(self) -> None:
        if self.playback.playing:
            self.playback.pause()
        else:
            self.playback.playing = True

    def retry(self) -> None:
        self.playback.restart()

    def step(self) -> None:
        self._heard = self.playback.frame
        self.sound(self.playback.step())

    def fixed_update(self) -> None:
        self.advance()

    def advance(self, speed: float | None = None) -> None:
        self._heard = self.playback.frame
        self.sound(self.playback.update(speed))

    def sound(self, frames: list[Frame]) -> None:
        for frame in frames:
            self.app.sounds.follow(self.level, self._heard, frame)
            self._heard = frame

    def update(self, seconds: float) -> None: ...

    def draw(self, canvas: Canvas) -> None: ...

    def draw_over(self, canvas: Canvas) -> None: ...

    def shown(self, count: int) -> tuple[list[Frame], float]:
        """As `Playback.shown`, for this frame of the window."""
        return self.playback.shown(self.app.fraction, count)

    def paint_table(
        self, canvas: Canvas, *, planning: bool = False, ghost: Paths | None = None, ink: Paths | None = None
    ) -> None:
        frames, share = self.shown(RECENT_TICKS + 1)
        if self.playback.playing:
            self.app.attend()
        self.painter.paint(
            canvas,
            self.viewport,
            frames,
            share,
            clock=self.app.idle_clock,
            planning=planning,
            ghost=ghost,
            ink=ink,
        )
        scene = cache(lambda: Scene(canvas, self.viewport, self.painter.roles(canvas), frames, share))
        room = self.app.room
        room.sights = cache(lambda: self._sights(scene(), planning))
        if self.lens and not self.app.screen.dialog:
            if report := self.impact():
                paint_lens(canvas, self.viewport, report, room)
            if not planning:
                paint_readouts(scene(), room)

    def _sights(self, scene: Scene, planning: bool) -> Sights:
        labels = self.painter.labels(scene.canvas, self.viewport)
        key = labels, planning, scene.spots.tobytes(), scene.shapes.tobytes(), scene.joined.tobytes()
        if self._seen is None or self._seen[0] != key:
            self._seen = key, sights_of(scene, labels, planning=planning)
        return self._seen[1]

    def scene(self) -> Scene:
        """The table as it is shown now."""
        canvas, (frames, share) = self.app.canvas, self.shown(2)
        return Scene(canvas, self.viewport, self.painter.roles(canvas), frames, share)

    def impact(self) -> ImpactReport | None:
        """The latest, up to the playhead."""
        frame = self.playback.latest_impact_frame()
        return latest_impact([frame], self.painter.roles(self.app.canvas).parts) if frame else None

    def key(self, key: KeyPress) -> bool:
        action = self.actions.get(key.action) if key.action else None
        if action:
            action()
        return action is not None

    def lose_focus(self) -> None: ...

    def button(self, rect: Rect, action: Action, icon: Icon, *, repeats: bool = False) -> Button:
        """A small button for an action. It takes no focus, since the action has a key."""
        tip = self.app.tip_for(action)
        return Button(
            rect, self.actions[action], icon=icon, tip=tip, style="quiet", focusable=False, repeats=repeats
        )

    def speed_control(self, rect: Rect) -> Stepper:
        keys = " and ".join(self.app.key_for(action) for action in (Action.SLOWER, Action.FASTER))
        playback = self.playback
        return Stepper(
            rect,
            lambda: _SPEED_NAMES[playback.speed],
            playback.change_speed,
            tip=f"Speed  ({keys})",
            focusable=False,
        )
