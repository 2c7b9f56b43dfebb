"""Levels, runs and solution maps as PNG and GIF files."""
