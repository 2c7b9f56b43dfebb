"""The editor's screen: it joins the table, the tools, the inspector and the solver to one document."""

import contextlib
from collections.abc import Mapping

from arcade import LBWH

from game.editor.advice import next_tool
from game.editor.grips import Grip
from game.editor.storage import LevelFile
from game.editor.things import Ref, complaint, item_of
from game.level.model.level import Plan
from game.level.model.moves import Move
from game.level.plans.dials import fitting_part_of
from game.player.bindings import Action
from game.text.plans import describe_plan
from game.ui.app import App
from game.ui.editor.actions import Actions
from game.ui.editor.dialogs import ShortcutsCard
from game.ui.editor.filing import Filing
from game.ui.editor.inspector import Inspector
from game.ui.editor.layout import OUTLINE, PROMPT, TABLE
from game.ui.editor.machine_preview import MachinePreview
from game.ui.editor.outline import Outline
from game.ui.editor.outlook import Outlook
from game.ui.editor.session import Session
from game.ui.editor.table_map import TableMap
from game.ui.editor.tools import all_tools, make_toolbox
from game.ui.editor.top_bar import TopBar
from game.ui.editor.trial import TrialScreen
from game.ui.editor.verdict_panel import VerdictPanel
from game.ui.editor.view import EditorView
from game.ui.gfx.canvas import Canvas
from game.ui.keys import KeyPress
from game.ui.play.problems import draw_problems
from game.ui.screen import Mouse, Screen
from game.ui.theme import ACCENT, HEIGHT, WIDTH, Size
from game.ui.tool import SELECT
from game.ui.workbench.marks import Marks
from game.ui.workbench.tool_controller import ToolController


class EditorScreen(Screen):
    """Leaving it leads to `back`."""

    def __init__(self, app: App, file: LevelFile, back: Screen, *, hides_answer: bool = False) -> None:
        super().__init__()
        self.app = app
        self._back = back
        self.last_plan: Plan = {}  # of the last trial
        self.session = session = Session(app, file)
        session.hides_answer = hides_answer
        self.table_view, self.outlook = EditorView(session, TABLE), Outlook()
        self.preview = MachinePreview()
        self.actions = Actions(session, self.table_view)
        self.filing = Filing(session, self._settle, self._edit)
        self.table_map = TableMap(self.table_view, self.outlook)
        self.controller = ToolController(session, self.table_view, self.table_map.plan_at, self.play)
        self.outline = Outline(OUTLINE, session, focusable=False)
        self.inspector = Inspector(session, self.ui, self.actions, self.play)
        self.panel = VerdictPanel(session, self.outlook, self.play)
        self.top_bar = TopBar(
            session, self.actions.zoom, self.table_view.fit, self.filing.save, self.play, self.go_back
        )
        self.toolbox = make_toolbox(
            self.controller.choose,
            lambda: self.controller.tool,
            lambda: self._next_tool,
            lambda: app.idle_clock,
        )
        self._pointed: Grip | Ref | str | Plan | None = None  # on the table, in the list, or on the map
        self._in_trial = False
        self._edit(file)

    def enter(self) -> None:
        self.outlook.start(in_idle_time=self.app.canvas.is_software)
        if not self._in_trial:
            self.filing.offer_recovery()
        self._in_trial = False

    def leave(self) -> None:
        if not self._in_trial:
            self.close()

    def close(self) -> None:
        """Give up the solver's process, and leave any unsaved work where it can be recovered."""
        self.outlook.close()
        with contextlib.suppress(OSError):
            self.filing.keep()
        self.filing.close()

    def save_work(self) -> None:
        try:
            self._settle()
        finally:  # after an error the screen may be in no state to settle, but the text is always sound
            self.filing.keep()

    def may_quit(self) -> bool:
        return self.filing.may_leave(self.app.quit)

    def back(self) -> None:
        """Escape lets go of the points drawn, the tool and the selection in turn, and only then leaves."""
        if (clicks := self.controller.clicks) and clicks.points:
            self.controller.choose(clicks.tool)
        elif self.controller.tool is not SELECT:
            self.controller.choose(SELECT)
        elif self.session.document.selection or self.ui.focus:
            self.ui.give_focus(None)
            self.session.document.select(())
        else:
            self.go_back()

    def go_back(self) -> None:
        if self.filing.may_leave(self.go_back):
            self.app.go(self._back)

    def play(self, plan: Plan | None = None) -> None:
        """With a plan, it is run at once."""
        with contextlib.suppress(OSError):  # the author has been warned already
            self.save_work()
        document = self.session.document
        if document.problems:
            problem = document.problems[0]
            document.select([Ref(problem.table, problem.index)])
            self.session.refuse(f"Mend this first. {complaint(problem)}")
            return
        self._in_trial = True
        start = fitting_part_of(document.level, plan or self.last_plan)
        self.app.go(TrialScreen(self.session, self, start, self._end_trial, run=bool(plan)))

    def _end_trial(self, plan: Plan, returning: bool) -> None:
        self.last_plan = plan
        if not returning:
            self.close()

    def update(self, seconds: float) -> None:
        self.controller.update()
        self.table_view.update()
        if self.table_view.stroke:
            return
        idle = not (self.dialog or self.controller.busy or self.app.changing_screen)
        if idle:
            self.session.document.prepare()
        self.filing.update(seconds, may_ask=idle)
        on_table = self.controller.aimed_at(self.app.pointer) if idle else None
        self._pointed = on_table or self.outline.pointed or self.panel.plot.pointed
        plan = self._pointed if isinstance(self._pointed, Mapping) else None
        if self.outlook.is_commission:
            plan = self.panel.commission.on_show(self.outline.pointed)
        self.preview.show(self.table_view.level, plan if self.outlook.is_commission else None)
        self.outlook.update(seconds, self.table_view.level.solution, plan, dragging=self.controller.busy)

    def draw(self, canvas: Canvas) -> None:
        view, shown = self.table_view, self.outlook.shown
        if view.lift or (self.outlook.is_commission and shown and shown.plan != self.preview.plan):
            shown = None
        if view.stroke:
            canvas.layer(view.stroke, LBWH(0, 0, WIDTH, HEIGHT), lambda: self._draw_still(canvas), bake_at=1)
        else:
            self._draw_surroundings(canvas)
        if view.lift:
            painter = view.lift.held
            painter.paint_things(canvas, view.viewport)
        else:
            painter, frame = self.preview.picture or (view.painter, view.frame)
            ghost = shown and shown.paths
            painter.paint(
                canvas, view.viewport, [frame], clock=self.app.idle_clock, planning=True, ghost=ghost
            )
        marks = Marks(canvas, view, self.session.document)
        pointer = self.app.pointer if TABLE.point_in_rect(self.app.pointer) and not self.dialog else None
        with canvas.clip(TABLE), painter.colours(canvas):
            if not view.stroke:
                self.table_map.draw(canvas)
            if shown and not self.preview.picture:
                marks.draw_plan(shown.plan)
            marks.draw(self.controller, self._pointed, pointer, self.session.step)
        if self.filing.broken:
            draw_problems(canvas, self.filing.broken, TABLE)
        elif not view.stroke:
            marks.draw_complaint(self._pointed)

    def draw_widgets(self, canvas: Canvas, show_focus: bool) -> None:
        if not self.table_view.stroke:
            super().draw_widgets(canvas, show_focus)

    def _draw_still(self, canvas: Canvas) -> None:
        """All that a drag leaves as it is."""
        canvas.fill(LBWH(0, 0, WIDTH, HEIGHT), canvas.palette.room)
        self._draw_surroundings(canvas)
        self.ui.draw(canvas, show_focus=False)

    def _draw_surroundings(self, canvas: Canvas) -> None:
        if lift := self.table_view.lift:
            lift.paint_rest(canvas, self.table_view.viewport)
        prompt, urgent = self.prompt()
        colour = ACCENT if urgent else canvas.palette.muted
        canvas.text(prompt, PROMPT.x, PROMPT.y, colour, Size.SMALL, align="centre", width=PROMPT.width)
        self.top_bar.draw(canvas)
        self.inspector.draw(canvas)
        self.panel.draw(canvas)

    def prompt(self) -> tuple[str, bool]:
        """The line under the table, and whether it waits for a click."""
        if self.controller.prompt:
            return self.controller.prompt, True
        if isinstance(self._pointed, Mapping):
            return f"Click to play this plan ({describe_plan(self._pointed)})", True
        if isinstance(grip := self._pointed, Grip) and (grip.removal or grip.kind == "split"):
            remove = "Drag this point, or right-click to remove it."
            return remove if grip.removal else "Click or drag to add a point here.", True
        if advice := self.panel.advice():
            return advice, False
        if any(ref.table == "decor" for ref in self.session.document.selection[:1]):
            return "Drag it or its grips. Home puts it on top of the other scenery, and End behind.", False
        if self._next_tool:
            return f"Next, choose {self._next_tool.capitalize()} on the left.", False
        if any(self.table_view.chart.rows_of(ref) for ref in self.session.document.selection[:1]):
            return "Drag it or its grips, or use the arrow keys. Shift-click selects more.", False
        if self.outlook.is_commission and self.table_view.level.solutions:
            return "Point at a stored machine to see it on the table. Select it to play or delete it.", False
        if self.outlook.map:
            return self.panel.legend(), False
        return "Click a part, or drag a box round several. The wheel zooms, and the right button pans.", False

    def press(self, x: float, y: float, button: Mouse) -> None:
        self.ui.give_focus(None)
        self.controller.press((x, y), button)

    def drag(self, x: float, y: float) -> None:
        self.controller.drag((x, y))

    def release(self, x: float, y: float) -> None:
        self.controller.release((x, y))

    def cancel(self) -> None:
        self.controller.cancel()

    def scroll(self, x: float, y: float, notches: float) -> None:
        if TABLE.point_in_rect((x, y)) and not self.controller.busy:
            self.actions.zoom(notches, x, y)

    def key(self, key: KeyPress) -> bool:
        if self.controller.busy or self.ui.held:
            return True
        tool = next((tool for tool in all_tools().values() if tool.key == key.name and not key.ctrl), None)
        if key.ctrl and key.name == "S":
            (self.filing.save_copy if key.shift else self.filing.save)()
        elif key.action is Action.EDIT and not key.ctrl:
            self.play()
        elif key.name in ("DELETE", "BACKSPACE") and self.controller.remove(self._pointed):
            pass
        elif action := self.actions.for_key(key):
            action()
        elif tool:
            self.ui.give_focus(None)
            self.controller.choose(tool)
        elif key.name in ("BRACKETLEFT", "BRACKETRIGHT", "PAGEUP", "PAGEDOWN"):
            self.outline.select_next(1 if key.name in ("BRACKETRIGHT", "PAGEDOWN") else -1)
        elif key.name == "ENTER":
            if self.controller.tool is not SELECT or not self.inspector.play_stored():
                self.controller.use_by_key()
        elif key.name == "F1":
            self.app.ask(ShortcutsCard(self.app))
        else:
            return False
        return True

    def _settle(self) -> None:
        """Call off any drag, and take what has been typed."""
        self.app.interrupt()
        self.ui.give_focus(None)

    def _edit(self, file: LevelFile) -> None:
        self.session.file = file
        file.document.on_change = self._follow
        self._follow()

    def _follow(self) -> None:
        document = self.session.document
        if document.level is not self.table_view.level:
            self.controller.first = self._pointed = None  # what they pointed at may be gone
            if self.controller.clicks:
                self.controller.clicks.follow()
        self._next_tool = next_tool(document.level)
        self.table_view.follow()
        self.outline.follow()
        if not self.session.hides_answer:
            self.outlook.follow(document)
        if len(document.selection) == 1 and document.selection[0].is_a(Move):
            self.outlook.show_move(item_of(document.level, document.selection[0]))
        if self.inspector.follow():
            others = [*self.panel.widgets, self.outline, *self.toolbox, *self.top_bar.widgets]
            self.ui.set([*self.inspector.widgets, *others])
