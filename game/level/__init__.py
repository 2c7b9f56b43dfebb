"""Levels as plain data: the model, and reading and writing its files."""
