"""Seeded random numbers that are the same on every machine: Park and Miller's minimal standard."""

from game.jit.decorators import helper
from game.jit.records import Row

_MODULUS, _MULTIPLIER = 2**31 - 1, 48_271


@helper
def draw(owner: Row) -> float:
    """A number between -1 and 1, from the row's `seed`, which moves on."""
    owner.seed = max(owner.seed % _MODULUS, 1) * _MULTIPLIER % _MODULUS
    return float(2 * owner.seed / _MODULUS - 1)
