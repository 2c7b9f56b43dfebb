"""The live checklist of goals and stars, at the top of the column."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from arcade import LBWH, LRBT

from game.components.frame import Frame, Outcome, Progress
from game.level.model.goals import Goal, Star
from game.level.model.layout import bodies_needed
from game.level.model.level import Level
from game.level.model.parts import Part
from game.text.goals import describe_goal
from game.ui.gfx.canvas import Canvas
from game.ui.goals.progress import GradualView
from game.ui.play.lines import pitch, write
from game.ui.scene.views import objective_view
from game.ui.theme import alpha
from game.ui.widgets import Widget
from game.ui.widgets.base import draw_panel

_SIZES = (14.5, 13, 12)  # of text, each tried in turn until the list fits
_TALLEST = 0.42  # of the column
_PADDING = 9
_SPACING = 6
_MARK = 21  # the width of an item's tick, cross or star


@dataclass(eq=False)
class ChecklistItem(Widget):
    goal: Goal
    number: int  # its row in a frame's goals
    lines: Sequence[str]  # the last has room for the tally, and may be empty
    size: float
    frame: Callable[[], Frame]

    def draw(self, canvas: Canvas) -> None:
        frame = self.frame()
        face = self.goal, *self.lines, self.size, frame.goals[self.number].tobytes(), frame.outcome
        canvas.replay((*self.state, *face), lambda: self._paint(canvas, frame))

    def _paint(self, canvas: Canvas, frame: Frame) -> None:
        palette, rect, size, step = canvas.palette, self.rect, self.size, pitch(canvas, self.size)
        progress = frame.goals["progress"][self.number]
        # A limit holds until it is broken, but it is not earned before the win.
        is_limit = not self.goal.objective
        met = progress == Progress.MET and (not is_limit or frame.outcome == Outcome.WON)
        failed, x, y = progress == Progress.FAILED, rect.left + 8, rect.top - step / 2
        if isinstance(self.goal, Star):
            met &= frame.outcome != Outcome.LOST  # a star goes only with a win
            canvas.star(x, y, 8.5, palette.faint if failed else palette.star, filled=met)
            colour = palette.faint if failed else palette.star if met else palette.muted
        elif met or failed:
            colour = palette.good if met else palette.bad
            canvas.mark(x, y, 7.5, passed=met)
        else:
            colour = palette.text
            canvas.ring(x, y, 7, self.accent, 1.8)
        left = rect.left + _MARK
        write(canvas, self.lines, left, rect.top, colour, size)
        if failed and isinstance(self.goal, Star):
            for row, line in enumerate(filter(None, self.lines)):
                ends = (left, y - row * step), (left + canvas.measure(line, size), y - row * step)
                canvas.line(*ends, alpha(colour, 0.8), 1)
        left += canvas.measure(self.lines[-1], size) + _SPACING * bool(self.lines[-1])
        if tally := self.tally(frame):
            room = rect.right + _PADDING / 2 - left
            canvas.text(tally, left, rect.bottom + step / 2, self.accent, size, bold=True, width=room)

    def tally(self, frame: Frame) -> str:
        state = frame.goals[self.number]
        if state["needed"] > 1 and self.goal.objective:
            return f"{state['done']}/{state['needed']}"
        if 0 < state["share"] < 1 and state["progress"] == Progress.PENDING:
            return f"{int(100 * state['share'])}%"
        limit = self.goal.max_impacts if self.goal.impacts is None else self.goal.impacts
        if not limit:
            return ""
        over = state["impacts"] - limit
        return f"{over} too many" if over > 0 else f"impacts {state['impacts']}/{limit}"


@dataclass(eq=False)
class Checklist(Widget):
    """Given the whole column as its `rect`, it keeps the top of it. Each item's tip is its words in full."""

    canvas: Canvas
    level: Level
    parts: tuple[Part, ...]
    frame: Callable[[], Frame]

    def __post_init__(self) -> None:
        canvas, column, goals = self.canvas, self.rect, (*self.level.goals, *self.level.stars)
        words = [describe_goal(self.level, goal) for goal in goals]
        left, right = column.left + _PADDING, column.right - _PADDING / 2
        width, tallest = right - left - _MARK, _TALLEST * column.height - 2 * _PADDING + _SPACING
        for size, most in (*((size, 40) for size in _SIZES), *((_SIZES[-1], most) for most in (3, 2, 1))):
            wrapped = [self._wrap(*each, width, size, most) for each in zip(goals, words, strict=True)]
            heights = [len(lines) * pitch(canvas, size) for lines in wrapped]
            if sum(heights) + _SPACING * len(heights) <= tallest:
                break
        self.items: list[ChecklistItem] = []
        top = column.top - _PADDING
        for number, (goal, lines, height) in enumerate(zip(goals, wrapped, heights, strict=True)):
            if column.top - _PADDING - top + height > tallest:
                break
            tip = f"For an extra star: {words[number]}" if isinstance(goal, Star) else words[number]
            rect = LBWH(left, top - height, right - left, height)
            self.items.append(
                ChecklistItem(rect, goal, number, lines, size, self.frame, tip=tip, focusable=False)
            )
            top -= height + _SPACING
        self.rect = LRBT(column.left, column.right, round(top + _SPACING - _PADDING), column.top)
        self.focusable = False

    @property
    def children(self) -> Sequence[Widget]:
        return self.items

    def show_while(self, visible: Callable[[], bool]) -> None:
        for widget in (self, *self.items):
            widget.visible = visible

    def draw(self, canvas: Canvas) -> None:
        canvas.replay(("checklist", self.rect), lambda: draw_panel(canvas, self.rect))
        for item in self.items:
            item.draw(canvas)

    def _wrap(self, goal: Goal, words: str, width: float, size: float, most: int) -> tuple[str, ...]:
        canvas, tally = self.canvas, _widest_tally(goal, self.parts)
        lines = canvas.wrap(words, width, size, max_lines=most)
        last = canvas.measure(lines[-1], size) + _SPACING + canvas.measure(tally, size, bold=True)
        return (*lines, "") if tally and last > width else lines


def _widest_tally(goal: Goal, parts: tuple[Part, ...]) -> str:
    needed, limit = bodies_needed(goal, parts), max(goal.impacts or 0, goal.max_impacts or 0)
    if needed > 1 and goal.objective:
        return f"{needed}/{needed}"
    if limit:
        return f"impacts {limit}/{limit}"
    return "99%" if isinstance(objective_view(goal), GradualView) else ""
