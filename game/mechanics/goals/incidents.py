"""Who broke a limit or met a hazard, on what, and where: noted in the step in which it happened."""

from game.components.frame import Reason
from game.jit.decorators import helper
from game.jit.records import Row
from game.mechanics.arrivals import entry, involves, other_in
from game.mechanics.goals.progress import impacts_before
from game.mechanics.goals.step import Step
from game.mechanics.names import is_actor
from game.mechanics.run import Fate
from game.physics.collision.distance import measure_gap
from game.physics.tolerances import INSTANT, NEVER


@helper
def note_failure(step: Step, goal: Row, incident: Row) -> None:
    incident.time = step.scene.time
    if goal.culprit >= 0:
        _note_body(step, incident, goal.culprit)
    if goal.reason == Reason.TOUCHED_AVOIDED:
        note_meeting(step, incident, goal.culprit, goal.avoid)
    elif goal.reason == Reason.TOO_MANY_IMPACTS:
        _note_excess(step, goal, incident)
    elif goal.culprit >= 0 and incident.fate == Fate.BROKEN:
        for impact in step.impacts:
            if involves(impact, goal.culprit):
                _note_impact(step, incident, impact, goal.culprit)


@helper
def note_meeting(step: Step, incident: Row, index: int, names: int) -> None:
    """Of a body that touched, entered or was inside something of those names."""
    body, bodies = step.bodies[index], step.bodies
    _note_body(step, incident, index)
    entered = entry(step.scene, body, index, step.zones, names, step.impacts)[0]
    for impact in step.impacts:
        if (
            involves(impact, index)
            and impact.time <= entered
            and bodies[other_in(impact, index)].tags & names
        ):
            _note_impact(step, incident, impact, index)
            return
    if entered < NEVER:
        began, ended = step.scene.step_began, min(step.scene.time, body.gone_at)
        share = (entered - began) / (ended - began + INSTANT)
        incident.x += (body.start_x - body.x) * (1 - share)
        incident.y += (body.start_y - body.y) * (1 - share)
    elif body.touched & names:  # it leans on it
        least = NEVER
        for number in range(len(bodies)):
            other = bodies[number]
            if other.tags & names and number != index and other.present:
                gap = measure_gap(body, other, other.x - body.x, other.y - body.y)[0]
                if gap < least:
                    least, incident.other = gap, other.part


@helper
def busiest_count(step: Step, goal: Row, until: float) -> int:
    """The most impacts that the goal's limit finds on any of its bodies."""
    if goal.counting or not goal.actors:
        return impacts_before(step, goal, 0, until)
    most = 0
    for index in range(len(step.bodies)):
        if is_actor(step.bodies[index], goal.actors) and step.bodies[index].impacts > most:
            most = max(most, impacts_before(step, goal, index, until))
    return most


@helper
def _note_excess(step: Step, goal: Row, incident: Row) -> None:
    """The first impact that was one too many."""
    counted, shared = goal.counting or goal.actors, bool(goal.counting or not goal.actors)
    for impact in step.impacts:
        for index in (int(impact.first), int(impact.second)):
            is_blamed = shared or goal.culprit < 0 or goal.culprit == index
            if (
                is_blamed
                and is_actor(step.bodies[index], counted)
                and impacts_before(step, goal, index, impact.time + 2 * INSTANT) > goal.most_impacts
            ):
                _note_impact(step, incident, impact, index)
                return


@helper
def _note_body(step: Step, incident: Row, index: int) -> None:
    body = step.bodies[index]
    incident.part, incident.x, incident.y, incident.fate = body.part, body.x, body.y, step.fates[index].fate


@helper
def _note_impact(step: Step, incident: Row, impact: Row, index: int) -> None:
    incident.part = step.bodies[index].part
    incident.other = step.bodies[other_in(impact, index)].part
    incident.x, incident.y, incident.speed = impact.x, impact.y, impact.speed
