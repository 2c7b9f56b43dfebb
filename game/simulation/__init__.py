"""Runs a level in an esper world of its own."""
