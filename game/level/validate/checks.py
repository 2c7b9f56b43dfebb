"""What must hold between the keys of a table, and between tables."""

from typing import Any

from game.level.limits import MAX_ATTRACTING
from game.level.model.goals import Goal, Star
from game.level.model.joints import Joint
from game.level.model.layout import answers_to
from game.level.model.level import Level
from game.level.model.moves import Move
from game.level.model.parts import Ball, Body, Part
from game.level.model.registry import Item, each_table
from game.level.model.supply import Supply
from game.level.plans.machines import is_pattern
from game.level.strings import quoted
from game.level.validate.draft import Draft, called, numbered
from game.level.validate.supplies import check_supplies


def check_tables(draft: Draft) -> None:
    named = _Named(draft)
    check_supplies(draft)
    for table, index, item in draft.sound(Item):
        if isinstance(item, Joint) and is_pattern(draft.level, item):
            continue  # a pattern holds nothing, whatever it names
        for key, message in item.faults(named):
            draft.reject(table, index, key, message)
    _check_shared_dials(draft, named)
    _check_goal_order(draft)
    if draft.level.stars and not draft.level.goals:
        draft.report("star", 0, "", "a star is earned only with a win, so this level needs a [[goal]]")
    _check_attraction(draft)


class _Named:
    """The `Lookup` of a draft."""

    def __init__(self, draft: Draft) -> None:
        self._tables: dict[str, list[tuple[str, int, Any]]] = {}
        self.world = draft.level.world
        self._doubtful = draft.doubtful
        self._copies = {supply.body: supply.count for supply in draft.level.of(Supply)}
        for each in each_table(draft.level, Part, Joint):
            for name in {each[2].id, *each[2].tags} - {""}:
                self._tables.setdefault(name, []).append(each)

    def parts(self, name: str) -> list[tuple[str, Part]]:
        return self._of_kind(name, Part)

    def joints(self, name: str) -> list[tuple[str, Joint]]:
        return self._of_kind(name, Joint)

    def _of_kind(self, name: str, kind: type) -> list[tuple[str, Any]]:
        tables = [each for each in self._tables.get(name, []) if isinstance(each[2], kind)]
        if any(each[:2] in self._doubtful for each in tables):
            return []
        return [(called(*each), each[2]) for each in tables]

    def count(self, name: str) -> int:
        return sum(self._copies.get(part.id, part.members) for _, part in self.parts(name))


def _check_shared_dials(draft: Draft, named: _Named) -> None:
    setters: dict[tuple[int, str], str] = {}
    for table, index, move in draft.sound(Move):
        dials = [dial.name for dial in move.dials()]
        things = (*named.parts(move.body), *named.joints(move.body))
        claims = {(id(thing), dial): name for name, thing in things for dial in dials}
        shared = next((claim for claim in claims if claim in setters), None)
        if shared:
            what = "position" if shared[1] == "x" else shared[1]
            message = f"two moves set the {what} of {claims[shared]}: this one and {setters[shared]}"
            draft.report(table, index, "body", message)
        setters.update(dict.fromkeys(claims, numbered(table, index)))


def _check_goal_order(draft: Draft) -> None:
    """A goal cannot wait for itself, however long the way round."""
    goals = {goal.id: goal for _, _, goal in each_table(draft.level, Goal) if goal.id}
    reported: set[str] = set()
    for table, index, goal in draft.sound(Goal):
        for key, first in (("after", goal.after), ("with", goal.together)):
            if table == "goal" and isinstance(goals.get(first), Star):
                draft.report(
                    table, index, key, f"a goal cannot depend on {quoted(first)}, as a star is optional"
                )
            elif first and goal.id not in reported and (circle := _way_to(goal.id, first, goals, set())):
                reported.update(circle)
                names = " -> ".join(map(quoted, [goal.id, *circle]))
                draft.report(
                    table, index, key, f'"after" and "with" go round in a circle: {names}; remove one'
                )


def _way_to(target: str, start: str, goals: dict[str, Goal], seen: set[str]) -> list[str]:
    if start not in goals or start in seen:
        return []
    if start == target:
        return [start]
    seen.add(start)
    for step in (goals[start].after, goals[start].together):
        if way := _way_to(target, step, goals, seen):
            return [start, *way]
    return []


def _check_attraction(draft: Draft) -> None:
    if not draft.level.world.attraction:
        return
    count = 0
    for table, index, part in draft.sound(Part):
        if attracts(draft.level, part):
            count += part.members
            if isinstance(part, Ball) and not part.radius:
                message = (
                    'with "attraction", a ball needs a "radius" above 0: the pull of a point has no limit'
                )
                draft.report(table, index, "radius", message)
    if count > MAX_ATTRACTING:
        message = f"{count:,} bodies attract each other; the limit is {MAX_ATTRACTING:,}"
        draft.report("world", 0, "attraction", message)


def attracts(level: Level, part: Part) -> bool:
    if not (level.world.attraction and isinstance(part, Body)):
        return False
    tuned = any(tune.mass and answers_to(part, tune.body) for tune in level.tunes)
    return not part.fixed or part.mass is not None or tuned
