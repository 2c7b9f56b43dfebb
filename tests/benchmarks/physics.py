"""Carom against pymunk, Box2D and numpy, and against its own speed targets, as Markdown tables.

    scripts/uv run python -m tests.benchmarks.physics [ROW ...] [--carom-only] [--quick] [--cpu-time]

Carom's time is a whole `Simulation.tick()`, frame included; a peer's is its bare step. Every engine has one
thread. Where nothing turns, a peer is tried at several settings, and the fastest accurate one is shown.
"""

import argparse
import functools
import itertools
import os
import platform
import sys
import tempfile

from tests.benchmarks import turning
from tests.benchmarks.bench import Bench
from tests.benchmarks.report import (
    Measured,
    Target,
    at_least,
    at_most,
    attempts,
    engine_of,
    print_table,
    times,
)

_CROWD_TICKS = 300
_PILE_TICKS = 600
_PYMUNK_CROWD = [{"cell": cell, "iterations": n} for cell in (0.0, 0.2, 0.4, 0.8, 1.6) for n in (1, 10)]
_PYMUNK_FEW = [{"iterations": n} for n in (1, 10)]
_BOX2D_CROWD = [{"continuous": True}, {"continuous": False}]
# Substeps and iterations, the cheapest first.
_PYMUNK_LADDER = [(4, 5), (4, 10), (4, 15), (8, 5), (4, 20), (8, 10), (4, 30), (8, 20)]
_PYMUNK_BIASES = (0.5, 0.2)  # the share of an overlap that is undone each tick
_FINE_ENOUGH = 0.0005  # m: pymunk is never asked for less overlap than this, whatever Carom has


def gas(bench, count, targets):
    name, job = f"Elastic gas, {count:,} balls", ("gas", [count], _CROWD_TICKS)
    carom = bench.ticks("Carom", *job)
    yield _elastic(name, carom)
    if bench.with_peers:
        for engine, choices in (("pymunk", _PYMUNK_CROWD), ("Box2D", _BOX2D_CROWD)):
            peer = _best(bench, engine, job, choices)
            yield _elastic(name, peer)
            for what, bound in targets.get(engine, {}).items():
                yield at_least(name, f"speed against {engine}{what}", peer["mean"] / carom["mean"], bound)


def pile(bench):
    name, job = "Pile of 1,000 balls", ("pile", [1000], _PILE_TICKS)
    carom = bench.ticks("Carom", *job)
    yield _resting(name, carom)
    if bench.with_peers:
        pymunk = _pymunk_tuned_to(bench, job, max(carom["overlap"], _FINE_ENOUGH))
        yield _resting(name, pymunk)
        yield _resting(name, bench.ticks("Box2D", *job, {"hertz": 60.0}))  # its stiffest at four substeps
        yield at_least(name, "speed against pymunk", pymunk["mean"] / carom["mean"], 1)
        yield at_most(name, "worst tick against pymunk's", carom["worst"] / pymunk["worst"], 4)


def ten_bodies(bench):
    name, job, timing = "Ten-body level", ("ten_bodies", [], 3000), {"together": 100, "repeats": 10}
    carom = bench.ticks("Carom", *job, **timing)
    yield _elastic(name, carom)
    if bench.with_peers:
        pymunk = _best(bench, "pymunk", job, _PYMUNK_FEW, **timing)
        yield _elastic(name, pymunk)
        yield _elastic(name, _best(bench, "Box2D", job, _BOX2D_CROWD, **timing))
        yield at_most(name, "time against pymunk's bare step", carom["mean"] / pymunk["mean"], 4)


def attracting(bench):
    name, job = "1,000 attracting balls", ("attracting", [1000], 60)
    carom = bench.ticks("Carom", *job)
    yield _elastic(name, carom)
    if bench.with_peers:
        numpy = bench.ticks("numpy", *job)
        yield Measured(name, "numpy, all pairs", times(numpy), "no collisions and no walls")
        yield at_least(name, "speed against numpy", numpy["mean"] / carom["mean"], 5)


def scaling(bench):
    for name, scene in (
        ("Elastic gas", "gas"),
        ("Gas with four huge bodies", "gas_with_giants"),
        ("Gas with 1,000 fixed lines", "gas_with_lines"),
    ):
        few, many = (bench.ticks("Carom", scene, [count], _CROWD_TICKS) for count in (1000, 10_000))
        yield _elastic(f"{name}, 1,000 balls", few)
        yield _elastic(f"{name}, 10,000 balls", many)
        yield at_most(name, "time for ten times the balls", many["mean"] / few["mean"], 13)


def memory(bench):
    peak = bench.ticks("Carom", "gas", [10_000], _CROWD_TICKS)["megabytes"]
    yield at_most("Elastic gas, 10,000 balls", "peak memory of the process", peak, 400, " MB")


def kernels(bench):
    with tempfile.TemporaryDirectory() as empty:
        # As on a player's machine, the first launch also writes Python's bytecode, and later ones read it.
        caches = {"CAROM_CACHE_DIR": empty, "PYTHONPYCACHEPREFIX": empty, "PYTHONDONTWRITEBYTECODE": ""}
        cold, *cached = (bench.measure("kernels", environment=caches) for _ in range(4))
    yield at_most("Kernels", "cold compile, for the first puzzle", cold["seconds"], 22, " s")
    yield at_most("Kernels", "cached load, imports included", min(run["seconds"] for run in cached), 1, " s")


def solver(bench):
    name, count = "Solver, ten bodies for 5 s", 500 if bench.quick else 8000
    one, two = (bench.measure("carom_attempts", count=count, jobs=jobs) for jobs in (1, 2))
    yield attempts(name, "Carom, one core", one, count)
    yield attempts(name, "Carom, two cores", two, count)
    if bench.with_peers:
        loops = [bench.measure("pymunk_attempts", peer=True, count=count, settings=s) for s in _PYMUNK_FEW]
        pymunk = max(loops, key=lambda loop: loop["rate"])
        yield attempts(name, "pymunk, one core", pymunk, count)
        yield at_least(name, "attempts against a pymunk loop", one["rate"] / pymunk["rate"], 3)
    yield at_least(name, "two cores against one (near 2×)", two["rate"] / one["rate"], 1.8)


ROWS = {
    "gas": functools.partial(gas, count=1000, targets={"pymunk": {"": 1, " (aim)": 2}}),
    "big-gas": functools.partial(
        gas, count=10_000, targets={"pymunk": {"": 1.5, " (aim)": 3}, "Box2D": {"": 4}}
    ),
    "pile": pile,
    "ten-bodies": ten_bodies,
    "attracting": attracting,
    "scaling": scaling,
    "memory": memory,
    "kernels": kernels,
    "solver": solver,
    **turning.ROWS,
}


def _best(bench, engine, job, choices, **timing):
    """The fastest settings that lose no ball, and at most 1% more of the energy than the most exact do."""
    scene, arguments, count = job
    trial = {"repeats": 1, **timing}
    tried = [bench.ticks(engine, scene, arguments, count // 3, settings, **trial) for settings in choices]
    allowed = min(abs(result["drift"]) for result in tried) + 0.01
    best = min(tried, key=lambda result: (result["escapes"], abs(result["drift"]) > allowed, result["mean"]))
    return bench.ticks(engine, *job, best["settings"], **timing)


def _pymunk_tuned_to(bench, job, overlap):
    """The cheapest rung of the ladder that ends with no more overlap, with its fastest broadphase."""

    def cost(result):
        return max(overlap, result["overlap"]), result["mean"]

    tried = []
    for (substeps, iterations), bias in itertools.product(_PYMUNK_LADDER, _PYMUNK_BIASES):
        settings = {"substeps": substeps, "iterations": iterations, "bias": bias}
        settings |= {"slop": round(0.9 * overlap, 5), "cell": 0.2}
        tried.append(bench.ticks("pymunk", *job, settings, repeats=1))
        if tried[-1]["overlap"] <= overlap:
            break
    tuned = min(tried, key=cost)["settings"]
    tried += [bench.ticks("pymunk", *job, {**tuned, "cell": cell}, repeats=1) for cell in (0.0, 0.4)]
    return bench.ticks("pymunk", *job, min(tried, key=cost)["settings"])


def _elastic(name, result):
    return Measured(
        name, engine_of(result), times(result), f"energy {result['drift']:+.1e}; {_soundness(result)}"
    )


def _resting(name, result):
    fastest = f"fastest ball {100 * result['speed']:.3g} cm/s"
    return Measured(name, engine_of(result), times(result), f"{fastest}; {_soundness(result)}")


def _soundness(result):
    return f"overlap {1000 * result['overlap']:.2f} mm; {result['escapes']} escaped"


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(ROWS)}; all if none")
    parser.add_argument("--carom-only", action="store_true", help="leave out the peers")
    parser.add_argument("--quick", action="store_true", help="a tenth of the ticks, once: not for the record")
    parser.add_argument(
        "--cpu-time", action="store_true", help="count processor time, which a busy machine disturbs less"
    )
    options = parser.parse_args()
    if unknown := [name for name in options.rows if name not in ROWS]:
        parser.error(f"no row is called {unknown[0]}; choose from {', '.join(ROWS)}")

    bench = Bench(not options.carom_only, options.quick, options.cpu_time)
    versions = bench.measure("versions", names=["numba", "numpy"])
    if bench.with_peers:
        versions |= bench.measure("versions", peer=True, names=["pymunk", "pyb2d3"])
    rows = []
    for name in options.rows or ROWS:
        print(name, file=sys.stderr)
        if name != "kernels" and not rows:
            bench.measure("kernels", every=True)  # so that no other measurement includes compiling
        rows += ROWS[name](bench)

    libraries = ", ".join(f"{name} {version}" for name, version in versions.items())
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"{machine}; Python {platform.python_version()}, {libraries}.")
    if options.quick or options.cpu_time:
        print("Not for the record:", "a shortened run." if options.quick else "processor time.")
    for kind in (Measured, Target):
        print_table(kind, dict.fromkeys(rows))


if __name__ == "__main__":
    main()
