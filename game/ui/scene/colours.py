"""The colour that follows from each thing's role."""

import numpy as np

from game.level.model.joints import Joint, Rope
from game.level.model.layout import answers_to
from game.level.model.parts import Part
from game.ui.gfx.batch import Array
from game.ui.looks.themes import STARK
from game.ui.scene.rules import Rules
from game.ui.theme import NAMED_COLOURS, WHITE, Colour, leaning, legible, mix, rgb, turned

_HEMP = rgb("#d8b47e")
_LEAST_CROWD = 24


def part_colours(rules: Rules) -> list[Colour]:
    palette, accent = rules.palette, rules.accent
    players = rules.parts_named(*(move.body for move in rules.level.moves))
    if rules.level.match:
        players |= rules.parts_named(rules.level.match.ball)
    wanted = rules.parts_named(*(name for goal in rules.level.goals for name in (goal.body, goal.target)))
    linked = {who: link.colour for link in rules.links for who in (*link.switches, *link.gates)}
    bystander, is_lab = mix(palette.line, accent, 0.06), not rules.level.goals
    # A crowd starts as a gradient, so that the eye can follow how it mixes.
    spread = 0.11 if rules.movable.sum() > _LEAST_CROWD else 0
    shifts = np.linspace(-spread, spread, 32).tolist() if spread else [0.0]
    ramp = [mix(turned(accent, turns), WHITE, spread) for turns in shifts]

    def colour(index: int, part: Part) -> Colour:
        if own := rules.theme.colour(part.colour) or ((skin := rules.own_skins[index]) and skin.colour):
            return own
        if part.skin and (word := part.id.split(" ")[0]) in NAMED_COLOURS and rules.theme is STARK:
            return NAMED_COLOURS[word]  # "the red" stays red without its skin
        if part.hazard or (index in rules.dangers and not part.movable and index not in players):
            return rules.dangers[index]
        if index in rules.built:
            return palette.body if part.movable else accent
        if rules.movable[index]:
            if index in players:
                return palette.body
            return ramp[index * len(ramp) // len(rules.parts)] if index in wanted or is_lab else bystander
        if index in linked:
            return linked[index]
        if index in players or getattr(part, "control", "") == "mouse":
            return accent
        if index in wanted:
            return accent
        if rules.level.world.attraction and getattr(part, "mass", None):
            return mix(accent, palette.fixed, 0.45)
        return palette.line if part.thin or part.travels or part.breaks else palette.fixed

    return [colour(index, part) for index, part in enumerate(rules.parts)]


def core_colours(rules: Rules, colours: Array) -> Array:
    """What fills each part. Scenery is stone inside its bright edge; what moves or changes is bright."""
    stone = leaning(mix(rules.palette.fixed, rules.palette.table, 0.48), rules.accent)
    shares = np.where(rules.blank, 0.84, np.where(rules.movable, 0, 0.12))
    shares[(colours == rules.palette.fixed).all(axis=1)] = 1
    shares[[who for link in rules.links for who in link.switches if isinstance(who, int)]] = 0.12
    shares[:-2][[part.thin for part in rules.parts]] = 0.8
    shares[rules.is_built & ~rules.movable] = 0.3
    cores: Array = colours + (np.array(stone) - colours) * shares[:, None]
    cores[rules.is_skinned] = colours[rules.is_skinned]
    cores[rules.soft & ~rules.is_pictured, 3] *= 0.16
    return cores


def joint_colour(rules: Rules, joint: Joint) -> Colour:
    linked = (link.colour for link in rules.links if joint in link.gates)
    players = (rules.accent for move in rules.level.moves if answers_to(joint, move.body))
    usual = _HEMP if isinstance(joint, Rope) else mix(rules.palette.line, WHITE, 0.3)
    usual = legible(((skin := rules.theme.own_skin(joint)) and skin.colour) or usual, rules.palette.lamp, 2)
    return rules.theme.colour(joint.colour) or next(linked, None) or next(players, usual)


def trail_colours(rules: Rules, colours: Array) -> Array:
    trails = colours.copy()
    trails[(colours == rules.palette.body).all(axis=1)] = mix(rules.accent, WHITE, 0.3)  # not grey
    if rules.theme.name:
        own = list(map(tuple, trails.tolist()))
        inks = {colour: legible(colour, rules.palette.lamp, 2.5) for colour in set(own)}
        trails[:] = [inks[colour] for colour in own]
    return trails
