"""The top of the play view: the title, the brief, and the live checklist of goals and stars."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from arcade import LBWH

from game.components.frame import Frame, Outcome, Progress
from game.level.model.goals import Goal, Star
from game.level.model.layout import bodies_needed
from game.level.model.level import Level
from game.level.model.parts import Part
from game.level.strings import counted
from game.text.goals import describe_goal
from game.ui.gfx.canvas import Canvas
from game.ui.goals.progress import GradualView
from game.ui.play.layout import EDGE
from game.ui.scene.views import objective_view
from game.ui.theme import HEIGHT, WIDTH, Colour, Size, alpha
from game.ui.widgets import Widget

_LEFT = 68  # clear of the way back
_BRIEF_WIDTHS = (900, 800, 700, 600, 520, 440, 380)  # each is tried, and the lowest header wins
_PADDING = 9
_GUTTER = 22
_MARK = 24  # the width of an item's tick, cross or star
_MOST_ROWS, _MOST_COLUMNS = 5, 3


@dataclass(eq=False)
class ChecklistItem(Widget):
    goal: Goal
    number: int  # its row in a frame's goals
    words: str
    frame: Callable[[], Frame]

    def draw(self, canvas: Canvas) -> None:
        frame = self.frame()
        face = self.goal, self.words, frame.goals[self.number].tobytes(), frame.outcome
        canvas.replay((*self.state, *face), lambda: self._paint(canvas, frame))

    def _paint(self, canvas: Canvas, frame: Frame) -> None:
        palette, rect = canvas.palette, self.rect
        progress = frame.goals["progress"][self.number]
        # A limit holds until it is broken, but it is not earned before the win.
        is_limit = not self.goal.objective
        met = progress == Progress.MET and (not is_limit or frame.outcome == Outcome.WON)
        failed, x = progress == Progress.FAILED, rect.left + 9
        if isinstance(self.goal, Star):
            met &= frame.outcome != Outcome.LOST  # a star goes only with a win
            canvas.star(x, rect.y, 9, palette.faint if failed else palette.star, filled=met)
            colour = palette.faint if failed else palette.star if met else palette.muted
        elif met or failed:
            colour = palette.good if met else palette.bad
            canvas.mark(x, rect.y, 8, passed=met)
        else:
            colour = palette.text
            canvas.ring(x, rect.y, 7.5, self.accent, 1.8)
        tally, left = self.tally(frame), rect.left + _MARK
        room = rect.right - left - (canvas.measure(tally, Size.SMALL, bold=True) + 8 if tally else 0)
        width = canvas.text(self.words, left, rect.y, colour, Size.SMALL, width=room)
        if failed and isinstance(self.goal, Star):
            canvas.line((left, rect.y), (left + width, rect.y), alpha(colour, 0.8), 1)
        if tally:
            canvas.text(tally, left + width + 8, rect.y, self.accent, Size.SMALL, bold=True)

    def tally(self, frame: Frame) -> str:
        state = frame.goals[self.number]
        if state["needed"] > 1 and self.goal.objective:
            return f"{state['done']}/{state['needed']}"
        if 0 < state["share"] < 1 and state["progress"] == Progress.PENDING:
            return f"{int(100 * state['share'])}%"
        limit = self.goal.max_impacts if self.goal.impacts is None else self.goal.impacts
        return f"{state['impacts']}/{counted(limit, 'impact')}" if limit else ""


class Header:
    """It grows to fit long briefs and checklists, and the table takes what is left."""

    def __init__(
        self, canvas: Canvas, level: Level, parts: tuple[Part, ...], caption: str, accent: Colour
    ) -> None:
        self._level, self._caption, self._accent = level, caption, accent
        self._title = level.title or "Untitled"
        heading = (
            canvas.measure(self._title, bold=True) + 14 + canvas.measure(self._caption, Size.SMALL, bold=True)
        )
        self._goals = (*level.goals, *level.stars)[: _MOST_ROWS * _MOST_COLUMNS]
        self._words = [describe_goal(level, goal) for goal in self._goals]
        self._item_widths = [
            _MARK + canvas.measure(words, Size.SMALL) + _tally_room(canvas, goal, parts) + _GUTTER
            for goal, words in zip(self._goals, self._words, strict=True)
        ]
        self._line = canvas.line_height(Size.SMALL)
        natural = max(heading, canvas.measure(level.brief, Size.SMALL)) + 2
        limits = _BRIEF_WIDTHS if self._goals else (WIDTH - _LEFT - EDGE,)
        self._fit(
            canvas, min((min(natural, limit) for limit in limits), key=lambda width: self._fit(canvas, width))
        )

    def _fit(self, canvas: Canvas, width: float) -> tuple[bool, float]:
        """Lay out with this width for the brief. Returns the cost: whether a goal is cut, and the height."""
        room, brief = WIDTH - 2 * EDGE - _LEFT - width - _GUTTER, self._level.brief
        self._width = width
        self._rows, self._columns, self.cuts_a_goal = self._arrange(room)
        lines = len(canvas.wrap(brief, width, Size.SMALL, max_lines=3)) if brief else 0
        self._words_height = canvas.line_height() + lines * self._line
        self.height = max(48, self._words_height, self._rows * self._line) + 2 * _PADDING
        return self.cuts_a_goal, self.height

    def checklist(self, frame: Callable[[], Frame]) -> list[Widget]:
        left = WIDTH - EDGE - sum(self._columns)
        top = HEIGHT - (self.height - self._rows * self._line) / 2
        items: list[Widget] = []
        for number, (goal, words) in enumerate(zip(self._goals, self._words, strict=True)):
            column, row = divmod(number, self._rows)
            x, width = left + sum(self._columns[:column]), self._columns[column] - _GUTTER / 2
            rect = LBWH(x, top - (row + 1) * self._line, width, self._line)
            tip = f"For an extra star: {words}" if isinstance(goal, Star) else words
            items.append(ChecklistItem(rect, goal, number, words, frame, tip=tip, focusable=False))
        return items

    def draw(self, canvas: Canvas) -> None:
        key = self._title, self._caption, self._level.brief, self._accent, self._width, self.height
        canvas.replay(key, lambda: self._paint(canvas))

    def _paint(self, canvas: Canvas) -> None:
        top, heading = HEIGHT - (self.height - self._words_height) / 2, canvas.line_height()
        y = top - heading / 2
        used = canvas.text(self._title, _LEFT, y, bold=True, width=self._width) + 14
        if used < self._width:
            canvas.text(
                self._caption,
                _LEFT + used,
                y - 1,
                self._accent,
                Size.SMALL,
                bold=True,
                width=self._width - used,
            )
        canvas.paragraph(
            self._level.brief,
            _LEFT,
            top - heading,
            self._width,
            canvas.palette.muted,
            Size.SMALL,
            max_lines=3,
        )

    def _arrange(self, room: float) -> tuple[int, list[float], bool]:
        """The fewest rows that show every item in full, the columns' widths, and whether none does."""
        widths = self._item_widths
        if not widths:
            return 0, [], False
        for rows in range(min(2, len(widths)), _MOST_ROWS + 1):
            columns = [max(widths[start : start + rows]) for start in range(0, len(widths), rows)]
            if sum(columns) <= room:
                return rows, columns, False
        count = math.ceil(len(widths) / _MOST_ROWS)
        return math.ceil(len(widths) / count), [room / count] * count, True


def _tally_room(canvas: Canvas, goal: Goal, parts: tuple[Part, ...]) -> float:
    needed, limit = bodies_needed(goal, parts), max(goal.impacts or 0, goal.max_impacts or 0)
    widest = f"{limit + 1}/{counted(limit, 'impact')}" if limit and needed == 1 else f"{needed}/{needed}"
    tallies = (widest, "99%") if isinstance(objective_view(goal), GradualView) else (widest,)
    return max(canvas.measure(tally, Size.SMALL, bold=True) for tally in tallies) + 8
