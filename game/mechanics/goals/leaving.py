"""Which bodies have left the table for good."""

from game.jit.decorators import helper
from game.jit.records import Row
from game.mechanics.goals.step import Step
from game.mechanics.run import Fate
from game.physics.dynamics.integrate import is_free
from game.physics.rigid.tables import TABLE

OFF_TABLE = 1.0  # m


@helper
def is_gone(step: Step, index: int) -> bool:
    """Whether it has broken, been swallowed or removed, or left the table with nothing to bring it back."""
    if step.fates[index].fate >= Fate.BROKEN:
        return True
    return _is_leaving(step.scene, step.run, step.bodies[index]) and not step.standings[index].tethered


@helper
def find_tethers(step: Step) -> None:
    """Mark each body that joints tie, however long the chain, to the table or to one that is not leaving."""
    bodies, standings, loose = step.bodies, step.standings, False
    for joint in step.joints:
        for end in (joint.first, joint.second):
            if end >= 0:
                standings[end].tethered = not _is_leaving(step.scene, step.run, bodies[end])
                loose |= not standings[end].tethered
    while loose:
        loose = False
        for joint in step.joints:
            for near, far in ((joint.first, joint.second), (joint.second, joint.first)):
                holds = far == TABLE or (far >= 0 and bodies[far].present and standings[far].tethered)
                if joint.present and holds and near >= 0 and not standings[near].tethered:
                    standings[near].tethered = loose = True


@helper
def is_on_table(run: Row, body: Row) -> bool:
    return bool(0 <= body.x <= run.width and 0 <= body.y <= run.height)


@helper
def reach_of(body: Row) -> float:
    """No part of it is further from its centre."""
    return float(body.radius + body.half_width + body.half_height)


@helper
def _is_leaving(scene: Row, run: Row, body: Row) -> bool:
    if is_on_table(run, body) or not is_free(body):
        return False
    margin = OFF_TABLE + body.radius + body.half_width + body.half_height
    pull_x, pull_y = body.acceleration_x, body.acceleration_y
    if scene.attraction:  # it always pulls back, however feebly, so distance decides instead
        margin += max(run.width, run.height)
        pull_x, pull_y = pull_x - body.pull_x, pull_y - body.pull_y
    return _escapes(body.x, body.velocity_x, pull_x, run.width, margin) or _escapes(
        body.y, body.velocity_y, pull_y, run.height, margin
    )


@helper
def _escapes(place: float, speed: float, pull: float, side: float, margin: float) -> bool:
    return (place < -margin and speed <= 0 and pull <= 0) or (
        place > side + margin and speed >= 0 and pull >= 0
    )
