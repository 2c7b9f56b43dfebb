"""The inspector's rows, made from the same definitions as the validator and the reference."""

from collections.abc import Callable
from functools import partial

from arcade import LBWH, LRBT, Rect

from game.editor.commands import set_key
from game.editor.fields import fields_of
from game.editor.presets import is_side_view, set_view
from game.editor.things import TOP, WORLD, Ref
from game.level.model.keys import FieldSpec, Form
from game.level.model.registry import TABLES
from game.level.strings import quoted
from game.ui.editor.controls import Binding, controls_for, item_field, point_field
from game.ui.editor.session import Session
from game.ui.gfx.icons import Icon
from game.ui.play.layout import split
from game.ui.theme import Size
from game.ui.widgets import Button, Group, Label, Widget

_ROW, _FIELD = 30, 26  # heights
_LABEL = 98  # its width


class InspectorRows:
    """Each is added under the last, from the top of `rect`."""

    def __init__(self, session: Session, ui: Group, rect: Rect) -> None:
        self._session, self._finish = session, partial(ui.give_focus, None)
        self.left, self.width, self._top = rect.left + 11, rect.width - 25, rect.top - 2
        self._indent = _LABEL * session.app.canvas.look.text_scale**0.6
        self.widgets: list[Widget] = []
        self.controls: dict[str, list[Widget]] = {}  # by key
        self.bindings: dict[Widget, Binding] = {}

    def add_keys(self, hints: int, points: int) -> None:
        """Those of the selection, or else of the level, with fields for so many hints and points."""
        selection = self._session.document.selection
        groups = [selection] if selection else [(TOP,), (WORLD,)]
        bindings = [Binding(self._session, refs, field) for refs in groups for field in _shared_fields(refs)]
        # The words that are written last go below the table's own keys.
        bindings.sort(key=lambda each: each.refs == (TOP,) and each.field.name not in ("title", "brief"))
        if points:  # a long list would hide the keys that are most used
            first = set(TABLES[selection[0].table].model.first_keys)
            bindings.sort(key=lambda each: (each.field.name not in first, each.field.name == "points"))
        for binding in bindings:
            if binding.field.name == "theme":
                self._add_views()
            if self._session.hides_answer and binding.field.name in ("hints", "lesson"):
                continue
            if points and binding.field.name == "points":
                self._add_points(binding, points)
            else:
                self._add_key(binding, hints)

    def add_button(self, action: Callable[[], object], label: str, icon: Icon, tip: str = "") -> None:
        self.widgets.append(Button(self._next_row(), action, label, icon, size=Size.SMALL, tip=tip))

    def add_remover(self, ref: Ref, key: str) -> None:
        """For a key that the file should not have."""
        remove = partial(set_key, refs=[ref], key=key, value=None)
        self.add_button(
            partial(self._session.edit, "removing a key", remove), f"Remove {quoted(key)}", Icon.BIN
        )

    def add_stackers(self, restack: Callable[..., object]) -> None:
        self._add_pair(
            (partial(restack, on_top=False), "Behind", "Behind the other scenery  (End)"),
            (partial(restack, on_top=True), "On top", "On top of the other scenery  (Home)"),
        )

    def _next_row(self, indent: float = 0, height: float = _ROW) -> Rect:
        self._top -= height
        return LBWH(self.left + indent, self._top + 2, self.width - indent, height - _ROW + _FIELD)

    def _add_key(self, binding: Binding, hints: int) -> None:
        field, finish = binding.field, self._finish
        wide = field.key.form in (Form.TEXTS, Form.CHOICES, Form.LINES) or field.name == "text"
        label = self._next_row(height=24) if wide else None
        tall = 12 + 3 * 0.9 * self._session.app.canvas.line_height(Size.SMALL)  # for three lines
        controls: list[Widget]
        if field.key.form is Form.TEXTS:
            controls = [
                item_field(binding, place, self._next_row(height=tall), finish) for place in range(hints)
            ]
        else:
            indent = 0 if wide else self._indent
            rect = self._next_row(indent, tall if field.key.form is Form.LINES else _ROW)
            label = label or LRBT(self.left, rect.left - 2, rect.bottom, rect.top)
            controls = controls_for(binding, rect, finish)
        assert label is not None
        widgets = [Label(label, field.name, size=Size.SMALL, muted=True), *controls]
        self.controls[field.name] = controls
        self.bindings.update(dict.fromkeys(widgets, binding))
        self.widgets += widgets

    def _add_pair(self, *faces: tuple[Callable[[], object], str, str]) -> list[Button]:
        """Two buttons side by side, each from its action, its label and its tip."""
        cells = zip(split(self._next_row(height=_ROW + 4), 1, 1), faces, strict=True)
        buttons = [
            Button(cell, action, label, size=Size.SMALL, tip=tip) for cell, (action, label, tip) in cells
        ]
        self.widgets += buttons
        return buttons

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
            rect = self._next_row(self._indent)
            fields.append(point_field(binding, place, rect, self._finish))
            words = f"point {place + 1}" if place < count else ""
            label = Label(
                LRBT(self.left, rect.left - 2, rect.bottom, rect.top), words, size=Size.SMALL, muted=True
            )
            self.bindings.update(dict.fromkeys((label, fields[-1]), binding))
            self.widgets += [label, fields[-1]]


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
