"""Waveforms: each sound is a few decaying sine waves, as a struck object gives."""

import math
from enum import Enum, auto

import numpy as np
from numpy.typing import NDArray

Wave = NDArray[np.float64]  # mono samples from -1 to 1

RATE = 44_100  # samples a second
_PITCH_OF_ONE_KILOGRAM = 880.0  # Hz
_LOWEST, _HIGHEST = -30, 18  # semitones from that pitch

# The overtones of a sound: (multiple of its pitch, loudness, share of its length).
_KNOCK = ((1.0, 1.0, 1.0), (2.32, 0.45, 0.55), (4.25, 0.2, 0.3), (0.5, 0.25, 0.6))
_BELL = ((1.0, 1.0, 1.0), (2.0, 0.3, 0.6), (3.01, 0.12, 0.35), (4.2, 0.05, 0.15))
_SOFT = ((1.0, 1.0, 1.0), (2.0, 0.12, 0.5))


class Cue(Enum):
    TICK = auto()  # a notch, or the focus moving
    PRESS = auto()  # a button, or a part set down
    REFUSE = auto()
    LAUNCH = auto()
    GOAL = auto()
    STAR = auto()
    WIN = auto()
    LOSE = auto()
    GATE = auto()
    BREAK = auto()
    POCKET = auto()


# Each cue's overtones, its peak, and its notes: (start in s, semitones from 880 Hz, length in s).
_TUNES = {
    Cue.TICK: (_SOFT, 0.12, ((0, 10, 0.03),)),
    Cue.PRESS: (_SOFT, 0.25, ((0, -5, 0.07), (0.03, 2, 0.08))),
    Cue.REFUSE: (_SOFT, 0.3, ((0, -22, 0.12), (0.09, -23, 0.16))),
    Cue.LAUNCH: (_SOFT, 0.28, ((0, -14, 0.1), (0.035, -9, 0.1), (0.07, -2, 0.16))),
    Cue.GOAL: (_BELL, 0.35, ((0, 3, 0.35), (0.06, 10, 0.5))),
    Cue.STAR: (_BELL, 0.35, ((0, 10, 0.3), (0.05, 15, 0.4), (0.1, 19, 0.7))),
    Cue.WIN: (_BELL, 0.5, ((0, -9, 0.9), (0.09, -5, 0.9), (0.18, -2, 1.0), (0.27, 3, 1.5), (0.27, -21, 1.5))),
    Cue.LOSE: (_SOFT, 0.35, ((0, -14, 0.4), (0.14, -18, 0.4), (0.28, -21, 0.8))),
    Cue.GATE: (_KNOCK, 0.4, ((0, -19, 0.12), (0.07, -12, 0.25))),
    Cue.POCKET: (_SOFT, 0.34, ((0, -20, 0.13), (0.1, -25, 0.14), (0.18, -29, 0.24))),
    Cue.BREAK: (
        _KNOCK,
        0.4,
        ((0, 13, 0.1), (0.02, 6, 0.1), (0.05, 17, 0.12), (0.09, 9, 0.1), (0.13, 20, 0.1)),
    ),
}


def note_of(mass: float) -> int:
    """Semitones from 880 Hz. Pitch goes as 1 over size, so eight times the mass is an octave down."""
    return min(max(round(-4 * math.log2(max(mass, 1e-9))), _LOWEST), _HIGHEST)


def click(note: int) -> Wave:
    """An impact. Low notes ring for longer."""
    wave = _strike(_KNOCK, note, 0.09 * 2 ** (-note / 24))
    return wave / float(np.abs(wave).max())


def tune(cue: Cue) -> Wave:
    overtones, peak, notes = _TUNES[cue]
    wave = np.zeros(round(max(start + length for start, _, length in notes) * RATE) + 2)
    for start, note, length in notes:
        struck, first = _strike(overtones, note, length), round(start * RATE)
        wave[first : first + len(struck)] += struck
    return wave * peak / float(np.abs(wave).max())


def _strike(overtones: tuple[tuple[float, float, float], ...], note: int, length: float) -> Wave:
    time = np.arange(round(length * RATE)) / RATE
    pitch = _PITCH_OF_ONE_KILOGRAM * 2 ** (note / 12)
    wave = np.zeros(len(time))
    for multiple, loudness, share in overtones:
        wave += loudness * np.sin(2 * np.pi * pitch * multiple * time) * np.exp(-6 * time / (length * share))
    # A sudden edge would crackle.
    wave *= np.minimum(time / 0.0007, 1) * np.minimum((length - time) / 0.005, 1)
    return wave
