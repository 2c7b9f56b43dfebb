"""The benchmarks are run by hand; these keep their scenes and their yardstick of accuracy sound."""

import numpy as np
import pytest

from tests.benchmarks import machine_measures, measure
from tests.benchmarks.machines import Machine, Piece
from tests.support.scenes import Disc, Scene


def test_accuracy_sees_lost_energy_overlap_and_escapes():
    scene = Scene((10, 10), (Disc(2, 2, 0.5, 3, 4), Disc(5, 5, 0.5), Disc(8, 8, 0.5)))
    found = measure.accuracy(scene, np.array([(4.2, 5, 0, 4), (5, 5, 0, 0), (8, 8, 0, 0)]))
    assert found == pytest.approx({"drift": 16 / 25 - 1, "escapes": 0, "overlap": 0.2, "speed": 4})
    assert measure.accuracy(scene, np.array([(2, 2, 3, 4), (5, 5, 0, 0), (11, 8, 0, 0)]))["escapes"] == 1


@pytest.mark.parametrize(
    ("scene", "arguments"),
    [("gas", [50]), ("gas_with_giants", [50]), ("gas_with_lines", [50, 20]), ("ten_bodies", [])],
)
def test_carom_keeps_the_energy_of_each_elastic_scene(scene, arguments):
    result = measure.ticks("Carom", scene, arguments, {}, count=90, repeats=1)
    assert abs(result["drift"]) < 1e-9 and result["overlap"] < 1e-6 and not result["escapes"]


def test_accuracy_sees_the_overlap_of_turned_blocks_and_the_energy_of_spin():
    machine = Machine((10, 10), [Piece(5, 5, (2, 2)), Piece(7, 5, (2, 2))])
    start = np.array([(5, 5, 0, 0, 0, 0), (7, 5, 0, 0, 0, 0)], float)
    end = np.array([(5, 5, 0, 0, 0, 3), (7, 5, np.pi / 4, 0, 0, 0)])
    found = machine_measures.accuracy(machine, start, end)
    assert (found["overlap"], found["energy"]) == pytest.approx((2**0.5 - 1, 0.5 * 8 / 12 * 9 / 2))
