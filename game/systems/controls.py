"""What moves bodies before the physics does: timers, paddles, cars and the player's hand."""

import math

import esper

from game.components import Position, Velocity
from game.components.rules import Car, Hand, Paddle, Pointer, Release
from game.ecs.store import current_store
from game.ecs.system import TableSystem
from game.physics.rules.cars import drive_cars
from game.physics.rules.paddles import steer_paddles
from game.physics.rules.presence import release_bodies

_GRIP = 25.0  # 1/s: a held body closes this share of its distance to the pointer in a second
_FASTEST_FLING = 30.0  # m/s


class Timers(TableSystem):
    """Lets each body with a `Release` go when its time comes."""

    needs = Release

    def process(self, dt: float) -> None:
        store = current_store()
        release_bodies.run(store.scenes, store.bodies)


class Paddles(TableSystem):
    """Sets the `Velocity` of each `Paddle`."""

    needs = Paddle

    def process(self, dt: float) -> None:
        store = current_store()
        steer_paddles.run(store.scenes, store.bodies, store.paddles, dt)


class Cars(TableSystem):
    """Steers each `Car`, and gives its body the thrust that `Gravity` adds in."""

    needs = Car

    def process(self, dt: float) -> None:
        store = current_store()
        drive_cars.run(store.scenes, store.bodies, store.cars, dt)


class Dragging(esper.Processor):
    """Sends the body in the `Hand` towards the `Pointer`. It moves by velocity, so walls still stop it."""

    needs = Hand

    def process(self, dt: float) -> None:
        for player, hand in esper.get_component(Hand):
            if esper.entity_exists(hand.holds):
                pointer = esper.component_for_entity(player, Pointer)
                position = esper.component_for_entity(hand.holds, Position)
                velocity = esper.component_for_entity(hand.holds, Velocity)
                right, up = pointer.x - position.x, pointer.y - position.y
                rate = min(_GRIP, _FASTEST_FLING / max(math.hypot(right, up), 1e-9))
                velocity.x, velocity.y = rate * right, rate * up
