"""The audio device: the only part of the sound that touches pyglet."""

import contextlib
import io
import logging
import wave

import numpy as np
from pyglet import media

from game.ui.sound.synthesis import RATE, Wave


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
            player.queue(_source_of(samples))
            player.play()
        except Exception as fault:  # each audio driver has errors of its own, with no common base
            logging.getLogger(__name__).warning("The sound is off, as the audio device failed: %s", fault)
            self.close()

    def close(self) -> None:
        self.working = False
        while self._players:
            with contextlib.suppress(Exception):
                self._players.popitem()[1].delete()


def _source_of(samples: Wave) -> media.Source:
    with wave.open(file := io.BytesIO(), "wb") as writer:
        writer.setparams((2, 2, RATE, len(samples), "NONE", ""))  # two channels, of two bytes each
        writer.writeframes((samples * 32767).astype(np.int16).tobytes())
    file.seek(0)
    return media.load("sound.wav", file, streaming=False)
