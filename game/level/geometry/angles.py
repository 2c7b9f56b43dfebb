"""Degrees to vectors, with the same bits on every machine: the platform's `sin` is never asked."""

import math
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

# Taylor coefficients after the first term, highest power first. Up to 45° the next term is under 1e-19.
_SINE = [(-1) ** n / math.factorial(2 * n + 1) for n in range(9, 0, -1)]
_COSINE = [(-1) ** n / math.factorial(2 * n) for n in range(9, 0, -1)]
_HALF_ROOT_TWO = math.sqrt(0.5)


@overload
def unit_vector(degrees: float) -> tuple[float, float]: ...
@overload
def unit_vector(degrees: NDArray[np.float64]) -> tuple[NDArray[np.float64], NDArray[np.float64]]: ...
def unit_vector(degrees: Any) -> tuple[Any, Any]:
    """`(cos, sin)` of an angle or an array of angles.

    It is exact at multiples of 90°, and mirror-image angles give exactly mirror-image vectors.
    """
    if isinstance(degrees, np.ndarray):
        return _unit_vector(degrees.astype(np.float64), np.where)
    return _unit_vector(float(degrees), lambda condition, yes, no: yes if condition else no)


def _unit_vector(degrees: Any, choose: Any) -> tuple[Any, Any]:
    # Three reflections bring the angle within 45° of +x. None of these subtractions rounds.
    angle = abs(degrees) % 360
    below = (angle > 180) != (degrees < 0)
    angle = choose(angle > 180, 360 - angle, angle)
    behind = angle > 90
    angle = choose(behind, 180 - angle, angle)
    steep = angle > 45
    angle = choose(steep, 90 - angle, angle)

    radians = angle * (math.pi / 180)
    along = choose(angle == 45, _HALF_ROOT_TWO, 1 + _series(_COSINE, radians * radians))
    across = choose(angle == 45, _HALF_ROOT_TWO, radians + radians * _series(_SINE, radians * radians))
    x, y = choose(steep, across, along), choose(steep, along, across)
    return choose(behind, 0 - x, x), choose(below, 0 - y, y)  # `0 - y` never makes a negative zero


def _series(coefficients: list[float], square: Any) -> Any:
    total = 0.0
    for coefficient in coefficients:
        total = (total + coefficient) * square
    return total
