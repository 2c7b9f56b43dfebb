"""The play screen: the header and tools round a level, which a `Puzzle` or a `Live` mode then plays."""

from collections.abc import Callable
from pathlib import Path

from arcade import LBWH, XYWH

from game.level import Level, LevelError, load_level
from game.level.model.level import Plan
from game.level.plans.machines import is_commission
from game.player.bindings import Action
from game.player.planner import Planner
from game.player.watcher import FileWatcher
from game.ui.app import App
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.icons import Icon
from game.ui.instruments.drafting import Drafting
from game.ui.instruments.probe import Probe
from game.ui.keys import KeyPress
from game.ui.looks.themes import viewport_for
from game.ui.overlays.sights import guide_rects
from game.ui.play.checklist import Checklist
from game.ui.play.commission import Commission
from game.ui.play.drawer import Drawer
from game.ui.play.gif import running_saver, save_gif
from game.ui.play.header import MORE, Header
from game.ui.play.hints import HintStrip
from game.ui.play.key_card import key_card
from game.ui.play.layout import GAP, KEY, KEYS_BUTTON, RIM, band_area, foot_row, left_column, work_area
from game.ui.play.live import Live
from game.ui.play.mode import Mode
from game.ui.play.mouse import MouseRouter
from game.ui.play.notices import Notices
from game.ui.play.options import PlayOptions
from game.ui.play.problems import draw_problems
from game.ui.play.puzzle import Puzzle
from game.ui.play.reader import Reader
from game.ui.play.toolbar import WIDE_TOOL, line_up, make_tool
from game.ui.screen import MouseHandler, Screen
from game.ui.settings_screen import SettingsScreen
from game.ui.theme import Size
from game.ui.widgets import Button
from game.ui.widgets.base import now
from game.ui.widgets.key_list import asks_for_keys, draw_key_badges


class PlayScreen(Screen):
    mode: Mode  # while the screen is shown

    def __init__(self, app: App, level: Level, plan: Plan | None, options: PlayOptions) -> None:
        super().__init__()
        self.app, self.level, self.options = app, level, options
        self.planner = Planner(level, app.progress.plan(options.progress_key) if plan is None else plan)
        self.problems: LevelError | None = None  # of the latest save, if it was broken
        self.hints_seen = app.progress.hints_seen(options.progress_key)
        self._watcher = FileWatcher(options.path) if options.path else None
        self._set_aside: Mode | None = None  # while the settings are open
        self.drafting = Drafting(app, lambda: self.mode.scene())
        self.probe = Probe(app, lambda: self.mode.scene())
        self._mouse = MouseRouter(lambda: self.mode, self.drafting, self.probe)
        self.ui.accent = options.accent

    @property
    def mouse_handler(self) -> MouseHandler:
        return self._mouse

    @property
    def simulates(self) -> Level:
        return self.level

    def enter(self) -> None:
        app, level, options = self.app, self.level, self.options
        app.toasts.dismiss()  # one from the screen before would hide the brief
        self.header = Header(app.canvas, level, options.caption, options.accent)
        table = self.header.table
        viewport, band = viewport_for(level, table), band_area(table)
        is_live = level.is_live
        self.checklist = Checklist(
            left_column(table), app.canvas, level, self.planner.parts, lambda: self.mode.playback.frame
        )
        checklist = [self.checklist] if self.checklist.items and not is_live else []
        earlier, self._set_aside = self._set_aside, None
        if is_live:
            self.mode = Live(app, options, viewport, level, earlier.playback if earlier else None)
        else:
            work = work_area(table, self.checklist.rect.bottom - GAP if checklist else table.top)
            kind = Commission if is_commission(level) else Puzzle
            self.mode = kind(app, options, viewport, work, self.planner)
            column = self.mode.margins.column
            self.checklist.show_while(lambda: not now(column.visible))
            if isinstance(earlier, Puzzle):
                self.mode.ghost = earlier.ghost
                self.mode.moves.show_solution(earlier.moves.solution_shown)
        self.mode.lens = bool(earlier and earlier.lens)
        back = XYWH(RIM + KEY / 2, band.y, KEY, KEY)
        self.back_button = Button(back, self.back, icon=Icon.BACK, tip="Back  (Escape)", focusable=False)
        puzzle = self.mode if isinstance(self.mode, Puzzle) else None
        self.hints = HintStrip(band, app, level, self._see_hint, puzzle)
        self.tools = self._tools(has_help=bool(puzzle and (level.hints or level.solution)))
        if puzzle:
            puzzle.tools = self.tools
        settings = make_tool("Settings", Icon.GEAR, self._open_settings, "Settings")
        settings.focusable = True  # it has no key
        tools = [*self.tools.values(), settings]
        line_up(tools, band.y)
        self.notices = Notices(app, self.hints, lambda: self.mode, self.drafting)
        self.drawer = Drawer(
            app, (foot_row(table, 1 - is_live), foot_row(table, 2 - is_live)), self.drafting, self.notices
        )
        more = LBWH(band.right - MORE, band.bottom + 4, MORE, KEY)
        keys = Button(KEYS_BUTTON, self.show_keys, "?", tip="All the keys  (F1)", focusable=False)
        self.ui.set(
            [
                *self.mode.widgets(),
                self.back_button,
                *[Button(more, self.show_words, "Read all", size=Size.SMALL)] * self.header.has_more,
                *checklist,
                self.hints,
                *tools,
                *self.drawer.buttons,
                keys,
            ]
        )

    def leave(self) -> None:
        self._remember_plan()
        if not isinstance(self._set_aside, Live):
            self.mode.close()

    def _open_settings(self) -> None:
        self.mode.lose_focus()
        self._set_aside = self.mode
        self.app.go(SettingsScreen(self.app, back=self))

    def _tools(self, *, has_help: bool) -> dict[Action, Button]:
        """The buttons in the header that have a key."""
        faces: dict[Action, tuple[str, Icon, Callable[[], object]]] = {}
        if has_help:
            faces[Action.HINT] = "Hint", Icon.HINT, self.show_hint
        faces[Action.LENS] = "Lens", Icon.LENS, self.toggle_lens
        faces[Action.PENCIL] = "Pencil", Icon.SKETCH, lambda: self.take_up(Action.PENCIL)
        faces[Action.RULER] = "Ruler", Icon.RULER, lambda: self.take_up(Action.RULER)
        faces[Action.GIF] = "GIF", Icon.FILM, self.save_gif
        if edit := self.options.edit:
            faces[Action.EDIT] = edit[0], Icon.PENCIL, edit[1]
        tools = {action: make_tool(*face, self.app.tip_for(action)) for action, face in faces.items()}
        tools[Action.LENS].lit = lambda: self.mode.lens
        tools[Action.PENCIL].lit = lambda: self.drafting.tool is Action.PENCIL
        tools[Action.RULER].lit = lambda: self.drafting.tool is Action.RULER
        if hint := tools.get(Action.HINT):
            hint.rect = WIDE_TOOL
            hint.compact, hint.lit = False, lambda: self.hints.is_shown
        tools[Action.GIF].icon = lambda: None if running_saver(self.app) else Icon.FILM
        tools[Action.GIF].label = lambda: (
            f"{gif.job.progress:.0%}" if (gif := running_saver(self.app)) else "GIF"
        )
        return tools

    def save_work(self) -> None:
        self._remember_plan()

    def _remember_plan(self) -> None:
        if isinstance(self.mode, Puzzle):
            self.mode.remember_plan()

    def toggle_lens(self) -> None:
        self.mode.lens = not self.mode.lens
        self.app.progress.learn("lens")
        if self.mode.lens and not self.mode.playback.latest_impact_frame():
            self.app.toasts.show("The lens is on. It will explain each impact as it happens.")

    def take_up(self, tool: Action) -> None:
        """The pencil or the ruler; or put it down, if it is in hand."""
        self.app.interrupt()
        self.app.toasts.dismiss()
        self.drafting.take(None if self.drafting.tool is tool else tool)
        if self.drafting.tool:
            self.mode.playback.pause()
            self.ui.give_focus(None)

    def save_gif(self) -> None:
        save_gif(self.app, self.level, self.mode.plan, self.options)

    def show_hint(self) -> None:
        """The latest that was seen; after that the next, and after the last it closes."""
        self.app.progress.learn("hint")
        self.notices.next_hint(self.hints_seen)

    def show_keys(self) -> None:
        self.mode.lose_focus()
        if isinstance(self.mode, Puzzle):
            self.mode.timeline.pause()
        self.app.ask(key_card(self.app, self.mode, list(self.tools)))

    def show_words(self) -> None:
        self.mode.lose_focus()
        key = self.options.progress_key
        won = not key or self.app.progress.stars(key) > 0
        self.app.ask(Reader(self.app.canvas, self.level, self.options.accent, won=won))

    def back(self) -> None:
        self.app.toasts.dismiss()  # they were about this level
        self.options.on_leave()

    def fixed_update(self) -> None:
        self.mode.fixed_update()

    def update(self, seconds: float) -> None:
        if self._watcher and not self._set_aside and self._watcher.changed(seconds):
            self._reload(self._watcher.path)
        self.mode.update(seconds)
        self.notices.update(self.mode.margins.band.message if isinstance(self.mode, Puzzle) else None)
        self.drawer.arrange()

    def draw(self, canvas: Canvas) -> None:
        room = self.app.room
        room.keep_clear(*(widget.rect for widget in self.ui.widgets if now(widget.visible)))
        if isinstance(self.mode, Puzzle) and self.mode.planning:
            room.keep_clear(*guide_rects(self.mode.moves.guide, self.mode.viewport, self.mode.playback.frame))
        self.notices.claim(room)
        self.header.draw(canvas)
        with self.mode.painter.colours(canvas):
            self.mode.draw(canvas)
            self.drafting.draw(canvas)

    def draw_over(self, canvas: Canvas) -> None:
        if self.app.using_keys:
            draw_key_badges(canvas, self.ui.widgets)
        self.notices.draw(canvas)
        if not self.drafting.tool:
            self.probe.draw(canvas)
        if self.problems:
            draw_problems(canvas, self.problems, self.mode.viewport.rect)
        elif not self.notices.hides_ending:
            self.mode.draw_over(canvas)

    def lose_focus(self) -> None:
        self.mode.lose_focus()

    def key(self, key: KeyPress) -> bool:
        if key.ctrl and key.action in (Action.PENCIL, Action.RULER, Action.INSPECT):
            return self.mode.key(key)
        if self.drafting.key(key) or self.probe.key(key) or self.notices.key(key):
            return True
        if asks_for_keys(key):
            self.show_keys()
            return True
        if key.action in self.tools:
            self.tools[key.action].action()
            return True
        return self.mode.key(key)

    def _see_hint(self, number: int) -> None:
        self.hints_seen = max(self.hints_seen, number)
        if self.options.progress_key:
            self.app.progress.see_hints(self.options.progress_key, self.hints_seen)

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
            self.level, self.planner, lens = level, Planner(level, self.planner.plan), self.mode.lens
            if self.app.when_ready(self) is not self:
                self.app.show(self)
                return
            self.mode.close()
            self.enter()
            self.mode.lens = lens
            self.app.toasts.show(f"Reloaded {path.name}")
