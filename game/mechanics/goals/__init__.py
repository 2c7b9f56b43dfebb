"""Winning and losing. `judge` decides, `witness` notes why, and `objectives` lists what a goal can ask."""

from game.mechanics.goals import judge, witness

__all__ = ["judge", "witness"]
