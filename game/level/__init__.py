"""Levels as plain data: the model, and reading and writing its files."""

from game.level.errors import LevelError, Problem
from game.level.load import load_level, parse_level
from game.level.model.level import Level

__all__ = ["Level", "LevelError", "Problem", "load_level", "parse_level"]
