"""What the probe says of a part, a zone, a joint, a wall or the table."""

import math
from collections.abc import Iterable

from game.level.model.joints import Joint
from game.level.model.level import Level
from game.level.model.parts import Zone
from game.level.strings import counted
from game.ui.overlays.readouts import spin_text
from game.ui.scene.details import mass_text
from game.ui.scene.scene import Scene
from game.ui.scene.views import view_of

_GAP = "   "
_IN_A_LINE = 3
# Keys that are told where a thing has them and they are not 0. A kind's view adds its own.
_WORDS = {
    "soft": "soft {:g} N/m",
    "priority": "priority {:g}",
    "one_way": "one-way",
    "length": "{:g} m long",
    "damping": "damping {:g} N·s/m",
    "torque": "torque {:g} N·m",
    "pocket": "pocket",
    "hazard": "hazard",
}


def part_reading(scene: Scene, row: int) -> str:
    """Its motion, and then what it is made of. A bounce of 1 is told only of what is fixed."""
    shape, index = scene.shapes[row], int(scene.indices[row])
    speed = math.hypot(shape["velocity_x"], shape["velocity_y"])
    is_body = scene.roles.movable[index] or speed
    motion = [f"{mass_text(float(shape['mass']))} kg"] if shape["mass"] else []
    if is_body:
        motion.append("held" if shape["waiting"] and not speed else f"{speed:.2f} m/s")
    motion += [spin_text(float(shape["spin"]))] if shape["turns"] else []
    bounce = round(float(shape["bounce"]), 3)  # from the frame, since the player may have tuned it
    facts = [f"bounce {bounce:g}"] if bounce < 1 or not is_body else []
    if 0 <= index < len(scene.roles.parts):
        part = scene.roles.parts[index]
        facts += [f"friction {part.friction:g}"] if part.friction else []
        facts += [f"belt {abs(part.belt):g} m/s"] if part.belt else []
        if part.breaks:
            hits = int(shape["hits_left"])
            least = f" of {part.strength:g} m/s or more" if part.strength else ""
            facts.append(f"breaks after {counted(hits, 'hit')}{least}")
        facts += _own_facts(part)
    return _lines(motion, facts)


def thing_reading(thing: Zone | Joint) -> str:
    """Empty for a zone that only marks a place."""
    if isinstance(thing, Zone):
        return _lines(_own_facts(thing))
    return _lines([thing.noun, *_own_facts(thing)])


def table_reading(level: Level, side: str) -> str:
    """The wall on that side, if there is one, and then the forces that act everywhere."""
    world = level.world
    grip = world.grip * any(ball.turns for ball in level.balls)
    wall = [f"wall's bounce {world.bounce:g}"] + [f"friction {world.friction:g}"] * bool(world.friction)
    gravity = math.hypot(*world.gravity)
    forces = [f"gravity {gravity:.3g} m/s² {_arrow(*world.gravity)}" if gravity else "no gravity"]
    forces += [f"attraction {world.attraction:.3g}"] if world.attraction else []
    forces += [f"table's drag {world.drag:.3g} m/s²"] if world.drag else []
    forces += [f"cloth {grip:.3g} m/s²"] if grip else []
    return _lines(wall if side in world.walls else [], forces)


def _own_facts(thing: object) -> list[str]:
    told = [words.format(value) for key, words in _WORDS.items() if (value := getattr(thing, key, None))]
    return view_of(type(thing)).facts(thing) + told


def _arrow(right: float, up: float) -> str:
    return ("←" * (right < 0) + "→" * (right > 0)) + ("↓" * (up < 0) + "↑" * (up > 0))


def _lines(*groups: Iterable[str]) -> str:
    return "\n".join(
        _GAP.join(group[start : start + _IN_A_LINE])
        for group in map(list, groups)
        for start in range(0, len(group), _IN_A_LINE)
    )
