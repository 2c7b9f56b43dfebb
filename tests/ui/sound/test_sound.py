import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from game.components.frame import Outcome, Progress
from game.level import parse_level
from game.ui.scene.still import still_frame
from game.ui.sound.acoustics import Acoustics, Materials
from game.ui.sound.events import bursts_between, cues_between, impacts_of
from game.ui.sound.materials import load_material, material_names
from game.ui.sound.mixer import Sounds
from game.ui.sound.speaker import Speaker
from game.ui.sound.synthesis import Cue, Key, tune
from game.ui.sound.waves import RATE
from tests.support.ear import Ear, centroid, level_of, pitch
from tests.support.frames import coasting, impacts
from tests.support.sample_levels import MIRROR

LEVEL = parse_level(MIRROR)
START = still_frame(LEVEL)
STORM = replace(START, impacts=impacts(500, speed=500, x=8))
PAIR = parse_level(
    "ball = [{ at = [4, 4], radius = 0.3, velocity = [3, 0] }, { at = [9, 4], radius = 0.3, breaks = 1 }]\n"
    "zone = [{ at = [5, 4], size = [1, 1] }]"
)


@pytest.fixture
def made_of(monkeypatch):
    def choose(*parts, zones=(None,)):
        materials = Materials(parts, "wood", "soft", zones)
        monkeypatch.setattr("game.ui.sound.acoustics.materials_of", lambda level: materials)

    return choose


def hits(**fields):
    return impacts_of(Acoustics(PAIR), replace(still_frame(PAIR), impacts=impacts(**fields)), 3)


def test_a_faster_impact_is_louder_and_brighter_and_comes_from_its_side(made_of):
    made_of("metal", "metal")
    hard, soft = hits(count=3, speed=(0.3, 9, 0.01), x=(-50, 16, 8))  # the third is a body settling
    assert 1 > hard.loudness > 3 * soft.loudness > 0
    assert centroid(hard.wave) > 1.1 * centroid(soft.wave)
    assert -1 <= soft.pan < 0 < hard.pan <= 1


def test_both_bodies_ring_in_an_impact(made_of):
    made_of("bell", "glass")
    spectrum = np.abs(np.fft.rfft(hits()[0].wave, RATE))
    for name in ("bell", "glass"):
        assert spectrum[round(load_material(name).pitch)] > 100 * np.median(spectrum)


def test_a_soft_partner_muffles_glass(made_of):
    heard = []
    for partner in ("stone", "soft"):
        made_of("glass", partner)
        heard.append(np.abs(np.fft.rfft(hits()[0].wave, RATE))[round(load_material("glass").pitch)])
    assert heard[0] > 1.5 * heard[1]


def test_a_break_sounds_like_its_material_and_not_like_a_gate(made_of):
    before, after = coasting(still_frame(PAIR), 1)
    after.shapes["present"][1], after.shapes["hits_left"][1] = False, 0
    for name in ("wood", "glass"):
        made_of("soft", name)
        (hit,) = bursts_between(Acoustics(PAIR), before, after)
        assert pitch(hit.wave[: RATE // 50]) == pytest.approx(load_material(name).pitch, rel=0.25)
    assert cues_between(PAIR, before, after) == []


@pytest.mark.parametrize(("zone", "count"), [("water", 1), ("sand", 1), (None, 0)])
def test_a_body_splashes_once_as_it_enters_a_zone(made_of, zone, count):
    made_of("wood", "wood", zones=(zone,))
    frames, acoustics = coasting(still_frame(PAIR), 40), Acoustics(PAIR)
    ticks = [tick for tick in range(1, 41) if bursts_between(acoustics, frames[tick - 1], frames[tick])]
    assert ticks == pytest.approx([10.5] * count, abs=0.5)  # half a metre at 3 m/s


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


def test_each_number_of_stars_has_its_phrase_and_a_greater_win_a_longer_one():
    cues = [cues_between(LEVEL, START, replace(START, outcome=Outcome.WON, stars=n))[0] for n in (1, 2, 3)]
    assert (np.diff([len(tune(cue, Key())) for cue in (*cues, Cue.CHAPTER)]) > 0.2 * RATE).all()


@pytest.mark.parametrize(("root", "hertz"), [("A4", 440), ("C5", 523.25), ("F#4", 369.99), ("Bb3", 233.08)])
def test_a_win_opens_on_the_root_of_its_key(root, hertz):
    ear = Ear()
    ear.sounds.key = Key("wood", root)
    ear.sounds.play(Cue.WIN)
    assert pitch(ear.mix()[: RATE // 10, 0]) == pytest.approx(hertz, rel=0.01)


@pytest.mark.parametrize(
    ("key", "cause"), [(("bell", "H2"), '"H2" is not a note'), (("tin",), 'material "tin"')]
)
def test_a_bad_key_is_named(key, cause):
    with pytest.raises(ValueError, match=cause):
        Key(*key)


@pytest.mark.parametrize("name", material_names())
def test_a_storm_cuts_no_sound_short_does_not_clip_and_leaves_room_for_a_win(made_of, name):
    made_of(name, name, zones=(name,))
    start = replace(still_frame(PAIR), impacts=impacts(500, speed=500, x=0))
    start.shapes["velocity_x"], start.shapes["y"] = 500, 4
    inside = replace(start, shapes=start.shapes.copy())
    inside.shapes["x"] = 5
    ear = Ear().follow(PAIR, [start, inside] * 30)
    ear.sounds.play(Cue.CHAPTER)
    assert len(ear.heard[-1][2]) == len(tune(Cue.CHAPTER, Key()))
    assert level_of(ear.heard[-1][2]) > 0.02
    for cue in Cue:
        ear.sounds.play(cue)
    ear.follow(PAIR, [start, inside] * 10)
    assert 0.4 < np.abs(ear.mix()).max() < 1


def test_at_no_volume_nothing_is_played():
    ear = Ear(volume=0).follow(LEVEL, [START, STORM])
    ear.sounds.play(Cue.WIN)
    assert ear.heard == []


def test_a_device_that_fails_is_left_alone(monkeypatch):
    tries = []
    monkeypatch.setattr("pyglet.media.Player", lambda: tries.append(0) or 1 / 0)
    sounds = Sounds(1, speaker := Speaker())
    sounds.play(Cue.WIN)
    sounds.play(Cue.LOSE)
    assert (speaker.working, len(tries)) == (False, 1)


@pytest.mark.parametrize("device", [{"ALSOFT_DRIVERS": "null"}, {"ARCADE_SOUND_BACKENDS": "silent"}])
@pytest.mark.proof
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
        from game.ui.sound import materials, speaker, waves
        knock = waves.strike(materials.load_material("wood"), 0, 4000)
        (device := speaker.Speaker()).play(0, numpy.outer(knock, (0.5, 0.5)))
        time.sleep(0.6)
        device.close()
    """
    device = {"ALSOFT_DRIVERS": "wave", "ALSOFT_CONF": str(settings)}
    subprocess.run([sys.executable, "-c", script], env=os.environ | device, check=True, timeout=120)
    if not recording.exists():
        pytest.skip("OpenAL Soft is not installed")
    heard = np.fromfile(recording, "<i2", offset=100) / 32767  # after its header
    assert np.abs(heard).max() > 0.1
    assert pitch(heard[np.abs(heard).argmax() :]) == pytest.approx(load_material("wood").pitch, rel=0.02)
