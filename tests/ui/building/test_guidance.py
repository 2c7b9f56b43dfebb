"""What a builder is told and shown along the way."""

from dataclasses import replace

from game.player.bindings import Action, rebound
from game.ui.building.measures import joins
from game.ui.widgets.key_list import key_badges
from tests.support.builder import Hand
from tests.support.commissions import WHOLE_BIN, at, commission, machine


def test_the_key_list_and_the_badges_follow_the_bindings(hand, desk):
    desk.app.change_settings(keys=rebound(desk.app.settings.keys, Action.MACHINES, "K"))
    desk.open(WHOLE_BIN)
    assert {"K", "Space", "Z", "Ctrl+V", "F1", "L"} <= {cap for cap, *_ in key_badges(desk.screen.ui.widgets)}
    for ask in (lambda: desk.type("F1"), lambda: desk.type_with("LSHIFT", "SLASH", "?")):
        ask()
        desk.draw()
        assert ("K", "Saved machines") in desk.screen.dialog.columns[0]
        ask()
        assert desk.screen.dialog is None


def test_keys_show_a_ramps_length_and_angle_and_why_it_stops_growing(hand, desk):
    desk.type("_1", "S")
    assert hand.mode.builder.measured == "3.75 m, 0°"
    desk.type("W", "W")
    assert hand.mode.builder.measured == "4.00 m, 0°\nLongest: 4 m"
    desk.type("Q")
    desk.draw()
    assert hand.mode.builder.measured == "4.00 m, 5°"


def test_two_ramps_end_to_end_have_one_join(hand):
    hand.draw("ramp", (5, 6), (8, 6))
    hand.draw("ramp", (8, 6), (11, 5))
    assert joins(hand.mode.builder.document.source.parts.values()) == [(8, 6)]


def test_undoing_a_delete_selects_the_part_again(hand, desk):
    desk.type("_1", "_1", "BRACKETLEFT")
    first = hand.mode.builder.selected
    desk.type("DELETE", "Z")
    desk.frames(1)
    assert hand.mode.builder.selected == first and len(hand.parts) == 2


def test_a_complaint_goes_with_its_part(desk):
    mode = desk.open(WHOLE_BIN, machine(commission(), ("weight", at(0.1, 5, radius=0.5))))
    desk.type("SPACE")
    desk.frames(1)
    assert "not wholly on the table" in mode.margins.band.message.text
    desk.type("DELETE")
    desk.frames(1)
    assert mode.margins.band.message is None and Hand(desk).parts == {}


def test_a_narrow_cell_keeps_its_count_clear_of_its_price(desk, monkeypatch):
    desk.open(WHOLE_BIN.replace("count = 3", "count = 10"))
    cell, canvas, widths = Hand(desk).cell("ramp"), desk.app.canvas, {}
    cell = replace(cell, rect=cell.rect.resize(width=53))  # three abreast
    write = canvas.text

    def note(text, *details, **style):
        widths[text] = write(text, *details, **style)

    monkeypatch.setattr(canvas, "text", note)
    with canvas.frame():
        cell.draw(canvas)
    assert widths["×10"] + widths["£10"] < cell.rect.width - 10  # its margins


def test_a_cells_tip_says_what_its_number_is_for(hand):
    assert hand.cell("ramp").tip.endswith(". Press 1 to add one.")
