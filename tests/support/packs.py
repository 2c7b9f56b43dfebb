"""Packs, as folders and as the zips that different programs make."""

import zipfile

from tests.support.puzzles import SOLVED_SHOT


def shot(title):
    return f'title = "{title}"\n' + "\n".join(
        line for line in SOLVED_SHOT.split("\n") if not line.startswith("title")
    )


def pack_files(first="second", last="first"):
    """By name they would come in the other order."""
    return {
        "pack.toml": f'title = "Homework"\nauthor = "Class 9"\nlevels = ["{first}.toml", "{last}"]\n',
        f"{last}.toml": shot("Last"),
        f"{first}.toml": shot("Opening"),
    }


def write_folder(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder


def write_zip(path, files, prefix="", encoding=None):
    """With an `encoding`, the names are written in that and not marked, as older programs do."""

    class Entry(zipfile.ZipInfo):
        def _encodeFilenameFlags(self):
            return (self.filename.encode(encoding), 0) if encoding else super()._encodeFilenameFlags()

    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in files.items():
            archive.writestr(Entry(prefix + name), text, zipfile.ZIP_DEFLATED)
    return path
