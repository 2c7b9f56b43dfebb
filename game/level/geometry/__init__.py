"""Angles and shapes, for checking a level without running it."""
