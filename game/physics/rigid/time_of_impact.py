"""When two bodies on their paths first touch, piece by piece."""

import math
from typing import NamedTuple

from game.jit.decorators import helper
from game.jit.records import Row, Rows
from game.physics.rigid.advancement import (
    CIRCLE,
    Advance,
    advance_ball,
    advance_point_on_arc,
    advance_polygon_on_arc,
    advance_polygons,
)
from game.physics.rigid.distance import comes_first, gap_from_side, is_ball, may_reach
from game.physics.rigid.motion import bend_of, moment_at, relative_to, turn_within, unspun
from game.physics.rigid.rotation import Pose, placed, turned
from game.physics.tolerances import NEVER

_MOST_ADVANCES = 64


class Mover(NamedTuple):
    body: Row
    rigid: Row
    figure: Row


class Meeting(NamedTuple):
    time: float  # s since the step began, or NEVER
    gap: float  # when the search began
    normal_x: float  # then, from the first to the second
    normal_y: float


@helper
def meeting_of(
    first: Mover,
    second: Mover,
    pieces: Rows,
    vertices: Rows,
    contacts: Rows,
    now: float,
    until: float,
    margin: float,
) -> Meeting:
    """The gap may be NEVER if it stays wider than the margin. Pieces that `contacts` hold are left out."""
    there = relative_to(moment_at(first.body, first.rigid, now), moment_at(second.body, second.rigid, now))
    x = second.body.path_acceleration_x - first.body.path_acceleration_x
    y = second.body.path_acceleration_y - first.body.path_acceleration_y
    speed = abs(there.velocity_x) + abs(there.velocity_y) + 0.5 * (abs(x) + abs(y)) * (until - now)
    reach = margin + speed * (until - now)
    for body, rigid, figure in (first, second):
        reach += figure.arm * min(turn_within(rigid, until - body.path_time), 2.0)

    time, gap, normal_x, normal_y = NEVER, NEVER, 1.0, 0.0
    for other in range(second.figure.first_piece, second.figure.first_piece + second.figure.piece_count):
        x, y = placed(there.pose, pieces[other].x, pieces[other].y)
        for one in range(first.figure.first_piece, first.figure.first_piece + first.figure.piece_count):
            if not may_reach(pieces[one], x, y, pieces[other].bound + reach):
                continue
            held = _held_features(contacts, one, other)
            if (held and not pieces[one].is_arc and not pieces[other].is_arc) or (
                pieces[one].is_arc and pieces[other].is_arc
            ):
                continue
            if pieces[one].count > 1 and _is_beyond(pieces[one], pieces[other], vertices, there.pose, reach):
                continue
            way = 1.0 if comes_first(pieces[one], pieces[other]) else -1.0
            movers = (first, second) if way > 0 else (second, first)
            pair = (pieces[one], pieces[other]) if way > 0 else (pieces[other], pieces[one])
            found = _pieces_meet(
                movers[0], movers[1], pair[0], pair[1], vertices, held, now, min(until, time)
            )
            time = min(time, found.time)
            if found.gap < gap:
                gap, normal_x, normal_y = found.gap, way * found.normal_x, way * found.normal_y
    return Meeting(time, gap, normal_x, normal_y)


@helper
def _is_beyond(piece: Row, other: Row, vertices: Rows, pose: Pose, reach: float) -> bool:
    """Whether one of a polygon's sides has all of another piece further off than that."""
    beyond = False
    for number in range(piece.start, piece.start + piece.count):
        beyond = beyond or gap_from_side(vertices[number], other, vertices, pose) > reach + other.radius
    return beyond


@helper
def _held_features(contacts: Rows, one: int, other: int) -> int:
    held = 0
    for contact in contacts:
        if contact.held and (min(one, other), max(one, other)) == (
            min(contact.first_piece, contact.second_piece),
            max(contact.first_piece, contact.second_piece),
        ):
            held |= 1 << min(contact.feature, CIRCLE)
    return held


@helper
def _pieces_meet(
    first: Mover, second: Mover, one: Row, other: Row, vertices: Rows, held: int, now: float, until: float
) -> Meeting:
    time, gap, normal_x, normal_y = now, NEVER, 1.0, 0.0
    if held and is_ball(other):
        return Meeting(NEVER, gap, normal_x, normal_y)
    x = second.body.path_acceleration_x - first.body.path_acceleration_x
    y = second.body.path_acceleration_y - first.body.path_acceleration_y
    rates = 0.0 if is_ball(one) else first.rigid.path_spin_rate, second.rigid.path_spin_rate
    for advance in range(_MOST_ADVANCES):
        frame, moment = moment_at(first.body, first.rigid, time), moment_at(second.body, second.rigid, time)
        frame = unspun(frame) if is_ball(one) else frame
        there = relative_to(frame, moment)
        bend = bend_of(frame.pose, there, x, y, rates, until - time)
        step = Advance(NEVER, NEVER, 1.0, 0.0)
        if not is_ball(other):
            back = relative_to(moment, frame)
            bends = bend, bend_of(moment.pose, back, -x, -y, (rates[1], rates[0]), until - time)
            if one.is_arc:
                step = advance_polygon_on_arc(one, other, vertices, there, back, bends, held)
            else:
                step = advance_polygons(one, other, vertices, there, back, bends)
        elif one.is_arc:
            right, up = there.pose.x - one.inside_x, there.pose.y - one.inside_y
            within = math.sqrt(right * right + up * up) < one.radius
            if not within or other.radius < one.radius:
                step = advance_point_on_arc(
                    one, vertices, there, bend, there.pose.x, there.pose.y, other.radius, within
                )
        else:
            step = advance_ball(one, vertices, there, bend, there.pose.x, there.pose.y, other.radius)
        if not advance:
            gap, (normal_x, normal_y) = step.gap, turned(frame.pose, step.normal_x, step.normal_y)
        if time + step.seconds == time:
            break
        time += step.seconds
        if not time <= until:
            return Meeting(NEVER, gap, normal_x, normal_y)
    return Meeting(time, gap, normal_x, normal_y)
