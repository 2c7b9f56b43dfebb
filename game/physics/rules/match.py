"""A match of Pong: returns speed the ball up, and a ball that leaves by either end scores."""

import math

from game.jit.decorators import helper, kernel
from game.jit.records import Row, Rows
from game.physics.rules.arrivals import speed_of
from game.physics.rules.chance import draw
from game.physics.rules.tables import Matches, Outcome, Reason
from game.physics.tables import PADDLE, Bodies, Scenes

_PAUSE = 0.9  # s before a serve
_FASTEST = 3.0  # times the serve's speed
_STEEPEST = 0.85  # the sine of a return's angle, so that no rally stalls
_LEAN = 0.5  # added to that sine by the very end of a paddle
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
                _return(ball, match, _off_centre(bodies[copy], ball))
            out = ball.radius + ball.half_width + 0.2
            if not -out <= ball.x <= scene.width + out:
                _score(scene, ball, match)
            elif ball.lost and not ball.breakable:  # a pocket took it
                ball.present, ball.removed, ball.lost = True, False, False
                _serve(scene, ball, match, ball.velocity_x)
            elif not -out <= ball.y <= scene.height + out:
                _serve(scene, ball, match, ball.velocity_x)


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
        up = min(max(ball.velocity_y / speed + _LEAN * off_centre, -_STEEPEST), _STEEPEST)
        speed = min(speed * match.speed_up, _FASTEST * match.serve_speed)
        ball.velocity_x = math.copysign(speed * math.sqrt(1 - up * up), ball.velocity_x)
        ball.velocity_y = speed * up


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
