"""The cards before, during a pause in, and after a match, on which the rival is chosen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from arcade import LBWH, XYWH, Rect

from game.components.frame import Outcome
from game.player.contest import Contest, Rival
from game.ui.gfx.canvas import Canvas
from game.ui.theme import Colour, Size
from game.ui.widgets import Choice, Dialog, Widget
from game.ui.widgets.base import draw_panel, now
from game.ui.widgets.dialog import Answer

_CHOICE_HEIGHT = 40
_CELL = 140  # the width of one rival's
_PADDING = 16
_MANNERS = {
    Rival.EASY: "Easy is slow, and only chases the ball.",
    Rival.MEDIUM: "Medium looks ahead, but a bounce off the wall fools it.",
    Rival.HARD: "Hard reads the bounces, and aims away from you.",
    Rival.PERSON: "Left has W and S. Right has Up and Down, or the mouse.",
}


def score_line(contest: Contest, points: int) -> str:
    left, right = contest.frame.score
    one, other = (
        ("Left", "Right") if contest.rival is Rival.PERSON else ("You", contest.rival and contest.rival.value)
    )
    return f"{one} {left} – {right} {other or ''}      first to {points}"


def _cells(contest: Contest, middle: float, bottom: float) -> Rect:
    width = _CELL * len(contest.rivals)
    return LBWH(middle - width / 2, bottom, width, _CHOICE_HEIGHT)


@dataclass(eq=False)
class StartCard(Widget):
    """At the foot of the court while a match waits. Until it has begun, the rival can be chosen."""

    contest: Contest
    canvas: Canvas
    court: Rect
    start: Callable[[], object]
    run_key: str

    def __post_init__(self) -> None:
        contest, rivals = self.contest, self.contest.rivals
        self.choice = Choice(
            _cells(contest, self.court.x, self.court.bottom + 24 + _PADDING),
            [rival.value for rival in rivals],
            lambda: rivals.index(contest.rival) if contest.rival else 0,
            lambda index: contest.choose(rivals[index]),
            visible=lambda: now(self.visible) and self.is_choosing,
            focusable=False,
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
        rect, top = self.rect, self.rect.top - _PADDING + 4
        draw_panel(canvas, rect, floating=True)
        canvas.text(self._title, rect.x, top - canvas.line_height() / 2, align="centre", bold=True)
        for number, line in enumerate(self._lines):
            y = top - canvas.line_height() - (number + 0.5) * canvas.line_height(Size.SMALL)
            canvas.text(
                line, rect.x, y, canvas.palette.muted, Size.SMALL, align="centre", width=rect.width - 20
            )
        if self.is_choosing:
            self.choice.draw(canvas)

    @property
    def _title(self) -> str:
        start = f"press {self.run_key} to play"
        return f"Choose a rival, then click or {start}" if self.is_choosing else f"Click or {start}"

    @property
    def _lines(self) -> list[str]:
        rival, alone = self.contest.rival, "Move your paddle with the mouse, or with Up and Down."
        if not (rival and self.is_choosing):
            return [_MANNERS[rival] if rival is Rival.PERSON else alone]
        if rival is Rival.PERSON:
            return [_MANNERS[rival], "The mouse is no faster than the keys."]
        return [alone, _MANNERS[rival]]

    def _fit(self) -> None:
        canvas = self.canvas
        height = 2 * _PADDING - 8 + canvas.line_height() + len(self._lines) * canvas.line_height(Size.SMALL)
        height += (_CHOICE_HEIGHT + 14) * self.is_choosing
        width = max(len(Rival) * _CELL, canvas.measure(self._title, bold=True)) + 2 * _PADDING
        self.rect = XYWH(self.court.x, self.court.bottom + 24 + height / 2, width, height)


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
