"""Making a constraint of two bodies that touch, by the rules for their materials and shapes."""

from game.jit.decorators import helper
from game.jit.records import Row, Rows
from game.physics.collision.distance import FACE, TIPS, Gap, half_extent, is_round
from game.physics.dynamics.integrate import is_free
from game.physics.solver.impulses import DROPPED, ENGAGED
from game.physics.tolerances import NEVER, SKIN

HEAP_SPEEDS = 20  # times `scene.slow`: how fast a contact inside a heap may close, and still be a resting one
_LIVELY = 64  # so at most 16 bounces in a step
MOST_TURNS, _MOST_LOSS = 4096, 8.0  # for one body in one step


@helper
def is_soft(first: Row, second: Row) -> bool:
    """Only two free bodies can sink into each other, so that nothing is ever pushed through fixed parts."""
    return bool((first.stiffness > 0 or second.stiffness > 0) and is_free(first) and is_free(second))


@helper
def is_elastic(first: Row, second: Row) -> bool:
    return bool(first.bounce * second.bounce == 1 and not (first.friction or second.friction))


@helper
def is_dull(scene: Row, closing: float, bounce: float) -> bool:
    """Whether two bodies inside a heap would part too slowly for their impact to be worth following."""
    return bool(closing * max(bounce, 1 / HEAP_SPEEDS) < scene.slow)


@helper
def is_lively(scene: Row, first: Row, second: Row, speed: float) -> bool:
    """Whether an elastic impact is followed though it is slow enough to rest.

    Near a planet `scene.slow` can be metres a second, and an orbit that skims it would lose its energy.
    """
    varying = scene.varying or scene.any_soft
    return bool(varying and first.bounce * second.bounce == 1 and speed * _LIVELY > scene.slow > 0)


@helper
def has_collapsed(state: Row) -> bool:
    """Dull bodies can meet endlessly in a finite time, and end up moving as one. This cuts that short."""
    return bool(state.free and (state.loss > _MOST_LOSS or state.turns > MOST_TURNS))


@helper
def constrain(pair: Row, bodies: Rows, first: int, second: int, gap: Gap) -> None:
    """Make the pair an engaged constraint between two bodies, of which the first is free."""
    pair.first, pair.second, pair.anchored = first, second, not is_free(bodies[second])
    pair.gap, pair.normal_x, pair.normal_y, pair.feature = gap
    pair.friction = max(bodies[first].friction, bodies[second].friction)
    pair.bounce = bodies[first].bounce * bodies[second].bounce
    pair.trigger = ENGAGED
    pair.allowance = pair.impulse = pair.tangent = pair.least = pair.preload = 0.0
    pair.most, pair.soft, pair.twin = NEVER, False, False


@helper
def constrain_contact(pair: Row, bodies: Rows, contact: Row) -> None:
    """As the narrow phase measured it."""
    gap = contact.gap, contact.normal_x, contact.normal_y, contact.feature
    constrain(pair, bodies, contact.first, contact.second, gap)


@helper
def load_body(motion: Row, body: Row, x: float, y: float) -> None:
    motion.x, motion.y = x, y
    motion.inverse_mass = 1 / body.mass if is_free(body) else 0.0


@helper
def drop_seams(bodies: Rows, pairs: Rows) -> None:
    """Drop each pair with a fixed corner that lies in a face which the same body is paired with.

    Such a corner is only a seam in one surface. A body's anchored pairs must be next to each other.
    """
    for number in range(len(pairs)):
        corner = pairs[number]
        if not corner.anchored or corner.feature == FACE:
            continue
        for way in (-1, 1):
            place = number + way
            while 0 <= place < len(pairs) and pairs[place].first == corner.first:
                face = pairs[place]
                if face.anchored and face.feature == FACE and _hides(bodies[corner.first], face, corner):
                    corner.trigger = DROPPED
                place += way


@helper
def are_twins(one: Row, other: Row) -> bool:
    """Whether two pairs are one body against fixed things that it meets as one surface, as at a seam."""
    if not (one.anchored and other.anchored and one.first == other.first):
        return False
    parallel = one.normal_x * other.normal_x + one.normal_y * other.normal_y > 1 - 1e-12
    return bool(parallel and abs(one.gap - other.gap) < SKIN and abs(one.closing - other.closing) < 1e-4)


@helper
def bears_load(pairs: Rows, number: int) -> bool:
    """Whether the pair has `stopped` its body, or a twin has. Which of two twins does is only chance."""
    pair = pairs[number]
    if pair.stopped or not pair.anchored:
        return bool(pair.stopped)
    for way in (-1, 1):
        place = number + way
        while 0 <= place < len(pairs) and pairs[place].first == pair.first:
            if pairs[place].stopped and are_twins(pair, pairs[place]):
                return True
            place += way
    return False


@helper
def _hides(body: Row, face: Row, corner: Row) -> bool:
    if not is_round(body):
        return bool(corner.feature == TIPS)
    radius = max(half_extent(body, face.normal_x, face.normal_y), SKIN)
    cosine = face.normal_x * corner.normal_x + face.normal_y * corner.normal_y
    return bool(radius + face.gap - (radius + corner.gap) * cosine < 0.1 * SKIN)
