"""The level select: shelves down the left, and the chosen shelf's levels as pictures."""

import itertools
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from arcade import LBWH, LRBT

from game.level.catalogue import Chapter
from game.player.library import LAB, MINE, Entry, Library, entry_for
from game.ui.app import App
from game.ui.editor.opening import edit
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.icons import Icon
from game.ui.keys import KeyPress
from game.ui.page import HEADING_Y, Page
from game.ui.screen import Screen
from game.ui.screens.campaign import play
from game.ui.theme import CORNER, WIDTH, Colour, Size, alpha, ease_out, mix, rgb
from game.ui.widgets import Button, Pressable, Scroller
from game.ui.widgets.base import grown

_SHELVES = LRBT(32, 280, 24, 628)
_CARDS = LRBT(284, WIDTH - 22, 16, 544)
_NEW = LBWH(WIDTH - 232, 584, 190, 44)
_COLUMNS, _GAP = 4, 14
_CARD_WIDTH = (_CARDS.width - 30 - (_COLUMNS - 1) * _GAP) / _COLUMNS
_PICTURE, _CAPTION = round((_CARD_WIDTH - 12) * 9 / 16), 66
_STAR_ROW = 30
_WHY_LOCKED = "Solve an earlier puzzle to open this one. Any two in a chapter open the next chapter."
_WHY_AIDED = "Won with the solution shown, or from a code. Win it unaided to clear the mark."


@dataclass(eq=False)
class ShelfTab(Pressable):
    shelf: Chapter
    number: int | None  # a chapter's
    stars: tuple[int, int]  # earned, and on offer
    locked: bool
    chosen: bool = False

    def focus_changed(self) -> None:
        if self.focused:
            self.action()

    def draw(self, canvas: Canvas) -> None:
        palette, rect, accent = canvas.palette, self.rect, rgb(self.shelf.accent)
        if self.chosen or self.glow:
            canvas.box(rect, alpha(palette.raised, max(self.chosen, 0.6 * self.glow)), CORNER)
        x, colour = rect.left + 24, palette.faint if self.locked else accent
        if self.chosen:
            canvas.disc(x, rect.y, 14, accent, shade=0.12)
        else:
            canvas.ring(x, rect.y, 14, alpha(colour, 0.7), 1.5)
        ink = palette.ink if self.chosen else colour
        if self.number:
            canvas.numeral(str(self.number), x, rect.y, ink, 15)
        else:
            canvas.icon(Icon.PENCIL if self.shelf.id == MINE else Icon.SLIDERS, x, rect.y, ink, 16)
        words = palette.text if self.chosen else palette.faint if self.locked else palette.muted
        title, room = self.shelf.title, rect.width - (110 if self.number else 58)
        size = Size.BODY if canvas.measure(title, bold=True) <= room else Size.SMALL
        canvas.text(title, x + 26, rect.y, words, size, bold=self.chosen, width=room)
        earned, on_offer = self.stars
        if self.locked:
            canvas.icon(Icon.LOCK, rect.right - 20, rect.y, palette.faint, 17)
        elif on_offer:
            colour = palette.star if earned == on_offer else palette.muted
            canvas.text(f"{earned}/{on_offer}", rect.right - 12, rect.y, colour, Size.SMALL, align="right")


@dataclass(eq=False)
class Card(Pressable):
    app: App
    path: Path
    number: int | None
    locked: bool

    @cached_property
    def entry(self) -> Entry:
        """Read when the card first comes into sight, so a long shelf opens as fast as a short one."""
        return entry_for(self.path, self.app.progress)

    def draw(self, canvas: Canvas) -> None:
        palette, rect, entry = canvas.palette, self.rect, self.entry
        lit = 0.0 if self.locked else self.glow
        if lit:
            canvas.box(grown(rect, 1), alpha(self.accent, 0.3 * lit), CORNER + 4, blur=7)
        canvas.box(rect, palette.panel, CORNER + 2)
        canvas.box(rect, mix(palette.border, self.accent, lit), CORNER + 2, stroke=1)
        picture = LBWH(rect.left + 6, rect.top - 6 - _PICTURE, rect.width - 12, _PICTURE)
        if entry.level:
            with canvas.fade(0.3 if self.locked else 1):
                self.app.thumbnails.paint(self.path, entry.level, self.accent, picture)
        else:
            canvas.hatch(picture, alpha(palette.bad, 0.12), 8, pitch=14)
            canvas.icon(Icon.CROSS, picture.x, picture.y, palette.bad, 40)
        if self.locked:
            canvas.icon(Icon.LOCK, picture.x, picture.y, palette.muted, 34)
        left, room = rect.left + 14, rect.width - 28
        ink = palette.faint if self.locked else palette.text
        size = Size.BODY if canvas.measure(entry.title, bold=True, display=True) <= room else Size.SMALL
        canvas.text(entry.title, left, picture.bottom - 20, ink, size, bold=True, display=True, width=room)
        note, colour = self._note(canvas)
        canvas.text(note, left, picture.bottom - 47, colour, Size.SMALL, width=room)
        earned, aided = self.app.progress.stars(entry.key), self.app.progress.is_aided(entry.key)
        gold = palette.muted if aided else palette.star
        for star in range(entry.stars_on_offer):
            x, won = left + 10 + 24 * star, star < earned
            canvas.star(x, rect.bottom + 22, 10, gold if won else palette.faint, filled=won)
        if aided:
            right, y = rect.right - 12, rect.bottom + 22
            width = canvas.text("With help", right, y, palette.muted, Size.SMALL, align="right")
            canvas.icon(Icon.HINT, right - width - 12, y, palette.muted, 18)

    def _note(self, canvas: Canvas) -> tuple[str, Colour]:
        level = self.entry.level
        if level is None:
            return "Does not open", canvas.palette.bad
        moves = ", ".join(dict.fromkeys(type(move).__name__ for move in level.moves)).capitalize()
        note = "Live match" if level.match else moves if level.goals else "Free play"
        colour = canvas.palette.faint if self.locked else canvas.palette.muted
        if self.entry.is_commission:
            note = "Build a machine" if level.goals else "Build freely"
            colour = colour if self.locked else self.accent
        return f"{self.number}  ·  {note}" if self.number else note, colour


class SelectScreen(Page):
    def __init__(self, app: App, back: Screen) -> None:
        super().__init__(app, "Levels", back)
        self.cards: list[Card] = []

    def enter(self) -> None:
        library = Library(self.app.progress)
        self._locked = library.locked()
        self._stars = library.stars(library.puzzles)
        shelves = library.shelves()
        self.tabs = [self._tab(library, row, shelf) for row, shelf in enumerate(shelves)]
        self._tab_list = Scroller(_SHELVES, self.tabs)
        suggestion = library.suggestion()
        wanted = self.app.last_played or (suggestion and suggestion.path)
        self.shelf: Chapter | None = None
        self.choose(next((shelf for shelf in shelves if wanted in shelf.levels), shelves[0]))
        stops = [card for card in self.cards if card.path == wanted] or self.cards
        self.ui.give_focus(stops[0] if stops else next(tab for tab in self.tabs if tab.chosen))

    def choose(self, shelf: Chapter) -> None:
        if shelf is self.shelf:
            return
        self.shelf, self.ui.accent, self._chosen_at = shelf, rgb(shelf.accent), self.app.time
        for tab in self.tabs:
            tab.chosen = tab.shelf is shelf
        numbered = any(tab.number for tab in self.tabs if tab.chosen)
        self.cards = [self._card(shelf, place, path, numbered) for place, path in enumerate(shelf.levels)]
        new = Button(_NEW, partial(edit, self.app), "New level", Icon.PLUS, visible=shelf.id == MINE)
        self.ui.set([self._tab_list, Scroller(_CARDS, self.cards), new, self.back_button])

    def key(self, key: KeyPress) -> bool:
        """Between the two halves, the focus keeps to the shelf that is shown."""
        focus, chosen = self.ui.focus, next(tab for tab in self.tabs if tab.chosen)
        if focus is chosen and self.cards and (key.name == "RIGHT" or (key.name == "TAB" and not key.shift)):
            self.ui.give_focus(self.cards[0])
        elif focus in self.cards[::_COLUMNS] and key.name == "LEFT":
            self.ui.give_focus(chosen)
        elif focus in self.cards and key.name in ("UP", "DOWN"):
            place = self.cards.index(focus) + (_COLUMNS if key.name == "DOWN" else -_COLUMNS)
            self.ui.give_focus(self.cards[min(max(place, place % _COLUMNS), len(self.cards) - 1)])
        else:
            return False
        return True

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        palette, left, (earned, on_offer) = canvas.palette, _CARDS.left + 10, self._stars
        width = canvas.text(f"{earned} of {on_offer}", WIDTH - 44, HEADING_Y, palette.muted, align="right")
        canvas.star(WIDTH - 66 - width, HEADING_Y, 13, palette.star)
        assert self.shelf is not None
        with canvas.fade(
            1 if canvas.look.reduced_motion else ease_out((self.app.time - self._chosen_at) / 0.3)
        ):
            canvas.text(self.shelf.title, left, 604, self.ui.accent, Size.TITLE, bold=True, display=True)
            canvas.text(self.shelf.blurb, left, 564, palette.muted, width=_CARDS.width - 30)
        if way_in := self._way_in():
            width = canvas.text(way_in, WIDTH - 44, 600, palette.muted, Size.SMALL, align="right")
            canvas.icon(Icon.LOCK, WIDTH - 60 - width, 600, palette.muted, 17)
        if not self.cards:
            canvas.dashed_box(grown(_CARDS, -14), palette.border, 1.5)
            words = (
                "Nothing here yet. Make a new level, remix any other, or put a friend's file in that folder."
            )
            canvas.paragraph(words, _CARDS.x, _CARDS.y + 30, 520, palette.muted, align="centre")

    def _way_in(self) -> str:
        """What opens the chosen shelf, if it is locked."""
        pairs = itertools.pairwise(self.tabs)
        before = next((first for first, second in pairs if second.chosen and second.locked), None)
        return f"Solve any two puzzles in {before.shelf.title} to open this chapter" if before else ""

    def _tab(self, library: Library, row: int, shelf: Chapter) -> ShelfTab:
        is_chapter = shelf in library.chapters
        stars = library.stars([entry_for(path) for path in shelf.levels]) if is_chapter else (0, 0)
        top = _SHELVES.top - 8 - 48 * row - (0 if is_chapter else 12)
        rect = LBWH(_SHELVES.left + 8, top - 44, _SHELVES.width - 24, 44)
        locked = is_chapter and self._locked.issuperset(shelf.levels)
        return ShelfTab(
            rect, partial(self.choose, shelf), shelf, row + 1 if is_chapter else None, stars, locked
        )

    def _card(self, shelf: Chapter, place: int, path: Path, numbered: bool) -> Card:
        row, column = divmod(place, _COLUMNS)
        height, locked = _PICTURE + 6 + _CAPTION + _STAR_ROW * (shelf.id != LAB), path in self._locked
        left, top = _CARDS.left + 10 + column * (_CARD_WIDTH + _GAP), _CARDS.top - 10 - row * (height + _GAP)
        action = partial(self.app.toasts.show, _WHY_LOCKED) if locked else partial(play, self.app, path, self)
        card = Card(
            LBWH(left, top - height, _CARD_WIDTH, height),
            action,
            self.app,
            path,
            place + 1 if numbered else None,
            locked,
        )
        card.tip = lambda: _WHY_AIDED if self.app.progress.is_aided(card.entry.key) else ""
        return card
