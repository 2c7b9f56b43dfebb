"""Runs measurements, each in a fresh process of the environment that has its engine."""

import functools
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
_PEERS = ROOT / ".peers"  # Arcade pins an older pymunk, so the peers cannot share Carom's environment
_REQUIREMENTS = ("pymunk>=7.4", "pyb2d3", "numpy")


class Bench:
    def __init__(self, with_peers, quick, cpu_time):
        self.with_peers = with_peers
        self.quick = quick
        self._environment = {"OPENBLAS_NUM_THREADS": "1", "CAROM_BENCH_CPU_TIME": "1" if cpu_time else ""}
        self._taken = {}

    def measure(self, task, peer=False, environment=None, **job):
        request = json.dumps({"task": task, **job})
        finished = subprocess.run(
            [self._peer_python if peer else sys.executable, "-m", "tests.benchmarks.measure", request],
            cwd=ROOT,
            env={**os.environ, **self._environment, **(environment or {})},
            stdout=subprocess.PIPE,
            check=True,
        )
        return json.loads(finished.stdout.splitlines()[-1])

    def ticks(self, engine, scene, arguments, count, settings=None, together=1, repeats=3):
        return self._timed("ticks", engine, scene, arguments, count, settings, repeats, together=together)

    def machine_ticks(self, engine, scene, arguments, count, settings, repeats=3):
        return self._timed("machine_ticks", engine, scene, arguments, count, settings, repeats)

    def _timed(self, task, engine, scene, arguments, count, settings, repeats, **more):
        """Rows that share a measurement take it once."""
        job = {
            "engine": engine,
            "scene": scene,
            "arguments": arguments,
            "settings": settings or {},
            "count": max(more.get("together", 1), count // 10) if self.quick else count,
            "repeats": 1 if self.quick else repeats,
            **more,
        }
        key = json.dumps(job)
        if key not in self._taken:
            measured = self.measure(task, peer=engine in ("pymunk", "Box2D"), **job)
            self._taken[key] = {**measured, "engine": engine, "settings": job["settings"]}
            mean, overlap = measured["mean"], 1000 * measured["overlap"]
            print(
                f"  {engine} {job['settings'] or ''}: {mean:.3g} ms, overlap {overlap:.2f} mm",
                file=sys.stderr,
            )
        return self._taken[key]

    @functools.cached_property
    def _peer_python(self):
        uv = os.environ.get("UV") or shutil.which("uv") or ROOT / "scripts" / "uv"  # `uv run` sets UV
        python = _PEERS / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
        if not python.exists():
            subprocess.run([uv, "venv", "--quiet", "--clear", "--python", sys.executable, _PEERS], check=True)
        subprocess.run([uv, "pip", "install", "--quiet", "--python", python, *_REQUIREMENTS], check=True)
        return python
