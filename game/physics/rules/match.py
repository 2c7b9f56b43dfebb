"""A match of Pong: returns speed the ball up, and a ball that leaves by either end scores."""

import math

from game.physics.compiling import helper, kernel
from game.physics.records import Row
from game.physics.rules.arrivals import speed_of
from game.physics.rules.chance import draw
from game.physics.rules.tables import Matches, Outcome, Reason
from game.physics.tables import PADDLE, Bodies, Scenes

_PAUSE = 0.9  # s before a serve
_FASTEST = 3.0  # times the serve's speed
_LEAST_ACROSS = 0.5  # the share of its speed with which a return crosses the court, so that no rally stalls
_SERVE_SLOPE = 0.7


@kernel
def referee(scenes: Scenes, bodies: Bodies, matches: Matches) -> None:
    for copy in range(len(scenes)):
        scene = scenes[copy]
        if scene.paused or scene.outcome != Outcome.OPEN:
            continue
        for match in matches[copy]:
            ball = bodies[copy, match.body]
            if ball.touched & PADDLE:
                _return(ball, match)
            out = ball.radius + ball.half_width + 0.2
            if not -out <= ball.x <= scene.width + out:
                _score(scene, ball, match)
            elif not -out <= ball.y <= scene.height + out:
                _serve(scene, ball, match, ball.velocity_x)


@helper
def _return(ball: Row, match: Row) -> None:
    speed = speed_of(ball.velocity_x, ball.velocity_y)
    if speed > 0:
        across = max(abs(ball.velocity_x) / speed, _LEAST_ACROSS)
        speed = min(speed * match.speed_up, _FASTEST * match.serve_speed)
        ball.velocity_x = math.copysign(speed * across, ball.velocity_x)
        ball.velocity_y = math.copysign(speed * math.sqrt(max(1 - across * across, 0.0)), ball.velocity_y)


@helper
def _score(scene: Row, ball: Row, match: Row) -> None:
    scene.right_score += ball.x < 0
    scene.left_score += ball.x > 0
    if scene.left_score >= match.points:
        scene.outcome, scene.stars = Outcome.WON, 1
    elif scene.right_score >= match.points:
        scene.outcome, scene.reason = Outcome.LOST, Reason.OUTSCORED
    else:
        _serve(scene, ball, match, ball.x)


@helper
def _serve(scene: Row, ball: Row, match: Row, towards: float) -> None:
    slope = _SERVE_SLOPE * draw(match)
    across = match.serve_speed / speed_of(1.0, slope)
    ball.x = ball.start_x = match.serve_x
    ball.y = ball.start_y = match.serve_y
    ball.velocity_x, ball.velocity_y = math.copysign(across, towards), across * slope
    ball.release_time, ball.waiting = scene.time + _PAUSE, True
