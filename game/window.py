"""Opening a level in the game's own window, with systems and entities of your own."""

from collections.abc import Callable, Iterable
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from game.ecs.component import Component
from game.ecs.store import current_store
from game.ecs.table import TABLES
from game.level import Level, load_level
from game.level.catalogue import find_level
from game.level.model.level import Plan
from game.player.stable_rows import StableRowsSimulation
from game.simulation import Simulation
from game.simulation.schedule import Systems
from game.ui.launch import launch

if TYPE_CHECKING:
    from game.ui.app import App
    from game.ui.screen import Screen

__all__ = ["play"]


def play(
    level: Level | Path | str,
    plan: Plan | None = None,
    *,
    systems: Systems = (),
    setup: Callable[[Simulation], object] | None = None,
) -> int:
    """Play until the player leaves, and return the exit status. `systems` and `setup` are `Simulation`'s.

    A path, or a name that `carom list` shows, is reloaded whenever its file is saved. No stars or plans are
    kept. The run, the aiming guide and a GIF each call `setup`, and each has its own copy of the systems.
    """
    path = None
    if not isinstance(level, Level):
        level = load_level(path := find_level(str(level)).absolute())
    simulate = _Factory(list(systems) if isinstance(systems, Iterable) else systems, setup)
    with simulate(level, plan) as trial, trial.world:  # so that a bad argument raises before the window opens
        rigid = current_store().rigid is not None

    def first_screen(app: "App") -> "Screen":
        from game.ui.play.options import PlayOptions
        from game.ui.play.screen import PlayScreen

        options = PlayOptions(app.quit, caption=path.name if path else "", path=path, simulate=simulate)
        return PlayScreen(app, level, plan or {}, options)

    return launch(first_screen, rigid=rigid, show_traceback=True)


@dataclass(frozen=True)
class _Factory:
    systems: Systems
    setup: Callable[[Simulation], object] | None

    def __call__(self, level: Level, plan: Plan | None) -> Simulation:
        # A component of the main script reaches a GIF's process by value, with its table unregistered.
        TABLES.extend(dict.fromkeys(kind.table for kind in Component.kinds if kind.table not in TABLES))
        own = deepcopy(self)  # both at once, since `setup` may be a method of one of the systems
        return StableRowsSimulation(level, plan, systems=own.systems, setup=own.setup)
