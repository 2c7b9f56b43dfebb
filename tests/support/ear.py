"""Listening without an audio device."""

from itertools import pairwise

import numpy as np

from game.components.frame import TICK
from game.ui.sound.mixer import Sounds
from game.ui.sound.waves import RATE


class Ear:
    """A speaker that notes what it is given, and a clock that is moved by hand."""

    working = True

    def __init__(self, volume=1):
        self.now, self.heard = 0.0, []
        self.sounds = Sounds(volume, self, lambda: self.now)

    def play(self, voice, samples):
        self.heard.append((self.now, voice, samples))

    def follow(self, level, frames, seconds=TICK):
        for before, after in pairwise(frames):
            self.sounds.follow(level, before, after)
            self.now += seconds
        return self

    def mix(self):
        """All that was played, as a device would add it up: [n, 2]. No sound may be cut short."""
        placed = [(round(start * RATE), voice, samples) for start, voice, samples in self.heard]
        mix, free_at = np.zeros((max(first + len(samples) for first, _, samples in placed), 2)), {}
        for first, voice, samples in placed:
            assert first >= free_at.get(voice, 0)
            free_at[voice] = first + len(samples)
            mix[first : free_at[voice]] += samples
        return mix


def pitch(wave):
    """The strongest frequency, in Hz."""
    return np.abs(np.fft.rfft(wave, RATE)).argmax()


def centroid(wave):
    """The mean frequency of its power, in Hz."""
    return np.average(np.fft.rfftfreq(len(wave), 1 / RATE), weights=np.abs(np.fft.rfft(wave)) ** 2)


def level_of(wave):
    return np.sqrt(np.mean(np.square(wave)))
