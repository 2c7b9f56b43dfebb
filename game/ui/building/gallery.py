"""The machines that can be opened in a commission, as a card of pictures."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

from arcade import LBWH, XYWH

from game.level.model.level import Level, Plan
from game.level.plans.assembly import assemble
from game.level.plans.machines import cost_of, machine_in
from game.level.strings import counted
from game.simulation.scores import Scores
from game.text.scores import score_in_words, scores_in_words
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.icons import Icon
from game.ui.looks.themes import viewport_for
from game.ui.painter import Painter
from game.ui.theme import CORNER, Colour, Size, mix
from game.ui.widgets import Button, Dialog, Pressable, Widget
from game.ui.widgets.dialog import PADDING, Answer
from game.ui.widgets.scroller import Scroller

_COLUMNS = 4
_WIDTH, _HEIGHT, _GAP = 236, 190, 10
_WORDS = 54  # the height kept for them under a picture


class Exhibit(NamedTuple):
    title: str
    plan: Plan
    scores: Scores | None
    open: Callable[[], object]
    delete: Callable[[], object] | None = None


@dataclass(eq=False)
class MachineCard(Pressable):
    level: Level
    exhibit: Exhibit

    @cached_property
    def _painter(self) -> Painter:
        return Painter(assemble(self.level, self.exhibit.plan), self.accent)

    def draw(self, canvas: Canvas) -> None:
        palette, rect, (title, plan, scores, *_) = canvas.palette, self.rect, self.exhibit
        canvas.box(rect, mix(palette.raised, self.accent, 0.14 * self.glow), CORNER)
        picture = LBWH(rect.left + 6, rect.bottom + _WORDS, rect.width - 12, rect.height - _WORDS - 6)
        frames = [self._painter.roles(canvas).start]
        self._painter.paint(canvas, viewport_for(self.level, picture), frames)
        canvas.box(rect, mix(palette.border, self.accent, self.glow), CORNER, stroke=1)
        parts = counted(len(machine_in(self.level, plan)), "part")
        cost = cost_of(self.level, plan)
        unscored = f"{parts}, {score_in_words('cost', cost)}" if cost else parts
        facts, size = scores_in_words(scores) if scores else unscored, 14 / canvas.look.text_scale
        x, width = rect.left + 10, rect.width - (50 if self.exhibit.delete else 20)
        canvas.text(title, x, rect.bottom + 37, size=Size.SMALL, bold=True, display=True, width=width)
        canvas.text(facts, x, rect.bottom + 16, palette.muted, size, width=width)


class Gallery(Dialog):
    def __init__(
        self,
        canvas: Canvas,
        level: Level,
        exhibits: Sequence[Exhibit],
        answers: Sequence[Answer],
        accent: Colour,
    ) -> None:
        rows = min(-(-len(exhibits) // _COLUMNS), 2.2)
        text = "" if exhibits else "Machines that you save are kept here, with your best at each score."
        super().__init__(canvas, "Machines", text, answers, accent=accent, foot=rows * (_HEIGHT + _GAP) + 12)
        width = min(len(exhibits), _COLUMNS) * (_WIDTH + _GAP) + _GAP
        self.rect = self.rect.resize(width=max(self.rect.width, width + 2 * PADDING - 2 * _GAP))
        room = XYWH(self.rect.x, self.foot.y, width + 8, self.foot.height)
        self.cards: list[MachineCard] = []
        widgets: list[Widget] = []
        for number, exhibit in enumerate(exhibits):
            row, column = divmod(number, _COLUMNS)
            left, top = room.left + _GAP + column * (_WIDTH + _GAP), room.top - 8 - row * (_HEIGHT + _GAP)
            rect = LBWH(left, top - _HEIGHT, _WIDTH, _HEIGHT)
            self.cards.append(MachineCard(rect, partial(self.answer, exhibit.open), level, exhibit))
            widgets.append(self.cards[-1])
            if exhibit.delete:
                corner = XYWH(rect.right - 22, rect.bottom + 27, 32, 36)
                delete = partial(self.answer, exhibit.delete)
                widgets.append(Button(corner, delete, icon=Icon.BIN, style="quiet", tip="Delete"))
        self.group.set([Scroller(room, widgets), *self.group.widgets])
