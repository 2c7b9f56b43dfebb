"""Levels as plain data: the model, and reading and writing its files."""

from game.level.errors import LevelError, Problem
from game.level.loading import load_level, parse_level
from game.level.model import Level

__all__ = ["Level", "LevelError", "Problem", "load_level", "parse_level"]
