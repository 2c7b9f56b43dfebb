"""Where things stand in the play view: a slim header, one column left of the table, and a slim bar.

At the standard size of text the table's rectangle is 1100 by 630: the shape of a 16:9 table with its
rail, and just over three quarters of the window. There is nothing to spare.
"""

from arcade import LBWH, LRBT, Rect

from game.ui.theme import HEIGHT, WIDTH

RIM = 5  # kept free at the window's sides
GAP = 5
HEADER = 46  # its least height, and
COLUMN = 165  # its width, both before the player's text-size setting
BAR = LRBT(RIM, WIDTH - RIM, 3, 41)
KEY = 34  # the side of a button that shows only an icon
RUN_WIDTH = 112  # before the text-size setting
TOOLS_WIDTH = 308  # at the header's right end
KEYS_BUTTON = LBWH(BAR.right - KEY, BAR.y - KEY / 2, KEY, KEY)  # which lists the keys

BAND_MARGIN = 2
ROW = 30  # the height of a row of buttons at the foot of the column
_FOOT_ROWS = 3  # undo and its neighbours, and two for the drawer


def table_area(header_height: float, text_scale: float) -> Rect:
    return LRBT(RIM + round(COLUMN * text_scale) + GAP, WIDTH - RIM, BAR.top + 3, HEIGHT - header_height)


def band_area(table: Rect) -> Rect:
    """Over the header's words, between the way back and the tools: for hints, toasts and endings."""
    return LRBT(
        RIM + KEY + GAP, WIDTH - RIM - TOOLS_WIDTH - GAP, table.top + BAND_MARGIN, HEIGHT - BAND_MARGIN
    )


def left_column(table: Rect) -> Rect:
    return LRBT(RIM, table.left - GAP, table.bottom, table.top)


def foot_row(table: Rect, number: int) -> Rect:
    """Counted from the bottom of the column."""
    column = left_column(table)
    return LBWH(column.left, column.bottom + 2 + number * (ROW + 3), column.width, ROW)


def work_area(table: Rect, top: float) -> Rect:
    """The column between the checklist, which ends at `top`, and the foot: for dials, a bin or gauges."""
    column = left_column(table)
    return LRBT(column.left, column.right, foot_row(table, _FOOT_ROWS - 1).top + GAP, top)


def split(row: Rect, *shares: float) -> list[Rect]:
    """Side by side, with widths in these proportions."""
    unit, left, cells = (row.width + 3) / sum(shares), row.left, []
    for share in shares:
        cells.append(LRBT(round(left), round(left + share * unit) - 3, row.bottom, row.top))
        left += share * unit
    return cells


class Shelf:
    """Hands out the bar's width, from either end."""

    def __init__(self) -> None:
        self._left, self._right = BAR.left, KEYS_BUTTON.left - GAP

    def left(self, width: float, height: float = BAR.height, gap: float = GAP) -> Rect:
        self._left += width + gap
        return LBWH(self._left - gap - width, BAR.y - height / 2, width, height)

    def right(self, width: float, height: float = BAR.height, gap: float = GAP) -> Rect:
        self._right -= width + gap
        return LBWH(self._right + gap, BAR.y - height / 2, width, height)

    def rest(self) -> Rect:
        return LRBT(self._left, self._right, BAR.bottom, BAR.top)
