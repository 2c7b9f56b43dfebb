"""The band over the header, where a run's ending is told so that nothing covers the table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from arcade import Rect

from game.ui.app import App
from game.ui.gfx.canvas import Canvas
from game.ui.play.layout import BAND_MARGIN
from game.ui.play.lines import pitch, write
from game.ui.theme import Size, alpha, ease_out
from game.ui.widgets.base import draw_panel, grown

SIZES = (17, Size.SMALL, 13, 11.5)  # of text, each tried in turn until the words fit
PADDING = 14
_MARK = 38  # the width kept for a notice's tick or cross
_ASIDE, _ASIDE_SIZE = 190, 13  # the width and the text of advice that stands beside a long sentence
_FADE = 0.2  # s
_NOTICE_LIFE = 6.0  # s


class Message(Protocol):
    def draw(self, canvas: Canvas, rect: Rect) -> None: ...


@dataclass(frozen=True)
class Notice:
    """A sentence with a tick or a cross, and advice: under it or, if it is long, beside it."""

    text: str
    advice: str = ""
    tone: Literal["good", "bad"] = "bad"

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        canvas.replay((self, rect), lambda: self._paint(canvas, rect))

    def _paint(self, canvas: Canvas, rect: Rect) -> None:
        palette, good, x = canvas.palette, self.tone == "good", rect.left + _MARK + 6
        aside = self.aside_in(canvas, rect)
        words = rect.resize(width=rect.width - bool(aside) * (_ASIDE * canvas.look.text_scale + PADDING))
        room = words.width - _MARK - 6 - PADDING
        size = (
            self._fit(canvas, rect, SIZES[:2]) or self._fit(canvas, words, SIZES, advised=False) or SIZES[-1]
        )
        lines = canvas.wrap(
            self.text, room, size, bold=True, max_lines=int(rect.height / pitch(canvas, size))
        )
        height = len(lines) * pitch(canvas, size)
        advised = bool(self.advice) and not aside and height + pitch(canvas, Size.SMALL) <= rect.height
        draw_panel(canvas, rect, edge=alpha(palette.good if good else palette.bad, 0.8))
        canvas.mark(rect.left + _MARK / 2 + 4, rect.y, 12, passed=good)
        top = rect.y + (height + advised * pitch(canvas, Size.SMALL)) / 2
        top = write(canvas, lines, x, top, palette.text, size, bold=True)
        top_of_aside = rect.y + len(aside) * pitch(canvas, _ASIDE_SIZE) / 2
        write(canvas, aside, x + room + PADDING, top_of_aside, palette.muted, _ASIDE_SIZE)
        if advised:
            advice = canvas.wrap(self.advice, room, Size.SMALL, max_lines=1)
            write(canvas, advice, x, top, palette.muted, Size.SMALL)

    def aside_in(self, canvas: Canvas, rect: Rect) -> Sequence[str]:
        """The advice's lines, if it has to stand beside the sentence and that leaves the sentence whole."""
        if not self.advice or self._fit(canvas, rect, SIZES[:2]):
            return ()
        width = _ASIDE * canvas.look.text_scale
        fits = self._fit(canvas, rect.resize(width=rect.width - width - PADDING), SIZES, advised=False)
        return canvas.wrap(self.advice, width, _ASIDE_SIZE, max_lines=2) if fits else ()

    def _fit(
        self, canvas: Canvas, rect: Rect, sizes: Sequence[float], *, advised: bool = True
    ) -> float | None:
        """The largest size at which it fits, with all its advice or with none."""
        room = rect.width - _MARK - 6 - PADDING
        if advised and canvas.measure(self.advice, Size.SMALL) > room:
            return None
        spare = rect.height - bool(advised and self.advice) * pitch(canvas, Size.SMALL)
        heights = (
            (len(canvas.wrap(self.text, room, size, bold=True)) * pitch(canvas, size), size) for size in sizes
        )
        return next((size for height, size in heights if height <= spare), None)


class Band:
    def __init__(self, app: App, area: Rect) -> None:
        self._app, self.rect = app, area
        self.message: Message | None = None
        self._since = 0.0
        self._passing: tuple[Notice, float] | None = None  # and when it goes

    def say(self, notice: Notice) -> None:
        """For a few seconds, in place of any ending."""
        self._passing = notice, self._app.time + _NOTICE_LIFE

    def dismiss(self) -> None:
        self._passing = None

    def update(self, ending: Message | None) -> None:
        app = self._app
        if self._passing and app.time > self._passing[1]:
            self.dismiss()
        message = self._passing[0] if self._passing else ending
        if message == self.message:
            return
        if self.message is None:
            self._since = app.time
        self.message = message

    def draw(self, canvas: Canvas) -> None:
        if self.message:
            canvas.fill(grown(self.rect, BAND_MARGIN), canvas.palette.room)
            with canvas.fade(
                1 if canvas.look.reduced_motion else ease_out((self._app.time - self._since) / _FADE)
            ):
                self.message.draw(canvas, self.rect)
