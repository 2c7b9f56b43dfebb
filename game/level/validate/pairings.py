"""Things that are each sound, but cannot be had together."""

from game.level.model.joints import Hinge, Joint, Rod, Rope
from game.level.model.layout import rigid_cause
from game.level.model.moves import Move
from game.level.model.parts import Body, Line, Thing
from game.level.model.registry import each_table
from game.level.strings import quoted
from game.level.validate.draft import Draft, called


def check_pairings(draft: Draft) -> None:
    _check_soft_bodies(draft)
    _check_jointed_bodies(draft)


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
