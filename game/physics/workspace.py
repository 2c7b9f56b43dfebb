"""The tables that kernels pass to each other and work in. They allocate nothing, so it is all made here."""

import numpy as np
from numpy.typing import NDArray

from game.jit.records import Row, Rows
from game.physics.collision.grid import make_grid
from game.physics.dynamics.attraction import ATTRACTOR_ROWS
from game.physics.events import log_length
from game.physics.solver.scratch import make_agenda, make_scratch
from game.physics.tables import CACHED_IMPULSE, CONTACT, IMPACT, TOUCHING


class Workspace:
    """Only `cache` and the last step's part of `log` carry state from one tick to the next."""

    def __init__(self, copies: int, bodies: int) -> None:
        self._body_count = bodies
        self.attractors = np.zeros((copies, ATTRACTOR_ROWS, max(bodies, 1)))
        self.grid = make_grid(copies, bodies)
        self.agenda = make_agenda(copies, bodies)
        self.log = np.zeros((copies, log_length(bodies)), IMPACT)
        self.log_bytes = self.log[0].view(np.uint8)
        self.touches = np.zeros((copies, 4 * log_length(bodies)), TOUCHING)
        self.contacts = np.zeros((copies, 0), CONTACT)
        self.cache = np.zeros((copies, 0), CACHED_IMPULSE)
        self.make_room(2 * bodies + 8)

    def make_room(self, contacts: int) -> None:
        """For at least so many contacts in each copy. What the tables hold is kept."""
        if contacts > self.contacts.shape[1]:
            self.room = contacts + contacts // 2
            self.contacts, self.cache = _widened(self.contacts, self.room), _widened(self.cache, self.room)
            self.unsorted = np.zeros(self.room, np.int64)
            self.scratch = make_scratch(self._body_count, self.room)

    def renumbered(self, scene: Row, moved_to: NDArray[np.int64], bodies: int) -> "Workspace":
        """For a world whose bodies have changed rows, perhaps in mid-step. Row -1 is a body that is gone."""
        new = Workspace(1, bodies)
        new.make_room(max(scene.contact_count, scene.cached_count))
        scene.logged_before_step = _carry(self.log[0, : scene.logged_before_step], new.log[0], moved_to)
        scene.logged = _carry(self.log[0, : scene.logged], new.log[0], moved_to)
        scene.contact_count = _carry(self.contacts[0, : scene.contact_count], new.contacts[0], moved_to)
        scene.touch_count = _carry(self.touches[0, : scene.touch_count], new.touches[0], moved_to)
        scene.cached_count = _carry(self.cache[0, : scene.cached_count], new.cache[0], moved_to)
        # With no grid and no bounds, the rest of the step looks at every body: slower, but as exact.
        scene.tier_count = 0
        bounds = new.grid.bounds
        bounds["left"] = bounds["bottom"] = np.inf
        bounds["right"] = bounds["top"] = -np.inf
        bounds[0, moved_to[moved_to >= 0]] = self.grid.bounds[0, moved_to >= 0]
        return new


def _widened(table: Rows, length: int) -> Rows:
    wider = np.zeros((len(table), length), table.dtype)
    wider[:, : table.shape[1]] = table
    return wider


def _carry(pairs: Rows, into: Rows, moved_to: NDArray[np.int64]) -> int:
    kept = pairs[(moved_to[pairs["first"]] >= 0) & (moved_to[pairs["second"]] >= 0)][: len(into)]
    kept["first"], kept["second"] = moved_to[kept["first"]], moved_to[kept["second"]]
    into[: len(kept)] = kept
    return len(kept)
