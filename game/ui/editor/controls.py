"""The widgets that show and set one key of the selected tables, chosen by the form of its value."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from arcade import LBWH, Rect

from game.editor.commands import clear_key, set_key
from game.editor.fields import text_of, value_of
from game.editor.things import EditError, Ref, candidates_for, complaint, item_of, title_of
from game.level.model.keys import FieldSpec, Form
from game.level.model.looks import usual_notes
from game.level.model.registry import TABLES
from game.ui.editor.dialogs import Menu
from game.ui.editor.gallery import Gallery
from game.ui.editor.samples import Samples
from game.ui.editor.session import Session
from game.ui.editor.text_area import TextArea
from game.ui.editor.text_field import TextField
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.icons import Icon
from game.ui.theme import Size, mix
from game.ui.widgets import Button, Pressable, Toggle, Widget
from game.ui.widgets.base import Live, now
from game.ui.widgets.dialog import Answer

_MIXED = "(several)"
_NONE = "(none)"
_PICTURED = ("theme", "skin", "drawing")
_MOST_COMPARED = 30  # tables


class Binding:
    """One key of some tables."""

    def __init__(self, session: Session, refs: Sequence[Ref], field: FieldSpec) -> None:
        self.session, self.refs, self.field = session, refs, field

    @property
    def written(self) -> Any:
        """What the first table says, or None if it leaves the key out."""
        return self.session.document.written(self.refs[0]).get(self.field.name)

    @property
    def mixed(self) -> bool:
        others = map(self.session.document.written, self.refs[1:_MOST_COMPARED])
        return any(each.get(self.field.name) != self.written for each in others)

    @property
    def value(self) -> Any:
        """As the first table is understood, so with the default if it is left out."""
        return getattr(item_of(self.session.document.level, self.refs[0]), self.field.attribute)

    def text(self) -> str:
        return "" if self.mixed else text_of(self.field, self.written)

    def placeholder(self) -> str:
        return _MIXED if self.mixed else "" if self.field.required else text_of(self.field, self.value) or "–"

    def problem(self) -> str:
        found = (
            each
            for each in self.session.document.problems
            if each.key == self.field.name and (each.table, each.index) in self.refs
        )
        return next(map(complaint, found), "")

    def submit(self, value: Any, *, merge: bool = False) -> None:
        """Raises `EditError`."""
        command = partial(set_key, refs=self.refs, key=self.field.name, value=value)
        self.session.document.apply(f'setting "{self.field.name}"', command, merge=merge)

    def enter(self, text: str) -> None:
        """Raises `EditError`. No text goes back to what the table inherits."""
        if (value := value_of(self.field, text)) is not None:
            self.submit(value)
        else:
            command = partial(clear_key, refs=self.refs, key=self.field.name)
            self.session.document.apply(f'setting "{self.field.name}"', command)

    def set(self, value: Any) -> None:
        """A value that is every table's default takes the key out."""
        usual = all(TABLES[ref.table].fields[self.field.name].default == value for ref in self.refs)
        try:
            self.submit(None if usual else value)
        except EditError as error:
            self.session.refuse(str(error))


@dataclass(eq=False)
class Picker(Pressable):
    """Shows a value, and opens a menu of others."""

    value: Live[str]
    placeholder: Live[str] = ""
    faulty: Live[bool] = False

    def draw(self, canvas: Canvas) -> None:
        palette, rect, text = canvas.palette, self.rect, now(self.value)
        edge = palette.bad if now(self.faulty) else mix(palette.border, self.accent, 0.6 * self.glow)
        canvas.box(rect, palette.raised, 6)
        canvas.box(rect, edge, 6, stroke=1)
        if rect.width > 40:
            ink, shown = palette.text if text else palette.faint, text or now(self.placeholder)
            canvas.text(shown, rect.left + 8, rect.y, ink, Size.SMALL, width=rect.width - 32)
        canvas.icon(Icon.DOWN, rect.right - 13, rect.y, palette.muted, 14)


def controls_for(binding: Binding, rect: Rect, finish: Callable[[], object]) -> list[Widget]:
    """`finish` takes the focus away from a text field."""
    form = binding.field.key.form
    if form is Form.FLAG:
        return [Toggle(rect, lambda: binding.set(not binding.value), lambda: binding.value)]
    if form is Form.CHOICES:
        return _chips(binding, rect)
    if binding.field.name in _PICTURED:
        return [_gallery_picker(binding, rect)]
    if form in (Form.CHOICE, Form.REFERENCE):
        return [_picker(binding, rect)]
    if form in (Form.COLOUR, Form.ANCHOR):
        words = LBWH(rect.left, rect.bottom, rect.width - 30, rect.height)
        return [
            _text(binding, words, finish),
            _picker(binding, LBWH(rect.right - 26, rect.bottom, 26, rect.height)),
        ]
    return [_text(binding, rect, finish)]


def item_field(binding: Binding, place: int, rect: Rect, finish: Callable[[], object]) -> TextField:
    """For one item of a list of texts. Emptying it takes the item out."""

    def submit(text: str) -> None:
        items = [*binding.value[:place], text.strip(), *binding.value[place + 1 :]]
        binding.submit([item for item in items if item] or None)

    return TextArea(
        rect, binding.session.app, lambda: "".join(binding.value[place : place + 1]), submit, finish
    )


def point_field(binding: Binding, place: int, rect: Rect, finish: Callable[[], object]) -> TextField:
    """For one of a list of points. Emptying it takes the point out, and typing several puts them all in."""

    def submit(text: str) -> None:
        points = binding.written if isinstance(binding.written, list) else []
        typed = value_of(binding.field, text) or ()
        binding.submit([*points[:place], *typed, *points[place + 1 :]] or None)

    def text() -> str:
        return text_of(binding.field, binding.value[place : place + 1])

    return TextField(rect, binding.session.app, text, submit, finish, placeholder="add a point", unit="m")


def _text(binding: Binding, rect: Rect, finish: Callable[[], object]) -> TextField:
    field = binding.field

    def step(direction: int) -> None:
        size = 5 if field.key.unit == "°" else 1 if field.key.form is Form.WHOLE else 0.05
        size = 1 if size < 1 and (binding.value or 0) >= 2 and field.key.unit != "m" else size
        binding.set(round((binding.value or 0) + direction * size, 9))

    return (TextArea if field.key.form is Form.LINES else TextField)(
        rect,
        binding.session.app,
        binding.text,
        binding.enter,
        finish,
        placeholder=binding.placeholder,
        unit=field.key.unit,
        faulty=lambda: bool(binding.problem()),
        step=step if field.key.form in (Form.NUMBER, Form.WHOLE) else None,
    )


def _picker(binding: Binding, rect: Rect) -> Picker:
    session, field = binding.session, binding.field

    def open_menu() -> None:
        level = session.document.level
        options = candidates_for(level, field) if field.key.refers_to else field.key.choices
        answers: list[Answer] = [
            (option if isinstance(option, str) else title_of(level, option), partial(binding.set, option))
            for option in options
            if option not in binding.refs
        ]
        if field.default == "":
            answers.insert(0, (_NONE, partial(binding.set, "")))
        if answers:
            session.app.ask(Menu(session.app.canvas, picker.rect, answers, binding.value or _NONE))

    picker = Picker(rect, open_menu, binding.text, binding.placeholder, lambda: bool(binding.problem()))
    return picker


def _gallery_picker(binding: Binding, rect: Rect) -> Picker:
    session, field = binding.session, binding.field

    def open_gallery() -> None:
        level = session.document.level
        is_round = bool(getattr(item_of(level, binding.refs[0]), "radius", None))
        samples = Samples(session.app.canvas, level, field.name, is_round=is_round)
        session.app.ask(
            Gallery(session.app, field.name, field.key.choices, binding.value, samples.draw, binding.set)
        )

    return Picker(rect, open_gallery, binding.text, binding.placeholder, lambda: bool(binding.problem()))


def _chips(binding: Binding, rect: Rect) -> list[Widget]:
    choices = binding.field.key.choices
    width, size = (rect.width + 4) / len(choices), Size.SMALL / binding.session.app.canvas.look.text_scale

    def usual() -> tuple[str, ...] | None:
        return (
            usual_notes(binding.session.document.level.world.theme) if binding.field.name == "notes" else None
        )

    def chosen() -> tuple[str, ...]:
        return (usual() if binding.value is None else binding.value) or ()

    def chip(place: int, choice: str) -> Button:
        def flip() -> None:
            value = tuple(each for each in choices if (each in chosen()) != (each == choice))
            binding.set(None if value == usual() else value)

        cell = LBWH(rect.left + place * width, rect.bottom, width - 4, rect.height)
        return Button(cell, flip, choice, lit=lambda: choice in chosen(), size=size)

    return [chip(place, choice) for place, choice in enumerate(choices)]
