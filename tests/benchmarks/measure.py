"""Takes one measurement, in a process of its own: a JSON job as the argument, and JSON on standard output."""

import json
import math
import random
import sys
import time
from dataclasses import replace

import numpy as np

from tests.benchmarks.engines import ENGINES, TICK, Pymunk, clock
from tests.benchmarks.machine_measures import carom_machine_attempts, machine_ticks, pymunk_machine_attempts
from tests.support import scenes

_POCKET, _POCKET_RADIUS = (1.0, 8.0), 0.3  # for the last ball of the ten-body scene
_ATTEMPT_SECONDS = 5


def ticks(engine, scene, arguments, settings, count, repeats, together=1):
    """Milliseconds a tick, and how right the last state is. Ticks are timed `together` at a time.

    Every repeat does the very same work, so the least time for each tick is the one with the least noise.
    """
    scene = getattr(scenes, scene)(*arguments)
    ENGINES[engine](scene, **settings).tick()  # loads whatever is loaded on first use
    peak = None
    least = np.full(count // together, np.inf)
    for _ in range(repeats):
        built = ENGINES[engine](scene, **settings)
        tick = built.tick
        for index in range(len(least)):
            began = clock()
            for _ in range(together):
                tick()
            least[index] = min(least[index], (clock() - began) * 1000 / together)
        peak = peak or _peak_megabytes()
    return {"mean": least.mean(), "worst": least.max(), "megabytes": peak, **accuracy(scene, built.state())}


def accuracy(scene, state):
    start = np.array([(ball.x, ball.y, ball.velocity_x, ball.velocity_y) for ball in scene.balls])
    before = _energy(scene, start)
    inside = (state[:, :2] >= 0) & (state[:, :2] <= scene.size)
    return {
        "drift": (_energy(scene, state) - before) / abs(before),
        "escapes": int((~inside.all(axis=1)).sum()),
        "overlap": _deepest_overlap(scene, state),
        "speed": float(np.hypot(state[:, 2], state[:, 3]).max()),
    }


def kernels(every=False):
    """Seconds from a bare interpreter to the first puzzle's kernels, or to all, importing numba included."""
    began = clock()
    from game.jit.decorators import KERNELS
    from game.simulation.warmup import kernels_for, warm_up

    warm_up(KERNELS if every else kernels_for())
    return {"seconds": clock() - began}


def carom_attempts(count, jobs):
    from game.level.model.goals import Goal
    from game.level.model.moves import Aim
    from game.level.model.parts import Zone
    from game.search.workers import Workers
    from game.simulation.warmup import warm_up

    level = scenes.level_of(
        scenes.ten_bodies(),
        zones=(Zone(id="pocket", at=_POCKET, radius=_POCKET_RADIUS),),
        aims=(Aim(body="b0", speed=(4, 12)),),
        goals=(Goal(body="b9", enter="pocket"),),
    )
    level = replace(level, world=replace(level.world, time_limit=_ATTEMPT_SECONDS))
    rows = np.array(_shots(count))
    warm_up()
    with Workers(level, jobs) as workers:
        started = time.perf_counter()
        while time.perf_counter() - started < (6 if jobs > 1 else 0.5):  # until the children are at work
            list(workers.run(rows[:2000]))
        timer = clock if jobs == 1 else time.perf_counter  # the children's work is not this process's
        began = timer()
        results = np.concatenate(list(workers.run(rows)))
        seconds = timer() - began
    return {"rate": count / seconds, "won": int(results["won"].sum()), "ticks": results["ticks"].mean()}


def pymunk_attempts(count, settings):
    """One space, put back for each attempt, which is quicker than building it again."""
    scene = scenes.ten_bodies()
    engine = Pymunk(scene, **settings)
    step, cue, last = engine.space.step, engine.bodies[0], engine.bodies[-1]
    won = steps = 0
    began = clock()
    for angle, speed in _shots(count):
        for body, ball in zip(engine.bodies, scene.balls, strict=True):
            body.position, body.velocity = (ball.x, ball.y), (0, 0)
        cue.velocity = (speed * math.cos(math.radians(angle)), speed * math.sin(math.radians(angle)))
        for _ in range(round(_ATTEMPT_SECONDS / TICK)):
            step(TICK)
            steps += 1
            if math.dist(last.position, _POCKET) <= _POCKET_RADIUS:
                won += 1
                break
    return {"rate": count / (clock() - began), "won": won, "ticks": steps / count}


def versions(names):
    from importlib.metadata import version

    return {name: version(name) for name in names}


def _shots(count):
    chance = random.Random(1)
    return [(float(chance.randrange(360)), 4 + chance.randrange(17) / 2) for _ in range(count)]


def _energy(scene, state):
    masses = np.array([ball.mass for ball in scene.balls])
    energy = masses @ ((state[:, 2] ** 2 + state[:, 3] ** 2) / 2 + scene.gravity * state[:, 1])
    if scene.attraction:
        first, second = np.triu_indices(len(masses), 1)
        apart = np.hypot(*(state[first, :2] - state[second, :2]).T)
        energy -= scene.attraction * (masses[first] * masses[second] / apart).sum()
    return float(energy)


def _deepest_overlap(scene, state):
    """In metres, between two balls or a ball and a wall."""
    order = np.argsort(state[:, 0])
    at, radii = state[order, :2], np.array([ball.radius for ball in scene.balls])[order]
    deepest = max(0.0, (radii[:, None] - np.minimum(at, scene.size - at)).max())
    for shift in range(1, len(at)):
        apart = at[shift:] - at[:-shift]
        if apart[:, 0].min() > 2 * radii.max():
            break
        deepest = max(deepest, (radii[shift:] + radii[:-shift] - np.hypot(*apart.T)).max())
    return float(deepest)


def _peak_megabytes():
    if sys.platform == "win32":
        return math.nan
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        1e6 if sys.platform == "darwin" else 1e6 / 1024
    )


if __name__ == "__main__":
    job = json.loads(sys.argv[1])
    tasks = {task.__name__: task for task in (ticks, kernels, carom_attempts, pymunk_attempts, versions)}
    tasks |= {
        task.__name__: task for task in (machine_ticks, carom_machine_attempts, pymunk_machine_attempts)
    }
    print(json.dumps(tasks[job.pop("task")](**job)))
