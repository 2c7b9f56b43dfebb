import shutil
from pathlib import Path

import pytest

from game.player.bindings import DEFAULT_BINDINGS, Action, key_cap, rebound
from game.player.settings import SavedSettings, Settings


def opened():
    return SavedSettings(tell=pytest.fail)


def test_settings_are_there_after_a_restart():
    settings = opened()
    settings.change(volume=0.2, high_contrast=True, keys=rebound(DEFAULT_BINDINGS, Action.LENS, "K"))
    settings.save()
    assert opened().current == settings.current != Settings()
    assert opened().current.action_for("K") is Action.LENS
    assert opened().current.action_for("L") is None


def test_a_format_1_file_opens(user_data):
    user_data.mkdir()
    shutil.copy(Path(__file__).parent / "fixtures" / "settings-1.json", user_data / "settings.json")
    keys = {**DEFAULT_BINDINGS, Action.HINT: "F1", Action.RETRY: "SPACE", Action.RUN: "R"}
    assert opened().current == Settings(0.25, True, True, True, 1.15, keys)


def test_two_copies_keep_each_others_changes():
    one, other = opened(), opened()
    one.change(volume=0.1)
    other.change(reduced_motion=True)
    one.save()
    other.save()
    assert opened().current == Settings(volume=0.1, reduced_motion=True)


def test_values_out_of_range_are_brought_into_it(user_data):
    user_data.mkdir()
    (user_data / "settings.json").write_text('{"format": 1, "volume": 11, "text_scale": 40}')
    assert opened().current == Settings(volume=1.0, text_scale=1.3)


def test_a_damaged_file_gives_the_defaults_and_is_kept(user_data):
    user_data.mkdir()
    (user_data / "settings.json").write_text('{"format": 1, "fullscreen": "perhaps"}')
    said = []
    assert SavedSettings(said.append).current == Settings()
    assert "perhaps" in (user_data / "settings-set-aside-1.json").read_text()
    assert len(said) == 1


def test_taking_another_actions_key_swaps_the_two():
    keys = rebound(DEFAULT_BINDINGS, Action.RUN, "R")
    assert (keys[Action.RUN], keys[Action.RETRY]) == ("R", "SPACE")
    assert len(set(keys.values())) == len(Action)


def test_a_key_that_steers_the_screens_cannot_be_bound():
    with pytest.raises(ValueError, match="Tab is needed"):
        rebound(DEFAULT_BINDINGS, Action.RUN, "TAB")


def test_keys_are_shown_as_they_are_printed():
    assert [key_cap(key) for key in ("SPACE", "COMMA", "_1", "F11")] == ["Space", ",", "1", "F11"]
