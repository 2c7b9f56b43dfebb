from arcade import LBWH

from game.ui.keys import KeyPress
from game.ui.widgets import Button, Group, Scroller


def button(left, bottom, pressed, **options):
    return Button(LBWH(left, bottom, 100, 40), lambda: pressed.append((left, bottom)), **options)


def test_a_button_acts_only_when_it_is_let_go_over_itself_and_enabled():
    pressed = []
    group = Group([button(0, 0, pressed), button(200, 0, pressed, enabled=False)])
    for start, end in ((50, 150), (250, 250), (150, 50), (50, 60)):
        group.press(start, 20)
        group.release(end, 20)
    assert pressed == [(0, 0)]


def test_a_drag_that_ends_elsewhere_leaves_nothing_hovered():
    group = Group([button(0, 0, [])])
    group.press(50, 20)
    group.hover(500, 500)
    group.release(500, 500)
    assert group.hovered is None


def test_the_arrows_go_to_the_neighbour_in_line_and_skip_what_is_disabled():
    start, disabled = button(0, 0, []), button(120, 0, [], enabled=False)
    near_but_above, far_in_line = button(120, 100, []), button(400, 0, [])
    group = Group([start, disabled, near_but_above, far_in_line])
    group.give_focus(start)
    group.navigate(KeyPress("RIGHT"))
    assert group.focus is far_in_line
    group.navigate(KeyPress("RIGHT"))
    assert group.focus is far_in_line


def test_the_focus_scrolls_a_widget_into_sight_and_what_is_out_of_sight_cannot_be_clicked():
    pressed = []
    rows = [button(0, 450 - 50 * row, pressed) for row in range(9)]
    scroller = Scroller(LBWH(0, 300, 120, 200), rows)
    group = Group([scroller])
    assert not group.press(*rows[-1].rect.center)
    group.give_focus(rows[-1])
    assert scroller.rect.bottom <= rows[-1].rect.bottom < rows[-1].rect.top <= scroller.rect.top
    assert group.at(*rows[0].rect.center) is None
