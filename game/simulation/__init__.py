"""Playing a level with no window: one esper world, the schedule, and snapshots."""

from game.simulation.simulation import Simulation
from game.simulation.snapshots import Snapshot

__all__ = ["Simulation", "Snapshot"]
