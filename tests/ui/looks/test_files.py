"""Every theme, skin and drawing is sound, and every theme is clear."""

import numpy as np
import pytest

from game.level.model.decor import Decor
from game.level.model.looks import DRAWINGS, SKINS, THEMES
from game.ui.looks.artwork import drawing_named, skin_named
from game.ui.looks.themes import theme_named
from game.ui.scene.labels import PLATE
from game.ui.sound.materials import material_names
from game.ui.sound.synthesis import Key
from game.ui.theme import BLACK, WHITE, contrast, legible, mix, rgb


def test_contrast_is_wcag_s():
    assert contrast(BLACK, WHITE) == pytest.approx(21)
    assert contrast(rgb("#767676"), WHITE) == pytest.approx(4.54, abs=0.01)  # the lightest grey that passes
    assert contrast(legible(rgb("#ffd95e"), WHITE), WHITE) >= 4.5


def test_each_skin_and_drawing_has_only_known_words_and_can_be_drawn():
    arts = {name: skin_named(name) for name in SKINS} | {f"{name}.": drawing_named(name) for name in DRAWINGS}
    for name, art in arts.items():
        assert art.material in ("", *material_names()), name
        assert art.faces in ("", "side", "motion", "along") and art.marks in ("", "aside"), name
        assert art.reacts in ("", "swing", "squash", "splash", "burn"), name
        assert not any(each.tag.endswith(("}text", "}image")) for each in art.root.iter()), name
        assert np.asarray(art.image(32, 24, WHITE))[..., 3].any() == bool(len(art.root)), name


@pytest.mark.parametrize("name", THEMES)
def test_a_theme_names_what_exists(name):
    theme = theme_named(name)
    assert set(theme.skins.values()) <= set(SKINS) and Key(**theme.sound)
    assert [fault for each in theme.decor for fault in Decor.faults(each, None)] == []


@pytest.mark.parametrize("name", THEMES)
def test_words_have_a_contrast_of_4_5_whatever_lies_under_their_plate(name):
    palette = theme_named(name).palette
    for under in (BLACK, WHITE):
        for words in (palette.text, palette.muted):
            assert contrast(words, mix(under, palette.room, PLATE)) >= 4.5
    assert contrast(palette.ink, palette.accent) >= 4.5  # a chosen value


@pytest.mark.parametrize("name", THEMES)
def test_marks_goals_and_hazards_stand_out_from_the_table_in_greyscale(name):
    palette = theme_named(name).palette
    for ground in (palette.lamp, palette.table):
        assert contrast(palette.text, ground) >= 4.5
        assert contrast(palette.accent, ground) >= 2.5 and contrast(palette.line, ground) >= 2.5
        # A solid is seen by its fill, or else by its dark edge.
        assert (
            max(contrast(each, ground) for each in (palette.fixed, mix(palette.fixed, palette.ink, 0.68)))
            >= 2.5
        )
    assert contrast(palette.bad, WHITE) >= 3  # a hazard's two stripes
