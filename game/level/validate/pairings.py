"""Things that are each sound, but cannot be had together."""

from game.level.model.joints import Hinge, Joint, Rod, Rope
from game.level.model.layout import rigid_cause
from game.level.model.moves import Move
from game.level.model.parts import Body, Line, Thing
from game.level.model.registry import each_table
from game.level.model.supply import Supply
from game.level.strings import quoted
from game.level.validate.draft import Draft, called


def check_pairings(draft: Draft) -> None:
    _check_soft_bodies(draft)
    _check_jointed_bodies(draft)
    _check_orbits(draft)


def _check_soft_bodies(draft: Draft) -> None:
    """The rigid-body solver has no soft contacts."""
    if cause := rigid_cause(draft.level):
        for table, index, body in draft.sound(Body):
            if body.soft and body.movable:
                message = (
                    f"{called(table, index, body)} is soft, but {called(*cause)} {_rigid_trait(cause[2])}, "
                    "and a level with such a thing is solved with every body rigid; set soft = 0"
                )
                draft.report(table, index, "soft", message)


def _rigid_trait(thing: Thing) -> str:
    if getattr(thing, "turns", False):
        return "turns"
    if getattr(thing, "belt", 0):
        return "is a belt"
    if isinstance(thing, Line):
        return "is one-way" if thing.one_way else "has more than two points"
    return "is a joint" if isinstance(thing, Joint) else "is neither round nor a box"


def _check_jointed_bodies(draft: Draft) -> None:
    """A joint is fastened where the file has its bodies, so nothing may set one down elsewhere."""
    holders = {
        name: called(table, index, joint)
        for table, index, joint in reversed(each_table(draft.level, Joint))
        for name in (joint.body, joint.other)
        if name
    }
    for table, index, move in draft.sound(Move):
        if move.positions and move.body in holders:
            message = (
                f"{quoted(move.body)} cannot be placed, as {holders[move.body]} holds it where it starts"
            )
            draft.report(table, index, "body", message)
    paddles = {paddle.id for paddle in draft.level.paddles if paddle.id}
    for table, index, joint in draft.sound(Hinge, Rod, Rope):
        for key, name in (("body", joint.body), ("to", joint.other)):
            if name in paddles:
                reason = "nothing can hold a paddle back, so it would tear the joint"
                draft.report(table, index, key, f"{quoted(name)} is a paddle, and {reason}; use a [[spring]]")
    for table, index, match in draft.sound("match"):
        served = (body.id for body in draft.level.of(Body) if match.ball in (body.id, *body.tags))
        if (name := next(served, "")) in holders:
            draft.report(
                table, index, "ball", f"{quoted(name)} cannot be served, as {holders[name]} holds it"
            )


def _check_orbits(draft: Draft) -> None:
    """An orbit is worked out where the file has its bodies, from the innermost centre outwards."""
    moons = [each for each in draft.sound(Body) if each[2].orbit]
    centres = {body.id: body.orbit for _, _, body in moons if body.id}
    placed = {move.body for move in draft.level.moves if move.positions}
    absent = placed | {supply.body for supply in draft.level.of(Supply)}
    rooted: set[str] = set()
    for table, index, body in moons:
        way, name = {body.id}, body.orbit
        while name in centres and name not in way and name not in rooted:
            way.add(name)
            name = centres[name]
        rooted |= way
        if name == body.id:
            message = f'{quoted(name)} orbits itself, or something that orbits it; remove one "orbit"'
            draft.report(table, index, "orbit", message)
        elif name := body.id if body.id in placed else body.orbit if body.orbit in absent else "":
            message = f'an "orbit" is worked out from the file, but the player sets {quoted(name)} down'
            draft.report(table, index, "orbit", f'{message}; give a "velocity" instead')
