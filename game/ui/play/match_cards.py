"""A match's scoreboard, and the cards before, during a pause in, and after it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from arcade import LBWH, LRBT

from game.components.frame import Outcome
from game.player.contest import Contest, Rival
from game.ui.gfx.canvas import Canvas
from game.ui.play.layout import split
from game.ui.theme import Colour, Size
from game.ui.widgets import Choice, Dialog, Widget
from game.ui.widgets.base import draw_panel, draw_well, now
from game.ui.widgets.dialog import Answer

_CHOICE_HEIGHT = 40
_CELL = 34  # the height of one rival's
_PADDING = 10
_WORDS = 14  # their size
_BOARD = 124  # the scoreboard's height
_MANNERS = {
    Rival.EASY: "Easy is slow, and only chases the ball.",
    Rival.MEDIUM: "Medium looks ahead, but a bounce off the wall fools it.",
    Rival.HARD: "Hard reads the bounces, and aims away from you.",
    Rival.PERSON: "Left has W and S. Right has Up and Down, or the mouse.",
}


def advice_for(contest: Contest) -> str:
    if contest.rival is Rival.PERSON:
        return _MANNERS[Rival.PERSON]
    return "Move your paddle with the mouse, or with Up and Down."


@dataclass(eq=False)
class Scoreboard(Widget):
    """It keeps the top of the `rect` that it is given."""

    contest: Contest
    points: int

    def __post_init__(self) -> None:
        self.rect = LBWH(self.rect.left, self.rect.top - _BOARD, self.rect.width, _BOARD)

    @property
    def names(self) -> tuple[str, str]:
        rival = self.contest.rival
        return ("Left", "Right") if rival is Rival.PERSON else ("You", rival.value if rival else "Rival")

    def draw(self, canvas: Canvas) -> None:
        key = self.rect, self.accent, self.points, *self.names, *self.contest.frame.score
        canvas.replay(key, lambda: self._paint(canvas))

    def _paint(self, canvas: Canvas) -> None:
        rect, muted = self.rect, canvas.palette.muted
        draw_panel(canvas, rect)
        wells = split(LBWH(rect.left + _PADDING, rect.top - 90, rect.width - 2 * _PADDING, 54), 1, 1)
        for well, name, score in zip(wells, self.names, self.contest.frame.score, strict=True):
            canvas.text(name, well.x, rect.top - 21, size=Size.SMALL, align="centre", bold=True, display=True)
            draw_well(canvas, well)
            canvas.numeral(str(score), well.x, well.y, self.accent, 40)
        canvas.text(f"First to {self.points}", rect.x, rect.bottom + 18, muted, Size.SMALL, align="centre")


@dataclass(eq=False)
class StartCard(Widget):
    """Under the scoreboard while a match waits. Until it has begun, the rival can be chosen."""

    contest: Contest
    canvas: Canvas
    start: Callable[[], object]
    run_key: str

    def __post_init__(self) -> None:
        contest, rivals = self.contest, self.contest.rivals
        self._width, height = self.rect.width - 2 * _PADDING, _CELL * max(len(rivals), 1)
        self._heading = self.canvas.line_height() + _PADDING
        self.choice = Choice(
            LBWH(self.rect.left + _PADDING, self.rect.top - self._heading - 4 - height, self._width, height),
            [rival.value for rival in rivals],
            lambda: rivals.index(contest.rival) if contest.rival else 0,
            lambda index: contest.choose(rivals[index]),
            visible=lambda: now(self.visible) and self.is_choosing,
            focusable=False,
            upright=True,
        )
        self._fit()

    @property
    def is_choosing(self) -> bool:
        return bool(self.contest.rivals) and self.contest.tick == 0 and not self.contest.playing

    @property
    def children(self) -> list[Widget]:
        return [self.choice]

    def update(self, seconds: float) -> None:
        self._fit()

    def release(self, x: float, y: float) -> None:
        if self.contains(x, y):
            self.start()

    def draw(self, canvas: Canvas) -> None:
        self._fit()
        rect = self.rect
        title = "Your rival" if self.is_choosing else "Paused" if self.contest.tick else "Ready"
        draw_panel(canvas, rect)
        canvas.text(title, rect.x, rect.top - self._heading / 2 - 3, align="centre", bold=True, display=True)
        top = self._words_top
        for words in self._lines:
            colour = canvas.palette.text if words == self._lines[-1] else canvas.palette.muted
            top -= canvas.paragraph(words, rect.x, top, self._width, colour, _WORDS, align="centre") + 6
        if self.is_choosing:
            self.choice.draw(canvas)

    @property
    def _lines(self) -> list[str]:
        rival, start = self.contest.rival, f"Click or press {self.run_key} to play."
        if not (rival and self.is_choosing):
            return [start]
        return ["The mouse is no faster than the keys." if rival is Rival.PERSON else _MANNERS[rival], start]

    @property
    def _words_top(self) -> float:
        return self.choice.rect.bottom - 8 if self.is_choosing else self.rect.top - self._heading

    def _fit(self) -> None:
        canvas, rect = self.canvas, self.rect
        lines = sum(len(canvas.wrap(words, self._width, _WORDS)) for words in self._lines)
        bottom = self._words_top - lines * canvas.line_height(_WORDS) - 6 * len(self._lines) - 6
        self.rect = LRBT(rect.left, rect.right, round(bottom), rect.top)


class EndCard(Dialog):
    """The choice on it is for the next match, so the one just played stays on the court."""

    def __init__(
        self, canvas: Canvas, contest: Contest, again: Callable[[], object], leave: Answer, accent: Colour
    ) -> None:
        frame, rivals = contest.frame, contest.rivals
        titles = ("Left wins", "Right wins") if contest.rival is Rival.PERSON else ("You win", "You lose")
        text = f"The match ended {frame.score[0]} – {frame.score[1]}."
        answers: Sequence[Answer] = [("Play again", self._play_again), leave]
        foot = (_CHOICE_HEIGHT + 22) * bool(rivals)
        super().__init__(
            canvas, titles[frame.outcome != Outcome.WON], text, answers, accent=accent, foot=foot
        )
        self._contest, self._again = contest, again
        self._chosen = rivals.index(contest.rival) if contest.rival else 0
        cells = LBWH(self.foot.left, self.foot.bottom + 4, self.foot.width, _CHOICE_HEIGHT)
        self.choice = Choice(cells, [rival.value for rival in rivals], lambda: self._chosen, self._choose)
        if rivals:
            self.group.set([*self.group.widgets, self.choice])

    def _choose(self, index: int) -> None:
        self._chosen = index

    def _play_again(self) -> None:
        if rivals := self._contest.rivals:
            is_new = rivals[self._chosen] is Rival.PERSON is not self._contest.rival
            self._contest.choose(rivals[self._chosen])
            if is_new:  # the second player must first be told the keys
                return
        self._again()
