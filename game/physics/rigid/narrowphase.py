"""The narrow phase of a rigid world."""

from game.jit.decorators import helper, kernel
from game.jit.records import Row, Rows
from game.physics.dynamics.integrate import is_free
from game.physics.rigid.scratch import Scratch
from game.physics.rigid.shapes import Shapes
from game.physics.rigid.tables import JointKind, Joints, RigidBodies
from game.physics.rigid.time_of_impact import Meeting, Mover, meeting_of
from game.physics.tables import Bodies, Contacts, Scenes
from game.physics.tolerances import NEAR, NEVER


@kernel
def measure_rigid_contacts(
    scenes: Scenes,
    bodies: Bodies,
    rigids: RigidBodies,
    joints: Joints,
    contacts: Contacts,
    shapes: Shapes,
    scratch: Scratch,
    dt: float,
) -> None:
    """Fill in each contact's gap, normal and time of impact. A pair that needs none has a gap of NEVER."""
    for copy in range(len(scenes)):
        if scenes[copy].paused:
            continue
        for contact in contacts[copy, : scenes[copy].contact_count]:
            one, other = contact.first, contact.second
            first = Mover(bodies[copy, one], rigids[copy, one], shapes.figures[one])
            second = Mover(bodies[copy, other], rigids[copy, other], shapes.figures[other])
            found = Meeting(NEVER, NEVER, 1.0, 0.0)
            idle = (
                (_lies_still(first) and _lies_still(second))
                or _is_held(first.rigid)
                or _is_held(second.rigid)
            )
            if not idle and not are_hinged(first.figure, shapes.links, joints[copy], other):
                margin = resting_reach(first.body, second.body, dt)
                none = scratch.constraints[:0]
                found = meeting_of(first, second, shapes.pieces, shapes.vertices, none, 0.0, dt, margin)
            contact.time, contact.gap, contact.normal_x, contact.normal_y = found


@helper
def _lies_still(mover: Mover) -> bool:
    body = mover.body
    return bool(mover.rigid.asleep or not (is_free(body) or body.path_velocity_x or body.path_velocity_y))


@helper
def _is_held(rigid: Row) -> bool:
    """Its free path will not be followed, so there is no point in measuring it."""
    return bool(rigid.hold_count and not rigid.asleep)


@helper
def resting_reach(first: Row, second: Row, dt: float) -> float:
    """The widest gap, in m, across which two bodies may come to rest on each other in a step."""
    one = abs(first.acceleration_x) + abs(first.acceleration_y)
    other = abs(second.acceleration_x) + abs(second.acceleration_y)
    return float(2 * max(one, other) * dt * dt + NEAR)


@helper
def are_hinged(figure: Row, links: Rows, joints: Rows, other: int) -> bool:
    """Whether the body with this figure is hinged to another, and so does not collide with it."""
    hinged = False
    for link in links[figure.first_link : figure.first_link + figure.link_count]:
        joint = joints[link]
        hinged |= (
            joint.kind == JointKind.HINGE
            and joint.present
            and (joint.first == other or joint.second == other)
        )
    return hinged
