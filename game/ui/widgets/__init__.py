"""The game's own widgets, drawn on the canvas. Each works by mouse alone and by keyboard alone."""

from game.ui.widgets.base import Widget
from game.ui.widgets.buttons import Button, Label, Pressable, Toggle
from game.ui.widgets.dialog import Dialog
from game.ui.widgets.group import Group
from game.ui.widgets.scroller import Scroller
from game.ui.widgets.values import Choice, Slider, Stepper

__all__ = [
    "Button",
    "Choice",
    "Dialog",
    "Group",
    "Label",
    "Pressable",
    "Scroller",
    "Slider",
    "Stepper",
    "Toggle",
    "Widget",
]
