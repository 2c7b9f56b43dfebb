"""Playing sounds: which ones a tick makes, how loud and where, within a limit of voices."""

import functools
import math
import time
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from game.components.frame import Frame, Outcome
from game.level.model.level import Level
from game.level.pockets import pocket_that_took
from game.ui.changes import goals_met, toggled_shapes
from game.ui.sound.speaker import Speaker
from game.ui.sound.synthesis import RATE, Cue, Wave, click, note_of, tune

VOICES = 16
_KEPT_FOR_CUES = 4  # so that a storm of impacts cannot drown a win
_CLICKS_CEILING = 0.6  # likewise: the share of the full level that impacts may fill
_LEAST_HEADROOM = 0.05
_LATENCY = 0.05  # s that the device may still need a sound after its end
_CLICKS_A_TICK = 3
_PATTER, _PATTER_GAP = 4, 0.03  # with so many voices busy, clicks come singly and this many seconds apart
_QUIETEST_SPEED = 0.08  # m/s; slower impacts are bodies settling
_MIDDLING_IMPULSE = 6.0  # N·s, heard at half volume
_WIDEST_PAN = 0.75
_PEAK_SAMPLES = 64


class Click(NamedTuple):
    note: int
    loudness: float  # from 0 to 1
    pan: float  # from -1, left, to 1


class _Sound(NamedTuple):
    wave: Wave
    peaks: list[float]  # the greatest level still to come, at every `_PEAK_SAMPLES`


class _Playing(NamedTuple):
    start: float  # s
    end: float
    gain: float  # of its louder side
    peaks: list[float]

    def peak_after(self, now: float) -> float:
        return (
            self.gain * self.peaks[min(int((now - self.start) * RATE / _PEAK_SAMPLES), len(self.peaks) - 1)]
        )


def clicks_of(frame: Frame, table_width: float) -> list[Click]:
    """The hardest few impacts of a tick, hardest first."""
    clicks = []
    impulses = frame.impacts["impulse"] * (frame.impacts["speed"] >= _QUIETEST_SPEED)
    for at in (-impulses).argsort()[:_CLICKS_A_TICK].tolist():
        _, first, second, x, _, _, _, impulse, speed, *_ = frame.impacts[at].item()
        if speed < _QUIETEST_SPEED:
            continue
        masses = [frame.shapes["mass"].item(row) for row in (first, second)]
        mass = math.sqrt(masses[0] * masses[1]) or max(masses) or 1.0  # an immovable thing has none
        push = math.sqrt(abs(impulse) / _MIDDLING_IMPULSE)
        pan = min(max(2 * x / table_width - 1, -1), 1) * _WIDEST_PAN
        clicks.append(Click(note_of(mass), push / (1 + push), pan))
    return clicks


def cues_between(level: Level, before: Frame, after: Frame) -> list[Cue]:
    """What happened from one frame to the next, other than impacts."""
    cues = []
    if after.outcome != before.outcome and after.outcome != Outcome.OPEN:
        cues.append(Cue.WIN if after.outcome == Outcome.WON else Cue.LOSE)
    elif after.score != before.score:
        cues.append(Cue.GOAL if after.score[0] > before.score[0] else Cue.REFUSE)
    elif after.outcome == Outcome.OPEN:
        met = goals_met(before, after)
        cues += dict.fromkeys(Cue.GOAL if row < len(level.goals) else Cue.STAR for row in met)
    if rows := toggled_shapes(before, after):
        broke = (before.shapes["hits_left"][rows] > after.shapes["hits_left"][rows]).any()
        potted = any(pocket_that_took(level, shape) for shape in after.shapes[rows])
        cues.append(Cue.BREAK if broke else Cue.POCKET if potted else Cue.GATE)
    return cues


class Sounds:
    """Keep one for the life of the window. With no audio device it stays silent."""

    def __init__(
        self, volume: float = 0.7, speaker: Speaker | None = None, now: Callable[[], float] = time.monotonic
    ) -> None:
        self.volume = volume  # from 0 to 1; assign it when the setting changes
        self._speaker = speaker or Speaker()
        self._now = now
        self._playing: dict[int, _Playing] = {}  # by voice

    def play(self, cue: Cue) -> None:
        self._start(_sound(cue), 1.0, 0.0, VOICES, 1.0)

    def follow(self, level: Level, before: Frame, after: Frame) -> None:
        """Sound one tick of a run: impacts, goals, stars, gates, breaks, pots, points, and the outcome."""
        if self.volume <= 0:
            return
        for cue in cues_between(level, before, after):
            self.play(cue)
        if len(after.impacts) and (room := self._room_for_clicks()):
            for note, loudness, pan in clicks_of(after, level.world.size[0])[:room]:
                self._start(_sound(note), loudness, pan, VOICES - _KEPT_FOR_CUES, _CLICKS_CEILING)

    def close(self) -> None:
        self._speaker.close()

    def _room_for_clicks(self) -> int:
        if self._has_free_voice(_PATTER):
            return _CLICKS_A_TICK
        return int(self._now() - max(playing.start for playing in self._playing.values()) > _PATTER_GAP)

    def _has_free_voice(self, voices: int) -> bool:
        now = self._now()
        self._playing = {voice: playing for voice, playing in self._playing.items() if now < playing.end}
        return len(self._playing) < voices

    def _start(self, sound: _Sound, loudness: float, pan: float, voices: int, ceiling: float) -> None:
        """Play on a free voice, and no louder than keeps the mix under the ceiling. Or else drop it."""
        if self.volume <= 0 or not self._has_free_voice(voices):
            return
        now = self._now()
        headroom = ceiling - sum(playing.peak_after(now) for playing in self._playing.values())
        if headroom > _LEAST_HEADROOM:
            turn = (pan + 1) * math.pi / 4  # equal power at every pan
            left, right = math.cos(turn), math.sin(turn)
            gain = min(loudness * min(self.volume, 1) ** 2, headroom / (max(left, right) * sound.peaks[0]))
            voice = min(set(range(VOICES)) - set(self._playing))
            end = now + len(sound.wave) / RATE + _LATENCY
            self._playing[voice] = _Playing(now, end, gain * max(left, right), sound.peaks)
            samples = np.empty((len(sound.wave), 2))
            samples[:, 0], samples[:, 1] = sound.wave * (gain * left), sound.wave * (gain * right)
            self._speaker.play(voice, samples)


@functools.cache
def _sound(of: Cue | int) -> _Sound:
    """A cue's tune, or the click of a note."""
    wave = tune(of) if isinstance(of, Cue) else click(of)
    peaks = np.maximum.accumulate(np.abs(wave)[::-1])[::-1]
    return _Sound(wave, [*peaks[::_PEAK_SAMPLES].tolist(), 0.0])
