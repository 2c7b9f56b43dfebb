"""A player who builds machines in the real window. Places are in metres."""

from pyglet.window import key

from game.editor import shaping
from game.level.plans.machines import machine_in


class Hand:
    def __init__(self, desk):
        self.desk = desk

    @property
    def mode(self):
        return self.desk.mode

    @property
    def parts(self):
        """The poses of the machine, by id."""
        return {id: dict(pose) for id, (_, pose) in machine_in(self.mode.level, self.mode.plan).items()}

    def at(self, x, y):
        return self.mode.viewport.to_canvas(x, y)

    def cell(self, name):
        return next(cell for cell in self.mode.bin if cell.stock.name == name)

    def carry(self, name, to):
        self.desk.drag(self.cell(name), self.at(*to))

    def draw(self, name, start, end):
        self.desk.click(self.cell(name))
        self.drag(start, end)

    def drag(self, start, end):
        self.desk.drag(self.at(*start), self.at(*end))

    def click(self, at, *button):
        self.desk.click(self.at(*at), *button)

    def draw_by_keys(self, number, start, end):
        """Put a long part down, and walk each of its ends to its place on the grid."""
        self.desk.type("ESCAPE") if self.mode.builder.selected else None
        self.desk.type(f"_{number}")
        x, y = shaping.middle(self.mode.builder.selected[0].pose)
        self._walk((start[0] + end[0]) / 2 - x, (start[1] + end[1]) / 2 - y)
        for target in (end, start, None, end, None, None):  # twice, as the length may stop the first short
            self.desk.type("ENTER")
            if target:
                x, y = self.mode.builder.held_end[1]
                self._walk(target[0] - x, target[1] - y)

    def _walk(self, right, up):
        for distance, names in ((right, ("LEFT", "RIGHT")), (up, ("DOWN", "UP"))):
            metres, quarters = divmod(round(abs(distance) * 4), 4)
            self.desk.type(*[names[distance > 0]] * metres, modifiers=key.MOD_SHIFT)
            self.desk.type(*[names[distance > 0]] * quarters)
