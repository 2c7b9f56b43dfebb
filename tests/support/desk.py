"""A player at a desk: works the real game through the window's own mouse, key and clock events."""

import math

from arcade.clock import GLOBAL_CLOCK, GLOBAL_FIXED_CLOCK
from pyglet.window import key, mouse

from game.components.frame import TICK
from game.level import parse_level
from game.ui.app import App
from game.ui.play.options import PlayOptions
from game.ui.play.screen import PlayScreen
from game.ui.screens.title import TitleScreen
from game.ui.theme import HEIGHT, WIDTH
from game.ui.widgets.base import now


class Desk:
    """Positions are on the canvas. Nothing is drawn unless `draw` is called."""

    def __init__(self, window, canvas=None):
        self.window = window
        self.app = App(window, canvas)
        window.show_view(self.app)
        # Frames fall midway between fixed updates. On the edge, rounding gives a frame none or two.
        GLOBAL_CLOCK.tick(TICK / 2 - GLOBAL_FIXED_CLOCK.accumulated)

    def close(self):
        self.app.save_work()
        self.app.screen.leave()
        self.app.sounds.close()
        self.window.hide_view()
        if self.window.fullscreen:
            self.window.set_fullscreen(False)
        if self.window.get_size() != (WIDTH, HEIGHT):
            self.resize(WIDTH, HEIGHT)

    def restart(self):
        """Quit, and start again at the title."""
        self.close()
        self.__init__(self.window, self.app.canvas)
        self.show_title()

    def show_title(self):
        self.app.show(TitleScreen(self.app))
        self.frames(1)

    def resize(self, width, height):
        self._unqueued(self.window.set_size, width, height)
        if hasattr(self.window, "_x_display"):  # X11 resizes later, and reports it in an event
            from pyglet.libs.x11 import xlib

            xlib.XSync(self.window._x_display, False)
        self.window.dispatch_events()
        self.window.flip()  # the buffers take the new size when they are swapped

    @property
    def screen(self):
        return self.app.screen

    @property
    def mode(self):
        return self.app.screen.mode

    def open(self, level, plan=None, **options):
        """A level, or its text."""
        level = parse_level(level) if isinstance(level, str) else level
        self.app.show(
            PlayScreen(self.app, level, plan, PlayOptions(**({"on_leave": lambda: None} | options)))
        )
        self.frames(1)
        return self.mode

    def send(self, event, *details):
        self._unqueued(self.window.dispatch_event, event, *details)

    def frames(self, count, seconds=TICK):
        for _ in range(count):
            self._unqueued(self.window._dispatch_updates, seconds)

    def wait_until(self, condition, seconds=40):
        """Game time, not the wall's."""
        for _ in range(round(seconds / TICK)):
            if condition():
                return
            self.frames(1)
        raise AssertionError(f"it did not happen within {seconds} s of game time")

    def settle(self):
        self.wait_until(lambda: not self.app.changing_screen)
        self.frames(1)

    def draw(self):
        self.send("on_draw")
        self.window.ctx.gc()

    def move(self, x, y):
        self.send("on_mouse_motion", *self._pixel(x, y), 0, 0)

    def press(self, x, y, button=mouse.LEFT):
        self.move(x, y)
        self.send("on_mouse_press", *self._pixel(x, y), button, 0)

    def pull(self, x, y):
        self.send("on_mouse_drag", *self._pixel(x, y), 0, 0, mouse.LEFT, 0)
        self.frames(1)

    def release(self, x, y, button=mouse.LEFT):
        self.send("on_mouse_release", *self._pixel(x, y), button, 0)
        self.frames(1)

    def click(self, target, button=mouse.LEFT):
        """A point, a rectangle or a widget."""
        point = _point_of(target)
        self.press(*point, button)
        self.release(*point, button)

    def drag(self, start, end):
        (x, y), (to_x, to_y) = _point_of(start), _point_of(end)
        self.press(x, y)
        self.pull((x + to_x) / 2, (y + to_y) / 2)
        self.pull(to_x, to_y)
        self.release(to_x, to_y)

    def hold(self, name, modifiers=0):
        self.send("on_key_press", getattr(key, name), modifiers)

    def let_go(self, name):
        self.send("on_key_release", getattr(key, name), 0)

    def type(self, *names, modifiers=0):
        for name in names:
            self.hold(name, modifiers)
            self.let_go(name)
            self.frames(1)

    def type_with(self, modifier, name, text):
        """A character that takes Shift or Alt."""
        self.hold(modifier)
        self.hold(name, key.MOD_SHIFT if "SHIFT" in modifier else key.MOD_ALT)
        self.send("on_text", text)
        self.let_go(name)
        self.let_go(modifier)
        self.frames(1)

    def button(self, label):
        """The button with this label, in the dialog if one is open."""
        group = self.screen.dialog.group if self.screen.dialog else self.screen.ui
        (found,) = (each for each in group.widgets if now(getattr(each, "label", None)) == label)
        assert now(found.visible), f"{label} is hidden"
        return found

    def choose(self, label):
        """Click a button, and wait for the screen that it leads to."""
        self.click(self.button(label))
        self.settle()

    def wait_for_win(self):
        limit = self.screen.level.world.time_limit + 5
        self.wait_until(lambda: self.mode.strip or self.mode.loss, limit)
        assert self.mode.strip, self.mode.loss
        self.frames(1)
        return self.mode.strip

    def set_by_mouse(self, plan):
        """Drag each move to where the plan has it, then click its steppers to the very notch."""
        mode = self.mode
        for chip, panel, wanted in self._moves_of(plan):
            handle = chip.handle
            self.click(chip)
            if handle.verb == "place":
                self.drag(chip, mode.viewport.to_canvas(wanted["x"], wanted["y"]))
            elif handle.verb == "aim":
                body = handle.on_table[0]
                self.drag(handle.centre(body), handle.tip(body, wanted))
            elif handle.verb in ("time", "cut"):
                pin = mode.scrubber.pin_rect(handle)
                self.drag(pin, (mode.scrubber.x_of(wanted[handle.verb]), pin.y))
            else:
                for name, value in wanted.items():
                    cells = [
                        cell for dial, offer, cell in handle.options() if (dial.name, offer) == (name, value)
                    ]
                    for cell in cells:
                        self.click(cell)
            for name in wanted:
                self._turn(
                    handle, name, wanted[name], lambda way, s=panel.steppers[name]: self.click(s.end(way))
                )

    def set_by_keys(self, plan):
        for chip, _, wanted in self._moves_of(plan):
            handle = chip.handle
            for _ in self.screen.ui.widgets:
                if self.screen.ui.focus is not chip:
                    self.type("TAB")
            keys = {"x": "LEFT RIGHT", "y": "DOWN UP", "speed": "DOWN UP", "time": "LEFT RIGHT"}
            keys |= {"angle": "E Q", "mass": "LEFT RIGHT", "bounce": "DOWN UP", "cut": "LEFT RIGHT"}
            keys |= {"angle": "RIGHT LEFT", "follow": "Q E"} if "follow" in handle.dials else {}
            for name in wanted:
                pair = keys[name].split()
                self._turn(handle, name, wanted[name], lambda way, pair=pair: self.type(pair[way > 0]))

    def _moves_of(self, plan):
        for chip, panel in zip(self.mode.chips, self.mode.dial_panels, strict=True):
            wanted = {name: plan[dial.key] for name, dial in chip.handle.dials.items() if dial.key in plan}
            if wanted:
                yield chip, panel, wanted

    def _turn(self, handle, name, value, step):
        dial = handle.dials[name]
        for _ in range(len(dial.notches) + 3):
            apart = dial.nearest(value) - dial.nearest(handle.value(name))
            if name in handle.values and not apart:
                return
            step(1 if apart > 0 or (not apart and value >= handle.value(name)) else -1)
        raise AssertionError(f"{name} cannot be set to {value}: it stays at {handle.values}")

    def _pixel(self, x, y):
        return tuple(math.floor(each + 0.5) for each in self.app.canvas.to_window(x, y))

    def _unqueued(self, call, *arguments):
        """Outside its own loop pyglet would only queue the events."""
        self.window._allow_dispatch_event = True
        try:
            call(*arguments)
        finally:
            self.window._allow_dispatch_event = False


def _point_of(target):
    rect = getattr(target, "rect", target)
    return (rect.x, rect.y) if hasattr(rect, "x") else rect
