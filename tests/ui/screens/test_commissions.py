"""How the title and the level select lead to the shipped commissions."""

from game.level.plans.codes import fingerprint
from game.player.library import Library
from game.player.machines import Kept
from game.simulation.scores import Scores


def commissions(desk):
    return [entry for entry in Library(desk.app.progress).puzzles if entry.is_commission]


def test_the_title_leads_to_the_first_open_commission_and_then_to_the_sandbox(desk):
    desk.show_title()
    desk.choose("Build a machine")
    assert desk.screen.options.path == commissions(desk)[0].path
    for entry in commissions(desk):
        desk.app.progress.win(entry.key, 1)
    assert Library(desk.app.progress).commission().path.stem == "sandbox"


def test_a_card_shows_the_least_of_each_score_on_this_version_of_the_level(desk):
    entry = commissions(desk)[0]
    with desk.app.progress.keeping(entry.key) as machines:
        machines.offer(Kept({}, fingerprint(entry.level), Scores(14, 5.0, 12)))
        machines.offer(Kept({}, fingerprint(entry.level), Scores(30, 3.25, 20)))
        machines.offer(Kept({}, "an older version", Scores(1, 1.0, 1)))
    desk.show_title()
    desk.choose("Levels")
    desk.click(next(tab for tab in desk.screen.tabs if entry.path in tab.shelf.levels))
    desk.draw()
    (words,) = (card.best_scores for card in desk.screen.cards if card.path == entry.path)
    assert all(score in words for score in ("£14", "3.25 s", "12 impacts"))
