"""Nothing runs off the canvas or lies on anything else, whatever the size of text and the level's words."""

import itertools
from dataclasses import replace

import pytest
from arcade import LBWH, XYWH

from game.level import load_level, parse_level
from game.level.catalogue import shipped_levels
from game.level.model.layout import bodies_needed
from game.player.settings import TEXT_SCALES
from game.ui.play.match_cards import StartCard
from game.ui.theme import HEIGHT, WIDTH
from game.ui.widgets import Label
from game.ui.widgets.base import grown, now
from tests.support.sample_levels import MIRROR

CANVAS = LBWH(0, 0, WIDTH, HEIGHT)

pytestmark = pytest.mark.parametrize("text_scale", [TEXT_SCALES[0], TEXT_SCALES[-1]])


def assert_tidy(group, *others):
    # A match's start card is meant to float over the court.
    widgets = [each for each in group.widgets if not (each.parent or isinstance(each, Label | StartCard))]
    rects = [grown(rect, -0.5) for rect in (*(each.rect for each in widgets if now(each.visible)), *others)]
    assert [
        rect for rect in rects if not all(map(CANVAS.point_in_rect, (rect.top_left, rect.bottom_right)))
    ] == []
    assert [pair for pair in itertools.combinations(rects, 2) if pair[0].overlaps(pair[1])] == []


@pytest.mark.parametrize("page", ["Levels", "Settings"])
def test_the_menus(desk, text_scale, page):
    desk.app.change_settings(text_scale=text_scale)
    desk.show_title()
    assert_tidy(desk.screen.ui)
    desk.choose(page)
    assert_tidy(desk.screen.ui)


def test_every_shipped_level_shows_its_goals_in_full_over_a_large_table(desk, text_scale):
    desk.app.change_settings(text_scale=text_scale)
    for path in shipped_levels():
        mode = desk.open(load_level(path))
        assert_tidy(desk.screen.ui, mode.viewport.rect)
        assert mode.viewport.rect.height > 0.65 * HEIGHT, path
        assert not desk.screen.header.cuts_a_goal, path
        goals = (*mode.level.goals, *mode.level.stars)
        needed = [bodies_needed(goal, desk.screen.planner.parts) for goal in goals]
        assert needed == mode.playback.frame.goals["needed"].tolist(), path  # what the tallies have room for


@pytest.mark.parametrize(
    "words", ["墙是一面镜子。" * 60, "Ω" * 400, "a few words " * 80], ids=["Chinese", "unbroken", "long"]
)
def test_an_authors_long_words_leave_room_to_play(desk, text_scale, words):
    desk.app.change_settings(text_scale=text_scale)
    level = parse_level(MIRROR)
    goals = (replace(level.goals[0], text=words),) * 7
    mode = desk.open(replace(level, title=words, brief=words, hints=(words,), goals=goals))
    assert_tidy(desk.screen.ui, mode.viewport.rect)
    assert mode.viewport.rect.height > 0.65 * HEIGHT
    desk.type("H")
    desk.draw()
    hints = desk.screen.hints
    assert hints.rect.bottom >= mode.viewport.rect.top and hints.rect.top <= HEIGHT
    read = hints.words
    while hints.turn(1):
        read += hints.words
    assert read.replace(" ", "") == words.replace(" ", "")


def test_no_shipped_row_of_values_hides_a_part_that_the_player_can_change(desk, text_scale):
    desk.app.change_settings(text_scale=text_scale)
    covered = []
    for level in (level for level in map(load_level, shipped_levels()) if level.tunes):
        handles = desk.open(level, level.solution).moves.handles
        parts = [handle.extent(index) for handle in handles for index in handle.on_table]
        aims = [handle for handle in handles if handle.verb == "aim" and handle.values]
        parts += [XYWH(*aim.tip(index, aim.values), 16, 16) for aim in aims for index in aim.on_table]
        pickers = [handle.picker() for handle in handles if handle.verb == "tune" and handle.on_table]
        covered += [
            level.title for picker, part in itertools.product(pickers, parts) if picker.overlaps(part)
        ]
    assert covered == []


def test_every_chapter_shows_all_its_puzzles_at_once(desk, text_scale):
    desk.app.change_settings(text_scale=text_scale)
    desk.show_title()
    desk.choose("Levels")
    for tab in (tab for tab in desk.screen.tabs if tab.number):
        desk.click(tab)
        assert desk.screen.cards[-1].parent.overflow == 0, tab.shelf.title
