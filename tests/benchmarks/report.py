"""The two tables that the physics benchmark prints: what was measured, and how that meets each target."""

from typing import NamedTuple


class Measured(NamedTuple):
    scene: str
    engine: str
    result: str
    accuracy: str = ""


class Target(NamedTuple):
    scene: str
    target: str
    measured: str
    verdict: str


def at_least(scene, what, value, bound, unit="×"):
    return Target(scene, f"{what}: at least {bound:g}{unit}", f"{value:.2f}{unit}", _verdict(value >= bound))


def at_most(scene, what, value, bound, unit="×"):
    return Target(scene, f"{what}: at most {bound:g}{unit}", f"{value:.2f}{unit}", _verdict(value <= bound))


def attempts(name, engine, result, count):
    accuracy = f"{result['won']} of {count:,} won; {result['ticks']:.0f} ticks each"
    return Measured(name, engine, f"{result['rate']:,.0f} attempts a second", accuracy)


def engine_of(result):
    settings = ", ".join(
        f"{name} {value}" for name, value in result["settings"].items() if (name, value) != ("cell", 0)
    )
    return result["engine"] + (f" ({settings.replace('cell', 'hash cell')})" if settings else "")


def times(result):
    return f"{result['mean']:.3g} ms a tick, worst {result['worst']:.3g}"


def _verdict(met):
    return "met" if met else "**missed**"


def print_table(kind, rows):
    if lines := [row for row in rows if isinstance(row, kind)]:
        print()
        for cells in ([field.title() for field in kind._fields], ["---"] * len(kind._fields), *lines):
            print(f"| {' | '.join(cells)} |")
