"""Playing sounds: how loud and where, within a limit of voices and without clipping.

Rolling and sliding are chains of short grains that overlap, each faded in and out. So they need no stopping:
when the ticks end, for whatever reason, they die away within one grain.
"""

import math
import random
import time
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from game.components.frame import Frame
from game.level.model.level import Level
from game.ui.sound.acoustics import Acoustics
from game.ui.sound.events import Hit, bursts_between, cues_between, impacts_of
from game.ui.sound.rubbing import Rub, rubs_between
from game.ui.sound.speaker import Speaker
from game.ui.sound.synthesis import Cue, Key, tune
from game.ui.sound.waves import GRAIN, RATE, Wave, grain, loop

_HIT_VOICES = 16
_BURST_VOICES = 18  # each kind may use the voices of those before it, so a storm cannot drown a win
_CUE_VOICES = 22
_GRAIN_VOICES = 6  # these are apart
_HIT_CEILING, _BURST_CEILING, _CUE_CEILING = 0.45, 0.6, 0.78  # shares of the full level, likewise
_GRAIN_CEILING = 0.08  # the windows of those that overlap add up to 2.5 at most, which leaves the sum under 1
_GRAIN_LEVEL = 0.11
_GRAIN_GAP = 0.042  # s: three updates, even if one comes half an update early
_LEAST_HEADROOM = 0.03
_LATENCY = 0.05  # s that the device may still need a sound after its end
_JITTER = 0.01  # s by which the device may start one sound later than another
_IMPACTS_A_TICK = 3
_PATTER, _PATTER_GAP = 4, 0.03  # with so many voices busy, hits come singly and this many seconds apart
_PEAK_SAMPLES = 64


class _Playing(NamedTuple):
    start: float  # s
    end: float
    peaks: Wave  # the greatest level still to come on its louder side, at every `_PEAK_SAMPLES`

    def peak_after(self, now: float) -> float:
        index = int(max(now - self.start - _JITTER, 0) * RATE / _PEAK_SAMPLES)
        return float(self.peaks[index]) if index < len(self.peaks) else 0.0


class Sounds:
    """Keep one for the life of the window. With no audio device it stays silent."""

    def __init__(
        self,
        volume: float = 0.7,
        speaker: Speaker | None = None,
        now: Callable[[], float] = time.monotonic,
        key: Key | None = None,
    ) -> None:
        self.volume = volume  # from 0 to 1; assign it when the setting changes
        self.key = key or Key()  # assign it when the theme changes
        self._speaker = speaker or Speaker()
        self._now = now
        self._playing: dict[int, _Playing] = {}  # by voice
        self._acoustics: Acoustics | None = None
        self._grains, self._latest_grain = 0, -math.inf
        self._chance = random.Random(0)

    def play(self, cue: Cue) -> None:
        if self._is_audible:
            self._start(Hit(tune(cue, self.key), 1.0, 0.0), _CUE_VOICES, _CUE_CEILING)

    def follow(self, level: Level, before: Frame, after: Frame) -> None:
        """Sound one tick of a run: its cues, breaks, splashes and impacts, and what rolls or slides."""
        if not self._is_audible:
            return
        if self._acoustics is None or self._acoustics.level is not level:
            self._acoustics = Acoustics(level)
        for cue in cues_between(level, before, after):
            self.play(cue)
        room = self._room_for_hits()
        if self._has_free_voice(_BURST_VOICES):
            for hit in bursts_between(self._acoustics, before, after):
                self._start(hit, _BURST_VOICES, _BURST_CEILING)
        if room and len(after.impacts):
            for hit in impacts_of(self._acoustics, after, room):
                self._start(hit, _HIT_VOICES, _HIT_CEILING)
        if (now := self._now()) - self._latest_grain >= _GRAIN_GAP:
            self._latest_grain = now
            if rubs := rubs_between(self._acoustics, before, after):
                self._rub(rubs)

    def close(self) -> None:
        self._speaker.close()

    @property
    def _is_audible(self) -> bool:
        return self.volume > 0 and self._speaker.working

    @property
    def _gain(self) -> float:
        return min(self.volume, 1) ** 2

    def _room_for_hits(self) -> int:
        if self._has_free_voice(_PATTER):
            return _IMPACTS_A_TICK
        if not self._has_free_voice(_HIT_VOICES):
            return 0
        return int(self._now() - max(playing.start for playing in self._playing.values()) > _PATTER_GAP)

    def _has_free_voice(self, voices: int) -> bool:
        now = self._now()
        self._playing = {voice: playing for voice, playing in self._playing.items() if now < playing.end}
        return len(self._playing) < voices

    def _start(self, hit: Hit, voices: int, ceiling: float) -> None:
        """Play on a free voice, and no louder than keeps the mix under the ceiling. Or else drop it."""
        if not self._has_free_voice(voices):
            return
        now = self._now()
        headroom = ceiling - sum(playing.peak_after(now) for playing in self._playing.values())
        if headroom < _LEAST_HEADROOM:
            return
        blocks = np.maximum.reduceat(np.abs(hit.wave), np.arange(0, len(hit.wave), _PEAK_SAMPLES))
        peaks: Wave = np.maximum.accumulate(blocks[::-1])[::-1] * np.float32(max(_sides(hit.pan)))
        if peaks[0]:
            gain = min(hit.loudness * self._gain, headroom / float(peaks[0]))
            voice = min(set(range(_CUE_VOICES)) - set(self._playing))
            self._speaker.play(voice, _panned(hit.wave, gain, hit.pan))
            now = self._now()  # the driver may have taken a while
            self._playing[voice] = _Playing(
                now, now + len(hit.wave) / RATE + _LATENCY, peaks * np.float32(gain)
            )

    def _rub(self, rubs: list[Rub]) -> None:
        """One grain of them all. The softer of a body and its surface is heard the more."""
        samples = np.zeros((round(GRAIN * RATE), 2), np.float32)
        for rub in rubs:
            pair = rub.body.material, rub.surface.material
            softness = [material.brightness**-0.5 for material in pair]
            body, surface = (
                loop(material, getattr(material, rub.kind)) * (share / math.hypot(*softness))
                for material, share in zip(pair, softness, strict=True)
            )
            wave = grain(body + surface, rub.speed, rub.body.note, self._chance.random())
            samples += _panned(wave, rub.loudness * _GRAIN_LEVEL * self._gain, rub.pan)
        samples *= _GRAIN_CEILING / max(float(np.abs(samples).max()), _GRAIN_CEILING)
        self._grains += 1
        self._speaker.play(_CUE_VOICES + self._grains % _GRAIN_VOICES, samples)


def _sides(pan: float) -> tuple[float, float]:
    """The gains on the left and the right, of equal power at every pan."""
    turn = (pan + 1) * math.pi / 4
    return math.cos(turn), math.sin(turn)


def _panned(wave: Wave, gain: float, pan: float) -> Wave:
    return np.stack([wave * (gain * side) for side in _sides(pan)], axis=1)
