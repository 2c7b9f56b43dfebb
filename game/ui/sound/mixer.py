"""Playing sounds: which ones a tick makes, how loud and where, within a limit of voices."""

import functools
import math
import time
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from game.components.frame import Frame, Outcome, Progress
from game.level.model import Level
from game.level.pockets import pocket_that_took
from game.ui.sound.speaker import Speaker
from game.ui.sound.synthesis import RATE, Cue, Wave, click, note_of, tune

VOICES = 16
_KEPT_FOR_CUES = 4  # so that a storm of impacts cannot drown a win
_CLICKS_CEILING = 0.6  # likewise: the share of the full level that impacts may fill
_LEAST_HEADROOM = 0.05
_LATENCY = 0.05  # s that the device may still need a sound after its end
_CLICKS_A_TICK = 3
_QUIETEST_SPEED = 0.08  # m/s; slower impacts are bodies settling
_MIDDLING_IMPULSE = 6.0  # N·s, heard at half volume
_WIDEST_PAN = 0.75


class Click(NamedTuple):
    note: int
    loudness: float  # from 0 to 1
    pan: float  # from -1, left, to 1


def clicks_of(frame: Frame, table_width: float) -> list[Click]:
    """The hardest few impacts of a tick, hardest first."""
    impacts = frame.impacts[frame.impacts["speed"] >= _QUIETEST_SPEED]
    clicks = []
    for impact in impacts[np.argsort(-impacts["impulse"])[:_CLICKS_A_TICK]]:
        masses = [float(frame.shapes["mass"][impact[side]]) for side in ("first", "second")]
        mass = math.sqrt(masses[0] * masses[1]) or max(masses) or 1.0  # an immovable thing has none
        push = math.sqrt(abs(impact["impulse"]) / _MIDDLING_IMPULSE)
        pan = min(max(2 * float(impact["x"]) / table_width - 1, -1), 1) * _WIDEST_PAN
        clicks.append(Click(note_of(mass), push / (1 + push), pan))
    return clicks


def cues_between(level: Level, before: Frame, after: Frame) -> list[Cue]:
    """What happened from one frame to the next, other than impacts."""
    cues = []
    if after.outcome != before.outcome and after.outcome != Outcome.OPEN:
        cues.append(Cue.WIN if after.outcome == Outcome.WON else Cue.LOSE)
    elif after.score != before.score:
        cues.append(Cue.GOAL if after.score[0] > before.score[0] else Cue.REFUSE)
    elif after.outcome == Outcome.OPEN and len(before.goals) == len(after.goals):
        met = (after.goals["progress"] == Progress.MET) & (before.goals["progress"] != Progress.MET)
        kinds = (Cue.GOAL, met[: len(level.goals)]), (Cue.STAR, met[len(level.goals) :])
        cues += [cue for cue, newly_met in kinds if newly_met.any()]
    if len(before.shapes) == len(after.shapes):
        changed = before.shapes["present"] != after.shapes["present"]
        if changed.any():
            broke = changed & (before.shapes["hits_left"] > after.shapes["hits_left"])
            potted = any(pocket_that_took(level, shape) for shape in after.shapes[changed][:12])
            cues.append(Cue.BREAK if broke.any() else Cue.POCKET if potted else Cue.GATE)
    return cues


class Sounds:
    """Keep one for the life of the window. With no audio device it stays silent."""

    def __init__(
        self, volume: float = 0.7, speaker: Speaker | None = None, now: Callable[[], float] = time.monotonic
    ) -> None:
        self.volume = volume  # from 0 to 1; assign it when the setting changes
        self._speaker = speaker or Speaker()
        self._now = now
        self._playing: dict[int, tuple[float, Wave]] = {}  # for each busy voice, its start and its samples

    def play(self, cue: Cue) -> None:
        self._start(_tune(cue), 1.0, 0.0, VOICES, 1.0)

    def follow(self, level: Level, before: Frame, after: Frame) -> None:
        """Sound one tick of a run: impacts, goals, stars, gates, breaks, pots, points, and the outcome."""
        if self.volume <= 0:
            return
        for cue in cues_between(level, before, after):
            self.play(cue)
        if len(after.impacts):
            for note, loudness, pan in clicks_of(after, level.world.size[0]):
                self._start(_click(note), loudness, pan, VOICES - _KEPT_FOR_CUES, _CLICKS_CEILING)

    def close(self) -> None:
        self._speaker.close()

    def _start(self, wave: Wave, loudness: float, pan: float, voices: int, ceiling: float) -> None:
        """Play on a free voice, and no louder than keeps the mix under the ceiling. Or else drop it."""
        now = self._now()
        self._playing = {
            voice: (start, samples)
            for voice, (start, samples) in self._playing.items()
            if now < start + len(samples) / RATE + _LATENCY
        }
        if self.volume <= 0 or len(self._playing) >= voices:
            return
        to_come = (samples[int((now - start) * RATE) :] for start, samples in self._playing.values())
        headroom = ceiling - sum(float(np.abs(rest).max(initial=0)) for rest in to_come)
        turn = (pan + 1) * math.pi / 4  # equal power at every pan
        sides = np.array([math.cos(turn), math.sin(turn)])
        gain = min(loudness * min(self.volume, 1) ** 2, headroom / (sides.max() * np.abs(wave).max()))
        if headroom > _LEAST_HEADROOM:
            voice = min(set(range(VOICES)) - set(self._playing))
            self._playing[voice] = now, (samples := np.outer(wave, gain * sides))
            self._speaker.play(voice, samples)


_tune = functools.cache(tune)
_click = functools.cache(click)
