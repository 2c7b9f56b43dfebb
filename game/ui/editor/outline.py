"""The list of all that the level holds, which is also how rules are selected."""

from dataclasses import dataclass, field

from arcade import LBWH

from game.editor.things import TOP, WORLD, Ref, contents_of, is_locked, item_of, title_of
from game.level import Level
from game.level.model.decor import Decor
from game.level.model.joints import Joint
from game.level.model.parts import Line, Thing
from game.level.model.registry import TABLES
from game.ui.editor.session import Session
from game.ui.editor.tools import draw_glyph
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.icons import Icon
from game.ui.theme import Size, alpha, mix
from game.ui.widgets import Widget
from game.ui.widgets.base import draw_panel

_ROW = 24
_PADDING = 4
_BAR = 14  # the width of the strip that scrolls it


def glyph_of(level: Level, ref: Ref) -> str:
    if ref.is_a(Decor):
        decor = item_of(level, ref)
        return "drawing" if decor.drawing else "text" if decor.text else "shape"
    if not ref.is_a(Thing):
        return ref.table
    thing = item_of(level, ref)
    if getattr(thing, "belt", 0):
        return "belt"
    if isinstance(thing, Line) and (thing.one_way or len(thing.path) > 2):
        return "one-way" if thing.one_way else "track"
    noun: str = thing.noun
    return noun


def _row_title(level: Level, ref: Ref) -> str:
    title = title_of(level, ref)
    if not ref.is_a(Joint):
        return title
    joint = item_of(level, ref)
    return f"{title}: {joint.body}" + (f" to {joint.other}" if joint.other else "")


@dataclass(eq=False)
class Outline(Widget):
    """It draws only the rows in sight, so it stays quick with thousands. The first row selects nothing."""

    session: Session
    _refs: list[Ref] = field(default_factory=list, init=False)
    _titles: dict[Ref, str] = field(default_factory=dict, init=False)
    _selection: tuple[Ref, ...] = field(default=(), init=False)
    _counts: tuple[int, ...] = field(default=(), init=False)  # of each kind of table
    _first: int = field(default=0, init=False)
    _scrolling: bool = field(default=False, init=False)

    @property
    def capacity(self) -> int:
        return int((self.rect.height - 2 * _PADDING) // _ROW)

    @property
    def pointed(self) -> Ref | None:
        row = self._row_at(self.session.app.pointer[1]) if self.hovered else None
        return self._refs[row] if row else None

    def __post_init__(self) -> None:
        self.tip = self._cut_title

    def follow(self) -> None:
        """After each change to the document. It brings a new selection into sight."""
        document = self.session.document
        # Rules and moves come first, and scenery last: parts can also be picked on the table.
        level, hides = document.level, self.session.hides_answer
        counts = hides, len(level.solutions), *(len(table.items_of(level)) for table in TABLES.values())
        if counts != self._counts:
            listed = (ref for ref in contents_of(level) if not (hides and ref.is_stored))
            order = sorted(listed, key=lambda ref: (ref.is_a(Decor), ref.is_a(Thing), ref.is_stored))
            self._counts, self._refs = counts, [TOP, *order]
        self._titles = {TOP: "Level and table"}
        if document.selection != self._selection and set(document.selection[-1:]) & set(self._refs):
            row = self._refs.index(document.selection[-1])
            self._first = min(max(self._first, row - self.capacity + 1), row)
        self._selection = document.selection
        self.scroll(0)

    def select_next(self, direction: int) -> None:
        row = next((self._refs.index(ref) for ref in self._selection[-1:] if ref in self._refs), 0)
        self.session.document.select([self._refs[(row + direction) % len(self._refs)]])

    def scroll(self, notches: float) -> bool:
        self._first = max(min(self._first - round(2 * notches), len(self._refs) - self.capacity), 0)
        return True

    def press(self, x: float, y: float) -> None:
        self._scrolling = len(self._refs) > self.capacity and x > self.rect.right - _BAR
        if self._scrolling:
            self.drag(x, y)
        elif (row := self._row_at(y)) is not None:
            ref, kept = self._refs[row], self._selection if self.session.app.keyboard.shift else ()
            self.session.document.select(
                [each for each in kept if each != ref] if ref in kept else [*kept, ref]
            )

    def drag(self, x: float, y: float) -> None:
        if self._scrolling:
            self._first = round((self.rect.top - y) / self.rect.height * len(self._refs) - self.capacity / 2)
            self.scroll(0)

    def draw(self, canvas: Canvas) -> None:
        rect, count = self.rect, len(self._refs)
        draw_panel(canvas, rect)
        faulty = {Ref(each.table, each.index) for each in self.session.document.problems}
        faulty |= {TOP} if WORLD in faulty else set()
        for row in range(self._first, min(self._first + self.capacity, count)):
            self._draw_row(canvas, row, self._refs[row] in faulty)
        if count > self.capacity:
            room = rect.height - 16
            height = max(room * self.capacity / count, 20)
            top = rect.top - 8 - (room - height) * self._first / (count - self.capacity)
            canvas.box(LBWH(rect.right - 10, top - height, 6, height), canvas.palette.faint, 3)

    def _draw_row(self, canvas: Canvas, row: int, faulty: bool) -> None:
        palette, ref, level = canvas.palette, self._refs[row], self.session.document.level
        top = self.rect.top - _PADDING - (row - self._first) * _ROW
        rect = LBWH(self.rect.left + _PADDING, top - _ROW, self.rect.width - _PADDING - _BAR, _ROW)
        chosen = ref in (self._selection or (TOP,))
        if chosen:
            canvas.box(rect, mix(palette.raised, self.accent, 0.2), 7)
        elif self.hovered and row == self._row_at(self.session.app.pointer[1]):
            canvas.box(rect, alpha(palette.raised, 0.8), 7)
        ink = palette.bad if faulty else palette.text if chosen else mix(palette.muted, palette.text, 0.3)
        sign = ink if faulty else self.accent if chosen else palette.muted
        draw_glyph(canvas, glyph_of(level, ref), rect.left + 16, rect.y, sign)
        if ref not in self._titles:
            self._titles[ref] = _row_title(level, ref)
        canvas.text(self._titles[ref], rect.left + 34, rect.y, ink, Size.SMALL, width=rect.width - 58)
        if not faulty and is_locked(level, ref):
            canvas.icon(Icon.LOCK, rect.right - 12, rect.y, palette.muted, 15)
        if faulty:
            canvas.disc(rect.right - 12, rect.y, 8, palette.bad)
            canvas.numeral("!", rect.right - 12, rect.y, palette.ink, 13)

    def _cut_title(self) -> str:
        """The whole of the row under the mouse, if it does not fit."""
        title = self._titles.get(self.pointed or TOP, "")
        return title if self.session.app.canvas.measure(title, Size.SMALL) > self.rect.width - 76 else ""

    def _row_at(self, y: float) -> int | None:
        place = int((self.rect.top - _PADDING - y) // _ROW)
        return self._first + place if 0 <= place < min(self.capacity, len(self._refs) - self._first) else None
