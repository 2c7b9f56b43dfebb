"""The level select: a chapter's levels as cards in its own world, above the shelf of all the chapters."""

import itertools
from functools import partial
from pathlib import Path

from arcade import LBWH, LRBT, XYWH

from game.level.catalogue import Chapter
from game.player.library import MINE, Library
from game.ui.app import App
from game.ui.editor.opening import edit
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.icons import Icon
from game.ui.keys import KeyPress
from game.ui.page import HEADING_Y, Page
from game.ui.screen import Screen
from game.ui.screens.campaign import play
from game.ui.screens.cards import CARD_HEIGHT, CARD_WIDTH, Card
from game.ui.screens.souvenirs import SHELF, paint_shelf, souvenirs_of
from game.ui.screens.world import WorldBackdrop
from game.ui.theme import HEIGHT, WIDTH, Size, alpha, rgb
from game.ui.widgets import Button, Scroller
from game.ui.widgets.base import draw_panel

_WORLD = LRBT(0, WIDTH, SHELF.top, HEIGHT)
_COLUMNS, _GAP = 4, 26
_CARDS = XYWH(WIDTH / 2, 371, _COLUMNS * (CARD_WIDTH + _GAP) + 18, 484)
_LEFT, _RIGHT = _CARDS.left + 22, _CARDS.right - 22
_NEW = LBWH(_RIGHT - 170, HEADING_Y - 22, 170, 44)
_WHY_LOCKED = "Solve an earlier puzzle to open this one. Any two in a chapter open the next chapter."
_WHY_AIDED = "Won with the solution shown, or from a code. Win it unaided to clear the mark."
_EMPTY = "Nothing here yet. Make a new level, remix any other, or put a friend's file in that folder."


class SelectScreen(Page):
    """It opens at `first`, or else where the player last was, or has got to."""

    def __init__(self, app: App, back: Screen, first: Chapter | None = None) -> None:
        super().__init__(app, "Levels", back)
        self.cards: list[Card] = []
        self._first = first

    def enter(self) -> None:
        library = Library(self.app.progress)
        self._visit = object()  # progress may have changed since the last
        self._locked = library.locked()
        self._stars = library.stars(library.puzzles)
        shelves = library.shelves()
        self.tabs = souvenirs_of(library, shelves, self.choose)
        suggestion = library.suggestion()
        wanted = self.app.last_played or (suggestion and suggestion.path)
        first, self._first = self._first, None
        self.shelf: Chapter | None = None
        self.choose(first or next((shelf for shelf in shelves if wanted in shelf.levels), shelves[0]))
        stops = [card for card in self.cards if card.path == wanted] or self.cards
        self.ui.give_focus(stops[0] if stops else next(tab for tab in self.tabs if tab.chosen))

    def choose(self, shelf: Chapter) -> None:
        if shelf == self.shelf:
            return
        self.shelf, self.ui.accent, self.world = shelf, rgb(shelf.accent), WorldBackdrop(shelf, _WORLD)
        for tab in self.tabs:
            tab.chosen = tab.shelf == shelf
        self._tab = next(tab for tab in self.tabs if tab.chosen)
        self.cards = [self._card(place, path) for place, path in enumerate(shelf.levels)]
        new = Button(_NEW, partial(edit, self.app), "New level", Icon.PLUS, visible=shelf.id == MINE)
        self._scroller = Scroller(_CARDS, self.cards)
        self.ui.set([*self.tabs, self._scroller, new, self.back_button])

    def key(self, key: KeyPress) -> bool:
        """Between the cards and the shelf, the focus keeps to the chapter that is shown."""
        focus, cards = self.ui.focus, self.cards
        if focus is self._tab and cards and (key.name == "UP" or (key.name == "TAB" and not key.shift)):
            self.ui.give_focus(cards[0])
        elif focus in cards and key.name == "DOWN":
            below = cards[(cards.index(focus) // _COLUMNS + 1) * _COLUMNS :]
            self.ui.give_focus(
                below[min(cards.index(focus) % _COLUMNS, len(below) - 1)] if below else self._tab
            )
        elif focus in cards and key.name == "UP" and cards.index(focus) >= _COLUMNS:
            self.ui.give_focus(cards[cards.index(focus) - _COLUMNS])
        elif focus in cards and key.name in ("LEFT", "RIGHT"):  # past either end lies the next chapter
            step = 1 if key.name == "RIGHT" else -1
            if 0 <= (place := cards.index(focus) + step) < len(cards):
                self.ui.give_focus(cards[place])
            elif 0 <= (place := self.tabs.index(self._tab) + step) < len(self.tabs):
                self.choose(self.tabs[place].shelf)
                self.ui.give_focus(self.cards[min(step, 0)] if self.cards else self._tab)
        elif focus not in self.tabs and key.name == "DOWN":
            self.ui.give_focus(cards[0] if cards else self._tab)
        elif cards and focus is cards[0] and key.name == "TAB" and key.shift:
            self.ui.give_focus(self._tab)
        else:
            return False
        return True

    def draw(self, canvas: Canvas) -> None:
        key = self._visit, self.shelf, self._scroller.offset, self.app.thumbnails.made
        canvas.layer(key, LBWH(0, 0, WIDTH, HEIGHT), lambda: self._paint(canvas), bake_at=2)

    def _paint(self, canvas: Canvas) -> None:
        self.world.draw(canvas)
        if self._tab.locked:
            canvas.fill(_WORLD, alpha(canvas.palette.room, 0.45))
        paint_shelf(canvas, self.tabs)
        with canvas.clip(_CARDS):
            for card in (card for card in self.cards if card.rect.overlaps(_CARDS)):
                card.paint(canvas)
        self._draw_heading(canvas)
        if not self.cards:
            draw_panel(canvas, XYWH(_CARDS.x, _CARDS.y, 600, 150), floating=True)
            top = _CARDS.y + len(canvas.wrap(_EMPTY, 520, Size.BODY)) * canvas.line_height(Size.BODY) / 2
            canvas.paragraph(_EMPTY, _CARDS.x, top, 520, canvas.palette.muted, align="centre")

    def draw_over(self, canvas: Canvas) -> None:
        """The card to carry on with is marked before any key is pressed."""
        if not self.app.using_keys and self.ui.focus in self.cards:
            with canvas.clip(_CARDS):
                self.ui.focus.draw_focus(canvas)

    def _draw_heading(self, canvas: Canvas) -> None:
        palette, tab, shelf = canvas.palette, self._tab, self._tab.shelf
        earned, on_offer = tab.stars
        count = f"Chapter {tab.number}{' complete' * tab.finished}" if tab.number else ""
        words = "  ·  ".join(filter(None, (count, self._way_in() or shelf.blurb)))
        room = _RIGHT - _LEFT - 250
        title = canvas.measure(shelf.title, Size.TITLE, bold=True, display=True)
        width = min(title + 22 + canvas.measure(words, Size.SMALL) + 2, room)
        draw_panel(canvas, LBWH(_LEFT, HEADING_Y - 34, width + 44, 68), floating=True)
        left = _LEFT + 22
        title = canvas.text(
            shelf.title, left, HEADING_Y, self.ui.accent, Size.TITLE, bold=True, display=True, width=room / 2
        )
        lines = len(canvas.wrap(words, width - title - 22, Size.SMALL, max_lines=2))
        top = HEADING_Y + lines * canvas.line_height(Size.SMALL) / 2
        canvas.paragraph(
            words, left + title + 22, top, width - title - 22, palette.muted, Size.SMALL, max_lines=2
        )
        if on_offer:
            plaque = LBWH(_RIGHT - 180, HEADING_Y - 34, 180, 68)
            draw_panel(canvas, plaque, floating=True)
            x = plaque.left + 52
            canvas.star(x - 24, HEADING_Y, 15, palette.star)
            canvas.text(f"{earned} of {on_offer}", x, HEADING_Y + 12, bold=True, display=True)
            canvas.text(f"{self._stars[0]} in all", x, HEADING_Y - 14, palette.muted, Size.SMALL)

    def _way_in(self) -> str:
        """What opens the chosen shelf, if it is locked."""
        pairs = itertools.pairwise(self.tabs)
        before = next((first for first, second in pairs if second.chosen and second.locked), None)
        return f"Solve any two puzzles in {before.shelf.title} to open this chapter" if before else ""

    def _card(self, place: int, path: Path) -> Card:
        row, column = divmod(place, _COLUMNS)
        left, top = _LEFT + column * (CARD_WIDTH + _GAP), _CARDS.top - 14 - row * (CARD_HEIGHT + _GAP)
        locked = path in self._locked
        action = partial(self.app.toasts.show, _WHY_LOCKED) if locked else partial(play, self.app, path, self)
        rect = LBWH(left, top - CARD_HEIGHT, CARD_WIDTH, CARD_HEIGHT)
        card = Card(rect, action, self.app, self.world, path, place + 1 if self._tab.number else None, locked)
        card.tip = lambda: _WHY_AIDED if self.app.progress.is_aided(card.entry.key) else ""
        return card
