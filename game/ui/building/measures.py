"""What is shown of a machine's parts while it is built: their sizes, their limits and their joins."""

import math
from collections.abc import Iterable
from itertools import combinations

from game.editor import shaping
from game.level.model.parts import Part, Vector
from game.level.plans.machines import Built
from game.level.plans.poses import sizes_of

_SAME = 0.003  # m: poses are in whole millimetres


def measures(built: Built) -> str:
    stock, pose = built
    if "sweep" in pose:
        facing = math.remainder(pose["angle"] + pose["sweep"] / 2 + 90, 360)  # of its chord; 0 for a dip
        return f"{pose['sweep']:.0f}° of radius {pose['radius']:.2f} m, turned {facing:z.0f}°"
    if shaping.has_ends(stock):
        (x, y), (to_x, to_y) = sorted(shaping.tips(pose))
        return f"{math.hypot(to_x - x, to_y - y):.2f} m, {math.degrees(math.atan2(to_y - y, to_x - x)):z.0f}°"
    facts = [f"radius {pose['radius']:.2f} m"] if "radius" in pose else []
    facts += [f"{pose['width']:.2f} × {pose['height']:.2f} m"] if "width" in pose else []
    facts += [f"{math.remainder(pose['angle'], 360):z.0f}°"] if "angle" in pose else []
    return ", ".join(facts)


def limit_reached(built: Built) -> str:
    """Such as "Longest: 4.5 m". Empty while it can still grow and shrink."""
    stock, pose = built
    is_long = shaping.has_ends(stock)
    for name, size in list(sizes_of(pose).items())[: 1 if is_long else 2]:
        if name not in stock.limits:
            continue
        least, most = stock.limits[name]
        words = {"radius": ("Smallest radius", "Largest radius"), "height": ("Lowest", "Tallest")}.get(
            name, ("Shortest", "Longest") if is_long else ("Narrowest", "Widest")
        )
        if least == most:
            if is_long:
                return f"One size only: {most:g} m"
        elif size > most - _SAME:
            return f"{words[1]}: {most:g} m"
        elif size < least + _SAME:
            return f"{words[0]}: {least:g} m"
    return ""


def joins(parts: Iterable[Built]) -> list[Vector]:
    """Where two fixed parts meet end to end."""
    tips = [
        tip
        for stock, pose in parts
        if isinstance(stock.pattern, Part) and not stock.pattern.movable and shaping.has_ends(stock)
        for tip in shaping.tips(pose)
    ]
    return [one for one, other in combinations(tips, 2) if math.dist(one, other) < _SAME]
