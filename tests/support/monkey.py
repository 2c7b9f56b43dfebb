"""Seeded random input for any view."""

import random

from pyglet.window import key, mouse

from game.player.bindings import Action
from game.ui.keys import ARROWS
from game.ui.theme import HEIGHT, WIDTH

KEYS = [*ARROWS, "TAB", "ENTER", "SPACE"] * 3 + ["ESCAPE", "DELETE", "HOME", "END", "LSHIFT", "LCTRL", "F5"]
KEYS += [*"ABCDFIJKMNOPSTUVWX", "_1", "_2"]
# Going fullscreen and saving a GIF are slow, and have tests of their own.
KEYS += [action.default_key for action in Action if action not in (Action.FULLSCREEN, Action.GIF)]
BUTTONS = [mouse.LEFT] * 8 + [mouse.RIGHT, mouse.MIDDLE, mouse.MOUSE4]


class Monkey:
    """It sends events in any order, even one that no hand could: a release with no press, say."""

    def __init__(self, desk, seed):
        self.desk, self.chance = desk, random.Random(seed)

    def act(self):
        desk, chance = self.desk, self.chance
        modifiers = chance.choice([0, 0, 0, key.MOD_SHIFT, key.MOD_CTRL])
        deeds = {
            lambda: desk.click(self.spot()): 20,
            lambda: desk.drag(self.spot(), self.spot()): 8,
            lambda: desk.press(*self.spot(), chance.choice(BUTTONS)): 8,
            lambda: desk.pull(*self.spot()): 10,
            lambda: desk.release(*self.spot(), chance.choice(BUTTONS)): 6,
            lambda: desk.move(*self.spot()): 5,
            lambda: desk.send("on_mouse_scroll", *self.spot(), 0, chance.choice([-3, -1, 0, 0.2, 1])): 4,
            lambda: desk.type(chance.choice(KEYS), modifiers=modifiers): 25,
            lambda: desk.hold(chance.choice(KEYS), modifiers): 4,
            lambda: desk.let_go(chance.choice(KEYS)): 2,
            lambda: desk.send("on_text", chance.choice("0179-., ax斜\r")): 4,
            lambda: desk.send(chance.choice(["on_deactivate", "on_activate", "on_hide", "on_show"])): 1,
            lambda: desk.frames(chance.randrange(12), chance.choice([0.001, 1 / 60, 5])): 4,
            desk.draw: 3,
        }
        chance.choices(list(deeds), list(deeds.values()))[0]()

    def spot(self):
        """Mostly on something that answers; now and then outside the window."""
        view, chance = self.desk.screen, self.chance
        widgets = (view.dialog.group if view.dialog else view.ui).widgets
        rects = [widget.rect for widget in widgets]
        if moves := getattr(getattr(view, "mode", None), "moves", None):
            rects += [handle.extent(index) for handle in moves.handles for index in handle.on_table] * 3
        if rects and chance.random() < 0.55:
            rect = chance.choice(rects)
            return chance.uniform(rect.left, rect.right), chance.uniform(rect.bottom, rect.top)
        return chance.uniform(-40, WIDTH + 40), chance.uniform(-40, HEIGHT + 40)
