"""A first guess at the impulses of many free bodies that meet at once.

Sweeps crawl when a light body meets many heavy ones. Plain conjugate gradients need about one step for each
different mass, but cannot keep an impulse from pulling, so they stop before one would.
"""

from game.jit.decorators import helper
from game.jit.records import Rows
from game.physics.solver.impulses import closing_of, push

_MOST_STEPS = 32


@helper
def guess_impulses(movers: Rows, links: Rows) -> None:
    """Set the impulses of the links between free bodies, from zero. The movers are left pushed."""
    before = first = 0.0
    for _ in range(_MOST_STEPS):
        residual = 0.0
        for link in links:
            link.change = 0.0 if link.anchored else closing_of(movers, link)
            residual += link.change * link.change
        first = first or residual
        if not residual > 1e-30 * first:
            break
        for link in links:
            link.trend = link.change + residual / before * link.trend if before else link.change
            push(movers, link, link.trend, 0.0)
        before, curvature = residual, 0.0
        for link in links:
            curvature += link.trend * (link.change - closing_of(movers, link))
        length = best = residual / curvature if curvature > 0 else 0.0
        for link in links:
            if link.trend < 0:
                length = min(length, link.impulse / -link.trend)
        for link in links:
            push(movers, link, (length - 1) * link.trend, 0.0)
            link.impulse += length * link.trend
        if length < best or not length:
            break
