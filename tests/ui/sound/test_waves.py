import numpy as np
import pytest

from game.level import parse_level
from game.level.model.layout import lay_out
from game.paths import ASSETS
from game.ui.sound.acoustics import materials_of
from game.ui.sound.materials import MaterialError, load_material, material_names
from game.ui.sound.synthesis import Cue, Key, tune
from game.ui.sound.waves import RATE, burst, grain, loop, note_of, ring, strike
from tests.support.ear import centroid, level_of, pitch


def struck(name, size=0.3):
    material = load_material(name)
    return strike(material, note_of(size), material.brightness)


def assert_clean(wave):
    """A step at either end would be a click, and so would a steady offset that stops."""
    assert 0 < (peak := np.abs(wave).max()) < 1
    assert np.abs(wave[[0, 1, -2, -1]]).max() < 0.01 * peak
    assert abs(wave.mean()) < 0.02 * peak


def ringing_time(wave):
    """Seconds until all but a thousandth of its energy has gone."""
    return np.searchsorted(np.cumsum(wave**2) / np.sum(wave**2), 0.999) / RATE


@pytest.mark.parametrize("name", material_names())
def test_no_sound_of_a_material_clips_or_clicks(name):
    material = load_material(name)
    for note in (note_of(0), 0, note_of(1e9)):
        assert_clean(strike(material, note, 200))
        assert_clean(strike(material, note, 30_000))
        assert_clean(burst(material, note))
    assert_clean(tune(Cue.WIN_THREE_STARS, Key(name, "B5")))
    for texture in (material.roll, material.slide):
        wave = loop(material, texture)
        assert_clean(grain(wave, 50, 0, 0.9))
        bends = np.abs(np.diff(np.roll(wave, 100), 2))  # the seam is now at 100
        assert bends[97:101].max() <= bends[101:].max()


@pytest.mark.parametrize("cue", Cue)
def test_no_cue_clips_or_clicks(cue):
    wave = tune(cue, Key())
    assert_clean(wave)
    power = np.abs(np.fft.rfft(wave)) ** 2
    assert power[len(power) * 3 // 4 :].sum() < 1e-6 * power.sum()  # a click has energy up to the very top


@pytest.mark.parametrize("name", material_names())
def test_bigger_is_lower(name):
    assert centroid(struck(name, 0.1)) > centroid(struck(name, 0.3)) > centroid(struck(name, 0.9))


def test_four_times_the_size_is_an_octave_below_the_pitch_in_the_file():
    own = load_material("wood").pitch
    assert [pitch(struck("wood", size)) for size in (0.3, 1.2)] == pytest.approx([own, own / 2], rel=0.02)


def test_a_mode_falls_by_sixty_decibels_in_its_decay_time():
    wood = load_material("wood")
    wave, half = ring(wood, 441, 4, 1), round(2 * wood.decays[0] * RATE)  # so dull that one mode is left
    fall = level_of(wave[half + 2000 :][:1000]) / level_of(wave[2000:3000])
    assert 20 * np.log10(fall) == pytest.approx(-30, abs=0.5)


def test_materials_ring_and_shine_in_the_order_of_the_real_ones():
    times = [ringing_time(struck(name)) for name in ("ivory", "wood", "glass", "metal", "bell")]
    assert times == sorted(times)
    for order in (("rubber", "wood", "stone", "glass"), ("soft", "shell", "ivory")):
        centroids = [centroid(struck(name)) for name in order]
        assert centroids == sorted(centroids)


def test_every_part_and_zone_has_a_material():
    level = parse_level(
        "block = [{ at = [8, 1], size = [1, 1] }]\n"
        "ball = [{ at = [1, 4], radius = 0.3, repeat = [3, 2], spacing = [1, 1] }]\n"
        "zone = [{ at = [9, 5], radius = 1, drag = 2 }, { at = [12, 5], radius = 1 }]"
    )
    parts, walls, surface, zones = materials_of(level)
    assert (len(parts), len(zones)) == (len(lay_out(level)), 2)
    assert {*parts, walls, surface, *zones} <= {*material_names(), None}


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("pitch = 560", "pitch = -1", '"pitch" must be a number from 40'),
        ("pitch = 560", "", '"pitch" is missing'),
        ("grit", "grits", '"roll.grits" is not a key'),
        ("gains = [1, ", "gains = [", "equally long"),
        ("gains = [1, ", "gains = [true, ", '"gains" must be a list of numbers'),
        ("pitch = 560", "pitch = = 560", "line 2"),
    ],
)
def test_a_bad_material_is_refused_with_its_file_and_the_cause(tmp_path, monkeypatch, old, new, cause):
    (tmp_path / "oak.toml").write_text((ASSETS / "materials" / "wood.toml").read_text().replace(old, new))
    monkeypatch.setattr("game.ui.sound.materials._FOLDER", tmp_path)
    with pytest.raises(MaterialError, match=f"oak.toml: .*{cause}"):
        load_material("oak")
