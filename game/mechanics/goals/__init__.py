"""Winning and losing. `judge` is the system, and `objectives` lists what a goal can ask for."""

from game.mechanics.goals import judge

__all__ = ["judge"]
