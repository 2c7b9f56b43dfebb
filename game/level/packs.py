"""A pack: a folder or a zip of levels, with a `pack.toml` for its title, its author and their order."""

import io
import os
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from game.level.archives import MANIFEST, is_archive, open_archive
from game.level.errors import LevelError, Problem, refusal
from game.level.folders import in_order, is_level, is_manifest, levels_in, manifest_in
from game.level.limits import MAX_ZIP_FILES
from game.level.load import parse_document, read_level_file
from game.level.model.keys import Form, Key
from game.level.schema.values import BadValue, read_value, shown
from game.level.strings import fold, listed, quoted, suggestion
from game.level.toml.writing import toml_entry, toml_value

_TEXT = Key(Form.TEXT, "")
_KEYS = ("title", "author", "levels")


@dataclass(frozen=True)
class Pack:
    path: Path
    title: str
    author: str
    levels: tuple[Path, ...]  # those that the manifest lists, and then any others by name
    faults: LevelError | None = None  # of the manifest; what it gets right is still used


def is_pack(path: Path) -> bool:
    """Whether `open_pack` is the way to open it. A folder needs no manifest."""
    return is_archive(path) or is_manifest(path) or os.path.isdir(path)  # noqa: PTH112 (it never raises)


def open_pack(path: Path) -> Pack:
    """Given a zip, a folder or its manifest. Raises `LevelError` if there is no level to be had from it."""
    path = path.parent if is_manifest(path) else path
    if is_archive(path):
        files = [path / name for name in open_archive(path).files]
        manifest = next((each for each in files if each.parent == path and is_manifest(each)), None)
        levels = in_order(filter(is_level, files))
    else:
        manifest, levels = manifest_in(path), levels_in(path)
    if not levels:
        raise refusal(
            f"this {'zip' if is_archive(path) else 'folder'} holds no level files (*.toml)", path=path
        )
    name = (path.stem if is_archive(path) else path.resolve().name).replace("-", " ").replace("_", " ")
    values, problems = _read_manifest(manifest, path, levels) if manifest else ({}, [])
    return Pack(
        path,
        values.get("title") or name[:1].upper() + name[1:],
        values.get("author", ""),
        tuple(dict.fromkeys([*values.get("levels", ()), *levels])),
        LevelError(problems, manifest) if manifest and problems else None,
    )


def zipped(title: str, author: str, levels: Mapping[str, bytes]) -> bytes:
    """A pack of these files, by name and in order."""
    lines = [toml_entry("title", title), *[toml_entry("author", author)] * bool(author), "levels = ["]
    lines += [*(f"  {toml_value(name)}," for name in levels), "]", ""]
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in {MANIFEST: "\n".join(lines).encode(), **levels}.items():
            archive.writestr(name, data)
    return file.getvalue()


def _read_manifest(path: Path, root: Path, levels: Sequence[Path]) -> tuple[dict[str, Any], list[Problem]]:
    try:
        document = parse_document(read_level_file(path))
    except LevelError as error:
        return {}, list(error.problems)
    values: dict[str, Any] = {}
    problems = []
    for spelling, raw in list(document.raw.items())[:20]:
        key, faults = fold(spelling), []
        try:
            if key not in _KEYS:
                advice = suggestion("title" if key == "name" else key, _KEYS, f"its keys are {listed(_KEYS)}")
                faults = [f"unknown key {quoted(spelling)} in {MANIFEST}{advice}"]
            elif key == "levels":
                values[key], faults = _listed_levels(raw, root, levels)
            else:
                values[key] = read_value(_TEXT, raw)
        except BadValue as error:
            faults = [f'"{key}" {error}']
        problems += [Problem(document.line_of("", 0, spelling), fault) for fault in faults[:20]]
    return values, problems


def _listed_levels(raw: Any, root: Path, levels: Sequence[Path]) -> tuple[list[Path], list[str]]:
    """A name may leave out ".toml", and its letter case does not matter."""
    names = raw if isinstance(raw, list) else [raw]
    if len(names) > MAX_ZIP_FILES:
        raise BadValue(f"has {len(names):,} items; the limit is {MAX_ZIP_FILES:,}")
    if any(isinstance(name, dict | list) for name in names):
        raise BadValue(f'must be a list of file names such as ["one.toml", "two.toml"], not {shown(raw)}')
    known = {path.relative_to(root).with_suffix("").as_posix(): path for path in levels}
    folded = {fold(name): path for name, path in known.items()}
    found: list[Path] = []
    faults = []
    for name in (read_value(_TEXT, each) for each in names):
        stem = fold(name).replace("\\", "/").removeprefix("./").removesuffix(".toml")
        if (path := known.get(name.removesuffix(".toml")) or folded.get(stem)) in found:
            faults.append(f'"levels" has {quoted(name)} twice')
        elif path:
            found.append(path)
        elif len(faults) < 20:
            faults.append(f'"levels" has {quoted(name)}, which is not in the pack{suggestion(stem, known)}')
    return found, faults
