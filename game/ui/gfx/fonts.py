"""Finding a font for each character, and turning a line of text into a mask."""

import functools
import math
import os
import re
import shutil
import subprocess
import unicodedata
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from game.desktop import FONT_FOLDERS


class Face(NamedTuple):
    file: str
    number: int = 0  # of the face, in a file that holds several
    axes: tuple[float, ...] = ()  # the settings of a variable font


ASCENT, DESCENT = 1.15, 0.4  # the room a mask leaves above and below the baseline, in font sizes
CAP_HEIGHT = 0.7
SIDE = 3  # pixels left free at each end of a mask

_LONGEST_READOUT = 32  # characters
_DIGIT_OR_REST = re.compile("[0-9]|[^0-9]+")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufeff]")
_PROBE_SIZE = 16
_NO_SUCH_CHARACTER = "\U0010ffff"
_fallbacks: list[Face] = []  # those that have served so far


@functools.lru_cache(maxsize=4096)
def advance(text: str, pixels: float, bold: bool, display: bool = False) -> float:
    """The width of a line in a font that many pixels high."""
    return sum(_font(face, pixels).getlength(run) for face, run in _runs(text, bold, display))


@functools.lru_cache(maxsize=1024)
def pieces(text: str) -> tuple[str, ...]:
    """A short line with each digit apart, so that a running clock reuses ten masks and makes no new ones."""
    if len(text) > _LONGEST_READOUT or _RIGHT_TO_LEFT.search(text):
        return (text,)
    return tuple(_DIGIT_OR_REST.findall(text))


def lettering(text: str, pixels: float, bold: bool, display: bool = False) -> Image.Image:
    """A line as a mask. Its baseline starts `SIDE` from the left and `ceil(ASCENT * pixels)` from the top."""
    baseline = math.ceil(ASCENT * pixels)
    size = math.ceil(advance(text, pixels, bold, display)) + 2 * SIDE, baseline + math.ceil(DESCENT * pixels)
    mask = Image.new("L", size)
    draw, x = ImageDraw.Draw(mask), float(SIDE)
    for face, run in _runs(text, bold, display):
        font = _font(face, pixels)
        draw.text((x, baseline), run, fill=255, font=font, anchor="ls")
        x += font.getlength(run)
    return mask


def _runs(text: str, bold: bool, display: bool) -> list[tuple[Face, str]]:
    """The text in stretches of one face each, from left to right."""
    if text.isascii() and text.isprintable():
        return [(_own_faces(bold, display)[0], text)]
    runs: list[tuple[Face, str]] = []
    for character in text:
        category = unicodedata.category(character)
        if category in ("Cc", "Cs", "Zl", "Zp"):
            character, category = " ", "Zs"
        # Spaces, marks and joiners stay with their word, so that scripts that join up are shaped whole.
        follows = runs and category in ("Zs", "Mn", "Mc", "Me", "Cf")
        face = runs[-1][0] if follows else _face_for(character, bold, display)
        if runs and runs[-1][0] == face:
            runs[-1] = face, runs[-1][1] + character
        else:
            runs.append((face, character))
    directions = (way for way in map(unicodedata.bidirectional, text) if way in ("L", "R", "AL"))
    return runs if next(directions, "L") == "L" else runs[::-1]


@functools.cache
def _own_faces(bold: bool, display: bool) -> tuple[Face, Face]:
    """Fraunces or Nunito, and Liberation for the arrows, Greek and so on that they lack.

    Nunito's digits are all of one width, so a number that ticks stays still. Fraunces's are not.
    """
    if display:  # its axes are optical size, weight, softness and wonkiness
        package, name = "fraunces", "Fraunces[SOFT,WONK,opsz,wght]"
        axes: tuple[float, ...] = 18, 640 if bold else 420, 100, 0
    else:
        package, name, axes = "nunito", "Nunito[wght]", (800 if bold else 560,)
    liberation = f"Liberation/Liberation_Sans_{'Bold' if bold else 'Regular'}.ttf"
    return (
        Face(_installed(f"fontpkg-{package}", f"fontpkg_{package}/files/{name}.ttf"), axes=axes),
        Face(_installed("arcade", f"arcade/resources/system/fonts/ttf/{liberation}")),
    )


def _installed(distribution: str, file: str) -> str:
    """Found without an import, since Arcade needs OpenGL: a solution map is drawn where there is none."""
    return str(metadata.distribution(distribution).locate_file(file))


@functools.lru_cache(maxsize=256)
def _font(face: Face, pixels: float) -> ImageFont.FreeTypeFont:
    font = ImageFont.truetype(face.file, max(pixels, 1), index=face.number)
    if face.axes:
        font.set_variation_by_axes(list(face.axes))
    return font


@functools.lru_cache(maxsize=16384)
def _face_for(character: str, bold: bool, display: bool) -> Face:
    own = _own_faces(bold, display)
    for face in (*own, *_fallbacks):
        if _draws(face, character):
            return face
    for face in _system_faces(character):
        if _draws(face, character):
            _fallbacks.append(face)
            return face
    return own[-1]


def _draws(face: Face, character: str) -> bool:
    """Pillow cannot say which characters a font has, so compare with how it draws one that none has."""
    try:
        font = _font(face, _PROBE_SIZE)
        return bytes(font.getmask(character)) != bytes(font.getmask(_NO_SUCH_CHARACTER))
    except OSError:  # a damaged font, or one of fixed-size pictures
        return False


def _system_faces(character: str) -> Iterator[Face]:
    """The faces worth trying, best first."""
    for face, ranges in _fontconfig_faces():
        if any(first <= ord(character) <= last for first, last in ranges):
            yield face
    yield from _folder_faces()


@functools.cache
def _fontconfig_faces() -> list[tuple[Face, list[tuple[int, int]]]]:
    """Where there is fontconfig: its sans-serif faces in order of preference, with the characters of each."""
    if not (program := shutil.which("fc-match")):
        return []
    command = [program, "--sort", "--format", "%{file}\t%{index}\t%{charset}\n", "sans-serif"]
    try:
        listing = subprocess.run(command, capture_output=True, timeout=10, check=True).stdout
        faces = []
        for line in os.fsdecode(listing).splitlines():
            file, index, charset = line.rsplit("\t", 2)
            spans = (span.split("-") for span in charset.split())
            faces.append((Face(file, int(index)), [(int(span[0], 16), int(span[-1], 16)) for span in spans]))
    except (OSError, ValueError, subprocess.SubprocessError):
        return []
    return faces


@functools.cache
def _folder_faces() -> list[Face]:
    """The fonts of Windows and macOS. Large files come first, as they hold the most scripts."""
    files = [file for folder in FONT_FOLDERS for file in Path(folder).rglob("*.[oOtT][tT][fFcC]")]
    usable = [file for file in files if file.is_file() and "LastResort" not in file.name]
    return [Face(str(file)) for file in sorted(usable, key=lambda file: -file.stat().st_size)]
