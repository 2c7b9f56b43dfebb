"""The physics benchmark's rows for things that turn. A peer is shown at its most accurate settings."""

import functools

from tests.benchmarks.report import Measured, at_least, at_most, attempts, engine_of, times

_SUBSTEPS = 4  # in a tick, for every engine
_PEERS = {
    "pymunk": [
        {"substeps": _SUBSTEPS, "iterations": iterations, "slop": slop, "bias": bias}
        for iterations in (10, 50)
        for slop, bias in ((0.005, 0.1), (0.0005, 0.5))
    ],
    "Box2D": [
        {"steps": steps, "substeps": _SUBSTEPS // steps, "hertz": hertz}
        for steps in (1, _SUBSTEPS)
        for hertz in (30.0, 60.0)
    ],
}


def _stands(result):
    return f"moved {1000 * result['moved']:.3g} mm"


def _falls(result):
    return f"{result['standing']} standing; {_settles(result)}"


def _settles(result):
    soundness = f"overlap {1000 * result['overlap']:.2f} mm; {result['escapes']} escaped"
    return f"fastest {100 * result['speed']:.3g} cm/s; {soundness}"


def _swings(result):
    return f"energy {result['energy']:+.1e} J each, of about 9"


def _unrest(result):
    """Overlap, and the way that what should be at rest would go in a tenth of a second."""
    return result["escapes"], result["overlap"] + result["speed"] / 10


def against_peers(bench, name, scene, seconds, error, describe):
    """Carom lets what is at rest sleep, so pymunk is also shown with its own sleeping turned on."""
    job = scene, [], 60 * seconds
    carom = bench.machine_ticks("Carom", *job, {"substeps": _SUBSTEPS})
    shown = [carom]
    for engine, choices in _PEERS.items() if bench.with_peers else ():
        tried = [bench.machine_ticks(engine, *job, settings, repeats=1) for settings in choices]
        settings = min(tried, key=error)["settings"]
        shown.append(peer := bench.machine_ticks(engine, *job, settings))
        if engine == "pymunk":
            shown.append(bench.machine_ticks(engine, *job, settings | {"sleeps": True}))
            yield at_least(name, "speed against pymunk", peer["mean"] / carom["mean"], 1)
    for result in shown:
        yield Measured(name, engine_of(result), times(result), describe(result))


def scaling(bench):
    for scene, what, seconds, describe in (
        ("heap", "blocks", 4, _settles),
        ("pendulums", "pendulums", 5, _swings),
    ):
        few, many = (
            bench.machine_ticks("Carom", scene, [count], 60 * seconds, {"substeps": _SUBSTEPS}, repeats=2)
            for count in (100, 1000)
        )
        name = "Heap" if scene == "heap" else "Separate pendulums"
        for count, result in ((100, few), (1000, many)):
            yield Measured(
                f"{name}, {count:,} for {seconds} s", engine_of(result), times(result), describe(result)
            )
        yield at_most(name, f"time for ten times the {what}", many["mean"] / few["mean"], 13)


def solver(bench):
    """Both take a level's usual two steps a tick, and pymunk its usual ten iterations, asleep or not."""
    name, count = "Solver, a machine of 15 parts for 8 s", 32 if bench.quick else 512
    carom = bench.measure("carom_machine_attempts", count=count, substeps=2)
    yield attempts(name, "Carom, one core", carom, count)
    if bench.with_peers:
        settings = {"substeps": 2, "iterations": 10, "slop": 0.0005, "bias": 0.5}
        loops = [
            bench.measure(
                "pymunk_machine_attempts", peer=True, count=count, settings=settings | {"sleeps": sleeps}
            )
            for sleeps in (False, True)
        ]
        for engine, loop in zip(("pymunk, one core", "pymunk, one core, sleeping"), loops, strict=True):
            yield attempts(name, engine, loop, count)
        fastest = max(loop["rate"] for loop in loops)
        yield at_least(name, "attempts against a pymunk loop", carom["rate"] / fastest, 2)


def _row(name, scene, seconds, error, describe):
    return functools.partial(
        against_peers, name=name, scene=scene, seconds=seconds, error=error, describe=describe
    )


ROWS = {
    "tower": _row("Tower of 10, 30 s", "tower", 30, lambda result: result["moved"], _stands),
    "dominoes": _row(
        "20 dominoes, 12 s", "dominoes", 12, lambda result: (result["standing"], _unrest(result)), _falls
    ),
    "heap": _row("Heap of 100 blocks, 8 s", "heap", 8, _unrest, _settles),
    "turning-scaling": scaling,
    "machine": solver,
}
