"""Where things stand in the play view: a header, a column each side of the table, and a bar beneath."""

from arcade import LBWH, LRBT, Rect

from game.ui.theme import HEIGHT, WIDTH

EDGE = 12
GAP = 8
COLUMN = 122
BAR = LRBT(EDGE, WIDTH - EDGE, EDGE, EDGE + 52)
RIGHT_COLUMN = WIDTH - EDGE - COLUMN  # its left edge

BAND_LEFT = EDGE + 52  # clear of the way back
BAND_MARGIN = 4
SMALL_BUTTON = 36  # the height of one in the left column
UNDO_ROW = LBWH(EDGE, BAR.top + GAP, COLUMN, 40)


def table_area(header_height: float) -> Rect:
    return LRBT(EDGE + COLUMN + GAP, RIGHT_COLUMN - GAP, BAR.top + GAP, HEIGHT - header_height)


def band_area(table: Rect) -> Rect:
    """Over the header, where a run's ending is told."""
    return LRBT(BAND_LEFT, WIDTH - EDGE, table.top + BAND_MARGIN, HEIGHT - BAND_MARGIN)


def left_column(table: Rect) -> Rect:
    return LRBT(EDGE, EDGE + COLUMN, table.bottom, table.top)


class Shelf:
    """Hands out the bar's width, from either end."""

    def __init__(self) -> None:
        self._left, self._right = BAR.left, BAR.right

    def left(self, width: float, height: float = BAR.height, gap: float = GAP) -> Rect:
        self._left += width + gap
        return LBWH(self._left - gap - width, BAR.y - height / 2, width, height)

    def right(self, width: float, height: float = BAR.height, gap: float = GAP) -> Rect:
        self._right -= width + gap
        return LBWH(self._right + gap, BAR.y - height / 2, width, height)

    def rest(self) -> Rect:
        return LRBT(self._left, self._right, BAR.bottom, BAR.top)
