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


def start(cache, first=""):
    environment = os.environ | {"CAROM_CACHE_DIR": str(cache)}
    return subprocess.check_output([sys.executable, "-c", first + SCRIPT], env=environment, text=True).split()


@pytest.mark.proof
def test_a_damaged_kernel_is_compiled_again(tmp_path):
    cache = tmp_path / "тайник с пробелом"
    assert start(cache) == ["False", "1.5"]
    (code,) = cache.rglob("integrate*.nbc")
    damaged = bytearray(code.read_bytes())
    damaged[500:900] = bytes(400)  # inside the machine code, where loading would notice nothing
    code.write_bytes(damaged)
    assert start(cache) == ["False", "1.5"]
    assert start(cache) == ["True", "1.5"]


@pytest.mark.proof
def test_a_fingerprint_follows_helpers_and_constants_in_other_files_and_nothing_else(tmp_path):
    script = "import kernel; from game.jit.fingerprint import fingerprint; print(fingerprint(kernel.f, ''))"
    sources = {
        "kernel": "from constant import G\nfrom helper import h\nimport other\ndef f(): return h() * G",
        "helper": "def h(): return 1",
        "constant": "G = 10",
        "other": "POINTS = 7",
    }

    def fingerprint(**changes):
        for name, source in (sources | changes).items():
            (tmp_path / f"{name}.py").write_text(source)
        return subprocess.check_output([sys.executable, "-B", "-c", script], cwd=tmp_path)

    assert fingerprint(other="POINTS = 11") == (usual := fingerprint())
    assert usual not in (fingerprint(helper="def h(): return 2"), fingerprint(constant="G = 9"))


@pytest.mark.soak
def test_a_packaged_games_own_kernels_are_used_and_nothing_is_written(tmp_path):
    start(tmp_path / "built")
    shipped = f"from game import paths; paths.KERNELS = paths.Path({str(tmp_path / 'built' / 'kernels')!r})"
    assert start(tmp_path / "cache", shipped) == ["True", "1.5"]
    assert not (tmp_path / "cache").exists()


@pytest.mark.parametrize("blocked", ["", "kernels"])
@pytest.mark.soak
def test_with_nowhere_to_cache_it_compiles_anyway(tmp_path, blocked):
    (tmp_path / "cache" / blocked).parent.mkdir(exist_ok=True)
    (tmp_path / "cache" / blocked).write_text("a file, where a folder should be")
    assert start(tmp_path / "cache") == ["False", "1.5"]
