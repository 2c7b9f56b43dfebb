"""Giving bodies exactly the work that the varying forces do on them.

In free flight the closing kick's small errors cancel over an orbit. A bounce turns a body round in mid-step,
and they no longer do. So `scene.owed` counts the true work along each step's move, less the energy that the
path and the kick gave. The true work is the fall in the potential for attraction, and Simpson's rule for any
other force.

What is owed is paid by the step's rebounds, and the rest by making the pulls, and then the closing kick, a
little larger or smaller, by one factor for all bodies. All three keep the momentum. Nothing is paid until a
run's first impact, or until attraction brings one near.
"""

import math

from game.jit.decorators import helper
from game.jit.records import Row, Rows
from game.physics.dynamics.attraction import core_of, pulling_mass
from game.physics.dynamics.integrate import is_free

_NOTICEABLE = 5e-5  # a share of the potential
_NEAR_IMPACT = 4.0  # times the distance at which two bodies touch
_MOST_SHARE = 0.2  # of a rebound's energy
_MOST_STEPS = 20  # of the closing kick's work


@helper
def work_of_pulls(bodies: Rows) -> float:
    """What the present pulls would do along the step's moves, in J."""
    work = 0.0
    for body in bodies:
        work += pulling_mass(body) * (
            body.pull_x * (body.x - body.start_x) + body.pull_y * (body.y - body.start_y)
        )
    return work


@helper
def work_of_change(bodies: Rows) -> float:
    """What the change in each acceleration since the step began would do along its move, in J."""
    work = 0.0
    for body in bodies:
        if is_free(body):
            x, y = body.acceleration_x - body.opening_x, body.acceleration_y - body.opening_y
            work += body.mass * (x * (body.x - body.start_x) + y * (body.y - body.start_y))
    return work


@helper
def add_energy(first: Row, second: Row, x: float, y: float, joules: float, less: float, more: float) -> float:
    """Scale the speed at which a free body and another close or part. Returns the joules added.

    `less` and `more` are the most that may be taken and given, as shares of the energy in that speed.
    """
    yields = 1 / second.mass if is_free(second) else 0.0
    mass = 1 / (1 / first.mass + yields)
    closing = (first.velocity_x - second.velocity_x) * x + (first.velocity_y - second.velocity_y) * y
    energy = 0.5 * mass * closing * closing
    joules = min(max(joules, -less * energy), more * energy)
    if joules:
        impulse = mass * closing * (math.sqrt(max(1 + joules / energy, 0.0)) - 1)
        for body, change in ((first, impulse / first.mass), (second, -impulse * yields)):
            body.velocity_x += change * x
            body.velocity_y += change * y
    return joules


@helper
def balance_work(scene: Row, bodies: Rows, impacts: Rows, dt: float) -> None:
    """After the closing kick, which gave each body half a step of the change in its acceleration."""
    power, _, inertia = _response(bodies, False)
    scene.owed += 0.5 * work_of_change(bodies) - (0.5 * dt * power - 0.125 * dt * dt * inertia)
    if not scene.balancing:
        noticeable = scene.attraction != 0 and abs(scene.owed) > _NOTICEABLE * abs(scene.potential)
        scene.balancing = scene.impact_count > 0 or (noticeable and _impact_is_near(scene, bodies))
    if scene.balancing and inertia:
        for impact in impacts:
            first, second = bodies[impact.first], bodies[impact.second]
            if (
                is_free(first)
                and second.present
                and not second.waiting
                and not impact.twin
                and (_varies(first) or _varies(second))
            ):
                scene.owed -= add_energy(
                    first, second, impact.normal_x, impact.normal_y, scene.owed, _MOST_SHARE, _MOST_SHARE
                )
        if scene.attraction:  # this way first, since it keeps the angular momentum too
            _pay_by_kick(scene, bodies, True, 0.25 * dt)
        _pay_by_kick(scene, bodies, False, 2 * dt)
        most = _most_owed(bodies, dt)
        scene.owed = min(max(scene.owed, -most), most)


@helper
def _varies(body: Row) -> bool:
    return bool(body.acceleration_x != body.opening_x or body.acceleration_y != body.opening_y)


@helper
def _kick_of(body: Row, pull: bool) -> tuple[float, float]:
    """In m/s²: its pull, or else the change in its acceleration since the step began."""
    if pull:
        return body.pull_x, body.pull_y
    return body.acceleration_x - body.opening_x, body.acceleration_y - body.opening_y


@helper
def _response(bodies: Rows, pull: bool) -> tuple[float, float, float]:
    """A further `t` seconds of `_kick_of` each body would add `power·t + inertia·t²/2` joules.

    Between the two is what the power would be if no body lost what another gains.
    """
    power = capacity = inertia = 0.0
    for body in bodies:
        if is_free(body):
            x, y = _kick_of(body, pull)
            own = body.mass * (x * body.velocity_x + y * body.velocity_y)
            power, capacity, inertia = power + own, capacity + abs(own), inertia + body.mass * (x * x + y * y)
    return power, capacity, inertia


@helper
def _pay_by_kick(scene: Row, bodies: Rows, pull: bool, longest: float) -> None:
    power, capacity, inertia = _response(bodies, pull)
    if not power:
        return
    root = math.sqrt(max(power * power + 2 * inertia * scene.owed, 0.0))
    most = longest * abs(power) / capacity  # less where some would gain what others lose
    most = min(most, abs(power) / inertia)  # further than that, a kick gives back what it took
    seconds = min(max(2 * scene.owed / (power + math.copysign(root, power)), -most), most)
    for body in bodies:
        if is_free(body):
            x, y = _kick_of(body, pull)
            body.velocity_x += seconds * x
            body.velocity_y += seconds * y
    scene.owed -= seconds * (power + 0.5 * inertia * seconds)


@helper
def _most_owed(bodies: Rows, dt: float) -> float:
    """More than this belongs to a body that has stopped, and must not be paid to one that still moves."""
    total = 0.0
    for body in bodies:
        if is_free(body):
            x, y = _kick_of(body, False)
            speed = body.velocity_x * body.velocity_x + body.velocity_y * body.velocity_y
            total += body.mass * math.sqrt((x * x + y * y) * speed)
    return _MOST_STEPS * dt * total


@helper
def _impact_is_near(scene: Row, bodies: Rows) -> bool:
    """Whether any two bodies are close, and on a Kepler orbit that meets."""
    for body in bodies:
        for other in bodies[: len(bodies) * (is_free(body) and body.solid)]:
            x, y, touch = other.x - body.x, other.y - body.y, core_of(body) + core_of(other)
            speed_x, speed_y = other.velocity_x - body.velocity_x, other.velocity_y - body.velocity_y
            apart = math.sqrt(x * x + y * y)
            if (
                other.solid
                and other.present
                and apart < _NEAR_IMPACT * touch
                and x * speed_x + y * speed_y < 0
            ):
                strength = scene.attraction * (pulling_mass(other) + body.mass * is_free(other))
                squared = speed_x * speed_x + speed_y * speed_y + 2 * strength * (1 / touch - 1 / apart)
                sideways = (x * speed_y - y * speed_x) / touch
                if squared > sideways * sideways:
                    return True
    return False
