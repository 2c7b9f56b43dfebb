"""The list of past attempts, in the column left of the table."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from arcade import LBWH, Rect

from game.ui.app import App
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.icons import Icon
from game.ui.keys import KeyPress
from game.ui.play.lines import pitch, write
from game.ui.play.logbook import Attempt, Logbook
from game.ui.theme import CORNER, Size, mix
from game.ui.widgets import Widget
from game.ui.widgets.base import draw_panel, grown

_WORDS = 13  # the size of what a row says
_INSET = 5
_PADDING = 6
_MORE = 28  # the height of the arrow at either end, which turns the page, and of the heading


@dataclass(eq=False)
class AttemptList(Widget):
    """The latest first. Pointing at one shows its paths, and so does choosing it with the arrows."""

    clicks = True

    app: App
    logbook: Logbook
    recall: Callable[[Attempt], None]
    open: bool = field(default=False, init=False)

    def __post_init__(self) -> None:
        self.visible = lambda: self.open
        self._chosen = self._first = 0  # places in the list: the keys' one, and the one at the top

    @property
    def shown(self) -> Attempt | None:
        """The one whose paths to show."""
        if not self.open:
            return None
        if self.focused and self.app.using_keys:
            return self.logbook.attempts[self._chosen]
        return self._at(*self.app.pointer)

    def toggle(self) -> None:
        self.open = not self.open and bool(self.logbook.attempts)
        self._chosen = self._first = 0
        if self.open:
            self.app.screen.ui.give_focus(self)

    def rows(self) -> Iterator[tuple[Attempt, Rect]]:
        """Those in view."""
        canvas, rect = self.app.canvas, self.rect
        top = rect.top - _MORE
        for attempt in self.logbook.attempts[self._first :]:
            height = (
                pitch(canvas, Size.SMALL) + len(self._lines(attempt)) * pitch(canvas, _WORDS) + 2 * _PADDING
            )
            if top - height < rect.bottom + _MORE:
                return
            yield attempt, LBWH(rect.left + _INSET, top - height, rect.width - 2 * _INSET, height)
            top -= height + _INSET

    def release(self, x: float, y: float) -> None:
        if attempt := self._at(x, y):
            self.recall(attempt)
        elif self.contains(x, y):
            for _ in range(max(len(list(self.rows())) - 1, 1)):
                self.scroll(y - self.rect.y)

    def scroll(self, notches: float) -> bool:
        self._first = max(self._first - 1, 0) if notches > 0 else self._first + self._has_more
        return True

    def key(self, key: KeyPress) -> bool:
        if key.name in ("UP", "DOWN"):
            wanted = self._chosen + (1 if key.name == "DOWN" else -1)
            self._chosen = min(max(wanted, 0), len(self.logbook.attempts) - 1)
            self._first = min(self._first, self._chosen)
            while self._first < self._chosen >= self._first + len(list(self.rows())):
                self._first += 1
        elif key.name == "ENTER":
            self.recall(self.logbook.attempts[self._chosen])
        return key.name in ("UP", "DOWN", "ENTER")

    def draw(self, canvas: Canvas) -> None:
        palette, shown, rect = canvas.palette, self.shown, self.rect
        draw_panel(canvas, rect)
        if not self._first:
            y = rect.top - _MORE / 2 - 1
            canvas.text(
                "Attempts", rect.x, y, self.accent, Size.SMALL, align="centre", bold=True, display=True
            )
        for attempt, row in self.rows():
            lit = attempt is shown
            canvas.box(row, mix(palette.raised, self.accent, 0.2 * lit), CORNER - 3)
            if lit:
                canvas.box(row, self.accent, CORNER - 3, stroke=1.5)
            self._draw_row(canvas, attempt, grown(row, -_PADDING))
        for more, way, y in (
            (self._first, 1, rect.top - _MORE / 2),
            (self._has_more, -1, rect.bottom + _MORE / 2),
        ):
            if more:
                canvas.wedge((rect.x, y - 4 * way), (rect.x, y + 4 * way), palette.muted, 16)

    def draw_focus(self, canvas: Canvas) -> None:
        for attempt, row in self.rows():
            if attempt is self.shown:
                canvas.box(grown(row, 2), canvas.palette.text, CORNER - 1, stroke=2)

    def _draw_row(self, canvas: Canvas, attempt: Attempt, rect: Rect) -> None:
        palette, heading = canvas.palette, pitch(canvas, Size.SMALL)
        y = rect.top - heading / 2
        canvas.text(str(attempt.number), rect.left, y, size=Size.SMALL, bold=True)
        for star in range(attempt.stars):
            canvas.star(rect.right - 7 - 16 * star, y, 8, palette.muted if attempt.aided else palette.star)
        if not attempt.stars:
            canvas.mark(rect.right - 7, y, 7, passed=False)
        elif attempt.aided:
            canvas.icon(Icon.HINT, rect.right - 7 - 16 * attempt.stars, y, palette.muted, 15)
        write(canvas, self._lines(attempt), rect.left, rect.top - heading, palette.text, _WORDS)

    @property
    def _has_more(self) -> bool:
        return self._first + len(list(self.rows())) < len(self.logbook.attempts)

    def _at(self, x: float, y: float) -> Attempt | None:
        return next((attempt for attempt, row in self.rows() if row.point_in_rect((x, y))), None)

    def _lines(self, attempt: Attempt) -> Sequence[str]:
        room = self.rect.width - 2 * (_INSET + _PADDING)
        return self.app.canvas.wrap(attempt.words, room, _WORDS, max_lines=4)
