"""Finds room beside a part for a row of values or a tag."""

from collections.abc import Iterator, Sequence

from arcade import XYWH, Rect

from game.ui.widgets.base import grown

_GAPS = (14, 44, 74, 104)  # canvas units from the part


def room_beside(
    part: Rect, size: tuple[float, float], area: Rect, keep_clear: Sequence[Rect], spare: Sequence[Rect]
) -> Rect:
    """A box of that size inside `area`: as near `part` as `keep_clear` allows, hiding least of `spare`."""
    best = []
    for gap in _GAPS:
        boxes = _boxes_round(grown(part, gap), *size, area)
        best.append(min(boxes, key=lambda box: (_hidden(keep_clear, box), _hidden(spare, box))))
        if not _hidden(keep_clear, best[-1]):
            break
    return min(best, key=lambda box: _hidden(keep_clear, box))


def _boxes_round(part: Rect, width: float, height: float, area: Rect) -> Iterator[Rect]:
    """The best first: below, above, right and left, then flush with a side, then at the corners."""
    across, up = (part.width + width) / 2, (part.height + height) / 2
    flush = max(width - part.width, 0) / 2
    offsets = [(0, -up), (0, up), (across, 0), (-across, 0)]
    offsets += [(right, above) for right in (flush, -flush, across, -across) for above in (-up, up)]
    for right, above in offsets:
        x = min(max(part.x + right, area.left + width / 2), area.right - width / 2)
        y = min(max(part.y + above, area.bottom + height / 2), area.top - height / 2)
        yield XYWH(x, y, width, height)


def _hidden(rects: Sequence[Rect], by: Rect) -> float:
    """The sum of the hidden share of each."""
    return round(sum(overlap.area / rect.area for rect in rects if (overlap := rect & by)), 3)
