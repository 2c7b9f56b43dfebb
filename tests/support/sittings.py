"""Runs `carom` in a process of its own, with a scripted player: `python -m tests.support.sittings NAME ARGS`.

A script is a generator that the real event loop resumes once a frame. It prints what the test checks.
Its mouse events go through the X server, so the window's own handling of sizes and DPI is on trial.
"""

import ctypes
import json
import multiprocessing
import os
import sys

from game.cli import main


def until(condition):
    while not condition():
        yield


def arrival(app, screen_name):
    yield from until(lambda: type(app.screen).__name__ == screen_name and not app.changing_screen)


def frames(count):
    yield from range(count)


def click_the_accent(app):
    """Find the main button in the picture, as a player would, and click there."""
    import numpy as np
    from pyglet.libs.x11 import xlib

    window, outer = app.window, xlib.XWindowAttributes()
    xlib.XGetWindowAttributes(window._x_display, window._view, ctypes.byref(outer))
    width, height = outer.width, outer.height
    app.on_draw()
    data = window.ctx.screen.read(viewport=(0, 0, width, height), components=4)
    picture = np.frombuffer(data, np.uint8).reshape(height, width, 4)[::-1, : width // 3, :3]
    accented = (np.abs(picture - np.array(app.screen.ui.accent[:3])) < 40).all(axis=2)
    y = int(accented.sum(axis=1).argmax())
    x = int(np.flatnonzero(accented[y]).mean())
    for kind in (xlib.ButtonPress, xlib.ButtonRelease):
        event = xlib.XEvent()
        button = event.xbutton
        button.type, button.window, button.button, button.x, button.y = kind, window._view, 1, x, y + 2
        xlib.XSendEvent(window._x_display, window._view, False, 0, ctypes.byref(event))
    print(width, height)


def press_f11(window):
    """With no release: that goes to the window that the press has done away with."""
    from pyglet.libs.x11 import xlib
    from pyglet.window.key import F11

    event = xlib.XEvent()
    event.xkey.type, event.xkey.window = xlib.KeyPress, window._window
    event.xkey.keycode = xlib.XKeysymToKeycode(window._x_display, F11)
    xlib.XSendEvent(window._x_display, window._window, False, 0, ctypes.byref(event))


def reach_the_title(app):
    yield from arrival(app, "TitleScreen")
    print("title")
    app.quit()


def click_play(app):
    """In the window, then fullscreen, then in the window again."""
    from game.ui.screens.title import TitleScreen

    yield from arrival(app, "TitleScreen")
    app.change_settings(reduced_motion=True)
    for switch in (False, True, True):
        if switch:
            press_f11(app.window)
        app.show(TitleScreen(app))
        yield from frames(4)
        click_the_accent(app)
        yield from frames(4)
        print(type(app.screen).__name__)
    app.quit()


def crash_with_a_plan(app):
    yield from arrival(app, "PlayScreen")
    app.screen.mode.moves.selected.set(angle=33, speed=7)
    raise RuntimeError("a fault put here by a test")


def be_stopped_with_a_plan(app):
    yield from arrival(app, "PlayScreen")
    app.screen.mode.moves.selected.set(angle=33, speed=7)
    os.kill(os.getpid(), int(os.environ["SITTING_SIGNAL"]))
    yield from until(lambda: False)


def crash_where_errors_are_swallowed(app):
    """As on an M1 Mac, where frames are called from a timer of the system's."""
    import pyglet

    yield from arrival(app, "PlayScreen")
    loop, idle = pyglet.app.event_loop, pyglet.app.event_loop.idle
    loop.idle = ctypes.CFUNCTYPE(ctypes.c_int)(lambda: (idle() and 0) or 0)
    yield
    yield from crash_with_a_plan(app)


def count_frames(app):
    """With the player at work, away, back, and with the window hidden."""
    yield from arrival(app, "PlayScreen")
    window = app.window

    def drawn_in(seconds):
        first, end = app.canvas.frame_number, app.time + seconds
        yield from until(lambda: app.time >= end)
        return app.canvas.frame_number - first, window._update_rate

    print(*(yield from drawn_in(1)))
    window.dispatch_event("on_deactivate")
    yield from until(lambda: app.canvas.is_still and window._update_rate > 1 / 30)
    print(*(yield from drawn_in(1)))
    window.dispatch_event("on_key_press", ord(" "), 0)
    print(*(yield from drawn_in(0.1)))
    window.dispatch_event("on_hide")
    window.dispatch_event("on_mouse_leave", 0, 0)
    yield
    tick = app.screen.mode.timeline.tick
    print(*(yield from drawn_in(1)), app.screen.mode.timeline.tick - tick)
    app.quit()


def name_keys(app):
    """Prints what the game makes of each key code, with its modifiers' mask, in SITTING_KEYS."""
    from pyglet.libs.x11 import xlib

    yield from arrival(app, "TitleScreen")
    window, app._route = app.window, lambda key: print("Ctrl+" * key.ctrl + key.name)
    for code, mask in json.loads(os.environ["SITTING_KEYS"]):
        for kind in (xlib.KeyPress, xlib.KeyRelease):
            event = xlib.XEvent()
            event.xkey.type, event.xkey.window = kind, window._window
            event.xkey.keycode, event.xkey.state = code, mask
            xlib.XSendEvent(window._x_display, window._window, False, 0, ctypes.byref(event))
            yield from frames(3)
    app.quit()


def wait_while_compiling(app):
    yield from until(multiprocessing.active_children)
    print(multiprocessing.active_children()[0].pid, flush=True)
    yield from until(lambda: False)


def count_frames_while_compiling(app):
    count = 0
    while type(app.screen).__name__ != "TitleScreen":
        count += 1
        yield
    print(count)
    app.quit()


def set_dpi(dpi):
    """As `xrdb` does."""
    x11 = ctypes.CDLL("libX11.so.6")
    x11.XOpenDisplay.restype, x11.XDefaultRootWindow.restype = ctypes.c_void_p, ctypes.c_ulong
    display = ctypes.c_void_p(x11.XOpenDisplay(None))
    root, text = ctypes.c_ulong(x11.XDefaultRootWindow(display)), f"Xft.dpi:\t{dpi}\n".encode()
    resource_manager, string = ctypes.c_ulong(23), ctypes.c_ulong(31)  # atoms that X predefines
    x11.XChangeProperty(display, root, resource_manager, string, 8, 0, text, len(text))
    x11.XCloseDisplay(display)


def seat(script):
    """Every game that is opened from now on gets this player."""
    from game.ui.app import App

    build = App.__init__

    def build_with_a_player(app, *details):
        build(app, *details)
        steps, finished = script(app), object()
        app.chores.append(lambda: next(steps, finished) is not finished)

    App.__init__ = build_with_a_player


if __name__ == "__main__":
    if "SITTING_DPI" in os.environ:
        set_dpi(os.environ["SITTING_DPI"])
    seat(globals()[sys.argv[1]])
    sys.exit(main(sys.argv[2:]))
