"""What must hold between the keys of a table, and between tables."""

import math
from collections.abc import Callable, Iterator
from typing import Any

from game.level.geometry.shapes import half_length
from game.level.limits import MAX_ATTRACTING
from game.level.model.layout import answers_to, is_movable, member_count
from game.level.model.level import Level
from game.level.model.moves import Aim, Move, Place, Time, Tune
from game.level.model.parts import MAX_SPEED, MIN_LENGTH, Ball, Block, Body, Line, Paddle, Part, Zone
from game.level.model.rules import Goal, Match, Star, Switch
from game.level.plans.dials import dials_of_move
from game.level.schema.tables import GOAL_TABLES, MOVE_TABLES, PART_TABLES, each_table
from game.level.strings import listed, quoted
from game.level.validate.draft import Draft, called, numbered

Faults = Iterator[tuple[str, str]]  # the key at fault, and the message


def check_tables(draft: Draft) -> None:
    named = _Named(draft)
    checks: list[tuple[tuple[str, ...], Callable[[Any], Faults]]] = [
        (PART_TABLES, _part_faults),
        (("zone",), _zone_faults),
        (MOVE_TABLES, lambda move: _move_faults(move, named)),
        (GOAL_TABLES, lambda goal: _goal_faults(goal, named)),
        (("switch",), lambda switch: _switch_faults(switch, named)),
        (("match",), lambda match: _match_faults(match, named)),
    ]
    for tables, faults_of in checks:
        for table, index, item in draft.sound(*tables):
            for key, message in faults_of(item):
                draft.reject(table, index, key, message)
    _check_shared_dials(draft, named)
    _check_goal_order(draft)
    if draft.level.stars and not draft.level.goals:
        draft.report("star", 0, "", "a star is earned only with a win, so this level needs a [[goal]]")
    _check_attraction(draft)


class _Named:
    """The part tables that answer to each name, as the file states them: rows and grids are not expanded."""

    def __init__(self, draft: Draft) -> None:
        self._tables: dict[str, list[tuple[str, int, Any]]] = {}
        self._doubtful = draft.doubtful
        for each in each_table(draft.level, *PART_TABLES):
            for name in {each[2].id, *each[2].tags} - {""}:
                self._tables.setdefault(name, []).append(each)

    def parts(self, name: str) -> list[tuple[str, Part]]:
        """Each with what a message calls it; none if any of them is in doubt."""
        tables = self._tables.get(name, [])
        if any(each[:2] in self._doubtful for each in tables):
            return []
        return [(called(*each), each[2]) for each in tables]

    def count(self, name: str) -> int:
        return sum(member_count(part.repeat) for _, part in self.parts(name))


def _part_faults(part: Part) -> Faults:
    if isinstance(part, Block) and part.angle % 360 and not part.fixed:
        yield (
            "angle",
            'only a fixed block can have an "angle", as moving bodies do not turn; add fixed = true',
        )
    if isinstance(part, Body) and (speed := math.hypot(*part.velocity)) > MAX_SPEED + 1e-6:
        yield "velocity", f'"velocity" comes to {speed:,.0f} m/s; the limit is {MAX_SPEED:,.0f} m/s'
    if isinstance(part, Line) and 2 * half_length(part) < MIN_LENGTH * 0.999:
        yield "to", 'this line has no length: "from" and "to" must be at least 1 mm apart'
    if isinstance(part, Paddle) and part.control == "track" and not part.track:
        yield "control", 'a tracking paddle needs "track", the id or tag of what it follows'
    if member_count(part.repeat) > 1:
        if part.spacing == (0, 0):
            yield "repeat", '"repeat" needs a "spacing", or all the copies stand in one place'
        elif isinstance(part.repeat, tuple) and any(
            count > 1 and not pitch for count, pitch in zip(part.repeat, part.spacing, strict=True)
        ):
            yield "spacing", 'a grid\'s "spacing" needs both a column pitch and a row pitch'


def _zone_faults(zone: Zone) -> Faults:
    if zone.radius is None and zone.size is None:
        yield "", 'a zone needs a "radius" or a "size"'
    elif zone.radius is not None and zone.size is not None:
        yield "size", 'a zone has a "radius" or a "size", not both'


def _move_faults(move: Move, named: _Named) -> Faults:
    if isinstance(move, Tune) and not (move.mass or move.bounce):
        yield "", 'a tune needs a list of values for "mass" or "bounce"'
    for name, part in named.parts(move.body):
        fault = _fault_in_moving(move, name, part, named.count(move.body) if isinstance(move, Place) else 1)
        if fault:
            yield fault
            return


def _fault_in_moving(move: Move, name: str, part: Part, count: int) -> tuple[str, str] | None:
    match move:
        case Aim() | Time() if not is_movable(part):
            return "body", f"{name} is fixed, so it cannot be {'aimed' if isinstance(move, Aim) else 'timed'}"
        case Tune() if move.mass and not isinstance(part, Body):
            return "mass", f"{name} has no mass to tune"
        case Place() if count > 1:
            return (
                "body",
                f"only one part can be placed, but {quoted(move.body)} is a row, grid or tag of {count}",
            )
        case Place() if part.id != move.body:
            return "body", f"a placed part is named by its id, but {quoted(move.body)} is a tag"
        case Place() if move.angle and not (
            isinstance(part, Line) or (isinstance(part, Block) and part.fixed)
        ):
            return "angle", f'{name} cannot be turned: only a line or a fixed block can; remove "angle"'
    return None


def _actor_faults(name: str, named: _Named) -> Faults:
    parts = named.parts(name)
    if parts and not any(is_movable(part) or isinstance(part, Paddle) for _, part in parts):
        yield "body", f'"body" must name something that moves, but {parts[0][0]} is fixed'


def _goal_faults(goal: Goal, named: _Named) -> Faults:
    deeds = [name for name in ("enter", "rest", "touch") if getattr(goal, name)]
    limits = (
        goal.impacts,
        goal.max_impacts,
        goal.max_parts,
        goal.within,
        goal.avoid or None,
        goal.hold or None,
    )
    if len(deeds) > 1:
        yield (
            deeds[1],
            f"a goal asks for one thing, but this has {listed(map(quoted, deeds))}; make it two goals",
        )
    elif not deeds and all(limit is None for limit in limits):
        yield "", 'this goal is empty: give it "enter", "rest" or "touch", or a limit such as "max_impacts"'
    if goal.impacts is not None and goal.max_impacts is not None and goal.impacts > goal.max_impacts:
        yield "impacts", '"impacts" is more than "max_impacts", so this can never be met'
    if goal.speed and not (goal.enter or goal.touch):
        yield "speed", '"speed" is taken on arrival, so it needs "enter" or "touch"'
    if (goal.count or 1) > 1 and not deeds:
        yield "count", '"count" needs "enter", "rest" or "touch", as a limit holds for every body'
    if goal.count and 0 < named.count(goal.body) < goal.count:
        yield "count", f'"count" is {goal.count}, but {quoted(goal.body)} names only {named.count(goal.body)}'
    if goal.enter or goal.rest:
        yield from _actor_faults(goal.body, named)


def _switch_faults(switch: Switch, named: _Named) -> Faults:
    if bool(switch.touch) == bool(switch.enter):
        yield "enter", 'a switch needs exactly one trigger: "touch" or "enter"'
    if not (switch.opens or switch.closes):
        yield "", 'this switch does nothing: give it "opens" or "closes"'
    yield from _actor_faults(switch.body, named)


def _match_faults(match: Match, named: _Named) -> Faults:
    parts = named.parts(match.ball)
    if parts and (named.count(match.ball) > 1 or not is_movable(parts[0][1])):
        yield "ball", f'"ball" must name one moving body, which {quoted(match.ball)} does not'


def _check_shared_dials(draft: Draft, named: _Named) -> None:
    setters: dict[tuple[int, str], str] = {}
    for table, index, move in draft.sound(*MOVE_TABLES):
        dials = [dial.name for dial in dials_of_move(move)]
        claims = {(id(part), dial): name for name, part in named.parts(move.body) for dial in dials}
        shared = next((claim for claim in claims if claim in setters), None)
        if shared:
            what = "position" if shared[1] == "x" else shared[1]
            message = f"two moves set the {what} of {claims[shared]}: this one and {setters[shared]}"
            draft.report(table, index, "body", message)
        setters.update(dict.fromkeys(claims, numbered(table, index)))


def _check_goal_order(draft: Draft) -> None:
    """A goal cannot wait for itself, however long the way round."""
    goals = {goal.id: goal for _, _, goal in each_table(draft.level, *GOAL_TABLES) if goal.id}
    reported: set[str] = set()
    for table, index, goal in draft.sound(*GOAL_TABLES):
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
    for table, index, part in draft.sound(*PART_TABLES):
        if attracts(draft.level, part):
            count += member_count(part.repeat)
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
