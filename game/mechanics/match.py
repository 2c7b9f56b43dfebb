"""A match of Pong: returns speed the ball up, and a ball that leaves by either end scores."""

import math
from collections.abc import Iterator
from typing import Annotated

from game.components import Velocity
from game.components.frame import Frame, Outcome, Reason
from game.ecs.component import Column, Component
from game.ecs.lookup import row_of
from game.ecs.store import Store, current_store
from game.ecs.system import Stage, TableSystem
from game.ecs.table import Scope
from game.jit.decorators import helper, kernel
from game.jit.records import Row, Rows
from game.level.model import parts
from game.level.model.layout import answers_to
from game.mechanics.arrivals import speed_of
from game.mechanics.chance import draw
from game.mechanics.names import PADDLE
from game.mechanics.registry import Spawning, scheduled, spawns
from game.mechanics.run import FATES, Fate, Fates, Run, Runs
from game.mechanics.timer import Release, Releases
from game.physics.tables import Bodies, Scenes

_PAUSE = 0.9  # s before a serve
_FASTEST = 3.0  # times the serve's speed
STEEPEST = 0.85  # the sine of a return's angle, so that no rally stalls
LEAN = 0.5  # added to that sine by the very end of a paddle
_SERVE_SLOPE = 0.7
_SERVE_SPEED = 8.0  # m/s, for a ball that is given none


class Match(Component, scope=Scope.OWNING_BODIES):
    """Makes a body the ball of a match, to be served again from one spot after each point."""

    requires = (Release,)
    points = Column(int)  # that end it
    speed_up = Column(float, 1)
    seed = Column(int, 1)
    serve_x = Column(float)
    serve_y = Column(float)
    serve_speed = Column(float)
    keeps_pace = Column(bool)  # each return is faster than the last, whatever a paddle's friction took
    pace = Column(float)  # m/s of the latest return in this rally, if so
    left_score = Column(int)
    right_score = Column(int)

    @staticmethod
    def add_to_frame(store: Store, frame: Frame) -> None:
        for match in store[Match][0]:
            frame.score = int(match.left_score), int(match.right_score)


@spawns(parts.Body)
def spawn_match(ball: parts.Body, spawning: Spawning) -> Iterator[object]:
    if (match := spawning.level.match) and answers_to(ball, match.ball):
        speed = math.sqrt(sum(each * each for each in ball.velocity))
        serve = {"serve_x": ball.at[0], "serve_y": ball.at[1], "serve_speed": speed or _SERVE_SPEED}
        yield Match(points=match.points, speed_up=match.speed_up, seed=spawning.seed(), **serve)
        if not speed:
            yield Velocity(-_SERVE_SPEED, 0.0)


@scheduled(Stage.REACT, order=60)
class Referee(TableSystem):
    """Keeps the score of a match, and serves."""

    needs = Match

    def process(self, dt: float) -> None:
        store = current_store()
        referee.run(store.scenes, store[Run], store.bodies, store[Match], store[Release], store.tables[FATES])


@kernel
def referee(
    scenes: Scenes,
    runs: Runs,
    bodies: Bodies,
    matches: Annotated[Rows, Match.table.row_type, 2],
    releases: Releases,
    fates: Fates,
) -> None:
    for copy in range(len(scenes)):
        scene, run = scenes[copy], runs[copy]
        if scene.paused or run.outcome != Outcome.OPEN:
            continue
        for match in matches[copy]:
            ball, record = bodies[copy, match.body], fates[copy, match.body]
            release = releases[copy, row_of(releases[copy], match.body)]
            if ball.touched & PADDLE:
                _return(ball, match, _off_centre(bodies[copy], ball))
            out = ball.radius + ball.half_width + 0.2
            if not -out <= ball.x <= run.width + out:
                _score(run, ball, match)
                if run.outcome == Outcome.OPEN:
                    _serve(scene, ball, match, release, ball.x)
            elif record.fate == Fate.POCKETED:
                ball.present, record.fate = True, Fate.IN_PLAY
                _serve(scene, ball, match, release, ball.velocity_x)
            elif not -out <= ball.y <= run.height + out:
                _serve(scene, ball, match, release, ball.velocity_x)


@helper
def _off_centre(bodies: Rows, ball: Row) -> float:
    """Where the ball is on the nearest paddle, from -1 at its bottom end to 1 at its top."""
    nearest, share = math.inf, 0.0
    for paddle in bodies:
        if paddle.tags & PADDLE and abs(paddle.x - ball.x) < nearest:
            nearest = abs(paddle.x - ball.x)
            share = min(max((ball.y - paddle.y) / paddle.half_height, -1.0), 1.0)
    return share


@helper
def _return(ball: Row, match: Row, off_centre: float) -> None:
    """A return leans towards the end of the paddle that the ball met, which is how a player aims."""
    speed = speed_of(ball.velocity_x, ball.velocity_y)
    if speed > 0:
        up = min(max(ball.velocity_y / speed + LEAN * off_centre, -STEEPEST), STEEPEST)
        speed = min(max(speed, match.pace) * match.speed_up, _FASTEST * match.serve_speed)
        match.pace = speed if match.keeps_pace else 0.0
        ball.velocity_x = math.copysign(speed * math.sqrt(1 - up * up), ball.velocity_x)
        ball.velocity_y = speed * up


@helper
def _score(run: Row, ball: Row, match: Row) -> None:
    match.right_score += ball.x < 0
    match.left_score += ball.x > 0
    if match.left_score >= match.points:
        run.outcome, run.stars = Outcome.WON, 1
    elif match.right_score >= match.points:
        run.outcome, run.reason = Outcome.LOST, Reason.OUTSCORED


@helper
def _serve(scene: Row, ball: Row, match: Row, release: Row, towards: float) -> None:
    slope = _SERVE_SLOPE * draw(match)
    across = match.serve_speed / speed_of(1.0, slope)
    ball.x = ball.start_x = match.serve_x
    ball.y = ball.start_y = match.serve_y
    ball.velocity_x, ball.velocity_y = math.copysign(across, towards), across * slope
    match.pace = 0.0
    release.time, ball.waiting = scene.time + _PAUSE, True
