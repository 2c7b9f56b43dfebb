"""Finds room beside a part for a row of values or a tag."""

from collections.abc import Sequence

from arcade import XYWH, Rect


def room_beside(part: Rect, size: tuple[float, float], area: Rect, *avoid: Sequence[Rect]) -> Rect:
    """The box of that size, touching `part` and inside `area`, that hides least of what is to be avoided.

    An earlier group of `avoid` outweighs all later ones. Among equals: below, above, right, left.
    """
    width, height = size
    across, up = (part.width + width) / 2, (part.height + height) / 2
    slide = max(width - part.width, 0) / 2
    offsets = [(0, -up), (0, up), (across, 0), (-across, 0)]
    offsets += [(side * slide, way * up) for side in (1, -1) for way in (-1, 1)]
    offsets += [(side * across, way * up) for side in (1, -1) for way in (-1, 1)]
    boxes = [
        XYWH(
            min(max(part.x + right, area.left + width / 2), area.right - width / 2),
            min(max(part.y + above, area.bottom + height / 2), area.top - height / 2),
            width,
            height,
        )
        for right, above in offsets
    ]
    return min(boxes, key=lambda box: [_hidden(group, box) for group in avoid])


def _hidden(rects: Sequence[Rect], by: Rect) -> float:
    """The sum of the shares of each."""
    return round(sum(overlap.area / rect.area for rect in rects if (overlap := rect & by)), 3)
