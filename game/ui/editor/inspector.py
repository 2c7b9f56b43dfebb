"""The keys of what is selected, made from the same definitions as the validator and the reference."""

from collections import Counter
from collections.abc import Callable, Hashable
from functools import partial

from arcade import LBWH, LRBT, XYWH, Rect

from game.desktop import CTRL
from game.editor.commands import set_key
from game.editor.fields import fields_of, help_of
from game.editor.presets import is_side_view, set_view
from game.editor.things import TOP, WORLD, Ref, complaint, is_locked, item_of, sentence, stored_plan_of
from game.level.model.decor import Decor
from game.level.model.keys import FieldSpec, Form
from game.level.model.level import Level, Plan
from game.level.model.parts import Part
from game.level.model.registry import TABLES
from game.level.plans.machines import is_commission, machine_in, with_machine
from game.level.strings import quoted
from game.text.plans import describe_plan
from game.ui.editor.actions import Actions
from game.ui.editor.controls import Binding, controls_for, item_field, point_field
from game.ui.editor.layout import INSPECTOR
from game.ui.editor.outline import glyph_of
from game.ui.editor.session import Session
from game.ui.editor.text_area import TextArea
from game.ui.editor.text_field import TextField
from game.ui.editor.tools import draw_glyph
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.icons import Icon
from game.ui.play.layout import split
from game.ui.theme import ACCENT, Size
from game.ui.widgets import Button, Group, Label, Scroller, Widget
from game.ui.widgets.base import draw_panel

_HEADING = LRBT(INSPECTOR.left, INSPECTOR.right, INSPECTOR.top - 42, INSPECTOR.top)
_FOOTER = LRBT(INSPECTOR.left + 12, INSPECTOR.right - 12, INSPECTOR.bottom + 6, INSPECTOR.bottom + 94)
_ROWS = LRBT(INSPECTOR.left + 1, INSPECTOR.right - 3, _FOOTER.top + 1, _HEADING.bottom)
_ROW, _FIELD = 30, 26  # heights
_LEFT, _WIDTH = _ROWS.left + 11, _ROWS.width - 25
_LABEL = 98


class Inspector:
    """With nothing selected it shows the level's own keys, and those of `[world]`."""

    def __init__(self, session: Session, ui: Group, actions: Actions, play: Callable[[Plan], object]) -> None:
        self._session, self._ui, self._actions, self._play = session, ui, actions, play
        self._shape: Hashable = None
        self.controls: dict[str, list[Widget]] = {}  # by key
        self._bindings: dict[Widget, Binding] = {}
        self._rows: list[Widget] = []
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
        self._shape, self.controls, self._bindings, self._rows = shape, {}, {}, []
        self._top = _ROWS.top - 2
        for ref, key in unknown:
            self._add_remover(ref, key)
        if stored_plan_of(document.level, document.selection) is not None:
            self._rows.append(
                Button(
                    self._next_row(),
                    self.play_stored,
                    "Play it",
                    Icon.PLAY,
                    size=Size.SMALL,
                    tip="Run it on the table  (Enter)",
                )
            )
        groups = [document.selection] if document.selection else [(TOP,), (WORLD,)]
        bindings = [Binding(self._session, refs, field) for refs in groups for field in _shared_fields(refs)]
        # The words that are written last go below the table's own keys.
        bindings.sort(key=lambda each: each.refs == (TOP,) and each.field.name not in ("title", "brief"))
        if points:  # a long list would hide the keys that are most used
            first = set(TABLES[owners[0].table].model.first_keys)
            bindings.sort(key=lambda each: (each.field.name not in first, each.field.name == "points"))
        if any(ref.is_a(Decor) for ref in owners[:1]):
            self._add_stackers()
        for binding in bindings:
            if binding.field.name == "theme":
                self._add_views()
            if self._session.hides_answer and binding.field.name in ("hints", "lesson"):
                continue
            if points and binding.field.name == "points":
                self._add_points(binding, points)
            else:
                self._add(binding, hints)
        self.widgets = [Scroller(_ROWS, self._rows), *self._buttons]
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
            top = _ROWS.top - _ROW - 10
            most = int((top - _ROWS.bottom) // canvas.line_height(Size.SMALL))
            canvas.paragraph(
                _in_words(document.level, plan), _LEFT, top, _WIDTH, size=Size.SMALL, max_lines=most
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
            if widget and (binding := self._bindings.get(widget)):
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
        if stored_plan_of(document.level, document.selection) is not None:
            if is_commission(document.level):
                return (
                    "It proves the commission. The best of each score among the stored machines is par.",
                    False,
                )
            return "The plan that proves the level, and that the last hint shows.", False
        if len(document.selection) == 1:
            about = (TABLES[document.selection[0].table].model.__doc__ or "").partition("\n")[0]
            return about.replace("`", '"'), False
        if document.selection:
            return "A change here is made to them all.", False
        return (
            "Point at a key to see what it means. Grey values are defaults: empty a field to get one back.",
            False,
        )

    def play_stored(self) -> bool:
        """Says whether a stored plan is selected."""
        document = self._session.document
        if (plan := stored_plan_of(document.level, document.selection)) is not None:
            self._play(plan)
        return plan is not None

    def _has_selection(self) -> bool:
        return bool(self._session.document.selection)

    def _next_row(self, indent: float = 0, height: float = _ROW) -> Rect:
        self._top -= height
        return LBWH(_LEFT + indent, self._top + 2, _WIDTH - indent, height - _ROW + _FIELD)

    def _add(self, binding: Binding, hints: int) -> None:
        field, finish = binding.field, partial(self._ui.give_focus, None)
        wide = field.key.form in (Form.TEXTS, Form.CHOICES, Form.LINES) or field.name == "text"
        label = self._next_row(height=24) if wide else None
        tall = 12 + 3 * 0.9 * self._session.app.canvas.line_height(Size.SMALL)  # for three lines
        controls: list[Widget]
        if field.key.form is Form.TEXTS:
            controls = [
                item_field(binding, place, self._next_row(height=tall), finish) for place in range(hints)
            ]
        else:
            indent = 0 if wide else _LABEL * self._session.app.canvas.look.text_scale**0.6
            rect = self._next_row(indent, tall if field.key.form is Form.LINES else _ROW)
            label = label or LRBT(_LEFT, rect.left - 2, rect.bottom, rect.top)
            controls = controls_for(binding, rect, finish)
        assert label is not None
        widgets = [Label(label, field.name, size=Size.SMALL, muted=True), *controls]
        self.controls[field.name] = controls
        self._bindings.update(dict.fromkeys(widgets, binding))
        self._rows += widgets

    def _add_pair(self, *faces: tuple[Callable[[], object], str, str]) -> list[Button]:
        """Two buttons side by side, each from its action, its label and its tip."""
        cells = zip(split(self._next_row(height=_ROW + 4), 1, 1), faces, strict=True)
        buttons = [
            Button(cell, action, label, size=Size.SMALL, tip=tip) for cell, (action, label, tip) in cells
        ]
        self._rows += buttons
        return buttons

    def _add_stackers(self) -> None:
        restack = self._actions.restack
        self._add_pair(
            (partial(restack, on_top=False), "Behind", "Behind the other scenery  (End)"),
            (partial(restack, on_top=True), "On top", "On top of the other scenery  (Home)"),
        )

    def _add_views(self) -> None:
        session = self._session

        def choose(from_side: bool) -> None:
            session.edit("choosing the view", partial(set_view, from_side=from_side))

        side, above = self._add_pair(
            (partial(choose, True), "Side view", "Things fall, and settle on the floor"),
            (partial(choose, False), "Table view", "Seen from above: things slide on a cloth, and slow down"),
        )
        side.lit = lambda: is_side_view(session.document.level)
        above.lit = lambda: not is_side_view(session.document.level) and session.document.level.world.drag > 0

    def _add_points(self, binding: Binding, count: int) -> None:
        """A field for each, and one more for adding to them."""
        fields = self.controls[binding.field.name] = []
        for place in range(count + 1):
            rect = self._next_row(_LABEL * self._session.app.canvas.look.text_scale**0.6)
            fields.append(point_field(binding, place, rect, partial(self._ui.give_focus, None)))
            words = f"point {place + 1}" if place < count else ""
            label = Label(
                LRBT(_LEFT, rect.left - 2, rect.bottom, rect.top), words, size=Size.SMALL, muted=True
            )
            self._bindings.update(dict.fromkeys((label, fields[-1]), binding))
            self._rows += [label, fields[-1]]

    def _add_remover(self, ref: Ref, key: str) -> None:
        """For a key that the file should not have."""
        remove = partial(
            self._session.edit, "removing a key", partial(set_key, refs=[ref], key=key, value=None)
        )
        self._rows.append(
            Button(self._next_row(), remove, f"Remove {quoted(key)}", Icon.BIN, size=Size.SMALL)
        )


def _in_words(level: Level, plan: Plan) -> str:
    """A line for each kind of part in its machine, and for each move."""
    counts = Counter(built.stock for built in machine_in(level, plan).values())
    lines = [f"{count} × {stock.noun}, at {stock.supply.cost:,} each" for stock, count in counts.items()]
    moves = with_machine(level, plan, [])
    return "\n".join(lines + (describe_plan(moves).split("; ") if moves or not lines else []))


def _shared_fields(refs: tuple[Ref, ...]) -> list[FieldSpec]:
    """The keys that mean the same in every one of the tables. An id cannot be shared."""
    if any(ref.is_stored for ref in refs):
        return []
    others = [TABLES[table].fields for table in {ref.table for ref in refs}]
    return [
        field
        for field in fields_of(refs[0].table)
        if all(field.name in each and each[field.name].key.form is field.key.form for each in others)
        and field.name != "format"
        and (field.name != "id" or len(refs) == 1)
    ]
