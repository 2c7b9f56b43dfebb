"""The time since the run began."""

from game.ecs.store import current_store
from game.ecs.system import TableSystem
from game.jit.decorators import kernel
from game.physics.tables import Scenes


class Clock(TableSystem):
    """Moves the time on to the end of the step."""

    def process(self, dt: float) -> None:
        store = current_store()
        advance_clock.run(store.scenes, dt)
        store.has_clock = True


@kernel
def advance_clock(scenes: Scenes, dt: float) -> None:
    for scene in scenes:
        if not scene.paused:
            scene.step_began = scene.time
            scene.time += dt
