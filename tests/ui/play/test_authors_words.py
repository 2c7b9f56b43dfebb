"""What an author wrote is shown whole, and by its own names."""

from game.level import parse_level
from game.ui.looks.themes import viewport_for
from game.ui.painter import Painter
from game.ui.play.layout import table_area
from tests.support.levels import MIRROR

BODY = "\n".join(line for line in MIRROR.split("\n") if not line.startswith(("brief", "lesson")))


def test_a_brief_keeps_its_lines_in_the_header(desk):
    desk.open('brief = "Two carts.\\n(a) Why?\\n(b) How?\\n(c) When?\\n(d) Where?"\n' + BODY)
    assert desk.screen.header.brief == ("Two carts.", "(a) Why?", "(b) How?", "(c) When?", "(d) Where?")
    assert not desk.screen.header.has_more


def test_a_brief_too_long_for_the_header_can_be_read_to_its_end(desk):
    lines = [f"Step {number}." for number in range(60)]
    desk.open('brief = """' + "\n".join(lines) + '"""\nlesson = "A secret."\n' + BODY, progress_key="long")
    desk.choose("Read all")
    desk.type(*["PAGEDOWN"] * 10)
    desk.draw()
    shown = [line for line, _ in desk.screen.dialog.lines]
    page = desk.screen.dialog.group.widgets[0]
    assert shown[:60] == lines and "A secret." not in shown
    assert page.content[-1].rect.bottom >= page.rect.bottom


def test_the_lens_calls_each_body_by_its_own_letter(desk):
    mode = desk.open(
        'block = [{ label = "A", at = [2, 4], size = [1, 1], velocity = [8, 0] },\n'
        '  { id = "cart-b", at = [4, 4], size = [1, 1] }]\n'
        "ball = [{ at = [8, 4], radius = 0.5 }]"
    )
    seen = []
    for _ in range(100):
        desk.frames(1)
        if (report := mode.impact()) and (letters := [party.letter for party in report.moving]) not in seen:
            seen.append(letters)
    assert seen == [["A", "B"], ["B", "D"], ["C"]]


def test_a_pocket_in_a_corner_is_in_sight_whole():
    level = parse_level("zone = [{ at = [0, 0], radius = 0.6, pocket = true }]")
    viewport = viewport_for(level, table_area(46, 1))
    assert viewport.rect.point_in_rect(viewport.to_canvas(-0.6, -0.6))


def test_a_fixed_body_is_drawn_rigid_however_soft(canvas):
    ball = "[[ball]]\nat = [{}, 2]\nradius = 1\nsoft = 20\n"
    level = parse_level(ball.format(2) + "fixed = true\n" + ball.format(8))
    assert Painter(level).roles(canvas).soft[:2].tolist() == [False, True]
