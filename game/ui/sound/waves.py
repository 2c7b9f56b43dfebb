"""A material's waveforms, by modal synthesis: decaying sine waves and a band of noise.

Each is made when it is first needed, in about a millisecond, and kept. Do not write into one.
"""

import functools
import math
from collections.abc import Iterable

import numpy as np
from numpy.fft import irfft, rfft, rfftfreq
from numpy.random import Generator, default_rng
from numpy.typing import NDArray

from game.ui.sound.materials import Material, Texture

Wave = NDArray[np.float32]  # samples from -1 to 1; mono, or else [n, 2]

RATE = 44_100  # samples a second
GRAIN = 0.15  # s
_SIXTY_DECIBELS = math.log(1000)
_HIGHEST = 18_000  # Hz; a mode above half the rate would alias
_ATTACK, _RELEASE = 0.0005, 0.005  # s; a sudden edge would crackle
_USUAL_SIZE, _USUAL_IMPACT, _USUAL_RUB = 0.3, 3.0, 2.0  # m, and m/s twice
_WIDEST_NOTE = 15  # semitones either way
_LOOP = 16_384  # samples
_GRAIN_STEPS = np.arange(round(GRAIN * RATE), dtype=np.float32)
# Unrelated noises add in power, so overlapping sine windows give an even level.
_GRAIN_WINDOW = np.sin(np.pi * _GRAIN_STEPS / _GRAIN_STEPS[-1])


def note_of(size: float) -> int:
    """Semitones from a material's own pitch, for a radius in m.

    Four times the size is an octave down. A real body drops two, but then marbles would be too high to hear.
    """
    return min(max(round(-6 * math.log2(max(size, 1e-9) / _USUAL_SIZE)), -_WIDEST_NOTE), _WIDEST_NOTE)


def cutoff_of(first: Material, second: Material, speed: float) -> float:
    """Hz above which an impact excites little: 1 over the time in contact, in half octaves.

    That time is set by the softer body, and is shorter at a higher closing speed.
    """
    cutoff = (
        (speed / _USUAL_IMPACT) ** 0.75 / math.hypot(1 / first.brightness, 1 / second.brightness) * 2**0.5
    )
    return float(2 ** (round(2 * math.log2(min(max(cutoff, 200), 30_000))) / 2))


@functools.lru_cache(maxsize=256)
def strike(material: Material, note: int, cutoff: float) -> Wave:
    """One body being hit. Its peak is the material's loudness, or less if the blow is too soft for it."""
    shift = 2 ** (note / 12)
    pitch, stretch = material.pitch * shift, shift**-0.4  # a large body rings for longer
    modes = ring(material, pitch, stretch, cutoff)
    noise = material.noise
    time = _times(noise.decay * stretch)
    hiss = _band(default_rng(note + 100), len(time), noise.pitch * math.sqrt(shift), cutoff)
    hiss *= np.exp(time * (-_SIXTY_DECIBELS / (noise.decay * stretch)))
    wave = mixed([(0, modes * (1 - noise.share)), (0, scaled(_faded(hiss), noise.share))])
    excited = np.average(
        [_passed(pitch * ratio, cutoff) for ratio in material.ratios], weights=material.gains
    )
    return scaled(wave, material.loudness * float(excited))


def ring(material: Material, pitch: float, stretch: float, cutoff: float) -> Wave:
    """The modes alone, at a pitch in Hz and lasting `stretch` times as long. Its peak is 1."""
    time = _times(material.hold + max(material.decays) * stretch)
    warped = time + (material.glide / 2 / time[-1]) * time * time  # so the frequency rises evenly
    decaying = np.maximum(time - material.hold, 0)
    wave = np.zeros_like(time)
    for ratio, decay, gain in zip(material.ratios, material.decays, material.gains, strict=True):
        if (frequency := pitch * ratio) * (1 + max(material.glide, 0)) < _HIGHEST:
            end = round((material.hold + 1.5 * decay * stretch) * RATE)  # by then it is 90 dB down
            envelope = np.exp(decaying[:end] * (-_SIXTY_DECIBELS / (decay * stretch)))
            envelope *= gain * _passed(frequency, cutoff)
            wave[:end] += envelope * np.sin(warped[:end] * (2 * math.pi * frequency))
    return scaled(_faded(wave), 1)


@functools.lru_cache(maxsize=32)
def burst(material: Material, note: int) -> Wave:
    """A break or a splash: one hard strike, and then smaller pieces, ever fewer and fainter."""
    chance, pieces = default_rng(note + 100), round(material.burst.pieces)
    strikes = [(0.0, strike(material, note, material.brightness))]
    for piece in range(pieces):
        late = (piece + chance.uniform(0.3, 1)) / pieces
        fragment = strike(material, int(chance.choice((3, 5, 8, 10, 13))), material.brightness)
        strikes.append((material.burst.seconds * late**1.5, fragment * (0.65 - 0.5 * late)))
    return scaled(mixed(strikes), material.loudness)


@functools.cache
def loop(material: Material, texture: Texture) -> Wave:
    """Endless noise of rolling or sliding. It is shaped as a spectrum, so its end joins its start."""
    chance, frequencies = default_rng(round(texture.pitch)), rfftfreq(_LOOP, 1 / RATE)
    bumps = chance.standard_normal(_LOOP) * (chance.random(_LOOP) < 0.004) / math.sqrt(0.004)
    rough = (1 - texture.grit) * chance.standard_normal(_LOOP) + texture.grit * bumps
    shape = _hump(frequencies, texture.pitch) ** 1.5
    for ratio, gain in zip(material.ratios, material.gains, strict=True):
        shape *= 1 + 3 * texture.ring * gain / (1 + (25 * (frequencies / (material.pitch * ratio) - 1)) ** 2)
    shape *= frequencies < 10_000  # it may be played twice as fast
    wave = irfft(rfft(rough) * shape)
    return scaled(np.tanh(wave / (3 * wave.std())).astype(np.float32), texture.loudness)


def grain(wave: Wave, speed: float, note: int, place: float) -> Wave:
    """`GRAIN` seconds of a loop, faded in and out, from a share of the way round. Faster is higher."""
    rate = min(max((speed / _USUAL_RUB) ** 0.4 * 2 ** (note / 36), 0.4), 2.0)
    at = _GRAIN_STEPS * rate + place * len(wave)
    whole = np.floor(at)
    index = whole.astype(np.intp)
    before, after = wave.take(index, mode="wrap"), wave.take(index + 1, mode="wrap")
    piece: Wave = (before + (after - before) * (at - whole)) * _GRAIN_WINDOW
    return piece


def mixed(waves: Iterable[tuple[float, Wave]]) -> Wave:
    """The sum of waves, each with its start in s."""
    placed = [(round(start * RATE), wave) for start, wave in waves]
    total = np.zeros(max(first + len(wave) for first, wave in placed), np.float32)
    for first, wave in placed:
        total[first : first + len(wave)] += wave
    return total


def scaled(wave: Wave, peak: float) -> Wave:
    return np.multiply(wave, peak / (float(np.abs(wave).max()) or 1), dtype=np.float32)


def _times(seconds: float) -> Wave:
    times: Wave = np.divide(np.arange(round((seconds + _RELEASE) * RATE)), RATE, dtype=np.float32)
    return times


def _faded(wave: Wave) -> Wave:
    for edge, seconds in ((wave, _ATTACK), (wave[::-1], _RELEASE)):
        count = round(seconds * RATE)
        edge[:count] *= np.sin(np.arange(count) * (math.pi / 2 / count)) ** 2
    return wave


def _passed(frequency: float, cutoff: float) -> float:
    return 1 / (1 + (frequency / cutoff) ** 2)


def _hump(frequencies: NDArray[np.floating], middle: float) -> NDArray[np.floating]:
    """A broad band, falling by 12 dB an octave on both sides."""
    squares = (frequencies / middle) ** 2
    hump: NDArray[np.floating] = squares / (1 + squares) ** 2
    return hump


def _band(chance: Generator, count: int, middle: float, cutoff: float) -> Wave:
    length = 1 << count.bit_length()  # the transform is quickest on a power of two
    frequencies = rfftfreq(length, 1 / RATE)
    shape = _hump(frequencies, middle) / (1 + (frequencies / cutoff) ** 2)
    return irfft(rfft(chance.standard_normal(length)) * shape)[:count].astype(np.float32)
