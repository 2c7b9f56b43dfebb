"""Resolving a step: first what lasts (springs, overlaps, resting), then the impacts in time order."""

from game.jit.decorators import helper, inlined, kernel
from game.jit.records import Row, Rows
from game.physics.ccd.prediction import (
    IMPACT_COST,
    Course,
    adopt_path,
    budget_spent,
    look_ahead,
    next_impact,
    offer,
)
from game.physics.ccd.restitution import MOST_TURNS, bounce, gather, has_collapsed
from game.physics.ccd.static_contacts import is_gentle, prop_up, stall_crushers, stalls
from game.physics.collision.distance import Gap
from game.physics.collision.grid import Grid
from game.physics.collision.time_of_impact import closing_at, gap_at
from game.physics.dynamics.integrate import is_free, stop_path
from game.physics.event_queue import book
from game.physics.records import Impacts
from game.physics.solver.constraints import Scratch, join
from game.physics.solver.depenetration import part_overlaps
from game.physics.solver.resting_contacts import hold_resting_bodies
from game.physics.solver.soft_contacts import press_soft_bodies
from game.physics.tables import Bodies, Contacts, Holds, Scenes
from game.physics.tolerances import INSTANT, NEVER


@kernel
def resolve(
    scenes: Scenes,
    bodies: Bodies,
    contacts: Contacts,
    holds: Holds,
    log: Impacts,
    grid: Grid,
    scratch: Scratch,
    dt: float,
) -> None:
    """Change the paths and end states of the bodies that meet, and log their impacts."""
    for copy in range(len(scenes)):
        scene = scenes[copy]
        if scene.paused:
            continue
        met = contacts[copy, : scene.contact_count]
        if not _anything_to_do(scene, bodies[copy], met):
            scene.hold_count = 0
            continue
        _begin(scene, bodies[copy], scratch.notes)
        press_soft_bodies(scene, bodies[copy], met, log[copy], scratch, dt)
        if part_overlaps(bodies[copy], met, scratch):
            stall_crushers(scene, bodies[copy], met, scratch.notes)
        hold_resting_bodies(scene, bodies[copy], met, holds[copy], scratch, dt)
        course = Course(scene, bodies[copy], scratch.notes, scratch.queue, grid, copy, dt)
        _follow_impacts(course, scratch, log[copy], _book_first_impacts(course, met, scratch.pending))
        scene.strained_steps += scene.strained or budget_spent(scene, len(scratch.notes)) > 1


@helper
def _anything_to_do(scene: Row, bodies: Rows, contacts: Rows) -> bool:
    for contact in contacts:
        body = bodies[contact.first]
        if contact.time < NEVER or contact.gap <= 0 or body.path_acceleration_x or body.path_acceleration_y:
            return True
    return bool(scene.hold_count or scene.unpaired)


@helper
def _begin(scene: Row, bodies: Rows, notes: Rows) -> None:
    scene.work = scene.repeats = 0
    scene.strained = False
    for index in range(len(bodies)):
        body, note = bodies[index], notes[index]
        note.free = is_free(body)
        note.rerouted = note.stacked = note.crushed = note.deflected = note.tied = False
        note.acceleration_x, note.acceleration_y = body.path_acceleration_x, body.path_acceleration_y
        note.turns = note.props = 0
        note.loss = 0.0


@helper
def _book_first_impacts(course: Course, contacts: Rows, pending: Rows) -> int:
    """Book what the narrow phase found. Returns how many bodies are pending, having outrun their contacts."""
    scene, bodies, notes = course.scene, course.bodies, course.notes
    count = 0
    for index in range(len(bodies)):
        outran = notes[index].rerouted and adopt_path(course, index)
        if outran or (scene.unpaired and notes[index].free and bodies[index].solid):
            count = _make_pending(notes, pending, count, index)
    for contact in contacts:
        first, second = notes[contact.first], notes[contact.second]
        if (contact.time < NEVER or first.rerouted or second.rerouted) and not (
            first.pending or second.pending
        ):
            if first.stacked and second.stacked and _stays_slow(scene, bodies, contact, course.dt):
                continue
            time = next_impact(scene, bodies, notes, contact.first, contact.second, 0.0, course.dt)
            if time < NEVER:
                offer(notes, course.queue, contact.first, contact.second, time)
    return count


@helper
def _stays_slow(scene: Row, bodies: Rows, contact: Row, dt: float) -> bool:
    """A quick way past most of the contacts in a heap."""
    first, second = bodies[contact.first], bodies[contact.second]
    closing, pressing = closing_at(first, second, 0.0, contact.normal_x, contact.normal_y)
    return bool(closing + max(pressing, 0.0) * dt < scene.slow)


@helper
def _follow_impacts(course: Course, scratch: Scratch, log: Rows, pending_count: int) -> None:
    """Take the impacts an instant at a time.

    Only when all of one instant's are done do their bodies look ahead. So a jolt spreads through a rack of
    touching balls evenly on all sides, whatever the order of their rows.
    """
    notes, next_up = course.notes, course.queue[1]
    now = 0.0
    while True:
        for index in scratch.pending[:pending_count]:
            if budget_spent(course.scene, len(notes)) <= 2:
                look_ahead(course, index, now)
            elif notes[index].free:
                _halt(course, index, now)
        for index in scratch.pending[:pending_count]:
            notes[index].pending = False
        pending_count = 0
        if next_up.time == NEVER:
            return
        now = next_up.time
        while next_up.time <= now + INSTANT:
            pending_count = _take_impact(course, scratch, log, next_up.body, now, pending_count)


@inlined
def _take_impact(
    course: Course, scratch: Scratch, log: Rows, index: int, now: float, pending_count: int
) -> int:
    """Deal with the body's booking, and make pending all whose paths that changes. Returns their number."""
    scene, bodies, notes = course.scene, course.bodies, course.notes
    partner = notes[index].partner
    scene.work += IMPACT_COST
    if notes[partner].turns != notes[index].partner_turns or (notes[partner].pending and notes[partner].free):
        book(course.queue, index, NEVER)
        return _make_pending(notes, scratch.pending, pending_count, index)

    gap = gap_at(bodies[index], bodies[partner], now)
    if notes[partner].free or not is_gentle(
        bodies[index], notes[index], bodies[partner], now, gap[1], gap[2], course.dt
    ):
        links = scratch.links[: _link_impact(course, scratch, index, now, gap)]
        bounces = True
    else:
        links = scratch.links[: prop_up(course, index, partner, now, scratch.movers, scratch.links)]
        bounces = False
    for link in links:
        if stalls(scene, bodies, link, now, len(links) > 1 or notes[index].props > 2):
            pending_count = _turn(course, scratch.pending, pending_count, link.second)
    if bounces:
        bounce(scene, bodies, notes, scratch.movers, links, log, now)
        for link in links:
            if not link.anchored:
                pending_count = _turn(course, scratch.pending, pending_count, link.second)
    return _turn(course, scratch.pending, pending_count, index)


@inlined
def _link_impact(course: Course, scratch: Scratch, index: int, now: float, gap: Gap) -> int:
    note = course.notes[index]
    partner = course.notes[note.partner]
    collapsed = has_collapsed(note) or has_collapsed(partner)
    course.scene.strained |= note.turns > MOST_TURNS
    count = 0
    if collapsed or note.tied or partner.tied:
        count = gather(course, index, now, collapsed, scratch.gathered, scratch.links)
    if not count:
        join(scratch.links[0], course.bodies, index, note.partner, gap)
    return max(count, 1)


@inlined
def _turn(course: Course, pending: Rows, pending_count: int, index: int) -> int:
    """The body has a new path, so whatever was foreseen for it is void."""
    course.notes[index].turns += 1
    book(course.queue, index, NEVER)
    adopt_path(course, index)
    return _make_pending(course.notes, pending, pending_count, index)


@helper
def _make_pending(notes: Rows, pending: Rows, count: int, index: int) -> int:
    if notes[index].pending:
        return count
    notes[index].pending, notes[index].tied, pending[count] = True, False, index
    return count + 1


@helper
def _halt(course: Course, index: int, now: float) -> None:
    """With no budget left even to look ahead, the one safe place for a body is where it is."""
    stop_path(course.bodies[index], now)
    course.notes[index].turns += 1
    book(course.queue, index, NEVER)
    adopt_path(course, index)
