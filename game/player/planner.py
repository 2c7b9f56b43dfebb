"""The plan being made for a level: always on the notches, always legal, with undo and redo."""

from collections.abc import Mapping

from game.level.model.joints import Joint
from game.level.model.layout import answers_to, lay_out
from game.level.model.level import Level, Plan
from game.level.model.moves import Dial, Move
from game.level.plans.dials import fitting_part_of
from game.level.plans.legality import plan_problems

Values = Mapping[str, float]  # one move's dials, by name


class Planner:
    """Changes made between two calls of `commit` undo as one step, so a whole drag is one."""

    def __init__(self, level: Level, plan: Plan | None = None) -> None:
        self.level = level
        self.parts = lay_out(level)
        self.dials = {move: {dial.name: dial for dial in move.dials()} for move in level.moves}
        self.plan: Plan = self._legal_part_of(fitting_part_of(level, plan or {}))
        # A placement that overlaps something. It is shown but is no part of the plan, and the keys can
        # carry it on across the obstacle.
        self.refused: tuple[Move, Values] | None = None
        self._history = [self.plan]
        self._now = 0

    def values(self, move: Move) -> Values:
        """What the player has chosen for a move, even if it is refused. Empty while untouched."""
        if self.refused and self.refused[0] is move:
            return self.refused[1]
        return {name: self.plan[dial.key] for name, dial in self.dials[move].items() if dial.key in self.plan}

    def subjects(self, move: Move) -> list[int]:
        """The indices of the parts that a move acts on."""
        return [index for index, part in enumerate(self.parts) if answers_to(part, move.body)]

    def set(self, move: Move, **wanted: float) -> bool:
        """Turn dials to the notches nearest those values. False if the result is refused."""
        dials = self.dials[move]
        values = dict(self.values(move))
        if not values and not move.independent:
            values = {name: self.resting_value(dial) for name, dial in dials.items()}
        values |= {name: dials[name].snap(value) for name, value in wanted.items() if name in dials}
        plan = {**self.plan, **{dials[name].key: value for name, value in values.items()}}
        if move.positions and plan != self.plan and self._is_worse(plan, self.plan):
            self.refused = move, values
            return False
        self.plan, self.refused = plan, None
        return True

    def nudge(self, move: Move, name: str, notches: int) -> bool:
        """Turn one dial by some notches. An untouched aim or placement first appears where it rests."""
        dial = self.dials[move].get(name)
        if dial is None:
            return False
        values = self.values(move)
        if not values and len(self.dials[move]) > 1 and not move.independent:
            return self.set(move)
        start = values.get(name, self.resting_value(dial))
        index, count = dial.nearest(start), len(dial.notches)
        # A part's own value may lie between two offers: the first step then goes to the adjacent one.
        if not dial.offers(start) and (dial.notches[index] - start) * notches > 0:
            notches -= 1 if notches > 0 else -1
        index = (index + notches) % count if dial.wraps else min(count - 1, max(0, index + notches))
        return self.set(move, **{name: float(dial.notches[index])})

    def resting_value(self, dial: Dial) -> float:
        """What an untouched dial shows, and where it starts from."""
        things = (*self.parts, *self.level.of(Joint))
        return dial.move.resting_value(
            dial, next(each for each in things if answers_to(each, dial.move.body))
        )

    def clear(self, move: Move) -> None:
        keys = {dial.key for dial in self.dials[move].values()}
        self.plan = {key: value for key, value in self.plan.items() if key not in keys}
        self.refused = None

    def load(self, plan: Plan) -> None:
        """Take another plan whole, as one step of undo."""
        self.commit()
        self.plan, self.refused = self._legal_part_of(fitting_part_of(self.level, plan)), None
        self.commit()

    def commit(self) -> None:
        if self.plan != self._history[self._now]:
            self._now += 1
            self._history[self._now :] = [self.plan]

    def abandon(self) -> None:
        """Go back to the last commit."""
        self.plan, self.refused = self._history[self._now], None

    @property
    def can_undo(self) -> bool:
        return self._now > 0

    @property
    def can_redo(self) -> bool:
        return self._now < len(self._history) - 1

    def undo(self) -> None:
        self.commit()
        self._now -= self.can_undo
        self.abandon()

    def redo(self) -> None:
        self.commit()
        self._now += self.can_redo
        self.abandon()

    def _is_worse(self, plan: Plan, before: Plan) -> bool:
        problems = plan_problems(self.level, plan)
        return bool(problems) and not set(problems) <= set(plan_problems(self.level, before))

    def _legal_part_of(self, plan: Plan) -> Plan:
        """Placements that overlap something go back to the tray. A machine stays as it is, to be mended."""
        offered = {dial.key for dials in self.dials.values() for dial in dials.values()}
        kept: Plan = {key: value for key, value in plan.items() if key not in offered}
        for dials in self.dials.values():
            trial = {**kept, **{dial.key: plan[dial.key] for dial in dials.values() if dial.key in plan}}
            if trial != kept and not self._is_worse(trial, kept):
                kept = trial
        return kept
