from tests.support.sample_levels import MIRROR


def show_solution(desk):
    desk.type("H", "H")
    desk.choose("Show the solution")


def test_the_hint_key_goes_through_the_hints_but_never_gives_the_solution_away(desk):
    mode, titles = desk.open(MIRROR), []
    for _ in range(3):
        desk.type("H")
        titles.append(desk.screen.dialog and desk.screen.dialog.title)
    assert titles == ["Hint 1 of 2", "Hint 2 of 2", None]
    assert not mode.moves.solution_shown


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
