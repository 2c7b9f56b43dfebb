"""What a miss leaves on the table, and what is shown to count."""

import math

import pytest

from tests.support.sample_levels import MIRROR
from tests.ui.play.test_endings import finish

# From the ceiling at (8.75, 8.75) it comes down the line x + y = 17.5, past the ring of 0.6 m at (14, 2).
WIDE = {("cue", "angle"): 45, ("cue", "speed"): 12}


def drawn(desk, monkeypatch, name):
    """The arguments of each call of one of the canvas's methods, in a frame."""
    calls = []
    monkeypatch.setattr(desk.app.canvas, name, lambda *arguments, **_: calls.append(arguments) or 0)
    desk.app.canvas.look = desk.app.canvas.look  # so that nothing is replayed
    desk.draw()
    return calls


def test_the_closest_approach_is_measured_on_the_table(desk, monkeypatch):
    mode = desk.open(MIRROR, WIDE)
    finish(desk)
    assert "0.5 m" in [call[0] for call in drawn(desk, monkeypatch, "text")]
    edge = 0.6 / math.sqrt(2)
    span = [*mode.viewport.to_canvas(14.75, 2.75), *mode.viewport.to_canvas(14 + edge, 2 + edge)]
    assert pytest.approx(span, abs=0.5) in [[*a, *b] for a, b, *_ in drawn(desk, monkeypatch, "line")]


def test_the_time_limit_shows_before_the_run(desk, monkeypatch):
    desk.open("world = { time_limit = 7 }\n" + MIRROR)
    assert "7 s limit" in [call[0] for call in drawn(desk, monkeypatch, "text")]


@pytest.mark.parametrize(("x", "shown"), [(13.3, True), (11, False)])
def test_a_centre_shows_at_the_edge_of_a_zone(desk, monkeypatch, x, shown):
    mode = desk.open(MIRROR.replace("at = [2, 2]", f"at = [{x}, 2]"), {})
    desk.type("PERIOD")
    centres = [call[:2] for call in drawn(desk, monkeypatch, "disc")]
    assert (pytest.approx(mode.viewport.to_canvas(x, 2)) in centres) == shown


def test_no_centre_shows_at_a_zone_that_is_for_another_body(desk, monkeypatch):
    mode = desk.open(
        MIRROR.replace("radius = 0.25 }]", "radius = 0.25 }, { at = [13.3, 2], radius = 0.25 }]"), {}
    )
    desk.type("PERIOD")
    centres = [call[:2] for call in drawn(desk, monkeypatch, "disc")]
    assert pytest.approx(mode.viewport.to_canvas(13.3, 2)) not in centres
