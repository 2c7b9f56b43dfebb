"""A first guess at the impulses of many free bodies that meet at once.

Sweeps crawl when a light body meets many heavy ones. Plain conjugate gradients need about one step for each
different mass, but cannot keep an impulse from pulling, so they stop before one would.
"""

from game.jit.decorators import helper
from game.jit.records import Rows
from game.physics.solver.impulses import apply_impulse, closing_of

_MOST_STEPS = 32


@helper
def guess_impulses(motions: Rows, pairs: Rows) -> None:
    """Set the impulses of the pairs between free bodies, from zero. The motions are left pushed."""
    before = first = 0.0
    for _ in range(_MOST_STEPS):
        residual = 0.0
        for pair in pairs:
            pair.change = 0.0 if pair.anchored else closing_of(motions, pair)
            residual += pair.change * pair.change
        first = first or residual
        if not residual > 1e-30 * first:
            break
        for pair in pairs:
            pair.trend = pair.change + residual / before * pair.trend if before else pair.change
            apply_impulse(motions, pair, pair.trend, 0.0)
        before, curvature = residual, 0.0
        for pair in pairs:
            curvature += pair.trend * (pair.change - closing_of(motions, pair))
        length = best = residual / curvature if curvature > 0 else 0.0
        for pair in pairs:
            if pair.trend < 0:
                length = min(length, pair.impulse / -pair.trend)
        for pair in pairs:
            apply_impulse(motions, pair, (length - 1) * pair.trend, 0.0)
            pair.impulse += length * pair.trend
        if length < best or not length:
            break
