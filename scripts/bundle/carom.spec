# PyInstaller's recipe for the packaged folder. build.py runs it.
import sys
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, copy_metadata

UNUSED_MODULES = """
    _ssl _hashlib _sqlite3 _tkinter tkinter readline curses pydoc_data setuptools pkg_resources pygments
    pymunk.examples arcade.examples numba.tests numba.np.ufunc.tbbpool numba.np.ufunc.omppool
    PIL._avif PIL.AvifImagePlugin PIL._imagingtk
""".split()
# A graphics driver needs the desktop's own, which are at least as new as these need to be.
DESKTOP_LIBRARIES = ("libstdc++", "libgcc_s")
FONTS = ("fontpkg_fraunces", "fontpkg_nunito")


def modules_of(package):
    """Found without importing any, which would take a display."""
    root = Path(find_spec(package).origin).parent
    paths = (file.relative_to(root.parent).with_suffix("") for file in root.rglob("*.py"))
    return [".".join(path.parts).removesuffix(".__init__") for path in paths]


analysis = Analysis(
    ["launcher.py"],
    # Both import modules by name.
    hiddenimports=[*modules_of("game"), *modules_of("pyglet")],
    datas=[
        *collect_data_files("game"),
        *copy_metadata("carom", recursive=True),
        *(each for font in FONTS for each in collect_data_files(font)),
    ],
    excludes=UNUSED_MODULES,
    # A kernel's name in the cache is a hash of its source files.
    module_collection_mode={"game": "py"},
    noarchive=True,  # or each of the two programs would hold a copy of every module
)
analysis.exclude_system_libraries()
files = [
    # Arcade's own hook puts its VERSION file in a folder of that name.
    (Path(name).as_posix().replace("VERSION/VERSION", "VERSION"), source, kind)
    for name, source, kind in (*analysis.binaries, *analysis.datas)
    if not name.startswith(DESKTOP_LIBRARIES) and Path(name).name != "direct_url.json"
]
modules = PYZ(analysis.pure)
programs = [
    EXE(
        modules,
        analysis.scripts,
        name=name,
        console=console,
        icon=str(Path(DISTPATH, "Carom.ico")) if sys.platform == "win32" else None,
        exclude_binaries=True,
        contents_directory="lib",
    )
    for name, console in (("Carom", False), ("carom-cli", True))
]
COLLECT(*programs, files, name="Carom")
