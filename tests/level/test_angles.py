from decimal import Decimal, localcontext

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.level.geometry.angles import unit_vector

PI = Decimal("3.14159265358979323846264338327950288419716939937510")


def exact_sine(degrees):
    with localcontext(prec=50):
        term = radians = Decimal(degrees) % 360 * PI / 180
        total = 0
        for power in range(1, 120, 2):
            total += term
            term *= -radians * radians / ((power + 1) * (power + 2))
        return total


@given(st.floats(-1e6, 1e6))
def test_agrees_with_fifty_digit_arithmetic(degrees):
    x, y = unit_vector(degrees)
    assert abs(Decimal(y) - exact_sine(degrees)) < 2e-16
    assert abs(Decimal(x) - exact_sine(90 - Decimal(degrees))) < 2e-16


@pytest.mark.parametrize("turns", [-2, 0, 1])
def test_is_exact_on_the_axes_with_no_negative_zero(turns):
    vectors = [unit_vector(360 * turns + angle) for angle in (0, 90, 180, 270)]
    assert repr(vectors) == "[(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)]"


def test_mirror_images_are_exact():
    angles = np.arange(-720, 720, 0.25)
    x, y = unit_vector(angles)
    assert np.array_equal(unit_vector(-angles), (x, -y))
    assert np.array_equal(unit_vector(180 - angles), (-x, y))
    assert np.array_equal(unit_vector(90 - angles), (y, x))


def test_an_array_gives_the_same_bits_as_its_numbers():
    angles = np.random.default_rng(1).uniform(-1000, 1000, 500)
    assert list(zip(*unit_vector(angles), strict=True)) == [unit_vector(angle) for angle in angles]
