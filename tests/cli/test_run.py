import json
import math

import pytest

from game.cli import main
from tests.support.levels import MIRROR, changed

FALL = (
    'world.gravity = [0, -10]\nball = [{ id = "球", at = [1, 8], radius = 0, mass = 2, velocity = [3, 0] }]'
)


@pytest.fixture
def run(tmp_path, capsys):
    def run(text, *flags):
        (path := tmp_path / "a level.toml").write_text(text, encoding="utf-8")
        status = main(["run", str(path), *flags])
        return status, *capsys.readouterr()

    return run


def test_the_state_is_that_of_the_closed_form(run):
    status, out, _ = run(FALL, "--seconds", "1", "--json")
    state = json.loads(out)
    assert (status, state["outcome"], state["time"], state["impacts"]) == (0, "open", 1, 0)
    assert state["bodies"]["球"]["at"] == pytest.approx([4, 3], abs=1e-12)
    assert state["bodies"]["球"]["velocity"] == pytest.approx([3, -10], abs=1e-12)
    assert state["energy"] == pytest.approx(2 * 3**2 / 2 + 2 * 10 * 8)


def test_angles_are_in_degrees_and_not_wrapped_and_a_polygon_is_at_its_centre_of_mass(run):
    text = """polygon = [{ points = [[6, 3], [9, 3], [6, 6]], turns = true, spin = -300, mass = 2 }]
    block = [{ at = [2, 2], size = [1, 1], angle = 30, turns = true, spin = 90 }]"""
    state = json.loads(run(text, "--seconds", "2", "--json")[1])
    block, wedge = state["bodies"].values()
    assert [block["angle"], block["spin"], wedge["angle"], wedge["spin"]] == pytest.approx(
        [210, 90, -600, -300]
    )
    assert wedge["at"] == pytest.approx([7, 4])
    # Inertia over mass is (1 + 1)/12 for the square, and (9 + 9)/18 for the right triangle.
    assert state["energy"] == pytest.approx(math.radians(90) ** 2 / 12 + math.radians(300) ** 2)


def test_a_body_that_does_not_turn_has_its_standing_angle(run):
    text = f"""{FALL}
    block = [{{ at = [8, 4], size = [2, 1], fixed = true, angle = 390, id = "ramp" }}]
    place = [{{ body = "ramp", area = [[8, 4], [9, 5]], angle = [-60, 60] }}]
    solution.ramp = {{ at = [8, 4], angle = -25 }}"""
    for flags, angle in (([], 390), (["--solution"], -25)):
        bodies = json.loads(run(text, "--seconds", "0.1", "--json", *flags)[1])["bodies"]
        assert [(body["angle"], body["spin"]) for body in bodies.values()] == [(0, 0), (angle, 0)]


def test_a_puzzle_is_lost_untouched_and_won_with_its_solution(run):
    untouched, solved = (json.loads(run(MIRROR, "--json", *flags)[1]) for flags in ([], ["--solution"]))
    assert (untouched["outcome"], bool(untouched["reason"])) == ("lost", True)
    assert (solved["outcome"], solved["impacts"], solved["stars"]) == ("won", 1, 1)
    # Unfolded in the ceiling, the path is straight, and it ends a radius short of the ring's image.
    assert solved["time"] == pytest.approx((math.hypot(12, 13.5) - 0.6) / 8, abs=0.03)


def test_seconds_runs_on_past_the_win(run):
    state = json.loads(run(MIRROR, "--solution", "--seconds", "5", "--json")[1])
    assert (state["outcome"], state["tick"]) == ("won", 300)


def test_a_trace_has_a_line_for_each_tick_and_ends_where_the_run_does(run):
    lines = [json.loads(line) for line in run(MIRROR, "--solution", "--trace")[1].splitlines()]
    assert [line["tick"] for line in lines] == list(range(1, len(lines) + 1))
    assert lines[-1]["hash"] == json.loads(run(MIRROR, "--solution", "--json")[1])["hash"]


def test_the_summary_keeps_an_authors_text_harmless(run):
    _, out, _ = run(changed("Mirror image", r"\u001b[31m[red]Hot"), "--solution")
    assert "\x1b" not in out
    assert "[red]Hot: won with 1 star" in out


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (changed("radius", "raduis"), ':11: unknown key "raduis"'),
        (changed("48", "48.5"), ":31: the solution is not legal"),
        (FALL, ":1: the level stores no [solution]"),
    ],
)
def test_a_bad_level_gets_its_line(run, text, why):
    status, out, err = run(text, "--solution")
    assert (status, out) == (1, "")
    assert f"a level.toml{why}" in err


@pytest.mark.parametrize("seconds", ["-1", "nan", "inf", "1,5"])
def test_wrong_usage(run, seconds):
    status, _, err = run(FALL, f"--seconds={seconds}")
    assert (status, "not a number of seconds" in err) == (2, True)
