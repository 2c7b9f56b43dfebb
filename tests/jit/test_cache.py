"""The game starts whatever has become of its cache."""

import os
import subprocess
import sys

import pytest

SCRIPT = """
import esper
from game.components import Position, Velocity
from game.physics.dynamics.integrate import integrate
from game.systems import Integrate
ready = integrate.is_ready
esper.create_entity(position := Position(0, 0), Velocity(3, 4))
Integrate().process(0.5)
print(ready, position.x)
"""


def start(cache):
    environment = os.environ | {"CAROM_CACHE_DIR": str(cache)}
    return subprocess.check_output([sys.executable, "-c", SCRIPT], env=environment, text=True).split()


def test_a_damaged_kernel_is_compiled_again(tmp_path):
    cache = tmp_path / "тайник с пробелом"
    assert start(cache) == ["False", "1.5"]
    (code,) = cache.rglob("*.nbc")
    damaged = bytearray(code.read_bytes())
    damaged[500:900] = bytes(400)  # inside the machine code, where loading would notice nothing
    code.write_bytes(damaged)
    assert start(cache) == ["False", "1.5"]
    assert start(cache) == ["True", "1.5"]


@pytest.mark.parametrize("blocked", ["", "kernels"])
def test_with_nowhere_to_cache_it_compiles_anyway(tmp_path, blocked):
    (tmp_path / "cache" / blocked).parent.mkdir(exist_ok=True)
    (tmp_path / "cache" / blocked).write_text("a file, where a folder should be")
    assert start(tmp_path / "cache") == ["False", "1.5"]
