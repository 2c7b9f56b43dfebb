from tests.support.sample_levels import MIRROR


def show_solution(desk):
    desk.type("H", "H")
    desk.choose("Show the solution")


def test_the_hint_key_goes_through_the_hints_but_never_gives_the_solution_away(desk):
    mode, read = desk.open(MIRROR), []
    hints = desk.screen.hints
    for _ in range(3):
        desk.type("H")
        read.append(hints.is_open and hints.words)
    assert read == [*mode.level.hints, False]
    assert not mode.moves.solution_shown


def test_the_table_is_played_while_a_hint_is_read(desk):
    mode = desk.open(MIRROR)
    desk.type("H")
    desk.click(mode.viewport.to_canvas(14, 8))
    desk.type("LEFT", "SPACE")
    assert mode.plan["cue", "angle"] == 28 and mode.playback.playing  # atan(6 / 12), and one notch
    assert desk.screen.hints.is_open and not desk.screen.dialog


def test_the_keys_alone_show_the_solution_but_not_by_a_stray_enter(desk):
    mode = desk.open(MIRROR)
    desk.type("H", "TAB", "ENTER", "ENTER")
    assert desk.screen.hints.number == 2 and not mode.moves.solution_shown
    desk.type("TAB", "ENTER")
    assert mode.moves.solution_shown


def test_escape_closes_a_hint_before_it_leaves_the_level(desk):
    left = []
    desk.open(MIRROR, on_leave=lambda: left.append(True))
    desk.type("H", "ESCAPE")
    assert not (desk.screen.hints.is_open or left)


def test_an_aim_dropped_in_the_gold_ring_is_the_solution(desk):
    mode = desk.open(MIRROR)
    (aim,) = mode.moves.handles
    near = aim.tip(0, {"angle": 51, "speed": 8})
    desk.drag(aim.centre(0), near)
    assert aim.values == {"angle": 51, "speed": 8}
    show_solution(desk)
    desk.drag(aim.centre(0), near)
    assert mode.plan == desk.screen.level.solution


def test_the_solution_is_still_shown_after_a_visit_to_the_settings(desk):
    desk.open(MIRROR)
    show_solution(desk)
    desk.choose("Settings")
    desk.type("ESCAPE")
    desk.settle()
    assert desk.mode.moves.handles[0].solution == {"angle": 48, "speed": 8}


def test_a_hint_and_an_ending_take_turns_in_the_header(desk):
    mode = desk.open(MIRROR, {("cue", "angle"): 0, ("cue", "speed"): 12})
    screen = desk.screen
    desk.type("H", "SPACE")
    desk.wait_until(lambda: mode.loss)
    desk.frames(1)
    assert not (screen.hints.is_shown or screen.notices.hides_ending)
    desk.type("H")
    assert screen.hints.is_shown and screen.notices.hides_ending and screen.hints.number == 1
    desk.type("ESCAPE")
    assert mode.loss and not screen.notices.hides_ending


def test_a_levels_toast_goes_with_the_level(desk):
    for leave in (lambda: desk.type("ESCAPE"), lambda: desk.open(MIRROR)):
        desk.open(MIRROR, on_leave=lambda: None)
        show_solution(desk)
        assert desk.app.toasts.texts
        leave()
        assert not desk.app.toasts.texts
