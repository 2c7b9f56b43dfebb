"""Opens the window. This module loads without OpenGL, to say what is missing."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from PIL import Image, ImageDraw

from game.ui import desktop
from game.ui.drivers import starting_graphics
from game.ui.theme import ACCENT, HEIGHT, STANDARD, WIDTH

if TYPE_CHECKING:
    from game.ui.loop import GameWindow

_SHARE_OF_SCREEN = 0.92  # at most, leaving room for the frame and a task bar
_ICON = 64  # pixels
_SMALLEST = (320, 180)
_SLOWEST_REFRESH = 60.0  # Hz; virtual screens and some laptops report none
_DEBIAN_PACKAGES = "libgl1 libgl1-mesa-dri libxrender1 libfontconfig1"


def open_window() -> "GameWindow":
    """Raises `GraphicsError`."""
    with starting_graphics(_DEBIAN_PACKAGES):
        import pyglet

        pyglet.options.debug_gl = False  # or every OpenGL call is followed by another, to check it

        from game.ui.loop import GameWindow

        desktop.prepare()
        display = pyglet.display.get_display()
        window = GameWindow(*fitting_size(display.get_default_screen()), refresh_rate(display.get_screens()))
    window.set_minimum_size(*_SMALLEST)
    pixels = icon().resize((_ICON, _ICON)).tobytes()
    window.set_icon(pyglet.image.ImageData(_ICON, _ICON, "RGBA", pixels, pitch=-4 * _ICON))
    return window


def fitting_size(screen: Any) -> tuple[int, int]:
    """The default size in points, or less on a small screen."""
    room = min(screen.width / WIDTH, screen.height / HEIGHT) / desktop.pixels_per_point(screen)
    share = min(1.0, room * _SHARE_OF_SCREEN)
    return round(WIDTH * share), round(HEIGHT * share)


def refresh_rate(screens: Iterable[Any]) -> float:
    """In Hz, of the fastest screen. On a slower one, vsync holds the frames back."""
    modes = (screen.get_mode() for screen in screens)
    return max([_SLOWEST_REFRESH, *(float(mode.rate) for mode in modes if mode and mode.rate)])


def icon() -> Image.Image:
    """Two balls as they meet, 256 pixels across."""
    image = Image.new("RGBA", (1024, 1024))
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((0, 0, 1023, 1023), 224, tuple(map(int, STANDARD.lamp)))
    for centre, colour in (((352, 656), STANDARD.body), ((664, 376), ACCENT)):
        pen.circle(centre, 208, tuple(map(int, colour)))
    return image.reduce(4)
