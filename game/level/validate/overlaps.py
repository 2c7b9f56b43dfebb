"""Checks that every body has room where it starts: clear of the others, and inside the walls."""

from collections.abc import Callable
from itertools import chain, islice

import numpy as np

from game.level.geometry.shapes import TOLERANCE, Shapes, overlapping_pairs, shapes_of, wall_depths
from game.level.model.layout import lay_out
from game.level.model.parts import Part
from game.level.model.registry import each_table
from game.level.strings import numeral
from game.level.validate.checks import attracts
from game.level.validate.draft import Draft, called

_PAIRS_LOOKED_AT = 2_000  # a heap of bodies in one place has millions, and they all say the same


def check_room(draft: Draft, line_of: Callable[[str, int], int]) -> None:
    """Reports once for a table or a pair of tables, however many members of a grid are at fault."""
    _Start(draft, line_of).check()


class _Start:
    def __init__(self, draft: Draft, line_of: Callable[[str, int], int]) -> None:
        self._draft, self._line_of = draft, line_of
        level = draft.level
        origins = [
            (table, index, part, member)
            for table, index, part in each_table(level, Part)
            for member in range(part.members)
        ]
        tray = {move.body for move in level.places}
        standing = [
            (origin, part)
            for origin, part in zip(origins, lay_out(level), strict=True)
            if not part.open
            and not part.figure
            and tray.isdisjoint((part.id, *part.tags))
            and origin[:2] not in draft.doubtful
        ]
        self._origins = [origin for origin, _ in standing]
        self._parts: list[Part] = [part for _, part in standing]
        self._shapes: Shapes = shapes_of(self._parts)
        self._movable = np.array([part.movable for part in self._parts], dtype=bool)

    def check(self) -> None:
        if ("world", 0) not in self._draft.doubtful:
            self._check_walls()
        if not any(table == "place" for table, _ in self._draft.doubtful):  # else the tray is unknown
            self._check_overlaps()

    def _check_walls(self) -> None:
        level = self._draft.level
        width, height = map(numeral, level.world.size)
        reported = set()
        for wall, (behind, reach) in wall_depths(self._shapes, level.world.size, level.world.walls).items():
            # A fixed body may be sunk into a wall, so long as some of it shows.
            for at in np.flatnonzero(np.where(self._movable, behind + reach, behind - reach) > TOLERANCE):
                part, table = self._parts[at], self._origins[at][:2]
                pulls_from_afar = not self._movable[at] and attracts(level, part)
                if table not in reported and not part.thin and not pulls_from_afar:
                    reported.add(table)
                    message = (
                        f"{self._name(at)} starts outside the {wall} wall by {behind[at] + reach[at]:.4g} m; "
                        f"move it inside the table, which runs from [0, 0] to [{width}, {height}]"
                    )
                    self._draft.report(*table, "at", message)

    def _check_overlaps(self) -> None:
        soft = np.array([getattr(part, "soft", 0) > 0 for part in self._parts], dtype=bool)
        pairs = chain(
            overlapping_pairs(self._shapes, np.flatnonzero(self._movable & ~soft), np.arange(len(soft))),
            overlapping_pairs(self._shapes, np.flatnonzero(self._movable & soft), np.flatnonzero(~soft)),
        )
        reported = set()
        for mover, other, depth in sorted(islice(pairs, _PAIRS_LOOKED_AT)):
            if self._movable[other] and other > mover:  # blame the later of two
                mover, other = other, mover
            table, other_table = self._origins[mover][:2], self._origins[other][:2]
            if (table, other_table) not in reported:
                reported.add((table, other_table))
                key, cure = (
                    ("spacing", 'widen "spacing"') if table == other_table else ("at", "move them apart")
                )
                message = (
                    f"{self._name(mover)} starts overlapping {self._name(other)} "
                    f"(line {self._line_of(*other_table)}) by {depth:.4g} m; {cure}"
                )
                self._draft.report(*table, key, message)

    def _name(self, at: int | np.intp) -> str:
        table, index, part, member = self._origins[at]
        name = called(table, index, part)
        return f"copy {member + 1} of {name}" if part.members > 1 else name
