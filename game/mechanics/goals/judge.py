"""Judging a run after each step: its goals, its limits, its hazards and its end.

What happens in a step is judged at its own instant, so an impact just after the winning moment does no harm.
"""

from game.components.frame import Outcome, Progress, Reason
from game.ecs.store import Store, current_store
from game.ecs.system import Stage, TableSystem
from game.ecs.table import JOINTS, RIGID_BODIES
from game.jit.decorators import helper, kernel
from game.jit.records import Row, Rows
from game.mechanics.goals.goal import Goal, Goals
from game.mechanics.goals.leaving import find_tethers
from game.mechanics.goals.limits import find_hazard_victim, judge_limits, lacks_impacts
from game.mechanics.goals.objectives import LIMIT
from game.mechanics.goals.progress import fail, judge_objectives, opens_at
from game.mechanics.goals.stay import Stay, Stays
from game.mechanics.goals.step import STANDINGS, Standings, Step
from game.mechanics.goals.stillness import watch_for_rest
from game.mechanics.registry import scheduled
from game.mechanics.run import FATES, Fates, Run, Runs
from game.mechanics.zone import Zone, Zones
from game.physics.rigid.tables import Joints, RigidBodies
from game.physics.tables import Bodies, Impacts, Scenes
from game.physics.tolerances import CLOCK_SLACK, NEVER


@scheduled(Stage.REACT, order=100)
class Judge(TableSystem):
    """Judges each `Goal`, and from them the `Run`. A world with none runs free."""

    needs = Goal

    def process(self, dt: float) -> None:
        judge.run(*judged_tables(current_store()))


def judged_tables(store: Store) -> tuple[Rows, ...]:
    """The first arguments of `judge` and of `witness`, from which each makes its `Step`."""
    tables = store.tables
    return (
        store.scenes,
        tables[Run.table],
        store.bodies,
        tables[FATES],
        tables[STANDINGS],
        tables[Zone.table],
        tables[Goal.table],
        tables[Stay.table],
        tables[RIGID_BODIES],
        tables[JOINTS],
        store.work.log,
    )


@kernel
def judge(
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
) -> None:
    for copy in range(len(scenes)):
        scene, run = scenes[copy], runs[copy]
        if scene.paused or run.outcome != Outcome.OPEN:
            continue
        impacts = log[copy, scene.logged_before_step : scene.logged]
        step = Step(
            scene,
            run,
            bodies[copy],
            fates[copy],
            standings[copy],
            zones[copy],
            impacts,
            goals[copy],
            stays[copy],
            rigids[copy],
            joints[copy],
        )
        find_tethers(step)
        quiet = watch_for_rest(step)
        judge_objectives(step)
        won_at = winning_time(scene, step.goals)
        if won_at < NEVER and (won_at > run.time_limit + CLOCK_SLACK or lacks_impacts(step, won_at)):
            won_at = NEVER
        for goal in step.goals:
            judge_limits(step, goal, won_at)
        victim = find_hazard_victim(step, won_at)
        if victim >= 0:
            _lose(run, Reason.HAZARD.value, victim)
        else:
            _decide(scene, run, step.goals, won_at, quiet)


@helper
def _held_at(goals: Rows, goal: Row) -> float:
    """When the goal's `hold` is over, which may be yet to come; NEVER if it has not begun."""
    if goal.objective == LIMIT:
        return float(opens_at(goals, goal) + goal.hold)
    return float(goal.met_at + goal.hold) if goal.progress == Progress.MET else NEVER


@helper
def winning_time(scene: Row, goals: Rows) -> float:
    """When the last objective was met and held, if that is by now; else NEVER, as with only limits."""
    latest = -NEVER
    for goal in goals:
        if not goal.star and (goal.objective != LIMIT or goal.hold):
            latest = max(latest, _held_at(goals, goal))
    return max(latest, scene.step_began) if -NEVER < latest <= scene.time + CLOCK_SLACK else NEVER


@helper
def _decide(scene: Row, run: Row, goals: Rows, won_at: float, quiet: bool) -> None:
    all_met, only_limits, holding, too_few = True, True, False, False
    for goal in goals:
        holding |= goal.under_way and goal.progress == Progress.PENDING
        if goal.star:
            continue
        if goal.progress == Progress.FAILED:
            _lose(run, goal.reason, goal.culprit)
            return
        all_met &= goal.progress == Progress.MET
        only_limits &= goal.objective == LIMIT and not goal.hold
        holding |= goal.hold > 0 and scene.step_began < _held_at(goals, goal) < NEVER
    out_of_time = scene.time >= run.time_limit - CLOCK_SLACK
    ended = out_of_time or (quiet and not holding)
    if all_met and (won_at < NEVER or (only_limits and ended)):
        run.outcome, run.stars = Outcome.WON, 1 + _settle_stars(goals, min(won_at, scene.time))
    elif ended:
        for goal in goals:
            short = goal.too_early or (goal.objective == LIMIT and goal.impacts < goal.least_impacts)
            if short and not goal.star and goal.progress == Progress.PENDING:
                fail(goal, Reason.TOO_FEW_IMPACTS.value, -1)
                too_few = True
        cause = Reason.OUT_OF_TIME if out_of_time else Reason.ALL_STILL
        _lose(run, (Reason.TOO_FEW_IMPACTS if too_few else cause).value, -1)


@helper
def _settle_stars(goals: Rows, won_at: float) -> int:
    """Take back each star that the win came before, or cut short of its hold or partner. Counts the rest."""
    earned = 0
    for star in goals:
        if star.star and star.progress == Progress.MET:
            alone = star.together >= 0 and goals[star.together].progress != Progress.MET
            if alone or (
                (star.hold or star.objective != LIMIT) and _held_at(goals, star) > won_at + CLOCK_SLACK
            ):
                star.progress = Progress.PENDING
            else:
                earned += 1
    return earned


@helper
def _lose(run: Row, reason: int, culprit: int) -> None:
    run.outcome, run.reason, run.culprit = Outcome.LOST, reason, culprit
