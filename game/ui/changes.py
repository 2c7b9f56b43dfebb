"""What differs from one frame to the next, for the painter and the speaker alike."""

import numpy as np

from game.components.frame import Frame, Progress

_MOST_TOGGLED = 12


def toggled_shapes(before: Frame, after: Frame) -> list[int]:
    """The rows of the first few of the level's parts that came or went."""
    was, now = before.shapes["present"], after.shapes["present"]
    if len(was) != len(now) or was.tobytes() == now.tobytes():
        return []
    rows: list[int] = np.flatnonzero((was != now) & (after.shapes["part"] >= 0))[:_MOST_TOGGLED].tolist()
    return rows


def joints_cut(before: Frame, after: Frame) -> list[int]:
    """The rows of the first few joints that were cut."""
    if not len(after.joints) or len(before.joints) != len(after.joints):
        return []
    cut = before.joints["present"] & ~after.joints["present"]
    rows: list[int] = np.flatnonzero(cut)[:_MOST_TOGGLED].tolist()
    return rows


def goals_met(before: Frame, after: Frame) -> list[int]:
    """The rows of the goals and stars that are newly met."""
    states = zip(before.goals["progress"].tolist(), after.goals["progress"].tolist(), strict=False)
    return [row for row, (old, new) in enumerate(states) if old != new == Progress.MET]
