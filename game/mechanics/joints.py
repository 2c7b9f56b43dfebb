"""Hinges, rods, ropes and springs. The engine's solver does their work, so they need only spawning."""

import math
from collections.abc import Iterator
from typing import Any

from game import components
from game.level.model.joints import Hinge, Joint, Link, Rod, Rope, Spring
from game.mechanics.registry import Spawning, spawns


@spawns(Hinge)
def spawn_hinge(hinge: Hinge, spawning: Spawning) -> Iterator[object]:
    limits = (math.radians(hinge.limits[0]), math.radians(hinge.limits[1])) if hinge.limits else None
    yield components.Hinge(
        spawning.entities[hinge.body],
        hinge.at,
        spawning.entities[hinge.to] if hinge.to else None,
        limits,
        math.radians(hinge.motor),
        hinge.most_torque,
        **_listing(hinge, spawning),
    )


@spawns(Rod)
def spawn_rod(rod: Rod, spawning: Spawning) -> Iterator[object]:
    yield components.Rod(**_link(rod, spawning))


@spawns(Rope)
def spawn_rope(rope: Rope, spawning: Spawning) -> Iterator[object]:
    yield components.Rope(**_link(rope, spawning))


@spawns(Spring)
def spawn_spring(spring: Spring, spawning: Spawning) -> Iterator[object]:
    yield components.Spring(stiffness=spring.stiffness, damping=spring.damping, **_link(spring, spawning))


def _link(link: Link, spawning: Spawning) -> dict[str, Any]:
    ends = {
        "body": spawning.entities[link.body],
        "to": spawning.entities[link.other] if link.other else link.to,
    }
    return ends | {"length": link.length, "at": link.at, "to_at": link.to_at} | _listing(link, spawning)


def _listing(joint: Joint, spawning: Spawning) -> dict[str, int]:
    return {"part": spawning.number, "tags": spawning.names.mask(joint)}
