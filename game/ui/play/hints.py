"""Help on request: the level's hints one at a time, and after them its solution as a ghost."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count

from arcade import LBWH

from game.level.model.level import Level
from game.player.bindings import Action
from game.ui.app import App
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.icons import Icon
from game.ui.play.lines import pitch
from game.ui.play.puzzle import Puzzle
from game.ui.theme import Size
from game.ui.widgets import Button, Widget
from game.ui.widgets.base import draw_panel
from game.ui.widgets.notes import draw_lines, lines_in

_PAD, _GAP, _BUTTON = 10, 3, 30


@dataclass(eq=False)
class HintStrip(Widget):
    """It lies beside the table, which can still be played. Only its own button gives the solution away.

    A hint that is too long for the strip takes several pages.
    """

    app: App
    level: Level
    see: Callable[[int], None]  # is told the number of each hint that is shown
    puzzle: Puzzle | None  # a live scene has no solution to show

    def __post_init__(self) -> None:
        app, canvas = self.app, self.app.canvas
        hints = self.level.hints or ("This level's author wrote none.",)
        self.is_open, self._page, self.focusable = False, 0, False
        self.set_aside = False  # for a run's ending
        self.visible = lambda: self.is_shown and not app.toasts.texts
        self._heading = canvas.measure(f"{len(hints)} of {len(hints)}", Size.SMALL, bold=True) + 2 * _PAD
        widths = _BUTTON, canvas.measure("Show the solution", Size.SMALL) + 18, _BUTTON
        beside = self._heading + sum(widths) + 3 * _GAP - _PAD
        most, width = lines_in(canvas, self.rect), self.rect.width - 2 * _PAD - beside
        wrapped = (canvas.wrap(hint, width, Size.SMALL) or ("",) for hint in hints)
        self._pages = [
            (number, lines[start : start + most])
            for number, lines in zip(count(1), wrapped, strict=False)
            for start in range(0, len(lines), most)
        ]
        left, rects = self.rect.right - sum(widths) - 3 * _GAP - 2, []
        for each in widths:
            rects.append(LBWH(left, self.rect.y - _BUTTON / 2, each, _BUTTON))
            left += each + _GAP
        tip = f"The hint before  (Shift+{app.key_for(Action.HINT)})"
        self._buttons = [
            Button(rects[0], lambda: self.turn(-1), icon=Icon.BACK, style="quiet", tip=tip, focusable=False),
            Button(rects[1], self._go_on, self._way_on, size=Size.SMALL),
            Button(
                rects[2], self.close, icon=Icon.CROSS, style="quiet", tip="Close  (Escape)", focusable=False
            ),
        ]
        self._buttons[0].enabled = lambda: self._page > 0
        self._buttons[1].enabled = lambda: not self._is_last or bool(self.level.solution)
        for button in self._buttons:
            button.visible = self.visible

    @property
    def children(self) -> Sequence[Widget]:
        return self._buttons

    @property
    def is_shown(self) -> bool:
        return self.is_open and not self.set_aside

    @property
    def number(self) -> int:
        """Of the hint that is shown, from 1."""
        return min(self._pages[self._page][0], len(self.level.hints))

    @property
    def words(self) -> str:
        return " ".join(self._pages[self._page][1])

    def open(self, number: int) -> None:
        self.is_open, self.set_aside = True, False
        self._page = next((page for page, (each, _) in enumerate(self._pages) if each == number), 0)
        self.see(self.number)

    def close(self) -> None:
        self.is_open = False
        if self._buttons[1].focused:
            self.app.screen.ui.give_focus(None)

    def turn(self, pages: int) -> bool:
        """Whether there was such a page."""
        if not 0 <= self._page + pages < len(self._pages):
            return False
        self._page += pages
        self.see(self.number)
        return True

    def draw(self, canvas: Canvas) -> None:
        rect, step = self.app.room.take(self.rect), pitch(canvas, Size.SMALL) / 2
        draw_panel(canvas, rect, edge=self.accent)
        x, place = rect.left + self._heading / 2, f"{self.number} of {len(self.level.hints)}"
        canvas.text(
            "Hint", x, rect.y + step, self.accent, Size.SMALL, align="centre", bold=True, display=True
        )
        canvas.text(place, x, rect.y - step, canvas.palette.muted, Size.SMALL, align="centre")
        draw_lines(canvas, self._pages[self._page][1], rect.left + self._heading, rect)
        for button in self._buttons:
            button.draw(canvas)

    @property
    def _is_last(self) -> bool:
        return self._page == len(self._pages) - 1

    def _way_on(self) -> str:
        if not self._is_last:
            return "Read on" if self._pages[self._page + 1][0] == self.number else "Another hint"
        if not self.level.solution:
            return "No more hints"
        is_shown = self.puzzle and self.puzzle.moves.solution_shown
        return "Hide the solution" if is_shown else "Show the solution"

    def _go_on(self) -> None:
        if not self.turn(1):
            self.close()
            if self.puzzle:
                self.puzzle.toggle_solution()
        elif self._is_last:  # or a second Enter would give the solution away
            self.app.screen.ui.give_focus(None)
