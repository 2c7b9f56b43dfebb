"""Foreseeing what will next cut a path short, and booking it in the queue.

An island's paths all end together: with its interval, or at the first event within it or with something
immovable. Meetings with other free bodies are booked pair by pair, as the plain solver books them.
"""

import math

from game.jit.decorators import helper
from game.jit.records import Row, Rows
from game.physics.ccd.prediction import budget_spent, find_neighbours, offer
from game.physics.collision.time_of_impact import time_to_close
from game.physics.event_queue import book
from game.physics.rigid.advancement import point_clear, time_clear, time_within
from game.physics.rigid.distance import along_side, is_ball, next_vertex, past_ends
from game.physics.rigid.islands import speed_between
from game.physics.rigid.motion import (
    Moment,
    angle_at,
    bend_of,
    moment_at,
    relative_to,
    turning_bound,
    velocity_of,
)
from game.physics.rigid.narrowphase import are_hinged
from game.physics.rigid.rotation import Pose, placed, unturned
from game.physics.rigid.scratch import ANGLE, CONTACT, FACE, STOP, World
from game.physics.rigid.shapes import Shapes
from game.physics.rigid.time_of_impact import Mover, meeting_of
from game.physics.rigid.tolerances import BOUNDARY
from game.physics.solver.constraints import is_dull
from game.physics.tolerances import INSTANT, NEVER

_MOST_ADVANCES = 64
_LEAST_TURN, _MOST_TURN = 0.02, 0.35  # rad


@helper
def first_event(world: World, now: float, until: float) -> float:
    """For the planned members of the island, which are on their new paths. It is no later than `until`."""
    context, rigids, shapes, scratch = world.context, world.rigids, world.shapes, world.scratch
    bodies, island, motions, rows = context.bodies, scratch.islands[0], scratch.motions, scratch.constraints
    for number in range(island.middle, island.end):
        row = rows[number]
        if row.role == CONTACT and row.held and not island.heap:
            until = min(until, now + _time_on_feature(row, bodies, rigids, shapes, now))
        elif row.role == CONTACT and row.held and row.anchored:
            index = row.first if motions[row.first].inverse_mass else row.second
            until = min(until, now + _time_as_aimed(rigids[index], shapes.figures[index]))
        free_to_close = not (row.held or row.dormant or (island.spent and not row.anchored))
        free_to_close &= not island.heap or row.anchored or row.closing > 0.5 * row.slow
        if free_to_close and (row.role == STOP or _has_held_twin(rows, island, number)):
            until = min(until, _time_to_meet(row, bodies, rigids, now, until))

    for place in range(island.member_count):
        index = scratch.members[place]
        if not (rigids[index].planned and bodies[index].solid):
            continue
        first = Mover(bodies[index], rigids[index], shapes.figures[index])
        contacts = rows[motions[index].contacts_begin : motions[index].contacts_end]
        for other in context.grid.found[: find_neighbours(context, index)]:
            motion = motions[other]
            is_later = motion.stamp == island.stamp and motion.place > place and rigids[other].planned
            if is_later and island.heap:  # anything duller is held from afar
                speed = speed_between(motions[index], first.figure, motion, shapes.figures[other])
                is_later = not is_dull(context.scene, speed, bodies[index].bounce * bodies[other].bounce)
            if (not context.states[other].free or (is_later and not island.spent)) and not are_hinged(
                first.figure, shapes.links, world.joints, other
            ):
                second = Mover(bodies[other], rigids[other], shapes.figures[other])
                until = min(
                    until,
                    meeting_of(first, second, shapes.pieces, shapes.vertices, contacts, now, until, 0.0).time,
                )
    return until


@helper
def look_ahead(world: World, index: int, now: float) -> None:
    """Book the end of a free body's path, and its meetings with all that its island does not see to."""
    context, rigids, shapes = world.context, world.rigids, world.shapes
    bodies, states, rigid = context.bodies, context.states, rigids[index]
    if rigid.planned:
        offer(states, context.queue, index, index, rigid.until)
    first, none = Mover(bodies[index], rigid, shapes.figures[index]), world.scratch.constraints[:0]
    strained = budget_spent(context.scene, len(bodies)) > 1
    for other in context.grid.found[: find_neighbours(context, index) if bodies[index].solid else 0]:
        if other == index or (states[other].pending and other < index):  # that one does it for both
            continue
        if states[other].free:
            if strained or (rigid.planned and rigids[other].planned and rigids[other].leader == rigid.leader):
                continue
        elif rigid.planned:
            continue
        if (rigid.asleep and rigids[other].asleep) or are_hinged(
            first.figure, shapes.links, world.joints, other
        ):
            continue
        second = Mover(bodies[other], rigids[other], shapes.figures[other])
        until = min(rigid.until, rigids[other].until)
        time = meeting_of(first, second, shapes.pieces, shapes.vertices, none, now, until, 0.0).time
        if time < NEVER:
            offer(states, context.queue, index, other, max(time, now + INSTANT * rigid.cuts))


@helper
def book_now(states: Rows, queue: Rows, index: int, now: float) -> None:
    """Have a free body's island gathered and planned again."""
    states[index].partner, states[index].partner_turns = index, states[index].turns
    book(queue, index, now)


@helper
def _time_as_aimed(rigid: Row, figure: Row) -> float:
    """For how long a heap's hold on something immovable is good: until the body could turn half into it."""
    if not figure.arm:
        return NEVER
    turn = min(max(figure.core / figure.arm, _LEAST_TURN), _MOST_TURN)
    return time_to_close(turn, -abs(rigid.path_spin), -abs(rigid.path_spin_rate))


@helper
def _has_held_twin(rows: Rows, island: Row, number: int) -> bool:
    """Whether it is one of two points of a side, of which the other is held, so that their pieces touch."""
    row, found = rows[number], False
    for other in rows[max(number - 1, island.middle) : min(number + 2, island.end)]:
        found |= other.held and (other.first_piece, other.second_piece) == (row.first_piece, row.second_piece)
    return bool(found and row.role == CONTACT and row.geometry == FACE)


@helper
def _time_to_meet(row: Row, bodies: Rows, rigids: Rows, now: float, until: float) -> float:
    """When a limit, a rope or a point on a side next closes its gap, or NEVER."""
    on_table = row.first == len(bodies)
    one = row.second if on_table else row.first
    first, first_rigid = bodies[one], rigids[one]
    second, second_rigid = bodies[row.second], rigids[row.second]
    moves = 0.0 if on_table else 1.0
    rates = moves * first_rigid.path_spin_rate, second_rigid.path_spin_rate
    if row.geometry == ANGLE:
        spin = angle_at(second, second_rigid, now)[1] - moves * angle_at(first, first_rigid, now)[1]
        return now + time_clear(row.gap, row.axis_x * spin, row.axis_x * (rates[1] - rates[0]))
    pull_x = second.path_acceleration_x - moves * first.path_acceleration_x
    pull_y = second.path_acceleration_y - moves * first.path_acceleration_y
    time = now
    for _ in range(_MOST_ADVANCES):
        frame = (
            Moment(Pose(0.0, 0.0, 1.0, 0.0), 0.0, 0.0, 0.0)
            if on_table
            else moment_at(first, first_rigid, time)
        )
        there = relative_to(frame, moment_at(second, second_rigid, time))
        bend = bend_of(frame.pose, there, pull_x, pull_y, rates, until - time)
        x, y = placed(there.pose, row.second_x, row.second_y)
        right, up = x - row.first_x, y - row.first_y
        if row.geometry == FACE:
            gap = right * row.axis_x + up * row.axis_y
            seconds = point_clear(there, bend, x, y, gap, row.axis_x, row.axis_y)
        else:
            speed_x, speed_y = velocity_of(there, x, y)
            pull = abs(bend.pull_x) + abs(bend.pull_y) + turning_bound(bend, there, x, y)
            speed = math.sqrt(speed_x * speed_x + speed_y * speed_y) + pull * (until - time)
            seconds = time_within(row.first_radius, right, up, speed_x, speed_y, speed, pull)
        if time + seconds == time:
            break
        time += seconds
        if not time <= until:
            return NEVER
    return time


@helper
def _time_on_feature(row: Row, bodies: Rows, rigids: Rows, shapes: Shapes, now: float) -> float:
    """For how long a ball stays over the side or corner that it rests on, or any point over its arc."""
    piece, vertices = shapes.pieces[row.first_piece], shapes.vertices
    if not piece.is_arc and (piece.count == 1 or piece.cap or not is_ball(shapes.pieces[row.second_piece])):
        return NEVER
    first, second = bodies[row.first], bodies[row.second]
    frame = moment_at(first, rigids[row.first], now)
    there = relative_to(frame, moment_at(second, rigids[row.second], now))
    x, y = placed(there.pose, row.second_x, row.second_y)
    speed_x, speed_y = velocity_of(there, x, y)
    pull_x, pull_y = unturned(
        frame.pose,
        second.path_acceleration_x - first.path_acceleration_x,
        second.path_acceleration_y - first.path_acceleration_y,
    )
    seconds = NEVER
    if piece.is_arc:
        x, y = x - piece.inside_x, y - piece.inside_y
        gaps, openings = past_ends(piece, vertices, x, y), past_ends(piece, vertices, speed_x, speed_y)
        easings = past_ends(piece, vertices, pull_x, pull_y)
        for end in range(2):
            way = vertices[piece.start + 1 + end]
            if x * way.x + y * way.y > 0 and gaps[end] > -2 * BOUNDARY:
                seconds = min(seconds, time_to_close(gaps[end] + 2 * BOUNDARY, openings[end], easings[end]))
        return seconds

    number = piece.start + row.feature
    vertex, after = vertices[number], vertices[next_vertex(piece, number)]
    before = vertices[number - 1 if row.feature else number + piece.count - 1]
    edges = (
        ((vertex, vertex, 1.0), (vertex, after, -1.0))
        if row.geometry == FACE
        else ((vertex, vertex, -1.0), (before, vertex, 1.0))
    )
    for side, corner, way in edges:
        gap = max(way * along_side(side, corner, x, y) + 2 * BOUNDARY, BOUNDARY)
        opening = speed_y * side.normal_x - speed_x * side.normal_y
        easing = pull_y * side.normal_x - pull_x * side.normal_y
        seconds = min(seconds, time_to_close(gap, way * opening, way * easing))
    return seconds
