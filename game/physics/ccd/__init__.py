"""Continuous collision detection: the impacts of a step, taken in time order."""
