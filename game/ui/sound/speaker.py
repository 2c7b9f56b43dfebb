"""The audio device: the only part of the sound that touches pyglet."""

import contextlib
import io
import logging

import numpy as np
from pyglet import media
from pyglet.media.codecs import AudioData, AudioFormat

from game.ui.sound.waves import RATE, Wave

_STEREO = AudioFormat(channels=2, sample_size=16, sample_rate=RATE)


class Speaker:
    """Each voice holds one player, so their number is bounded. After any fault it stays silent."""

    def __init__(self) -> None:
        self._players: dict[int, media.Player] = {}
        self.working = True

    def play(self, voice: int, samples: Wave) -> None:
        """Play stereo samples [n, 2] in place of whatever that voice played last."""
        if not self.working:
            return
        try:
            if voice in self._players:
                self._players.pop(voice).delete()
            player = self._players[voice] = media.Player()
            player.queue(_Samples(samples))
            player.play()
        except Exception as fault:  # each audio driver has errors of its own, with no common base
            logging.getLogger(__name__).warning("The sound is off, as the audio device failed: %s", fault)
            self.close()

    def close(self) -> None:
        self.working = False
        while self._players:
            with contextlib.suppress(Exception):
                self._players.popitem()[1].delete()


class _Samples(media.Source):
    def __init__(self, samples: Wave) -> None:
        self.audio_format = _STEREO  # type: ignore[assignment]
        self._duration = len(samples) / RATE  # type: ignore[assignment]
        self._file = io.BytesIO((samples * 32767).astype(np.int16).tobytes())

    def is_precise(self) -> bool:
        """Whether it gives just as many bytes as are asked for, until it ends."""
        return True

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0.0) -> AudioData | None:
        data = self._file.read(num_bytes)
        return AudioData(data, len(data)) if data else None

    def seek(self, timestamp: float) -> None:
        self._file.seek(int(timestamp * RATE) * _STEREO.bytes_per_frame)
