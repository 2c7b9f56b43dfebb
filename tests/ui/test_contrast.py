"""Words off the table have the contrast that WCAG 2 asks of small text, against what is drawn under them."""

import itertools

import arcade
import pytest

from game.level.catalogue import chapters
from game.ui.gfx.text import TextRenderer
from game.ui.theme import ACCENT, HEIGHT, HIGH_CONTRAST, STANDARD, mix, rgb
from tests.support.sample_levels import MIRROR

LEAST = 4.5


def luminance(colour):
    red, green, blue = (
        share / 12.92 if share <= 0.04045 else ((share + 0.055) / 1.055) ** 2.4
        for share in (value / 255 for value in colour[:3])
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one, other):
    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def test_the_measure_gives_the_published_ratios():
    assert contrast(rgb("#000000"), rgb("#ffffff")) == pytest.approx(21)
    assert contrast(rgb("#767676"), rgb("#ffffff")) == pytest.approx(4.54, abs=0.005)


@pytest.mark.parametrize("palette", [STANDARD, HIGH_CONTRAST], ids=["standard", "high contrast"])
def test_the_palette_with_every_chapters_accent(palette):
    accents = [ACCENT, *(rgb(chapter.accent) for chapter in chapters())]
    inks = palette.text, palette.muted, palette.faint, palette.good, palette.bad, palette.star, *accents
    pairs = list(itertools.product(inks, (palette.room, palette.panel, palette.raised)))
    for accent in accents:
        lit = mix(palette.raised, accent, 0.2)
        pairs += [(palette.ink, accent), *((ink, lit) for ink in (palette.text, palette.muted, palette.star))]
    assert [pair for pair in pairs if contrast(*pair) < LEAST] == []


def test_the_screens_as_they_are_drawn(desk, monkeypatch):
    """Each line is noted and left undrawn, so the pixel at its place is what it lies on."""
    lines = []
    monkeypatch.setattr(TextRenderer, "_set", lambda self, *line: lines.append(line))

    def faults(table=None):
        desk.frames(30)
        lines.clear()
        desk.app.canvas.look = desk.app.canvas.look  # nothing is replayed
        desk.draw()
        picture, found = arcade.get_image(), []
        assert len(lines) > 5
        for words, x, y, ink, _, align, _ in lines:
            under = picture.getpixel((x + {"left": 2, "centre": 0, "right": -2}[align], HEIGHT - y))
            is_chrome = words and not (table and table.point_in_rect((x, y)))
            found += [words] if is_chrome and contrast(mix(under, ink, ink[3] / 255), under) < LEAST else []
        return found

    monkeypatch.setattr(desk.app.thumbnails, "paint", lambda *_: None)  # no words lie on them bare
    try:
        for page in ("Levels", "Settings"):
            desk.show_title()
            desk.choose(page)
            assert faults() == [], page
        desk.show_title()
        assert faults() == []
        desk.choose("Levels")
        for tab in (tab for tab in desk.screen.tabs if tab.number):  # each has its own world's colours
            desk.click(tab)
            assert faults() == [], tab.shelf.title
        table = desk.open(MIRROR).viewport.rect
        assert faults(table) == []
        desk.type("H")
        assert faults(table) == []
    finally:
        desk.app.canvas.look = desk.app.canvas.look  # or the next test would replay the missing words
