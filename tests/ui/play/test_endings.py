"""The win strip, a loss, past attempts, help and codes, through the window."""

import itertools

import numpy as np
import pytest
from pyglet.window import key

from game.level import load_level, parse_level
from game.level.catalogue import chapters
from game.level.plans.codes import decode, encode
from game.paths import LEVELS
from game.player.settings import TEXT_SCALES
from game.ui.play.band import Notice
from game.ui.play.puzzle import Puzzle
from game.ui.play.win_column import Reading
from game.ui.theme import HEIGHT
from game.ui.widgets.base import grown, now
from tests.support.sample_levels import ALL_FOUR, MIRROR

LEVEL = parse_level(MIRROR)
SOLVED = LEVEL.solution
FASTER = {("cue", "angle"): 48, ("cue", "speed"): 12}
BACKWARDS = {("cue", "angle"): 180, ("cue", "speed"): 12}


def finish(desk):
    """Go straight to the verdict of the plan in hand."""
    timeline = desk.mode.timeline
    desk.frames(1)
    while timeline.verdict is None:
        timeline.frame_at(timeline.reach + 1)
    desk.mode.seek(timeline.verdict.tick)
    desk.frames(2)
    return desk.mode.strip


def attempt(desk, plan):
    desk.mode.load(plan)
    return finish(desk)


def assert_clear_of_the_table(desk):
    mode = desk.mode
    widgets = [each for each in desk.screen.ui.widgets if now(each.visible) and not each.parent]
    rects = [mode.viewport.rect, mode.margins.band.rect, *(each.rect for each in widgets)]
    pairs = itertools.combinations([grown(rect, -0.5) for rect in rects], 2)
    assert [pair for pair in pairs if pair[0].overlaps(pair[1])] == []
    assert mode.margins.band.rect.top <= HEIGHT and desk.screen.dialog is None


def test_the_strip_leaves_the_replay_to_be_scrubbed_watched_again_and_left(desk):
    left, wins = [], []
    mode = desk.open(LEVEL, FASTER, on_leave=lambda: left.append(1), on_win=lambda: wins.append(1))
    strip = finish(desk)
    assert strip.title == "Perfect"
    desk.drag((mode.scrubber.x_of(1), mode.scrubber.y), (mode.scrubber.x_of(0.5), mode.scrubber.y))
    assert mode.timeline.tick == pytest.approx(30, abs=1) and mode.strip is strip
    desk.type("DOWN", "ENTER")
    assert mode.timeline.playing and mode.timeline.tick < 3 and mode.strip is strip and mode.plan == FASTER
    desk.click(desk.screen.back_button)
    desk.type("ESCAPE", "R")
    assert left == [1, 1] and mode.planning and not mode.strip and desk.screen.ui.focus is mode.chips[0]
    assert finish(desk) is strip and wins == [1]


def test_the_arrival_stays_in_its_ring_where_its_ink_ends(desk):
    mode = desk.open(LEVEL, FASTER)
    finish(desk)
    mode.seek(10_000)
    rest = mode.timeline.frame.shapes[["x", "y"]][0].tolist()
    (ink,) = mode.record.attempt.paths.points()
    assert rest == pytest.approx((14, 2), abs=0.2)
    assert ink[~np.isnan(ink[:, 0])][-1] == pytest.approx(rest, abs=0.01)


@pytest.mark.parametrize("text_scale", [TEXT_SCALES[0], TEXT_SCALES[-1]])
def test_three_readings_and_a_loss_keep_off_the_table(desk, monkeypatch, text_scale):
    readings = [Reading("Impacts", "12.35 s", "new best", good=True)] * 3
    monkeypatch.setattr(Puzzle, "readings", lambda self, win: readings)
    desk.app.change_settings(text_scale=text_scale)
    desk.open(LEVEL, FASTER, ways_on=(("Next chapter: Exchange", print),))
    for plan in (FASTER, BACKWARDS):
        attempt(desk, plan)
        desk.draw()
        assert_clear_of_the_table(desk)


def test_a_lost_run_plays_on_with_its_path_and_its_reason_in_view(desk):
    mode = desk.open(LEVEL, BACKWARDS)
    desk.type("SPACE")
    desk.wait_until(lambda: mode.loss)
    (path,) = mode.record.attempt.paths.points()
    assert (path[:, 0].min(), path[:, 0].max()) == pytest.approx((0.25, 7.75), abs=0.01)
    desk.frames(5)
    assert mode.timeline.playing and mode.timeline.tick > mode.verdict.tick
    mode.seek(10)
    assert mode.loss


def test_the_squib_has_a_path_among_the_fireworks(desk):
    mode = desk.open(load_level(LEVELS / "remix" / "fireworks.toml"))
    followed = {mode.record.parts[row].id for row in mode.record.paths.rows}
    assert followed == {"marble", "row#1", "row#2", "row#3", "rocket", "squib", "lorry"}


def test_attempts_outlast_a_visit_and_are_shown_and_recalled_by_mouse(desk):
    desk.open(LEVEL, progress_key="mirror")
    for plan in (BACKWARDS, FASTER, BACKWARDS):
        attempt(desk, plan)
    mode = desk.open(LEVEL, SOLVED, progress_key="mirror")
    desk.choose("Attempts")
    (lost, _), (won, row) = mode.margins.attempts.rows()
    assert [(each.number, each.stars, each.plan) for each in (lost, won)] == [
        (1, 0, BACKWARDS),
        (2, 2, FASTER),
    ]
    desk.move(row.x, row.y)
    desk.draw()
    assert mode.margins.attempts.shown is won and mode.plan == SOLVED
    desk.click(row)
    assert mode.plan == FASTER and mode.planning and not mode.margins.attempts.open
    desk.type("Z")
    assert mode.plan == SOLVED
    assert desk.open(MIRROR.replace("[14, 2]", "[14, 3]"), progress_key="mirror").logbook.attempts == []


def test_the_keys_reach_the_oldest_of_many_attempts_and_escape_closes_the_list(desk):
    left = []
    mode = desk.open(LEVEL, on_leave=lambda: left.append(1))
    plans = [{**BACKWARDS, ("cue", "angle"): angle} for angle in range(174, 186)]
    for plan in plans:
        attempt(desk, plan)
    desk.type("A", "ESCAPE", "A", *["DOWN"] * len(plans))
    listed = mode.margins.attempts
    assert listed.shown.plan == plans[0] and listed.shown is list(listed.rows())[-1][0]
    desk.type("ENTER")
    assert mode.plan == plans[0] and not left


def test_an_attempt_is_painted_on_a_table_whose_parts_have_changed(desk):
    four = parse_level(ALL_FOUR)
    desk.open(four, four.solution)
    finish(desk)
    paths = desk.mode.record.attempt.paths
    mode = desk.open(LEVEL)
    canvas, pictures = desk.app.canvas, []
    for mode.ghost in (None, paths):
        target = canvas.framebuffer(640, 360)
        with canvas.frame(target):
            mode.paint_table(canvas, ghost=mode.ghost)
        pictures.append(np.frombuffer(target.read(components=4), np.uint8).reshape(360, 640, 4))
    x, y = (round(each / 2) for each in mode.viewport.to_canvas(8.35, 6.5))  # the bob's way, and it is gone
    assert (pictures[0] != pictures[1])[y, x - 1 : x + 2].any()


def test_a_win_with_the_solution_seen_is_marked_until_one_is_won_without(desk):
    mode = desk.open(LEVEL, progress_key="mirror")
    mode.moves.show_solution(True)
    desk.frames(1)
    desk.open(LEVEL, SOLVED, progress_key="mirror")  # another visit, with the solution hidden
    assert finish(desk).title == "Solved with help" and desk.app.progress.is_aided("mirror")
    assert not attempt(desk, FASTER).aided and not desk.app.progress.is_aided("mirror")
    desk.mode.moves.show_solution(True)
    assert attempt(desk, {**FASTER, ("cue", "speed"): 11}).aided
    assert not attempt(desk, FASTER).aided


def test_a_code_is_copied_and_a_pasted_one_is_replayed_as_aided(desk):
    mode = desk.open(LEVEL, FASTER, progress_key="first")
    finish(desk)
    desk.choose("Copy code")
    code = desk.window.get_clipboard_text()
    assert decode(LEVEL, code) == FASTER and mode.margins.band.message.text == "Copied the code."
    mode = desk.open(LEVEL, BACKWARDS, progress_key="second")
    desk.type("V", modifiers=key.MOD_CTRL)
    assert mode.plan == FASTER and mode.timeline.playing
    assert finish(desk).aided and desk.app.progress.is_aided("second")
    desk.type("Z")
    desk.type("C", modifiers=key.MOD_CTRL)
    assert decode(LEVEL, desk.window.get_clipboard_text()) == mode.plan == BACKWARDS


@pytest.mark.parametrize(
    ("text", "why"),
    [("Hello", "mistyped or incomplete"), (encode(parse_level(ALL_FOUR), {}), "another level")],
)
def test_a_refused_code_says_why_and_changes_nothing(desk, text, why):
    mode = desk.open(LEVEL, BACKWARDS)
    mode.seek(10)
    desk.window.set_clipboard_text(text)
    desk.choose("Paste")
    assert why in mode.margins.band.message.text
    assert (mode.plan, mode.timeline.tick, mode.planner.can_undo) == (BACKWARDS, 10, False)


@pytest.mark.soak
@pytest.mark.parametrize("text_scale", [TEXT_SCALES[0], TEXT_SCALES[-1]])
def test_every_shipped_puzzle_tells_its_endings_in_full_and_off_the_table(desk, text_scale):
    desk.app.change_settings(text_scale=text_scale)
    for path in (path for chapter in chapters() for path in chapter.levels):
        if (level := load_level(path)).solution:
            desk.open(level, level.solution)
            strip, margins = finish(desk), desk.mode.margins
            assert " ".join(strip.lesson_in(desk.app.canvas, margins.band.rect)[0]) == level.lesson, path
            assert [" ".join(lines) for lines in margins.column.notes] == [words for _, words in strip.notes]
            assert_clear_of_the_table(desk)
            attempt(desk, {})
            desk.draw()
            assert_clear_of_the_table(desk)


def test_past_a_loss_the_main_button_goes_back_to_the_plan(desk):
    mode = desk.open(LEVEL, BACKWARDS)
    desk.type("EQUAL", "EQUAL", "SPACE")
    desk.wait_until(lambda: mode.loss)
    assert mode.timeline.playing
    desk.choose("Retry")
    assert mode.planning


def test_a_two_line_loss_keeps_its_advice(desk):
    band, advice = desk.open(LEVEL).margins.band, "Click the table or press R to go back to your plan."
    notice = Notice("The cue left the table on the right. It passed 0.3 m from the ring. " * 2, advice)
    assert " ".join(notice.aside_in(desk.app.canvas, band.rect)) == advice
