"""The head of a timed move's pin: its body's colour, and a symbol that no other pin in the level has."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, cycle

from game.level.model.joints import Joint
from game.level.model.moves import Cut, Move, Time
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.icons import Icon
from game.ui.gfx.pen import Point
from game.ui.scene.roles import Roles
from game.ui.theme import Colour, brightness

_SYMBOLS = (Icon.TRIANGLE, Icon.DIAMOND, Icon.DOT, Icon.HOURGLASS, Icon.DOME, Icon.STOP, Icon.PLUS)
_LETTERS = "abcdefghijklmnopqrstuvwxyz"  # a numeral would read as a mass, and capitals are the switches'


@dataclass(frozen=True)
class Head:
    colour: Colour
    symbol: Icon | str  # a letter, once the symbols have run out
    is_square: bool  # for a cut
    is_worn: bool  # the body already shows that symbol, which pairs it with its target
    is_one_of_several: bool

    def paint(self, canvas: Canvas, at: Point, radius: float) -> None:
        palette, half = canvas.palette, radius * 0.6 * self.is_square
        is_light = brightness(self.colour) > 105
        canvas.shape(*at, half, half, radius - half + 1.5, palette.room if is_light else palette.text)
        canvas.shape(*at, half, half, radius - half, self.colour)
        ink = palette.ink if is_light else palette.text
        if isinstance(self.symbol, Icon):
            canvas.icon(self.symbol, *at, ink, radius * 1.6)
        else:
            canvas.numeral(self.symbol, *at, ink, radius * 1.4)


def heads_of(roles: Roles) -> dict[Move, Head]:
    """A body that has no suit, or shares it with another pin's, is dealt a symbol that is free."""
    moves = [move for move in roles.level.moves if isinstance(move, Time | Cut)]
    subjects = [roles.named(move.body)[0] for move in moves]
    suits = [roles.suits.get(who) if isinstance(who, int) else None for who in subjects]
    shared, several = Counter(suits), len(moves) > 1
    free = (symbol for symbol in _SYMBOLS if symbol not in roles.suits.values())
    spare: Iterator[Icon | str] = chain(free, cycle(_LETTERS))
    heads: dict[Move, Head] = {}
    for move, who, suit in zip(moves, subjects, suits, strict=True):
        is_cut, worn = isinstance(move, Cut), suit if shared[suit] == 1 else None
        symbol = worn or (next(spare) if several else Icon.SCISSORS if is_cut else Icon.CLOCK)
        colour = roles.colour_of(who) if isinstance(who, int) else roles.accent
        if isinstance(who, Joint):
            colour = tuple(roles.joint_colours[roles.joint_numbers[who]].tolist())
        heads[move] = Head(colour, symbol, is_cut, worn is not None, several)
    return heads
