"""The level select: a chapter's levels as cards in its own world, above the shelf of all the chapters."""

import itertools
from collections.abc import Callable
from functools import partial
from pathlib import Path

from arcade import LBWH, LRBT, XYWH

from game import paths
from game.level.archives import MANIFEST, stamp_of
from game.level.catalogue import Chapter
from game.level.folders import Contents, contents_of
from game.level.packs import open_pack
from game.player.library import MINE, PACK, Library, entry_for, shelf_for
from game.ui.app import App
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.icons import Icon
from game.ui.keys import KeyPress
from game.ui.page import HEADING_Y, Page
from game.ui.play.problems import problem_lines
from game.ui.screen import Screen
from game.ui.screens.campaign import play
from game.ui.screens.cards import CARD_HEIGHT, CARD_WIDTH, Card
from game.ui.screens.file_cards import PackCard, SkippedCard
from game.ui.screens.heading import draw_heading, draw_star_count
from game.ui.screens.my_levels import MyLevels, reporting
from game.ui.screens.souvenirs import SHELF, paint_shelf, souvenirs_of
from game.ui.screens.world import WorldBackdrop
from game.ui.theme import HEIGHT, WIDTH, Size, alpha, rgb
from game.ui.widgets import Button, Scroller
from game.ui.widgets.base import draw_panel

_WORLD = LRBT(0, WIDTH, SHELF.top, HEIGHT)
_COLUMNS, _GAP = 4, 26
_CARDS = XYWH(WIDTH / 2, 371, _COLUMNS * (CARD_WIDTH + _GAP) + 18, 484)
_LEFT, _RIGHT = _CARDS.left + 22, _CARDS.right - 22
_LOOK_EVERY = 0.5  # s, for new files
_WHY_LOCKED = "Solve an earlier puzzle to open this one. Any two in a chapter open the next chapter."
_WHY_AIDED = "Won with the solution shown, or from a code. Win it unaided to clear the mark."
_EMPTY = "Nothing here yet. Make a new level, remix any other, or drop a friend's file on the window."


class SelectScreen(Page):
    """It opens in a `pack`, at `first`, or else where the player last was, or has got to."""

    def __init__(
        self, app: App, back: Screen, first: Chapter | None = None, *, pack: Path | None = None
    ) -> None:
        super().__init__(app, "Levels", back)
        self.cards: list[Card] = []
        self.shelf: Chapter | None = None
        self._first, self._pack = first, pack  # the one that is open, on the shelf of "My levels"
        self._mine, self._files, self._wait = MyLevels(app, self.show_mine), list[object](), 0.0

    def enter(self) -> None:
        library = Library(self.app.progress)
        self._library, self._locked = library, library.locked()
        self._stars = library.stars(library.puzzles)
        shelves = library.shelves()
        self.tabs = souvenirs_of(library, shelves, self.choose)
        suggestion = library.suggestion()
        wanted = self.app.last_played or (suggestion.path if suggestion else None)
        first, self._first = self._first, None
        is_mine = wanted and wanted.is_relative_to(paths.user_levels())
        if self._pack or (first.id == MINE if first else is_mine):
            self.show_mine(wanted, self._pack)
        else:
            self._lay_out(first or next((shelf for shelf in shelves if wanted in shelf.levels), shelves[0]))
            self._focus_on(wanted)

    def choose(self, shelf: Chapter) -> None:
        if shelf.id == MINE and not self._is_mine:
            self._lay_out_mine(None)
        elif shelf.id != MINE and shelf != self.shelf:
            self._pack = None
            self._lay_out(shelf)

    def show_mine(self, wanted: Path | None, pack: Path | None = None) -> None:
        """Those or a pack, as the files now are. With none `wanted`, the focus keeps its place."""
        focus, offset = self.ui.focus, self._scroller.offset if self._is_mine and pack == self._pack else 0
        place = self.cards.index(focus) if focus in self.cards else 0
        self._lay_out_mine(pack)
        self._scroller.scroll_to(offset)
        if wanted or focus not in self.tabs:
            self._focus_on(wanted, place)

    def back(self) -> None:
        if self._pack and self._pack.is_relative_to(paths.user_levels()):
            self.show_mine(self._pack)
        else:
            super().back()

    def update(self, seconds: float) -> None:
        self._wait -= seconds
        if self._wait <= 0 and self._is_mine and not (self.dialog or self.ui.held):
            self._wait = _LOOK_EVERY
            if self._files_now() != self._files:
                known = {card.path for card in self.cards}
                self.show_mine(self.ui.focus.path if isinstance(self.ui.focus, Card) else None, self._pack)
                if new := [card for card in self.cards if card.path not in known]:
                    self.ui.give_focus(new[0])

    @property
    def _is_mine(self) -> bool:
        return self.shelf is not None and self.shelf.id in (MINE, PACK)

    def _files_now(self) -> list[object]:
        contents = contents_of(self._pack or paths.user_levels())
        files = [*contents.levels, *contents.packs, *contents.skipped, *filter(None, [self._pack])]
        return [(path, stamp_of(path), stamp_of(path / MANIFEST)) for path in files]

    def _lay_out_mine(self, place: Path | None) -> None:
        self._pack, pack = None, None
        with reporting(self.app, f"open {place and place.name}"):
            pack = open_pack(place) if place else None
        if pack:
            self._pack = place
            self._lay_out(shelf_for(pack))
            if pack.faults:
                self.app.warn(f"{MANIFEST}: {problem_lines(pack.faults)[0]}")
        else:
            self._lay_out(self._library.shelves()[-1], contents_of(paths.user_levels()))
        self._files = self._files_now()

    def _lay_out(self, shelf: Chapter, files: Contents | None = None) -> None:
        """`files` are those of "My levels"."""
        self.shelf, self.ui.accent, self.world = shelf, rgb(shelf.accent), WorldBackdrop(shelf, _WORLD)
        self._visit = object()  # progress or files may have changed since the last
        for tab in self.tabs:
            tab.chosen = tab.shelf.id == (MINE if self._pack else shelf.id)
        self._tab = next(tab for tab in self.tabs if tab.chosen)
        entries = [entry_for(path, self.app.progress) for path in shelf.levels] if self._pack else []
        self._tally = self._library.stars(entries) if self._pack else self._tab.stars
        kinds = [(Card, shelf.levels)]
        if files:
            kinds = [(PackCard, files.packs), *kinds, (SkippedCard, files.skipped)]
        listed = ((kind, path) for kind, places in kinds for path in places)
        self.cards = [self._card(kind, place, path) for place, (kind, path) in enumerate(listed)]
        widgets = (
            [each for card in self.cards for each in (card, self._menu_button(card))] if files else self.cards
        )
        self._scroller = Scroller(_CARDS, widgets)
        buttons = self._mine.buttons(files, _RIGHT, HEADING_Y) if files else []
        self.ui.set([*self.tabs, self._scroller, *buttons, self.back_button])

    def _focus_on(self, wanted: Path | None, place: int = 0) -> None:
        """On the card of a file, or of the pack that holds it; failing that, on the card at a place."""
        stops = [card for card in self.cards if wanted and wanted.is_relative_to(card.path)]
        stops = stops or self.cards[place:] or self.cards[-1:]
        self.ui.give_focus(stops[0] if stops else self._tab)

    def key(self, key: KeyPress) -> bool:
        """Between the cards and the shelf, the focus keeps to the chapter that is shown."""
        focus, cards = self.ui.focus, self.cards
        if (
            self._is_mine
            and not self._pack
            and self._mine.key(key, focus.path if isinstance(focus, Card) else None)
        ):
            return True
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
        tab, shelf = self._tab, self.shelf or self._tab.shelf
        count = f"Chapter {tab.number}{' complete' * tab.finished}" if tab.number else ""
        words = "  ·  ".join(filter(None, (count, self._way_in() or shelf.blurb)))
        room = _RIGHT - _LEFT - (380 if shelf.id == MINE else 250)
        draw_heading(canvas, shelf.title, words, self.ui.accent, _LEFT, room)
        if self._tally[1]:
            note = "in this pack" if self._pack else f"{self._stars[0]} in all"
            draw_star_count(canvas, *self._tally, note, _RIGHT)

    def _way_in(self) -> str:
        """What opens the chosen shelf, if it is locked."""
        pairs = itertools.pairwise(self.tabs)
        before = next((first for first, second in pairs if second.chosen and second.locked), None)
        return f"Solve any two puzzles in {before.shelf.title} to open this chapter" if before else ""

    def _card(self, kind: type[Card], place: int, path: Path) -> Card:
        row, column = divmod(place, _COLUMNS)
        left, top = _LEFT + column * (CARD_WIDTH + _GAP), _CARDS.top - 14 - row * (CARD_HEIGHT + _GAP)
        locked, rect = path in self._locked, LBWH(left, top - CARD_HEIGHT, CARD_WIDTH, CARD_HEIGHT)
        actions: dict[type[Card], Callable[[], object]] = {
            Card: partial(play, self.app, path, self, self.shelf if self._pack else None),
            PackCard: partial(self._open_pack, path),
            SkippedCard: partial(self._mine.explain, path),
        }
        action = partial(self.app.toasts.show, _WHY_LOCKED) if locked else actions[kind]
        number = place + 1 if self._tab.number or self._pack else None
        card = kind(rect, action, self.app, self.world, path, number, locked)
        card.tip = lambda: _WHY_AIDED if self.app.progress.is_aided(card.entry.key) else ""
        return card

    def _open_pack(self, path: Path) -> None:
        self._lay_out_mine(path)
        unsolved = (card.path for card in self.cards if not self.app.progress.stars(card.entry.key))
        self._focus_on(next(unsolved, None) if self._pack else path)

    def _menu_button(self, card: Card) -> Button:
        rect = LBWH(card.rect.right - 46, card.rect.top - 38, 36, 28)
        button: Button = Button(rect, lambda: self._mine.open_menu(card.path, button.rect), icon=Icon.MORE)
        button.tip = "Export, rename or delete"
        return button
