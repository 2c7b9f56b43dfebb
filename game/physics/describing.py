"""Copying what a frame shows out of the first copy of the world."""

from game.jit.decorators import kernel
from game.physics.records import GoalStates, Shapes
from game.physics.rules.tables import Cars, Goals
from game.physics.tables import Bodies, Scenes


@kernel
def describe(
    scenes: Scenes,
    bodies: Bodies,
    cars: Cars,
    goals: Goals,
    shapes: Shapes,
    goal_states: GoalStates,
    tick: float,
) -> tuple[int, int, int, int, int, int, tuple[int, int], int, int]:
    """Fill in the shapes and goal states, and empty the impact log. Returns the frame's single values."""
    for index in range(len(shapes)):
        body, shape = bodies[0, index], shapes[index]
        shape.x, shape.y = body.x, body.y
        shape.velocity_x, shape.velocity_y = body.velocity_x, body.velocity_y
        shape.radius, shape.half_width, shape.half_height = body.radius, body.half_width, body.half_height
        shape.axis_x, shape.axis_y = body.axis_x, body.axis_y
        shape.mass, shape.bounce = body.mass if body.mass > 0 else body.pull_mass, body.bounce
        shape.part, shape.hits_left, shape.impacts = body.part, body.hits_left, body.impacts
        shape.present, shape.waiting = body.present, body.waiting
    for car in cars[0]:
        shapes[car.body].axis_x, shapes[car.body].axis_y = car.heading_x, car.heading_y
    for index in range(len(goal_states)):
        goal, state = goals[0, index], goal_states[index]
        state.progress, state.reason, state.impacts = goal.progress, goal.reason, goal.impacts
        state.done, state.needed = goal.done, goal.needed
    scene = scenes[0]
    logged, scene.logged, scene.logged_before_step = scene.logged, 0, 0
    score = scene.left_score, scene.right_score
    verdict = scene.outcome, scene.reason, scene.culprit, scene.stars
    return int(scene.time / tick + 0.5), logged, *verdict, score, scene.impact_count, scene.strained_steps
