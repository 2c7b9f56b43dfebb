"""The panel about what is selected: its heading, its keys, and a footer of help or complaints."""

from collections import Counter
from collections.abc import Callable, Hashable
from functools import partial

from arcade import LRBT, XYWH

from game.desktop import CTRL
from game.editor.fields import help_of
from game.editor.things import TOP, WORLD, Ref, complaint, is_locked, item_of, sentence, stored_plan_of
from game.level.model.decor import Decor
from game.level.model.level import Level, Plan
from game.level.model.parts import Part
from game.level.model.registry import TABLES
from game.level.plans.machines import is_commission, machine_in, with_machine
from game.text.plans import describe_plan
from game.ui.editor.actions import Actions
from game.ui.editor.inspector_rows import InspectorRows
from game.ui.editor.layout import INSPECTOR
from game.ui.editor.outline import glyph_of
from game.ui.editor.session import Session
from game.ui.editor.text_area import TextArea
from game.ui.editor.text_field import TextField
from game.ui.editor.tools import draw_glyph
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.icons import Icon
from game.ui.theme import ACCENT, Size
from game.ui.widgets import Button, Group, Scroller, Widget
from game.ui.widgets.base import draw_panel

_HEADING = LRBT(INSPECTOR.left, INSPECTOR.right, INSPECTOR.top - 42, INSPECTOR.top)
_FOOTER = LRBT(INSPECTOR.left + 12, INSPECTOR.right - 12, INSPECTOR.bottom + 6, INSPECTOR.bottom + 94)
_ROWS = LRBT(INSPECTOR.left + 1, INSPECTOR.right - 3, _FOOTER.top + 1, _HEADING.bottom)


class Inspector:
    """With nothing selected it shows the level's own keys, and those of `[world]`."""

    def __init__(self, session: Session, ui: Group, actions: Actions, play: Callable[[Plan], object]) -> None:
        self._session, self._ui, self._actions, self._play = session, ui, actions, play
        self._shape: Hashable = None
        self._rows = InspectorRows(session, ui, _ROWS)
        self.widgets: list[Widget] = []

        def button(place: int, action: Callable[[], None], icon: Icon, tip: str) -> Button:
            rect = XYWH(_HEADING.right - 20 - 30 * place, _HEADING.y, 30, 32)
            return Button(
                rect, action, icon=icon, style="quiet", tip=tip, visible=self._has_selection, focusable=False
            )

        def flipper(place: int, icon: Icon, tip: str, *, sideways: bool) -> Button:
            return button(place, partial(actions.flip, sideways=sideways), icon, tip)

        lock = button(2, actions.lock, Icon.LOCK, f"Lock or unlock  ({CTRL}+L)")
        lock.lit = lambda: any(
            is_locked(session.document.level, ref) for ref in session.document.selection[:1]
        )
        self._buttons = [
            flipper(4, Icon.FLIP, f"Flip left for right  ({CTRL}+F)", sideways=True),
            flipper(3, Icon.FLIP_UP, f"Flip top for bottom  ({CTRL}+Shift+F)", sideways=False),
            lock,
            button(1, actions.duplicate, Icon.COPY, f"Duplicate  ({CTRL}+D)"),
            button(0, actions.delete, Icon.BIN, "Delete  (Delete)"),
        ]

    @property
    def controls(self) -> dict[str, list[Widget]]:
        """By key."""
        return self._rows.controls

    def follow(self) -> bool:
        """After each change to the document. Says whether `widgets` were made anew."""
        document = self._session.document
        owners = document.selection or (TOP, WORLD)
        unknown = [
            (Ref(each.table, each.index), each.key)
            for each in document.problems
            if each.key and each.table in TABLES and each.key not in TABLES[each.table].fields
        ]
        unknown = [(ref, key) for ref, key in unknown if ref in owners]
        hints = 0 if document.selection else max(len(document.level.hints) + 1, 2)
        is_one_part = len(owners) == 1 and owners[0].is_a(Part, Decor)
        points = len(getattr(item_of(document.level, owners[0]), "points", ())) if is_one_part else 0
        shape = document, owners, tuple(unknown), hints, points, self._session.hides_answer
        if shape == self._shape:
            return False
        self._shape = shape
        self._rows = rows = InspectorRows(self._session, self._ui, _ROWS)
        for ref, key in unknown:
            rows.add_remover(ref, key)
        if stored_plan_of(document.level, document.selection) is not None:
            rows.add_button(self.play_stored, "Play it", Icon.PLAY, "Run it on the table  (Enter)")
        if owners[0].is_a(Decor):
            rows.add_stackers(self._actions.restack)
        rows.add_keys(hints, points)
        self.widgets = [Scroller(_ROWS, rows.widgets), *self._buttons]
        return True

    def draw(self, canvas: Canvas) -> None:
        palette, document = canvas.palette, self._session.document
        selection = document.selection
        draw_panel(canvas, INSPECTOR)
        glyph = (
            glyph_of(document.level, selection[0]) if len(selection) == 1 else "select" if selection else ""
        )
        draw_glyph(canvas, glyph, _HEADING.left + 21, _HEADING.y, ACCENT)
        heading = selection[0].table.capitalize() if len(selection) == 1 else f"{len(selection):,} things"
        if len(selection) == 1 and selection[0].is_stored and is_commission(document.level):
            heading = f"Machine {selection[0].number + 1}"
        canvas.text(
            heading if selection else "Level and table",
            _HEADING.left + 39,
            _HEADING.y,
            bold=True,
            display=True,
            width=_HEADING.width - (200 if selection else 50),
        )
        if (plan := stored_plan_of(document.level, selection)) is not None:
            left, width, top = self._rows.left, self._rows.width, _ROWS.top - 40  # under "Play it"
            most = int((top - _ROWS.bottom) // canvas.line_height(Size.SMALL))
            canvas.paragraph(
                _in_words(document.level, plan), left, top, width, size=Size.SMALL, max_lines=most
            )
        canvas.line((INSPECTOR.left + 1, _FOOTER.top), (INSPECTOR.right - 1, _FOOTER.top), palette.border, 1)
        note, bad = self.note()
        size = min(Size.SMALL, 17 / canvas.look.text_scale) - 1
        lines = int((_FOOTER.height - 6) // canvas.line_height(size))
        colour = palette.bad if bad else palette.muted
        canvas.paragraph(note, _FOOTER.left, _FOOTER.top - 6, _FOOTER.width, colour, size, max_lines=lines)

    def note(self) -> tuple[str, bool]:
        """What the footer says, and whether it is a complaint."""
        document, focus = self._session.document, self._ui.focus
        typing = focus if isinstance(focus, TextField) or self._session.app.using_keys else None
        if isinstance(focus, TextField) and focus.error:
            return focus.error, True
        for widget in (typing, self._ui.hovered):
            if widget and (binding := self._rows.bindings.get(widget)):
                fault, whole = binding.problem(), widget.overflow if isinstance(widget, TextField) else ""
                if isinstance(widget, TextArea):
                    whole = f"{help_of(binding.field)} Shift+Enter starts a new line."
                return fault or whole or help_of(binding.field), bool(fault)
        for ref in document.selection[:50] or (TOP, WORLD):
            for problem in document.problems_of(ref):
                return complaint(problem), True
        for ref in document.selection[:1] or (WORLD,):
            for _, advice in () if ref.is_stored else item_of(document.level, ref).advice(document.level):
                return sentence(advice), True
        return _about(document.level, document.selection), False

    def play_stored(self) -> bool:
        """Says whether a stored plan is selected."""
        document = self._session.document
        if (plan := stored_plan_of(document.level, document.selection)) is not None:
            self._play(plan)
        return plan is not None

    def _has_selection(self) -> bool:
        return bool(self._session.document.selection)


def _about(level: Level, selection: tuple[Ref, ...]) -> str:
    if not selection:
        return "Point at a key to see what it means. Grey values are defaults: empty a field to get one back."
    if stored_plan_of(level, selection) is not None:
        if is_commission(level):
            return "It proves the commission. The best of each score among the stored machines is par."
        return "The plan that proves the level, and that the last hint shows."
    if len(selection) > 1:
        return "A change here is made to them all."
    return (TABLES[selection[0].table].model.__doc__ or "").partition("\n")[0].replace("`", '"')


def _in_words(level: Level, plan: Plan) -> str:
    """A line for each kind of part in its machine, and for each move."""
    counts = Counter(built.stock for built in machine_in(level, plan).values())
    lines = [f"{count} × {stock.noun}, at {stock.supply.cost:,} each" for stock, count in counts.items()]
    moves = with_machine(level, plan, [])
    return "\n".join(lines + (describe_plan(moves).split("; ") if moves or not lines else []))
