"""The cues: signals of the interface, which never change, and phrases, which are played in a `Key`."""

import functools
import math
import re
from dataclasses import dataclass, replace
from enum import Enum, auto

from game.ui.sound.materials import Material, load_material
from game.ui.sound.waves import Wave, mixed, ring, scaled


class Cue(Enum):
    TICK = auto()  # a notch, or the focus moving
    PRESS = auto()  # a button, or a part set down
    REFUSE = auto()
    LAUNCH = auto()
    GOAL = auto()
    STAR = auto()
    WIN = auto()  # with one star, or of a match
    WIN_TWO_STARS = auto()
    WIN_THREE_STARS = auto()
    CHAPTER = auto()
    LOSE = auto()
    GATE = auto()
    POCKET = auto()


WINS = (Cue.WIN, Cue.WIN_TWO_STARS, Cue.WIN_THREE_STARS)


@dataclass(frozen=True)
class Key:
    """The instrument and the major key of the phrases. Raises `ValueError` if either is unknown."""

    material: str = "bell"
    root: str = "C5"  # from C3 to B5, such as "F#4" or "Bb4"; A4 is 440 Hz

    def __post_init__(self) -> None:
        load_material(self.material)
        if not re.fullmatch("[A-G][#b]?[3-5]", self.root):
            raise ValueError(f'the root "{self.root}" is not a note from C3 to B5, such as "F#4" or "Bb4"')

    @property
    def pitch(self) -> float:
        """The root's, in Hz."""
        semitones = "C D EF G A B".index(self.root[0]) + ("#" in self.root) - ("b" in self.root)
        return 440 * math.exp2((semitones - 9) / 12 + int(self.root[-1]) - 4)


_Notes = tuple[tuple[float, int, float], ...]  # start in s, semitones, and length in s

# Each signal's peak and its notes, from 880 Hz.
_SIGNALS: dict[Cue, tuple[float, _Notes]] = {
    Cue.TICK: (0.12, ((0, 10, 0.03),)),
    Cue.PRESS: (0.25, ((0, -5, 0.07), (0.03, 2, 0.08))),
    Cue.REFUSE: (0.3, ((0, -22, 0.12), (0.09, -23, 0.16))),
    Cue.LAUNCH: (0.28, ((0, -14, 0.1), (0.035, -9, 0.1), (0.07, -2, 0.16))),
    Cue.GATE: (0.4, ((0, -19, 0.12), (0.07, -12, 0.25))),
    Cue.POCKET: (0.34, ((0, -20, 0.13), (0.1, -25, 0.14), (0.18, -29, 0.24))),
}


def _melody(beat: float, beats: tuple[float, ...], notes: tuple[int, ...], chord: tuple[int, ...]) -> _Notes:
    """Notes on their beats, and then a held chord on the one beat that is left."""
    *starts, last = (beat * each for each in beats)
    run = ((start, note, 0.5) for start, note in zip(starts, notes, strict=True))
    return *run, *((last, note, 1.4) for note in chord)


# Each phrase's peak and its notes, from the root. The wins open alike, and each goes further than the last.
_PHRASES: dict[Cue, tuple[float, _Notes]] = {
    Cue.GOAL: (0.35, ((0, 12, 0.35), (0.06, 19, 0.5))),
    Cue.STAR: (0.25, ((0, 19, 0.3), (0.05, 24, 0.4), (0.1, 28, 0.5))),
    Cue.LOSE: (0.3, ((0, -5, 0.4), (0.14, -9, 0.4), (0.28, -12, 0.8))),
    Cue.WIN: (0.5, _melody(0.11, (0, 1, 2, 4), (0, 4, 7), (-12, 12))),
    Cue.WIN_TWO_STARS: (0.5, _melody(0.11, (0, 1, 2, 3, 4, 6), (0, 4, 7, 9, 14), (-12, 7, 16))),
    Cue.WIN_THREE_STARS: (
        0.55,
        _melody(0.11, (0, 1, 2, 3, 5, 6, 7, 9), (0, 4, 7, 12, 9, 14, 19), (-12, 7, 16, 24)),
    ),
    Cue.CHAPTER: (
        0.6,
        _melody(
            0.13,
            (0, 0, 1, 2, 3, 5, 5, 6, 7, 8, 10, 10, 11, 12, 13, 14, 16),
            (-12, 0, 4, 7, 12, -7, 5, 9, 12, 17, -5, 7, 11, 14, 19, 23),  # on the chords I, IV and V
            (-12, 7, 16, 24),
        ),
    ),
}


@functools.lru_cache(maxsize=32)
def tune(cue: Cue, key: Key) -> Wave:
    if cue in _SIGNALS:
        (peak, notes), pitch = _SIGNALS[cue], 880.0
        instrument = replace(load_material("bell"), ratios=(1, 2), decays=(1, 0.5), gains=(1, 0.12))
    else:
        (peak, notes), pitch = _PHRASES[cue], key.pitch
        instrument = replace(load_material(key.material), glide=0)  # which would put it out of tune
    note = functools.cache(functools.partial(_note, instrument, pitch))
    return scaled(mixed((start, note(semitones, length)) for start, semitones, length in notes), peak)


def _note(instrument: Material, pitch: float, semitones: int, length: float) -> Wave:
    """A dead material is let ring enough to carry a tune, but stays drier than a bell."""
    own = max(instrument.decays)
    stretch = length * min(own, 1) ** 0.35 / own
    return ring(instrument, pitch * 2 ** (semitones / 12), stretch, 6_000)
