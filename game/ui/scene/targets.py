"""What the goals point at, and the symbols that pair each target with its bodies."""

import math
from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np

from game.level.model.goals import Goal
from game.level.model.parts import Ball, Zone
from game.ui.gfx.icons import Icon
from game.ui.scene.rules import Rules, Who
from game.ui.theme import Colour, legible

_SUITS = (Icon.TRIANGLE, Icon.DIAMOND, Icon.DOT, Icon.HOURGLASS, Icon.DOME, Icon.STOP, Icon.PLUS)
_LARGEST_SUIT = 12  # bodies


@dataclass
class Target:
    """Something to enter, rest in or touch."""

    who: Who
    colour: Colour
    goals: list[int] = field(default_factory=list)  # rows of a frame's `goals`
    badged: bool = True  # false for all but the first of a large group
    aside: bool = False  # its badge stands beside it, as another's has the middle
    suit: Icon | None = None  # that of the bodies it is meant for


def find_targets(rules: Rules) -> list[Target]:
    targets: dict[Who, Target] = {}
    for row, goal in enumerate(rules.goals):
        group = rules.named(goal.target)
        for number, who in enumerate(() if _is_the_striker(rules, goal) else group[:60]):
            target = targets.setdefault(who, Target(who, rules.accent, badged=len(group) <= 6 or not number))
            target.goals.append(row)
    middles: list[Zone] = []
    for who, target in targets.items():
        colours = {rules.parts[index].colour for index in _doers_of(rules, target)}
        if target.goals[0] >= len(rules.level.goals):
            target.colour = rules.palette.star
        elif len(colours) == 1:
            target.colour = rules.theme.colour(colours.pop()) or rules.accent
        if isinstance(who, Zone):
            target.colour = rules.theme.colour(who.colour) or target.colour
            target.aside = any(math.dist(who.at, other.at) < 0.4 for other in middles[:60])
            middles.append(who)
        if rules.theme.name:
            target.colour = legible(target.colour, rules.palette.lamp, 3)
    return list(targets.values())


def _is_the_striker(rules: Rules, goal: Goal) -> bool:
    """Whether what must be touched is what does the hitting, as in "every balloon touches the dart"."""
    touched, doers = rules.parts_named(goal.target), rules.parts_named(goal.body)
    if len(touched) != 1 or len(doers) < 2 or not rules.movable[min(touched)]:
        return False
    if touched <= rules.aimed:
        return doers.isdisjoint(rules.aimed)
    return bool((rules.bursts | ~rules.movable)[[*doers]].all())


def _doers_of(rules: Rules, target: Target) -> frozenset[int]:
    """The parts that its goals name. A star counts only if the target has nothing else."""
    rows = [row for row in target.goals if row < len(rules.level.goals)] or target.goals
    return frozenset(rules.parts_named(*(rules.goals[row].body for row in rows)))


def deal_suits(rules: Rules, targets: list[Target]) -> dict[int, Icon]:
    """A symbol pairs bodies with their targets, wherever colour would otherwise have to do it alone."""
    suits: dict[int, Icon] = {}
    groups: dict[frozenset[int], Icon] = {}
    wanted = [(target, _doers_of(rules, target)) for target in targets if target.badged]
    is_obvious = len({doers for _, doers in wanted}) == 1 and wanted[0][1] <= rules.aimed
    for target, doers in () if is_obvious else wanted:
        is_few = 0 < len(doers) <= min(_LARGEST_SUIT, rules.movable[:-2].sum() - 1)
        is_goal = target.goals[0] < len(rules.level.goals)
        if is_few and is_goal and doers.isdisjoint(suits) and len(groups) < len(_SUITS):
            groups[doers] = _SUITS[len(groups)]
            suits |= dict.fromkeys(doers, groups[doers])
        target.suit = groups.get(doers) if is_goal else None
    return suits


def find_likenesses(rules: Rules, dealt: dict[int, Icon]) -> dict[Icon, int]:
    """Balls whose picture no other body has need no symbol: one of them stands for their suit."""
    suits = defaultdict(set)
    for index in np.flatnonzero(rules.is_pictured).tolist():
        suits[rules.skins[index]].add(dealt.get(index))
    members = {suit: [index for index in dealt if dealt[index] == suit] for suit in _SUITS}
    return {
        suit: first
        for suit, (first, *others) in (each for each in members.items() if each[1])
        if isinstance(rules.parts[first], Ball)
        and suits[rules.skins[first]] == {suit}
        and all(rules.skins[other] is rules.skins[first] for other in others)
    }


def order_of(goals: tuple[Goal, ...]) -> dict[int, int]:
    """The place in its sequence, from 1, of each goal that comes before or after another."""
    rows = {goal.id: row for row, goal in enumerate(goals) if goal.id}
    steps = {}
    for row, goal in enumerate(goals):
        chain = [row]
        while goal.after in rows and rows[goal.after] not in chain:
            chain.append(rows[goal.after])
            goal = goals[chain[-1]]
        if len(chain) > 1:
            steps.update({each: len(chain) - back for back, each in enumerate(chain)})
    return steps
