"""The play view: the header and tools round a level, which a `Puzzle` or a `Live` mode then plays."""

from collections.abc import Callable
from pathlib import Path

from arcade import LBWH, XYWH

from game.level import Level, LevelError, load_level
from game.level.model.level import Plan
from game.player.bindings import Action
from game.player.planner import Planner
from game.player.watcher import FileWatcher
from game.ui.app import App
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.icons import Icon
from game.ui.gfx.viewport import Viewport
from game.ui.keys import KeyPress
from game.ui.play.gif import running_saver, save_gif
from game.ui.play.header import Header
from game.ui.play.hints import HintCard
from game.ui.play.layout import COLUMN, EDGE, GAP, RIGHT_COLUMN, table_area
from game.ui.play.live import Live
from game.ui.play.mode import Mode
from game.ui.play.problems import draw_problems
from game.ui.play.puzzle import Puzzle
from game.ui.screen import Mouse, Screen
from game.ui.settings_screen import SettingsScreen
from game.ui.theme import ACCENT, HEIGHT, Colour, Size
from game.ui.widgets import Button, Widget
from game.ui.widgets.dialog import Answer

_TOOL = LBWH(RIGHT_COLUMN, 0, COLUMN, 40)  # each is then moved to its row


class PlayScreen(Screen):
    """A level and `on_leave` are all that it needs.

    `on_win` is given the plan and its stars. `onward` is the win card's main button. With `progress_key`,
    the stars, plan and hints are remembered. With `path`, the level is reloaded whenever that file is saved.
    `edit` is the label and the action of the button that leads to the editor.
    """

    mode: Mode  # while the view is shown
    other_ways_on: tuple[Answer, ...] = ()  # more buttons for the win card

    def __init__(
        self,
        app: App,
        level: Level,
        plan: Plan | None = None,
        *,
        on_leave: Callable[[], object],
        on_win: Callable[[Plan, int], object] | None = None,
        onward: Answer | None = None,
        edit: tuple[str, Callable[[], object]] | None = None,
        accent: Colour = ACCENT,
        caption: str = "",
        progress_key: str = "",
        path: Path | None = None,
    ) -> None:
        super().__init__(app)
        self.level, self.path, self.accent = level, path, accent
        self.on_leave, self.onward, self._edit = on_leave, onward, edit
        self.planner = Planner(level, app.progress.plan(progress_key) if plan is None else plan)
        self.lens = False
        self.problems: LevelError | None = None  # of the latest save, if it was broken
        self.hints_seen = app.progress.hints_seen(progress_key)
        self._on_win, self._caption, self._key = on_win, caption, progress_key
        self._watcher = FileWatcher(path) if path else None
        self._set_aside: Mode | None = None  # while the settings are open
        self.ui.accent = accent

    def enter(self) -> None:
        level = self.level
        self.header = Header(self.app.canvas, level, self.planner.parts, self._caption, self.accent)
        viewport = Viewport(level.world.size, table_area(self.header.height))
        is_live = level.match is not None or not (level.goals or level.moves)
        earlier, self._set_aside = self._set_aside, None
        if is_live:
            self.mode = Live(self, viewport, earlier.playback if earlier else None)
        else:
            self.mode = Puzzle(self, viewport, self.planner)
            if isinstance(earlier, Puzzle):
                self.mode.ghost = earlier.ghost
                self.mode.moves.show_solution(earlier.moves.solution_shown)
        back = XYWH(EDGE + 22, HEIGHT - self.header.height / 2, 44, 44)
        self.back_button = Button(back, self.back, icon=Icon.BACK, tip="Back  (Escape)", focusable=False)
        tools = self._tools()
        for row, tool in enumerate(tools):
            tool.rect = tool.rect.align_top(viewport.rect.top - row * (_TOOL.height + GAP))
        checklist = self.header.checklist(lambda: self.mode.playback.frame) if not is_live else []
        self.ui.set([*self.mode.widgets(), *tools, self.back_button, *checklist])

    def leave(self) -> None:
        self.remember(self.planner.plan)
        if not isinstance(self._set_aside, Live):
            self.mode.close()

    def _open_settings(self) -> None:
        self.mode.lose_focus()
        self._set_aside = self.mode
        self.app.go(SettingsScreen(self.app, back=self))

    def _tools(self) -> list[Widget]:
        """The column of buttons to the right of the table. One whose action has a key takes no focus."""

        def tool(label: str, icon: Icon, run: Callable[[], object], action: Action | None = None) -> Button:
            tip = self.tip_for(action) if action else ""
            return Button(
                _TOOL, run, label, icon, size=Size.SMALL, align="left", tip=tip, focusable=not action
            )

        self.hint_button = tool("Hint", Icon.HINT, self.show_hint, Action.HINT) if self._has_help else None
        self.lens_button = tool("Lens", Icon.LENS, self.toggle_lens, Action.LENS)
        self.lens_button.lit = lambda: self.lens
        gif = tool("GIF", Icon.FILM, self.save_gif, Action.GIF)
        gif.label = lambda: f"{saver.job.progress:.0%}" if (saver := running_saver(self.app)) else "GIF"
        return [
            *filter(None, [self.hint_button]),
            self.lens_button,
            gif,
            *([tool(self._edit[0], Icon.PENCIL, self._edit[1], Action.EDIT)] if self._edit else []),
            tool("Settings", Icon.GEAR, self._open_settings),
        ]

    def tip_for(self, action: Action) -> str:
        return f"{action.label}  ({self.app.key_for(action)})"

    def remember(self, plan: Plan) -> None:
        if self._key:
            self.app.progress.remember_plan(self._key, plan)

    def record_win(self, plan: Plan, stars: int) -> None:
        if self._key:
            self.app.progress.win(self._key, stars)
        if self._on_win:
            self._on_win(plan, stars)

    def save_work(self) -> None:
        self.remember(self.planner.plan)

    def toggle_lens(self) -> None:
        self.lens = not self.lens
        self.app.progress.learn("lens")
        if self.lens and not self.mode.playback.latest_impact_frame():
            self.app.toasts.show("The lens is on. It will explain each impact as it happens.")

    def save_gif(self) -> None:
        save_gif(self.app, self.level, self.mode.plan, self.path.stem if self.path else "level", self.accent)

    def show_hint(self, least: int = 1) -> None:
        if not (self._has_help and isinstance(self.mode, Puzzle)):
            return
        self.hints_seen = min(max(self.hints_seen, least), len(self.level.hints))
        if self._key:
            self.app.progress.see_hints(self._key, self.hints_seen)
        self.app.progress.learn("hint")
        self.mode.playback.pause()
        card = HintCard(
            self.app.canvas,
            self.level,
            self.hints_seen,
            self.accent,
            another=lambda: self.show_hint(self.hints_seen + 1),
            toggle_solution=self._toggle_solution,
            solution_shown=self.mode.moves.solution_shown,
        )
        self.ask(card)

    def back(self) -> None:
        self.on_leave()

    def fixed_update(self) -> None:
        self.mode.fixed_update()

    def update(self, seconds: float) -> None:
        if self._watcher and not self._set_aside and self._watcher.changed(seconds):
            self._reload(self._watcher.path)
        self.mode.update(seconds)

    def draw(self, canvas: Canvas) -> None:
        self.mode.draw(canvas)
        self.header.draw(canvas)

    def draw_over(self, canvas: Canvas) -> None:
        if self.problems:
            draw_problems(canvas, self.problems, self.mode.viewport.rect)
        else:
            self.mode.draw_over(canvas)

    def press(self, x: float, y: float, button: Mouse) -> None:
        self.mode.press(x, y, button)

    def drag(self, x: float, y: float) -> None:
        self.mode.drag(x, y)

    def release(self, x: float, y: float) -> None:
        self.mode.release(x, y)

    def cancel(self) -> None:
        self.mode.cancel()

    def hover(self, x: float, y: float) -> None:
        self.mode.hover(x, y)

    def scroll(self, x: float, y: float, notches: float) -> None:
        self.mode.scroll(x, y, notches)

    def lose_focus(self) -> None:
        self.mode.lose_focus()

    def key(self, key: KeyPress) -> bool:
        tools = {Action.HINT: self.show_hint, Action.LENS: self.toggle_lens, Action.GIF: self.save_gif}
        if self._edit and key.action is Action.EDIT:
            self._edit[1]()
            return True
        if key.action in tools:
            tools[key.action]()
            return True
        return self.mode.key(key)

    @property
    def _has_help(self) -> bool:
        return isinstance(self.mode, Puzzle) and bool(self.level.hints or self.level.solution)

    def _toggle_solution(self) -> None:
        if isinstance(self.mode, Puzzle):
            self.mode.moves.show_solution(not self.mode.moves.solution_shown)
            self.mode.retry()
            if self.mode.moves.solution_shown:
                self.app.toasts.show("The solution is shown in gold. Match it, and run.")

    def _reload(self, path: Path) -> None:
        try:
            level = load_level(path)
        except LevelError as error:
            self.problems = error
            return
        self.problems = None
        if level != self.level:
            self.app.interrupt()
            if self.dialog:
                self.dialog.answer()
            self.mode.close()
            self.level, self.planner = level, Planner(level, self.planner.plan)
            self.enter()
            self.app.toasts.show(f"Reloaded {path.name}")
