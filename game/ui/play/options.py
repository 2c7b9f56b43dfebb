"""How a level is offered for play: where it leads, what is remembered, and what simulates it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from game.player.playback import SimulationFactory
from game.simulation import Simulation
from game.ui.theme import ACCENT, Colour
from game.ui.widgets.base import Live

Way = tuple[Live[str], Callable[[], object]]  # a button's label, and what it does


@dataclass(frozen=True)
class PlayOptions:
    on_leave: Callable[[], object]
    on_win: Callable[[], object] = lambda: None
    news: Callable[[], Sequence[str]] = tuple  # what the latest win has brought about, for the win strip
    occasion: Callable[[], str] = str  # the strip's title, if that win finished something larger
    ways_on: tuple[Way, ...] = ()  # the win strip's first buttons, in place of "Done"
    edit: tuple[str, Callable[[], object]] | None = None  # the button that leads to the editor
    accent: Colour = ACCENT
    caption: str = ""
    progress_key: str = ""  # with one, the stars, the plan and the hints are remembered
    path: Path | None = None  # with one, the level is reloaded whenever that file is saved
    simulate: SimulationFactory = Simulation
