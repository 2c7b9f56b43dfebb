"""The role of each thing in a level, and the colour that follows from it. Worked out once for each level."""

import numpy as np

from game.level.model.level import Level
from game.level.model.parts import Zone
from game.ui.looks.themes import Theme
from game.ui.scene.colours import core_colours, joint_colour, part_colours, trail_colours
from game.ui.scene.rules import Rules, Who
from game.ui.scene.targets import deal_suits, find_likenesses, find_targets, order_of
from game.ui.theme import Colour


class Roles(Rules):
    def __init__(self, level: Level, accent: Colour, theme: Theme) -> None:
        super().__init__(level, accent, theme)
        palette = self.palette
        self.colours = np.array([*part_colours(self), palette.wall, palette.body], np.float32)
        self.cores, self.trail_colours = core_colours(self, self.colours), trail_colours(self, self.colours)
        joints = [joint_colour(self, joint) for joint in self.joints]
        self.joint_colours = np.array([*joints, palette.line], np.float32)

        self.targets, self.steps = find_targets(self), order_of(self.goals)
        wanted = {target.who for target in self.targets}
        self.containers = [zone for zone in self.zone_skins if zone.pocket and zone in wanted]
        self.suits = deal_suits(self, self.targets)
        self.likenesses = find_likenesses(self, self.suits)

    def colour_of(self, index: int) -> Colour:
        red, green, blue, opacity = self.colours[index].tolist()
        return red, green, blue, opacity

    def ink_of(self, index: int) -> Colour:
        """That of its path."""
        red, green, blue, opacity = (self.trail_colours if self.theme.name else self.colours)[index].tolist()
        return red, green, blue, opacity

    def core_of(self, index: int) -> Colour:
        red, green, blue, opacity = self.cores[index].tolist()
        return red, green, blue, opacity

    def zone_colour(self, zone: Zone) -> Colour:
        """That under its skin."""
        return self.zone_skins[zone].colour or self.theme.colour(zone.colour) or self.accent

    def is_taped(self, who: Who) -> bool:
        """Whether it gets a hazard's border though only some must avoid it. A goal keeps its own rim."""
        is_barred = bool(self.theme.name) and isinstance(who, Zone) and who in self.bans
        return is_barred and all(target.who != who for target in self.targets)
