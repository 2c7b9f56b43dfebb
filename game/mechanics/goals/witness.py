"""Gathering the evidence that explains a verdict. It changes no outcome, so the solver goes without it."""

from typing import Annotated

import esper

from game.components.evidence import ATTEMPT, BLANK_ATTEMPT, BLANK_INCIDENT, INCIDENT, NO_GOAL
from game.components.frame import Frame, Outcome, Progress, Reason
from game.ecs.component import Column, Component
from game.ecs.lookup import row_of
from game.ecs.store import Store, current_store
from game.ecs.system import Stage, TableSystem
from game.ecs.table import Scope, Table
from game.jit.decorators import helper, kernel
from game.jit.records import Row, Rows
from game.level.model import goals as model
from game.level.model.layout import answers_to
from game.level.model.level import Level
from game.mechanics.arrivals import involves
from game.mechanics.breakable import Breakable, Breakables
from game.mechanics.goals.approaches import is_about, note_approach
from game.mechanics.goals.goal import Goals
from game.mechanics.goals.incidents import busiest_count, note_failure, note_meeting
from game.mechanics.goals.judge import judged_tables, winning_time
from game.mechanics.goals.objectives import time_done
from game.mechanics.goals.progress import counts_impacts, has_done, impacts_before, opens_at
from game.mechanics.goals.stay import Stays
from game.mechanics.goals.step import Standings, Step
from game.mechanics.goals.stillness import watch_for_rest
from game.mechanics.names import HAZARD
from game.mechanics.registry import Spawning, scheduled, spawns
from game.mechanics.run import Fates, Runs
from game.mechanics.zone import Zones
from game.physics.rigid.tables import Joints, RigidBodies
from game.physics.tables import Bodies, Impacts, Scenes
from game.physics.tolerances import CLOCK_SLACK, INSTANT, NEVER

_MOST_FOLLOWED = 64  # bodies for one goal; of a greater crowd, only the count is told


class Attempt(Component, table=Table(ATTEMPT, Scope.OWNERS, BLANK_ATTEMPT)):
    goal = Column(int)
    part = Column(int)
    wanted = Column(int, -1)


class Incident(Component, table=Table(INCIDENT, Scope.OWNERS, BLANK_INCIDENT)):
    @staticmethod
    def add_to_frame(store: Store, frame: Frame) -> None:
        if store[Incident]["time"][0, -1] < NEVER:
            frame.attempts, frame.incidents = store[Attempt][0].copy(), store[Incident][0].copy()


@spawns(model.Goal)
def spawn_evidence(goal: model.Goal, spawning: Spawning) -> tuple[()]:
    """A goal has many rows of evidence, so each is an entity of its own. The first goal adds the run's."""
    level, parts, row = spawning.level, spawning.parts, spawning.number
    if not level.goals:
        return ()
    esper.create_entity(Incident())
    if row == 0:
        esper.create_entity(Incident())
    doers = [
        index
        for index, part in enumerate(parts)
        if goal.objective and (answers_to(part, goal.body) if goal.body else part.movable)
    ]
    if len(doers) <= _MOST_FOLLOWED:
        for index in doers:
            wanted = _zone_of_colour(level, goal, parts[index].colour)
            esper.create_entity(Attempt(goal=row, part=index, wanted=wanted))
    if row == 0:
        named = [index for index, part in enumerate(parts) if part.breaks and "#" not in part.id]
        for index in named[:_MOST_FOLLOWED]:
            esper.create_entity(Attempt(goal=NO_GOAL, part=index))
    return ()


def _zone_of_colour(level: Level, goal: model.Goal, colour: str) -> int:
    """The index of the only one among the goal's zones that has this colour, or -1."""
    zones = enumerate(level.single_zones)
    own = [index for index, zone in zones if answers_to(zone, goal.target) and zone.colour == colour]
    return own[0] if colour and len(own) == 1 else -1


@scheduled(Stage.REACT, order=110)
class Witness(TableSystem):
    """Fills in each `Attempt` and `Incident`, in a world that has only one copy."""

    needs = Incident

    def process(self, dt: float) -> None:
        store = current_store()
        if len(store.scenes) == 1:
            tables = *judged_tables(store), store[Breakable], store[Attempt], store[Incident]
            witness.run(*tables)


@kernel
def witness(
    scenes: Scenes,
    runs: Runs,
    bodies: Bodies,
    fates: Fates,
    standings: Standings,
    zones: Zones,
    goals: Goals,
    stays: Stays,
    rigids: RigidBodies,
    joints: Joints,
    log: Impacts,
    breakables: Breakables,
    attempts: Annotated[Rows, ATTEMPT, 2],
    incidents: Annotated[Rows, INCIDENT, 2],
) -> None:
    scene, run, ending = scenes[0], runs[0], incidents[0, -1]
    if scene.paused:
        return
    impacts = log[0, scene.logged_before_step : scene.logged]
    step = Step(
        scene,
        run,
        bodies[0],
        fates[0],
        standings[0],
        zones[0],
        impacts,
        goals[0],
        stays[0],
        rigids[0],
        joints[0],
    )
    judged = ending.time == NEVER  # in this step
    if not judged:
        watch_for_rest(step)
    for attempt in attempts[0]:
        index = _row_of_part(step.bodies, attempt.part)
        if index >= 0 and attempt.goal == NO_GOAL:
            if judged:
                _note_blows(step, attempt, index, breakables[0])
        elif index >= 0 and attempt.goal < len(step.goals) and is_about(step.bodies[index]):
            goal = step.goals[attempt.goal]
            if judged:
                attempt.done = has_done(step, goal, index)
                if not attempt.done:
                    note_approach(step, goal, attempt, index)
            _note_arrival(step, goal, attempt, index, judged and goal.progress != Progress.FAILED)
    if judged:
        won = run.outcome == Outcome.WON
        now = min(winning_time(scene, step.goals), scene.time) if won else scene.time
        for goal in step.goals:
            _note_standing(step, goal, incidents[0, goal.number], now if won else NEVER)
        if run.outcome != Outcome.OPEN:
            ending.time, ending.count = now, run.parts_placed
            if run.reason == Reason.HAZARD:
                note_meeting(step, ending, run.culprit, HAZARD)


@helper
def _row_of_part(bodies: Rows, part: int) -> int:
    """It is the part's index, unless a system has deleted entities; -1 if this is one of them."""
    for index in range(min(part, len(bodies) - 1), -1, -1):
        if bodies[index].part == part:
            return index
    return -1


@helper
def _note_blows(step: Step, attempt: Row, index: int, breakables: Rows) -> None:
    row = row_of(breakables, index)
    attempt.impacts = breakables[row].hits_left if row >= 0 else 0
    for impact in step.impacts:
        if involves(impact, index):
            attempt.speed = max(attempt.speed, impact.speed)


@helper
def _note_standing(step: Step, goal: Row, incident: Row, until: float) -> None:
    incident.share = max(incident.share, goal.share)
    incident.met_at = goal.met_at if goal.done >= goal.needed else NEVER
    if counts_impacts(goal):
        incident.count = busiest_count(step, goal, until)
    if goal.progress == Progress.FAILED and incident.time == NEVER:
        note_failure(step, goal, incident)


@helper
def _note_arrival(step: Step, goal: Row, attempt: Row, index: int, judged: bool) -> None:
    if not attempt.error:
        return
    since = opens_at(step.goals, goal)
    if goal.gradual and (judged or since == NEVER):  # asking would disturb the judge's own reckoning
        time, speed = step.scene.time if attempt.done else NEVER, 0.0
    else:
        share, under_way = goal.share, goal.under_way
        time, speed = time_done(goal.objective, (step, goal, index, since if since < NEVER else 0.0))
        goal.share, goal.under_way = share, under_way
    if time == NEVER:
        return
    count, in_order = impacts_before(step, goal, index, time), time >= since - INSTANT
    error = (
        _fault(max(goal.least_speed - speed, speed - goal.most_speed) - 1e-9)
        + _fault(float(max(goal.least_impacts - count, count - goal.most_impacts)))
        + _fault(time - goal.within - CLOCK_SLACK)
        + 2.0 * (not in_order)
    )
    if error < attempt.error:
        attempt.error, attempt.arrived_at, attempt.speed = error, time, speed
        attempt.impacts, attempt.in_order = count, in_order


@helper
def _fault(excess: float) -> float:
    """From 1 to 2 for a term that is broken, so that breaking one is nearer than breaking two."""
    return 1 + excess / (1 + excess) if excess > 0 else 0.0
