from pyglet.window import key

from game.level.plans.codes import encode
from game.level.solutions import with_machines
from game.level.source import Source
from game.simulation import Simulation
from game.simulation.scores import scores_of
from tests.support.builder import Hand
from tests.support.commissions import JOB, SLIDE, commission, ends, machine

SPARE = ("ramp", ends((8, 7), (9, 7)))
STEEP = ("ramp", ends((1, 3.5), (3.5, 1)))
LEVEL = commission(with_machines(Source(JOB.encode()), [machine(commission(JOB), STEEP, SPARE)]).data)


def win(desk):
    desk.type("SPACE")
    desk.wait_for_win()
    desk.draw()
    return {reading.name: reading[1:] for reading in desk.mode.readings(None)}


def cards(desk):
    desk.type("R", "B")
    desk.draw()
    return {card.exhibit.title: card for card in desk.screen.dialog.cards}


def test_par_is_the_stored_machines_real_score(desk):
    mode = desk.open(LEVEL)
    desk.wait_until(lambda: mode.keeper.par.scores)
    with Simulation(LEVEL, LEVEL.solution) as simulation:
        assert mode.keeper.par.scores == scores_of(LEVEL, LEVEL.solution, simulation.run())


def test_a_better_score_is_praised_and_its_machine_kept_across_a_restart(desk):
    desk.open(LEVEL, machine(LEVEL, SLIDE, SPARE), progress_key="job")
    assert win(desk)["Cost"] == ("£20", "on par", True, "")
    hand = Hand(desk)
    hand.click((8.5, 7))
    desk.type("DELETE")
    assert win(desk)["Cost"] == ("£10", "under par", True, "£20")
    desk.restart()
    desk.open(LEVEL, {}, progress_key="job")
    desk.click(cards(desk)["Your best"])
    assert desk.mode.plan == machine(LEVEL, SLIDE)


def test_machines_are_saved_opened_and_deleted(desk):
    desk.open(LEVEL, machine(LEVEL, SPARE), progress_key="job")
    assert cards(desk) == {}
    desk.choose("Save this machine")
    Hand(desk).draw("ramp", (1, 3), (4, 1))
    desk.type("S", modifiers=key.MOD_CTRL)
    desk.click(cards(desk)["Machine 1"])
    assert desk.mode.plan == machine(LEVEL, SPARE)
    desk.screen.dialog or cards(desk)
    desk.screen.dialog.answer(desk.screen.dialog.cards[1].exhibit.delete)
    desk.choose("Delete")
    assert [card.exhibit.title for card in desk.screen.dialog.cards] == ["Machine 2"]


def test_a_pasted_machine_replays_but_sets_no_best_even_when_nudged(desk):
    mode = desk.open(LEVEL, progress_key="job")
    desk.window.set_clipboard_text(encode(LEVEL, machine(LEVEL, SLIDE, SPARE)))
    desk.type("V", modifiers=key.MOD_CTRL)
    desk.wait_for_win()
    Hand(desk).drag((8.5, 7), (8.5, 6))
    win(desk)
    assert (mode.keeper.best(), desk.app.progress.is_aided("job")) == (None, True)
