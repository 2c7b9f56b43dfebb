"""The path of a body that turns: its angle follows a parabola, as its centre does."""

import math
from typing import NamedTuple

from game.jit.decorators import helper
from game.jit.records import Row
from game.physics.dynamics.integrate import follow_path, position_at, velocity_at
from game.physics.rigid.rotation import Pose, axis_at, seen_from, unturned


class Moment(NamedTuple):
    """A body at one instant."""

    pose: Pose
    velocity_x: float
    velocity_y: float
    spin: float


class Relative(NamedTuple):
    """One body at an instant, in the frame of another."""

    pose: Pose
    velocity_x: float  # of its centre, less that of the other's
    velocity_y: float
    spin: float
    frame_spin: float


class Bend(NamedTuple):
    """How a point of one body can be accelerated in another's frame, for some time to come."""

    pull_x: float  # m/s² between their centres
    pull_y: float
    # Turning adds no more than `base`, and the next two times the point's distances from the centres.
    base: float
    own: float
    frame: float
    speed: float  # m/s: the most between their centres
    spin: float  # rad/s: the most that the point's own body has


@helper
def angle_at(body: Row, rigid: Row, time: float) -> tuple[float, float]:
    """And its spin."""
    elapsed = time - body.path_time
    gained = rigid.path_spin_rate * elapsed
    return rigid.path_angle + (rigid.path_spin + 0.5 * gained) * elapsed, rigid.path_spin + gained


@helper
def moment_at(body: Row, rigid: Row, time: float) -> Moment:
    x, y = position_at(body, time)
    velocity_x, velocity_y = velocity_at(body, time)
    if not (rigid.path_spin or rigid.path_spin_rate):
        return Moment(Pose(x, y, body.axis_x, body.axis_y), velocity_x, velocity_y, 0.0)
    angle, spin = angle_at(body, rigid, time)
    cos, sin = axis_at(angle)
    return Moment(Pose(x, y, cos, sin), velocity_x, velocity_y, spin)


@helper
def unspun(moment: Moment) -> Moment:
    """A ball's spin does not change what it touches."""
    return Moment(Pose(moment.pose.x, moment.pose.y, 1.0, 0.0), moment.velocity_x, moment.velocity_y, 0.0)


@helper
def relative_to(frame: Moment, other: Moment) -> Relative:
    x, y = unturned(frame.pose, other.velocity_x - frame.velocity_x, other.velocity_y - frame.velocity_y)
    return Relative(seen_from(frame.pose, other.pose), x, y, other.spin, frame.spin)


@helper
def velocity_of(other: Relative, x: float, y: float) -> tuple[float, float]:
    """Of the other body's point that is at this place in the frame."""
    return (
        other.velocity_x - other.spin * (y - other.pose.y) + other.frame_spin * y,
        other.velocity_y + other.spin * (x - other.pose.x) - other.frame_spin * x,
    )


@helper
def bend_of(
    pose: Pose, other: Relative, x: float, y: float, rates: tuple[float, float], window: float
) -> Bend:
    """For the frame with this pose. `x` and `y` are the other's acceleration less the frame's, on the table.

    `rates` are the angular accelerations of the frame and of the other.
    """
    pull_x, pull_y = unturned(pose, x, y)
    pull = math.sqrt(x * x + y * y)
    speed = (
        math.sqrt(other.velocity_x * other.velocity_x + other.velocity_y * other.velocity_y) + pull * window
    )
    frame_spin = max(abs(other.frame_spin), abs(other.frame_spin + rates[0] * window))
    spin = max(abs(other.spin), abs(other.spin + rates[1] * window))
    frame = frame_spin * frame_spin + abs(rates[0])
    base = pull * min(frame_spin * window, 2.0) + (2 * frame_spin + frame * window) * speed
    own = spin * spin + abs(rates[1]) + 2 * frame_spin * spin + frame * min(spin * window, 2.0)
    return Bend(pull_x, pull_y, base, own, frame, speed, spin)


@helper
def turning_bound(bend: Bend, other: Relative, x: float, y: float) -> float:
    """The most, in m/s², that turning adds to the acceleration of the other's point at this place."""
    own = abs(x - other.pose.x) + abs(y - other.pose.y)
    return bend.base + bend.own * own + bend.frame * (abs(x) + abs(y))


@helper
def turn_within(rigid: Row, seconds: float) -> float:
    """No less than the angle, in rad, through which it turns in so long from the start of its path."""
    return float((abs(rigid.path_spin) + 0.5 * abs(rigid.path_spin_rate) * seconds) * seconds)


@helper
def follow(body: Row, rigid: Row, figure: Row, time: float) -> None:
    """Set a free body's state to that at a time on its path, and say how far turning swings it on the way."""
    follow_path(body, time)
    if rigid.turns:
        rigid.angle, rigid.spin = angle_at(body, rigid, time)
        body.axis_x, body.axis_y = axis_at(rigid.angle)
        body.swing = figure.arm * min(turn_within(rigid, time - body.path_time), 2.0)
