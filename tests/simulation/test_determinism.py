"""The same level gives the same bits everywhere.

The hash is pinned, not derived. If a change to the physics is meant to alter it, pin the new one, and run
`carom check` to see that every stored solution still wins.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

PINNED = "c14edf071c6969d8 5554bdccf8b83ab7"
ROOT = Path(__file__).resolve().parents[2]


def hash_from(python=(sys.executable,), **environment):
    command = [*python, "-m", "tests.simulation.pinned"]
    return subprocess.check_output(command, cwd=ROOT, env=os.environ | environment, text=True).strip()


def test_in_a_new_process():
    assert hash_from() == PINNED


@pytest.mark.proof
def test_without_compiling():
    assert hash_from(NUMBA_DISABLE_JIT="1", PYTHONWARNINGS="error::RuntimeWarning") == PINNED


@pytest.mark.soak
def test_compiled_for_any_processor():
    assert hash_from(NUMBA_CPU_NAME="generic") == PINNED


@pytest.mark.soak
@pytest.mark.parametrize("version", ["3.11", "3.13"])
def test_on_another_python(version):
    uv = os.environ.get("UV") or shutil.which("uv") or ROOT / "scripts" / "uv"
    assert (
        hash_from([uv, "run", "--quiet", "--isolated", "--no-dev", "--python", version, "python"]) == PINNED
    )
