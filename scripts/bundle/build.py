"""Makes the packaged folder for the system that runs this, from the installed game. See `scripts/package`."""

import compileall
import json
import os
import py_compile
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

from game import desktop
from game.ui.window import icon

HERE = Path(__file__).resolve().parent
_LICENCE = re.compile("LICEN[CS]E|COPYING|NOTICE", re.IGNORECASE)


def main(work: Path) -> None:
    folder = work / "Carom"
    freeze(work)
    compile_kernels(work / "cache", folder / "lib/game/_data/kernels")
    for name, file in (*licences_of_wheels(), *licences_of_python(folder)):
        (folder / "licences" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, folder / "licences" / name)
    shutil.copyfile(HERE / "README.txt", folder / "README.txt")
    icon().save(folder / "Carom.png")
    system, form = ("windows", "zip") if desktop.WINDOWS else ("linux", "xztar")
    name = f"dist/carom-{metadata.version('carom')}-{system}"
    archive = Path(shutil.make_archive(name, form, work, folder.name))
    print(f"dist/{archive.name}: {archive.stat().st_size / 1e6:.0f} MB")


def freeze(work: Path) -> None:
    icon().save(work / "Carom.ico")
    places = "--distpath", work, "--workpath", work / "pyinstaller"
    command = sys.executable, "-I", "-m", "PyInstaller", "-y", "--log-level=WARN", *places
    subprocess.run([*command, HERE / "carom.spec"], check=True)
    # The folder may be read-only, and unpacking it may change its files' times.
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    compileall.compile_dir(work / "Carom/lib/game", ddir="game", quiet=1, invalidation_mode=unchecked)


def compile_kernels(cache: Path, destination: Path) -> None:
    """For any x86-64 processor, as `launcher.py` will ask for them."""
    settings = {"CAROM_CACHE_DIR": str(cache), "NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    script = "from game.simulation.warmup import warm_up; warm_up()"
    subprocess.run([sys.executable, "-I", "-c", script], env=os.environ | settings, check=True)
    for lock in (cache / "kernels").glob("*.lock"):
        lock.unlink()
    (cache / "kernels").rename(destination)


def licences_of_wheels() -> Iterator[tuple[Path, Path]]:
    """Of all that the game requires, each with its name in the folder of licences."""
    names = ["carom"]
    for name in names:  # it grows as requirements turn up
        package = metadata.distribution(name)
        for wanted in map(Requirement, package.requires or ()):
            if wanted.name not in names and (not wanted.marker or wanted.marker.evaluate({"extra": ""})):
                names.append(wanted.name)
        own = [file for file in package.files or () if file.parts[0].endswith(".dist-info")]
        texts = [file for file in own if _LICENCE.search(str(file))]
        # Where a wheel has no file for its licence, its metadata holds or names it.
        for file in (texts or [file for file in own if file.name == "METADATA"]) if name != "carom" else ():
            inside = [part for part in file.parts[1:] if part != "licenses"]
            yield Path(package.name.lower(), *inside), Path(str(file.locate()))


def licences_of_python(folder: Path) -> Iterator[tuple[Path, Path]]:
    """Of Python itself, and of those of its libraries that were bundled."""
    bundled = {file.name for file in (folder / "lib").iterdir() if file.is_file()}
    for record in (Path(sys.prefix) / "conda-meta").glob("*.json"):
        package = json.loads(record.read_bytes())
        if package["name"] == "python" or any(Path(file).name in bundled for file in package["files"]):
            texts = Path(package["extracted_package_dir"], "info", "licenses")
            for file in filter(Path.is_file, texts.rglob("*")):
                yield package["name"] / file.relative_to(texts), file


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
