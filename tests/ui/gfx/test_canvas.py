import gc
import math
import shutil
import subprocess

import numpy as np
import pytest
from arcade import LBWH

from game.ui.gfx import fonts
from game.ui.gfx.icons import Icon, icon_mask
from game.ui.theme import HIGH_CONTRAST, STANDARD, WHITE, Look, rgb


def cover(picture):
    """How much of each pixel is white, from 0 to 1."""
    return (picture[..., 0] - STANDARD.room[0]) / (255 - STANDARD.room[0])


@pytest.mark.parametrize(
    ("draw", "area"),
    [
        (lambda pen: pen.disc(300.3, 180.7, 40, WHITE), math.pi * 40**2),
        (lambda pen: pen.ring(300, 180, 40, WHITE, 6), math.pi * (40**2 - 34**2)),
        (lambda pen: pen.box(LBWH(50, 60, 300, 100), WHITE, 20), 300 * 100 - (4 - math.pi) * 20**2),
        (lambda pen: pen.line((100, 100), (400, 300), WHITE, 8), math.hypot(300, 200) * 8 + math.pi * 16),
        (lambda pen: pen.line((100, 100), (490, 100), WHITE, 4, dash=10, gap=30), 400 * 4 / 4),
        (lambda pen: pen.arc(300, 180, 100, 20, 90, WHITE, 10), math.pi * (100**2 - 90**2) / 4),
        (lambda pen: pen.wedge((100, 100), (300, 200), WHITE, 60), math.hypot(200, 100) * 30),
    ],
)
def test_a_shape_covers_its_true_area(canvas, shoot, draw, area):
    assert cover(shoot(lambda: draw(canvas))).sum() == pytest.approx(area, rel=0.02)


def test_edges_are_smooth_and_crisp(canvas, shoot):
    shares = cover(shoot(lambda: canvas.disc(300, 180, 100, WHITE)))
    width_of_edge = ((shares > 0.05) & (shares < 0.95)).sum() / (math.tau * 100)
    assert 0.5 < width_of_edge < 1.5


def test_later_calls_lie_on_top_whatever_their_shader(canvas, shoot):
    def draw():
        canvas.disc(100, 100, 10, WHITE)
        canvas.fill(LBWH(0, 0, 200, 200), rgb("#ff0000"))
        canvas.disc(150, 100, 10, rgb("#0000ff"))

    picture = shoot(draw)
    assert picture[100, 100].tolist() == [255, 0, 0]
    assert picture[100, 150].tolist() == [0, 0, 255]


def test_clips_nest_and_fades_multiply(canvas, shoot):
    def draw():
        with canvas.clip(LBWH(0, 0, 100, 100)), canvas.clip(LBWH(60, 80, 100, 100)):  # noqa: SIM117
            with canvas.fade(0.5), canvas.fade(0.5):
                canvas.fill(LBWH(0, 0, 640, 360), WHITE)

    assert cover(shoot(draw)).sum() == pytest.approx(40 * 20 / 4, rel=0.02)


def test_a_sphere_is_lit_from_above(canvas, shoot):
    spot = np.array([[300, 180, 0, 0, 60, 1, 0]])
    picture = shoot(lambda: canvas.solids(spot, rgb("#808080"), 60, 0))
    assert picture[220, 300, 0] > picture[180, 300, 0] > picture[130, 300, 0]


@pytest.mark.parametrize("size", [(1, 1), (900, 1), (3, 500)])
def test_any_size_of_target_can_be_drawn(canvas, shoot, size):
    def draw():
        canvas.layer("key", LBWH(0, 0, 1280, 720), lambda: canvas.disc(640, 360, 300, WHITE))
        canvas.text("Words", 10, 10)
        canvas.icon(Icon.PLAY, 10, 10)

    assert shoot(draw, size, (1280, 720)).shape == (*size[::-1], 3)


def test_a_layer_is_drawn_again_only_when_its_key_or_the_look_changes(canvas, shoot):
    drawn = []
    for key, look in (("a", Look()), ("a", Look()), ("b", Look()), ("b", Look(high_contrast=True))):
        canvas.look = look
        shoot(lambda key=key: canvas.layer(key, LBWH(0, 0, 50, 50), lambda: drawn.append(key)))
    assert drawn == ["a", "b", "b"]


def test_a_replay_looks_like_the_drawing_that_it_kept(canvas, shoot):
    def draw():
        calls.append(0)
        canvas.text("Kept", 20, 20)
        with canvas.fade(0.5):
            canvas.solids(np.array([[40, 20, 0, 0, 30, 1, 0]]), WHITE, 30, 1)

    calls, key = [], object()
    first, second = (shoot(lambda: canvas.replay(key, draw)) for _ in range(2))
    assert len(calls) == 1
    assert (first == second).all()
    assert (first == shoot(draw)).all()


def test_a_running_clock_needs_no_new_masks(canvas, shoot, monkeypatch):
    shoot(lambda: canvas.text("01234.56789 s", 20, 20))
    monkeypatch.delattr(fonts, "lettering")
    assert cover(shoot(lambda: canvas.text("97.31 s", 20, 20))).any()


def test_layers_do_not_pile_up_on_the_graphics_card(canvas, window, shoot):
    def live_after(keys):
        for key in keys:
            shoot(lambda key=key: canvas.layer(key, LBWH(0, 0, 8, 8), lambda: None), (8, 8))
        gc.collect()
        window.ctx.gc()
        return [made - freed for made, freed in (window.ctx.stats.texture, window.ctx.stats.framebuffer)]

    assert live_after(range(10)) == live_after(range(10, 60))


@pytest.mark.parametrize("scale", [1, 1.5])
def test_text_is_as_wide_as_it_measures_and_follows_the_setting(canvas, shoot, scale):
    plain = canvas.measure("Hamburgefonts")
    canvas.look = Look(text_scale=scale)
    inked = np.flatnonzero(cover(shoot(lambda: canvas.text("Hamburgefonts", 50, 100, WHITE))).max(0) > 0.3)
    assert canvas.measure("Hamburgefonts") == pytest.approx(plain * scale)
    assert inked[-1] - inked[0] == pytest.approx(plain * scale, abs=5)


def test_text_survives_a_full_atlas(canvas, shoot):
    def draw():
        canvas.text("First", 20, 300, WHITE)
        for number in range(60):
            canvas.text(f"{number} fills the atlas", 0, -900, size=150)

    assert (shoot(draw) == shoot(lambda: canvas.text("First", 20, 300, WHITE))).all()


def test_any_text_stays_in_its_width(canvas, shoot):
    text = "\x1b[31m\0 \ud800 [b]" + "W" * 100_000
    inked = cover(shoot(lambda: canvas.paragraph(text, 100, 300, 200, WHITE, max_lines=3))).max(0) > 0.1
    assert 98 <= np.flatnonzero(inked).min() < np.flatnonzero(inked).max() <= 302


@pytest.mark.parametrize(("language", "letters"), [("ja", "物理"), ("ko", "한국"), ("ar", "عب")])
def test_other_scripts_come_from_the_systems_fonts(language, letters):
    if not (shutil.which("fc-list") and subprocess.check_output(["fc-list", f":lang={language}"])):
        pytest.skip(f"this system has no font for {language}")
    masks = {fonts.lettering(letter, 20, False).tobytes() for letter in (*letters, "\U0010ffff")}
    assert len(masks) == 3  # none is the box that stands for a missing letter


@pytest.mark.parametrize("bold", [False, True])
def test_the_digits_of_the_text_face_are_of_one_width(bold):
    assert len({fonts.advance(digit, 15, bold) for digit in "0123456789"}) == 1


@pytest.mark.parametrize("display", [False, True])
def test_each_face_falls_back_for_arrows_and_greek_and_fits_its_mask(display):
    masks = {fonts.lettering(letter, 20, False, display).tobytes() for letter in "→←λθ\U0010ffff"}
    assert len(masks) == 5
    line = fonts.lettering("Your rival, and another " * 3 + "rival", 20, True, display)
    assert line.getbbox()[2] < line.width


def test_every_icon_has_a_drawing_of_its_own():
    masks = [icon_mask(icon, 24) for icon in Icon]
    assert all(mask.getbbox() for mask in masks)
    assert len({mask.tobytes() for mask in masks}) == len(Icon)


@pytest.mark.parametrize(("palette", "least"), [(STANDARD, 4.5), (HIGH_CONTRAST, 7)])
def test_text_has_the_contrast_that_wcag_asks_for(palette, least):
    def luminance(colour):
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in np.divide(colour, 255)]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    for ground in (palette.room, palette.lamp, palette.panel, palette.raised):
        for ink in (palette.text, palette.muted):
            assert luminance(ink) / luminance(ground) >= least


@pytest.mark.parametrize("style", [{}, {"stroke": 3}, {"blur": 9, "shade": 0.2}, {"axis": (0, 1)}])
@pytest.mark.parametrize("colour", [WHITE, (255, 200, 100, 120)])
def test_a_large_shape_drawn_in_pieces_shows_no_seam(canvas, shoot, style, colour):
    whole = {("axes" if name == "axis" else name): value for name, value in style.items()}
    pieces = shoot(lambda: canvas.shape(320.3, 180.6, 130, 100, 21, colour, **style))
    one = shoot(lambda: canvas.shapes(np.array([[320.3, 180.6]]), 21, colour, halves=(130, 100), **whole))
    assert cover(pieces).any()
    assert np.abs(pieces - one).max() <= 2


def test_a_layer_looks_the_same_once_it_has_become_a_texture(canvas, shoot):
    def draw():
        canvas.disc(60, 60, 50, WHITE)
        with canvas.clip(LBWH(100, 0, 30, 300)):
            canvas.text("Cut off", 80, 100)

    key = object()
    first, *_, last = (shoot(lambda: canvas.layer(key, LBWH(31, 17, 200, 150), draw)) for _ in range(12))
    assert cover(first).any()
    assert np.abs(first - last).max() <= 1


def test_a_replay_can_move_and_turn_what_it_kept(canvas, shoot):
    def kept():
        canvas.shapes(np.array([[0, 0], [0, 5]]), 2, WHITE, halves=(30, 4))

    centres, axes, key = np.array([[100, 100], [300, 200]]), np.array([[1, 0], [0.6, 0.8]]), object()
    shoot(lambda: canvas.replay_at(key, kept, centres * 2, axes[::-1]))
    moved = shoot(lambda: canvas.replay_at(key, pytest.fail, centres, axes))
    direct = shoot(
        lambda: canvas.shapes(np.array([[100, 100], [300, 205]]), 2, WHITE, halves=(30, 4), axes=axes)
    )
    assert (moved == direct).all()
