from hypothesis import given
from hypothesis import strategies as st

from game.ui.gfx.wrapping import shorten, wrap


def test_lines_break_between_words_and_at_line_ends():
    assert wrap("a wall is a mirror\naim", 9, len, 9) == ("a wall is", "a mirror", "aim")


def test_a_number_keeps_its_unit():
    assert wrap("(within 0.2 s) 3 stars", 11, len, 9) == ("(within", "0.2 s) 3", "stars")


def test_japanese_breaks_anywhere_but_keeps_its_punctuation_in_place():
    assert wrap("壁は鏡。球は「同じ」", 3, len, 9) == ("壁は", "鏡。球", "は「同", "じ」")


def test_what_is_cut_ends_in_an_ellipsis():
    assert wrap("one two three four", 5, len, 2) == ("one", "two…")
    assert shorten("mirror image", 7, len) == "mirror…"
    assert shorten("mirror", 6, len) == "mirror"


def test_a_letter_keeps_its_accent():
    assert shorten("cafe\u0301 noir", 5, len) == "caf…"


@given(st.text("ab 鏡。「", max_size=60), st.integers(1, 12))
def test_every_line_fits_and_no_letter_is_lost(text, width):
    lines = wrap(text, width, len, 99)
    assert max(map(len, lines)) <= width
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
