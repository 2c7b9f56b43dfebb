"""An author at a desk: works the editor through the window's own events."""

import time

from game.editor.storage import LevelFile
from game.ui.editor.screen import EditorScreen
from game.ui.screen import Screen


class Author:
    """Places on the table are in metres."""

    def __init__(self, desk, folder):
        self.desk, self.path = desk, folder / "level.toml"
        self.outside = Screen()

    def open(self, text=None):
        """A blank level, or a file that holds this text."""
        if text is not None:
            self.path.write_bytes(text.encode())
        file = LevelFile.blank() if text is None else LevelFile.open(self.path)
        self.view = EditorScreen(self.desk.app, file, back=self.outside)
        self.desk.app.show(self.view)
        self.desk.frames(1)

    @property
    def document(self):
        return self.view.session.document

    @property
    def level(self):
        return self.document.level

    @property
    def text(self):
        return self.document.data.decode()

    def at(self, x, y):
        return self.view.table_view.viewport.to_canvas(x, y)

    def click(self, x, y):
        self.desk.click(self.at(x, y))

    def drag(self, start, end):
        self.desk.drag(self.at(*start), self.at(*end))

    def use(self, tool, *places):
        (button,) = (each for each in self.view.toolbox if hasattr(each, "tool") and each.tool.name == tool)
        self.desk.click(button)
        for place in places:
            self.click(*place)

    def control(self, key, number=0):
        """The inspector's widget for a key, scrolled into sight."""
        widget = self.view.inspector.controls[key][number]
        widget.parent.reveal(widget)
        return widget

    def write(self, text):
        """Each character as a keyboard sends it: the key, and then its text."""
        for character in text:
            if character.isascii() and character.isalnum():
                self.desk.type(character.upper() if character.isalpha() else f"_{character}")
            self.desk.send("on_text", character)

    def fill(self, key, text):
        self.desk.click(self.control(key))
        self.desk.type("BACKSPACE")
        self.write(text)
        self.desk.type("ENTER")

    def answer(self, label):
        self.desk.click(self.desk.button(label))
        self.desk.settle()

    def wait_for_solver(self, condition):
        """By the wall's clock, as it works in another process. The limit allows for compiling the kernels."""
        end = time.monotonic() + 240
        while not condition():
            assert time.monotonic() < end, self.view.outlook.survey
            time.sleep(0.01)
            self.desk.frames(1)
