"""Watching child processes."""

import multiprocessing


def lingering_children():
    """Those that do not end by themselves, given time."""
    for child in multiprocessing.active_children():
        child.join(30)
    return multiprocessing.active_children()
