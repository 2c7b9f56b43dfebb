import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from game.components.frame import TICK, Outcome, Progress
from game.level import parse_level
from game.ui.scene.still import still_frame
from game.ui.sound.mixer import VOICES, Sounds, clicks_of, cues_between
from game.ui.sound.speaker import Speaker
from game.ui.sound.synthesis import RATE, Cue, click, note_of, tune
from tests.support.frames import coasting, impacts
from tests.support.sample_levels import MIRROR

LEVEL = parse_level(MIRROR)
START = still_frame(LEVEL)
STORM = replace(START, impacts=impacts(500, impulse=1e6, x=8))


class Ear:
    """A speaker that notes what it is given, and a clock that is moved by hand."""

    def __init__(self):
        self.now, self.heard = 0.0, []

    def play(self, voice, samples):
        self.heard.append((self.now, voice, samples))


def pitch(wave):
    return np.abs(np.fft.rfft(wave, RATE)).argmax()  # Hz


def test_eight_times_the_mass_sounds_an_octave_lower():
    assert [pitch(click(note_of(mass))) for mass in (1, 8)] == pytest.approx([880, 440], rel=0.02)


@pytest.mark.parametrize("wave", [*map(tune, Cue), click(note_of(1e-6)), click(note_of(1e15))])
def test_a_sound_is_audible_and_neither_clips_nor_crackles(wave):
    assert 0.1 < np.abs(wave).max() <= 1
    assert np.abs(wave[[0, -1]]).max() < 0.01


def test_a_click_is_louder_for_a_harder_impact_and_comes_from_its_side():
    frame = replace(START, impacts=impacts(3, impulse=(1, 30, 99), x=(-50, 16, 8), speed=(1, 1, 0.01)))
    hard, soft = clicks_of(frame, 16)  # the third is a body settling
    assert 1 > hard.loudness > soft.loudness > 0
    assert -1 <= soft.pan < 0 < hard.pan <= 1


def test_each_event_has_its_cue_once():
    before, after = coasting(START, 1)
    after.goals["progress"][1] = Progress.MET
    assert cues_between(LEVEL, before, after) == [Cue.STAR]
    after.outcome, after.shapes["present"][1] = Outcome.WON, False
    assert cues_between(LEVEL, before, after) == [Cue.WIN, Cue.GATE]
    assert cues_between(LEVEL, after, after) == []


def test_a_body_that_vanishes_in_a_pocket_has_a_cue_of_its_own():
    level = parse_level(
        "ball = [{ at = [4, 4], radius = 0.3 }, { at = [9, 4], radius = 0.3 }]\n"
        "zone = [{ at = [4.5, 4], radius = 1, pocket = true }]"
    )
    for row, cue in enumerate((Cue.POCKET, Cue.GATE)):
        before, after = coasting(still_frame(level), 1)
        after.shapes["present"][row] = False
        assert cues_between(level, before, after) == [cue]


def test_a_storm_of_impacts_cuts_no_sound_short_and_leaves_room_for_a_win():
    ear = Ear()
    sounds = Sounds(1, ear, lambda: ear.now)
    for tick in range(120):
        ear.now = tick * TICK
        sounds.follow(LEVEL, START, STORM)
    sounds.play(Cue.WIN)
    assert len(ear.heard[-1][2]) == len(tune(Cue.WIN))

    mix, free_at = np.zeros((5 * RATE, 2)), [0] * VOICES
    for start, voice, samples in ear.heard:
        assert start >= free_at[voice]
        free_at[voice] = start + len(samples) / RATE
        mix[round(start * RATE) :][: len(samples)] += samples
    assert np.abs(mix).max() <= 1


def test_at_no_volume_nothing_is_played():
    sounds = Sounds(0, ear := Ear())
    sounds.play(Cue.WIN)
    sounds.follow(LEVEL, START, STORM)
    assert ear.heard == []


def test_a_device_that_fails_is_left_alone(monkeypatch):
    tries = []
    monkeypatch.setattr("pyglet.media.Player", lambda: tries.append(0) or 1 / 0)
    sounds = Sounds(1, speaker := Speaker())
    sounds.play(Cue.WIN)
    sounds.play(Cue.LOSE)
    assert (speaker.working, len(tries)) == (False, 1)


@pytest.mark.parametrize("device", [{"ALSOFT_DRIVERS": "null"}, {"ARCADE_SOUND_BACKENDS": "silent"}])
def test_the_real_driver_takes_more_sounds_than_openal_has_sources(device):
    script = """if True:
        import arcade, itertools
        from game.ui.sound import mixer, speaker, synthesis
        sounds = mixer.Sounds(0.01, device := speaker.Speaker(), itertools.count().__next__)
        for _ in range(300):
            sounds.play(synthesis.Cue.TICK)
        assert device.working
        sounds.close()
    """
    subprocess.run([sys.executable, "-c", script], env=os.environ | device, check=True, timeout=120)


def test_openal_puts_out_the_note_that_was_played(tmp_path):
    recording, settings = tmp_path / "heard.wav", tmp_path / "alsoft.conf"
    settings.write_text(
        f"channels = mono\nsample-type = int16\nfrequency = {RATE}\n[wave]\nfile = {recording}\n"
    )
    script = """if True:
        import arcade, numpy, time
        from game.ui.sound import speaker, synthesis
        (device := speaker.Speaker()).play(0, numpy.outer(synthesis.click(-12), (0.5, 0.5)))
        time.sleep(0.6)
        device.close()
    """
    device = {"ALSOFT_DRIVERS": "wave", "ALSOFT_CONF": str(settings)}
    subprocess.run([sys.executable, "-c", script], env=os.environ | device, check=True, timeout=120)
    if not recording.exists():
        pytest.skip("OpenAL Soft is not installed")
    heard = np.fromfile(recording, "<i2", offset=100) / 32767  # after its header
    assert np.abs(heard).max() > 0.1
    assert pitch(heard[np.abs(heard).argmax() :]) == pytest.approx(440, rel=0.02)
