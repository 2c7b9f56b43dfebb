"""Checks that every body has room where it starts: clear of the others, and inside the walls."""

from collections.abc import Callable
from itertools import chain, islice

import numpy as np

from game.level.geometry.piece_depths import true_depth
from game.level.geometry.pieces import pieces_of, tight_shapes
from game.level.geometry.shapes import TOLERANCE, Floats, Indices, overlapping_pairs, shapes_of, wall_depths
from game.level.model.joints import Hinge
from game.level.model.layout import lay_out
from game.level.model.parts import Part
from game.level.model.registry import each_table
from game.level.model.supply import Supply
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
        tray = {move.body for move in level.places} | {supply.body for supply in level.of(Supply)}
        standing = [
            (origin, part)
            for origin, part in zip(origins, lay_out(level), strict=True)
            if not part.open and tray.isdisjoint((part.id, *part.tags)) and origin[:2] not in draft.doubtful
        ]
        self._origins = [origin for origin, _ in standing]
        self._parts: list[Part] = [part for _, part in standing]
        self._shapes = shapes_of(self._parts)
        self._movable = np.array([part.movable for part in self._parts], dtype=bool)

    def check(self) -> None:
        if ("world", 0) not in self._draft.doubtful:
            self._check_walls()
        is_tray_known = not any(table in ("place", "supply") for table, _ in self._draft.doubtful)
        if is_tray_known:
            self._check_overlaps()

    def _check_walls(self) -> None:
        level = self._draft.level
        width, height = map(numeral, level.world.size)
        reported = set()
        shapes = tight_shapes(self._parts, self._shapes)
        for wall, (behind, reach) in wall_depths(shapes, level.world.size, level.world.walls).items():
            # A fixed body may be sunk into a wall, so long as some of it shows.
            outside = np.where(self._movable, behind + reach, behind - reach) > TOLERANCE
            for at in map(int, np.flatnonzero(outside)):
                part, table = self._parts[at], self._origins[at][:2]
                pulls_from_afar = not self._movable[at] and attracts(level, part)
                if table not in reported and not part.thin and not pulls_from_afar:
                    reported.add(table)
                    message = (
                        f"{self._name(at)} starts outside the {wall} wall by {behind[at] + reach[at]:.4g} m; "
                        f"move it inside the table, which runs from [0, 0] to [{width}, {height}]"
                    )
                    self._draft.report(*table, part.place_key, message)

    def _check_overlaps(self) -> None:
        reported = set()
        for (mover, other), depth in sorted(self._overlaps().items()):
            if self._movable[other] and other > mover:  # blame the later of two
                mover, other = other, mover
            table, other_table = self._origins[mover][:2], self._origins[other][:2]
            if (table, other_table) not in reported:
                reported.add((table, other_table))
                apart = self._parts[mover].place_key, "move them apart"
                key, cure = ("spacing", 'widen "spacing"') if table == other_table else apart
                message = (
                    f"{self._name(mover)} starts overlapping {self._name(other)} "
                    f"(line {self._line_of(*other_table)}) by {depth:.4g} m; {cure}"
                )
                self._draft.report(*table, key, message)

    def _overlaps(self) -> dict[tuple[int, int], float]:
        """By a moving part and another: the greatest depth of a piece of the one in a piece of the other."""
        parts, count = self._parts, len(self._parts)
        if not self._movable.any():
            return {}
        pieces, hinged = pieces_of(parts, self._shapes), self._hinged()
        owner = pieces.owner
        soft = np.array([getattr(part, "soft", 0) > 0 for part in parts], dtype=bool)[owner]
        solid = np.array([not part.is_passable for part in parts], dtype=bool)[owner]
        movable = self._movable[owner]

        def measure(firsts: Indices, seconds: Indices) -> Floats:
            depths, one, other = np.zeros(len(firsts)), owner[firsts], owner[seconds]
            counts = (one != other) & ~np.isin(one * count + other, hinged)
            if counts.any():
                depths[counts] = true_depth(pieces.pick(firsts[counts]), pieces.pick(seconds[counts]))
            return depths

        suspect = np.array([self._draft.is_suspect(*origin[:2]) for origin in self._origins])[owner]
        pairs = chain.from_iterable(
            overlapping_pairs(
                pieces.boxes, np.flatnonzero(group & own), np.flatnonzero(others & theirs), measure
            )
            for group, others in ((movable & ~soft, solid), (movable & soft, solid & ~soft))
            for own, theirs in ((suspect, solid), (~suspect, suspect))
        )
        found: dict[tuple[int, int], float] = {}
        for first, second, depth in islice(pairs, _PAIRS_LOOKED_AT):
            pair = int(owner[first]), int(owner[second])
            found[pair] = max(found.get(pair, 0.0), depth)
        return found

    def _hinged(self) -> Indices:
        """The pairs of parts that a hinge joins, each as one number, both ways round."""
        hinges = self._draft.level.of(Hinge)
        rows = {part.id: row for row, part in enumerate(self._parts)} if hinges else {}
        pairs = [(rows[each.body], rows[each.to]) for each in hinges if each.body in rows and each.to in rows]
        return np.array([a * len(self._parts) + b for pair in pairs for a, b in (pair, pair[::-1])], np.intp)

    def _name(self, at: int | np.intp) -> str:
        table, index, part, member = self._origins[at]
        name = called(table, index, part)
        return f"copy {member + 1} of {name}" if part.members > 1 else name
