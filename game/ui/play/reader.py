"""A page for a level's words, when they are too long for the header."""

from collections.abc import Iterator

from arcade import LBWH

from game.level.model.level import Level
from game.text.goals import describe_goal
from game.ui.gfx.canvas import Canvas
from game.ui.keys import KeyPress
from game.ui.theme import Colour, Size
from game.ui.widgets import Dialog, Label, Scroller

_TALLEST = 440
_WIDTH = 900
_KEYS = {"UP": 1, "DOWN": -1, "PAGEUP": 5, "PAGEDOWN": -5}  # in notches of the wheel


class Reader(Dialog):
    """The lesson is there only once the level is won."""

    def __init__(self, canvas: Canvas, level: Level, accent: Colour, *, won: bool) -> None:
        self.lines = [
            (line, is_heading)
            for words, is_heading in _paragraphs(level, won)
            for line in canvas.wrap(words, _WIDTH - 30, Size.SMALL, bold=is_heading, max_lines=5000)
        ]
        pitch = canvas.line_height(Size.SMALL)
        height, by = min(len(self.lines) * pitch + 12, _TALLEST), f"by {level.author}" * bool(level.author)
        super().__init__(canvas, level.title or "Untitled", by, [("Close", None)], accent=accent, foot=height)
        self.rect, page = self.rect.resize(width=_WIDTH + 60), self.foot.resize(width=_WIDTH)
        labels = [
            Label(
                LBWH(page.left, page.top - (row + 1) * pitch, _WIDTH - 20, pitch),
                line,
                size=Size.SMALL,
                bold=bold,
            )
            for row, (line, bold) in enumerate(self.lines)
        ]
        self._page = Scroller(page, labels)
        self.group.set([self._page, *self.group.widgets])

    def key(self, key: KeyPress) -> None:
        if key.name in _KEYS:
            self._page.scroll(_KEYS[key.name])
        else:
            super().key(key)


def _paragraphs(level: Level, won: bool) -> Iterator[tuple[str, bool]]:
    """Each with whether it is a heading."""
    goals, stars = (
        "\n".join(describe_goal(level, goal) for goal in each) for each in (level.goals, level.stars)
    )
    sections = {"To win": goals, "For more stars": stars, "The lesson": level.lesson * won}
    yield from [(level.title, True)] * (len(level.title) > 40)
    yield level.brief, False
    for heading, words in sections.items():
        yield from (("", False), (heading, True), (words, False)) if words else ()
