"""How a level is offered for play: where it leads, what is remembered, and what simulates it."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from game.player.playback import SimulationFactory
from game.simulation import Simulation
from game.ui.theme import ACCENT, Colour
from game.ui.widgets.dialog import Answer


@dataclass(frozen=True)
class PlayOptions:
    on_leave: Callable[[], object]
    on_win: Callable[[], object] = lambda: None
    ways_on: tuple[Answer, ...] = ()  # the win card's first buttons, in place of "Done"
    edit: tuple[str, Callable[[], object]] | None = None  # the button that leads to the editor
    accent: Colour = ACCENT
    caption: str = ""
    progress_key: str = ""  # with one, the stars, the plan and the hints are remembered
    path: Path | None = None  # with one, the level is reloaded whenever that file is saved
    simulate: SimulationFactory = Simulation
