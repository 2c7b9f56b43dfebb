"""What is written on the table: labels, names, and the numbers that a level's `notes` ask for."""

import math

import numpy as np

from game.level.model.joints import Joint
from game.level.model.parts import Part, Zone
from game.ui.scene.roles import Roles
from game.ui.scene.rules import Who
from game.ui.scene.scene import Scene, Spot
from game.ui.scene.views import view_of

_MOST_CAPTIONS = 8
_MOST_BOUNCES = 8
_MOST_FACTS = 12
_MOST_PARTS, _MOST_JOINTS = 400, 60  # that are looked at for facts


def find_labels(roles: Roles) -> dict[Who, str]:
    """A row or a grid is labelled once, on its first member."""
    others: list[Zone | Joint] = [*roles.level.single_zones, *roles.joints]
    labels: dict[Who, str] = {each: each.label for each in others if each.label}
    groups = set()
    for index, part in enumerate(roles.parts):
        group = part.tags[-1] if "#" in part.id and part.tags else part.id
        if part.label and group not in groups:
            groups.add(group)
            labels[index] = part.label
    return labels


def find_captions(roles: Roles, labels: dict[Who, str]) -> dict[Who, str]:
    """The names that the checklist uses, where there is more than one thing that they could mean."""
    bodies = {goal.body for goal in roles.goals if not goal.text} if roles.movable[:-2].sum() > 1 else set()
    places = {goal.target for goal in roles.goals if not goal.text} - {""}
    captions: dict[Who, str] = {}
    for name in sorted(bodies | (places if len(places) > 1 else set())):
        match roles.named(name):
            case [int() | Zone() as who] if who not in labels:
                captions[who] = name.replace("-", " ").replace("_", " ")
    return captions if len(captions) <= _MOST_CAPTIONS else {}


def facts_to_note(start: Scene) -> dict[Who, str]:
    """A kind's own numbers, and the bounce and strength of what changes: each wording once."""
    roles, having = start.roles, dict[tuple[str, bool], list[Who]]()
    notes_facts = "facts" in roles.notes
    tuned = roles.parts_named(*(tune.body for tune in roles.level.tunes if tune.bounce))
    changing = set(np.flatnonzero(roles.changing[:-2])[:_MOST_PARTS].tolist())
    indices = sorted(changing.union(range(len(roles.parts))[:_MOST_PARTS]))
    everything: list[int | Zone | Joint] = [*roles.level.single_zones, *roles.joints[:_MOST_JOINTS], *indices]
    for who in (who for who in everything if who not in roles.built):  # the bin tells of those
        thing = roles.parts[who] if isinstance(who, int) else who
        view = view_of(type(thing))
        facts = view.facts(thing) if notes_facts else []
        if notes_facts and isinstance(thing, Part) and thing.belt:
            facts.append(f"belt {abs(thing.belt):g} m/s")
        apart = bool(facts) and who in roles.placed  # in the tray, it could not speak for the others
        if who in changing and isinstance(thing, Part):
            is_dull = thing.bounce < 1 and who not in tuned | roles.gates and not view.own_face
            if is_dull and "bounce" in roles.notes:
                facts.append(f"bounce {thing.bounce:g}")
            if notes_facts and thing.breaks and thing.strength:
                facts.append(f"breaks at {thing.strength:g} m/s")
        if (text := ", ".join(facts)) not in ("", thing.label):
            having.setdefault((text, apart), []).append(who)
    groups = list(having.items())[:_MOST_FACTS]  # mixed in a row, their first members would stand together
    return {parts[number % len(parts)]: text for number, ((text, _), parts) in enumerate(groups)}


def bounces_to_note(start: Scene) -> list[tuple[float, Spot]]:
    """Each bounce under 1 that a fixed part has, once, with the longest part that has it."""
    bounces = start.shapes["bounce"]
    rows = np.flatnonzero(start.shown & (bounces < 0.995) & ~start.roles.changing[start.indices])
    rows = rows[np.argsort(start.spots[rows, 2:5].sum(axis=1), kind="stable")].tolist()
    ends = {*start.roles.dangers, *(target.who for target in start.roles.targets)}  # no rebound matters there
    longest = {round(float(bounces[row]), 2): row for row in rows if row not in ends}
    return [(bounce, start.spot(row)) for bounce, row in longest.items()][:_MOST_BOUNCES]


def forces_of(start: Scene) -> list[str]:
    world = start.roles.level.world
    gravity = math.hypot(*world.gravity)
    grip = world.grip * any(ball.turns for ball in start.roles.level.balls)
    forces = (
        ("gravity", gravity),
        ("attraction", world.attraction),
        ("table's drag", world.drag),
        ("cloth", grip),
    )
    walls = [f"walls' bounce {world.bounce:g}"] if world.walls and world.bounce < 1 else []
    return [f"{name} {value:.3g}" for name, value in forces if value] + walls
