import pytest

from game.player.contest import Rival
from tests.support.sample_levels import PONG

ONE_POINT = PONG.replace("points = 2", "points = 1")


def heights(mode):
    return mode.playback.frame.shapes["y"][1:3].tolist()


def test_the_rival_is_chosen_before_a_match_and_not_during_it(desk):
    mode = desk.open(PONG)
    desk.click(mode.card.choice.cell(2))
    assert (mode.contest.rival, mode.playback.playing) == (Rival.HARD, False)
    desk.type("LEFT", "SPACE", "LEFT", "SPACE", "LEFT")
    desk.draw()
    assert mode.contest.rival is Rival.MEDIUM and mode.playback.tick > 0
    desk.choose("Settings")
    desk.type("ESCAPE")
    desk.settle()
    assert desk.mode.contest.rival is Rival.MEDIUM


def test_two_players_each_move_their_own_paddle(desk):
    mode = desk.open(PONG)
    desk.type("RIGHT", "RIGHT", "RIGHT", "ENTER")
    desk.hold("W")
    desk.hold("DOWN")
    desk.frames(10)
    desk.let_go("W")
    desk.let_go("DOWN")
    desk.frames(3)
    way = 10.4 * 10 / 60
    assert heights(mode) == pytest.approx([4.5 + way, 4.5 - way], abs=0.01)
    desk.move(*mode.viewport.to_canvas(8, 4))
    desk.frames(10)
    assert heights(mode) == pytest.approx([4.5 + way, 4], abs=0.02)


@pytest.mark.parametrize(("serve", "title"), [("[-30, 12]", "Right wins"), ("[30, 12]", "Left wins")])
def test_the_end_card_names_the_side_that_won_and_offers_another_rival(desk, serve, title):
    mode = desk.open(ONE_POINT.replace("[-8, 1]", serve))
    desk.type("RIGHT", "RIGHT", "RIGHT", "SPACE")
    desk.wait_until(lambda: desk.screen.dialog, 2)
    desk.draw()
    assert desk.screen.dialog.title == title
    desk.type("UP", "LEFT", "DOWN")
    assert mode.contest.rival is Rival.PERSON
    desk.choose("Play again")
    assert (mode.contest.rival, mode.playback.playing, mode.playback.frame.score) == (
        Rival.HARD,
        True,
        (0, 0),
    )
