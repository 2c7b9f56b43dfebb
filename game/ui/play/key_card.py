"""The list of the keys in play, as the player has bound them."""

from game.desktop import CTRL
from game.player.bindings import Action
from game.ui.app import App
from game.ui.play.commission import Commission
from game.ui.play.mode import Mode
from game.ui.play.puzzle import Puzzle
from game.ui.widgets.key_list import KeyList, Row


def key_card(app: App, mode: Mode, tools: list[Action]) -> KeyList:
    """`tools` are those in the header."""

    def row(*actions: Action, does: str = "") -> Row:
        return "   ".join(map(app.key_for, actions)), does or actions[0].label

    turns, jumps = (Action.TURN_LEFT, Action.TURN_RIGHT), (Action.LAST_IMPACT, Action.NEXT_IMPACT)
    running = [("", "Running"), row(Action.RUN)]
    if isinstance(mode, Commission):
        making = [
            ("", "Building"),
            ("1 to 9, 0", "Add a part; a long one joins the selected end"),
            row(*jumps, does="Pick the previous part, or the next"),
            (f"{CTRL}+A", "Pick all"),
            ("Arrows", "Move (Shift: four steps)"),
            ("Enter", "Take an end, for the arrows to move"),
            row(*turns, does=f"Turn by 5° (Shift: 45°, {CTRL}: 1°)"),
            ("S   W", "Smaller, larger"),
            ("C", "Copy the part"),
            row(Action.PUT_BACK, does="Put it back"),
            row(Action.MACHINES),
            (f"{CTRL}+S", "Save this machine"),
        ]
    elif isinstance(mode, Puzzle):
        making = [
            ("", "Planning"),
            ("Tab", "The next move"),
            ("Arrows", "Change it (Shift: five notches)"),
            row(*turns, does="Turn a part, or set follow and draw"),
            row(Action.PUT_BACK),
        ]
    else:
        hand = "Move the paddle" if mode.level.match else "Move the hand"
        other = ("W   S", "Move the left paddle") if mode.level.match else ("Enter", "Pick up, and let go")
        making = [("", "Playing"), ("Arrows", hand), other]
    if isinstance(mode, Puzzle):
        making += [row(Action.RELEASE)] * (Action.RELEASE in mode.actions)
        making += [
            row(Action.UNDO, Action.REDO, does="Undo, redo"),
            row(Action.ATTEMPTS),
            (f"{CTRL}+C   {CTRL}+V", "Copy the plan's code, paste one"),
        ]
        running += [
            row(Action.RETRY),
            row(Action.STEP_BACK, Action.STEP_ON, does="One tick back, one tick on"),
            row(*jumps, does="Previous impact, next impact"),
        ]
    else:
        running += [row(Action.RETRY, does="Start again"), row(Action.STEP_ON)]
    running += [row(Action.SLOWER, Action.FASTER, does="Slower, faster"), ("", "Tools")]
    running += [*map(row, (*tools, Action.INSPECT, Action.FULLSCREEN)), ("Escape", "Let go, or go back")]
    return KeyList(app.canvas, "Keys", making, running, accent=mode.options.accent)
