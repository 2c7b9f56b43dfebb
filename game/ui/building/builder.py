"""What the mouse, the keys and the buttons do to a machine. Points are on the canvas."""

from collections.abc import Callable
from functools import partial

from arcade import Rect

from game.editor import shaping
from game.editor.machine import MachineSource
from game.editor.things import Edit, EditError, Ref, complaint
from game.editor.transforms import moved, snapped_point, turned
from game.level.model.joints import Joint
from game.level.model.parts import Vector
from game.level.plans.machines import Built, Stock, bin_of
from game.level.plans.poses import ENDS, Pose, shifted
from game.player.planner import Planner
from game.ui.app import App
from game.ui.building.bench import BuildBench
from game.ui.building.measures import joins, limit_reached, measures
from game.ui.building.tools import tool_for
from game.ui.building.view import BuildView
from game.ui.gfx.pen import Point
from game.ui.screen import Mouse
from game.ui.sound.synthesis import Cue
from game.ui.theme import Colour
from game.ui.tool import SELECT
from game.ui.workbench.tool_controller import ToolController

_BESIDE = (0.5, -0.5)  # m from the original to its copy
_MEASURED_FOR = 2.5  # s after a key or a button has turned or sized a part


class Builder:
    def __init__(self, app: App, planner: Planner, rect: Rect, accent: Colour) -> None:
        self.app, self.bench = app, BuildBench(app, planner)
        self.document, self.view = self.bench.document, BuildView(self.bench, rect, accent)
        self.controller = ToolController(self.bench, self.view, lambda point: None, lambda plan: None)
        self.stocks = bin_of(planner.level)
        self.tools = {stock: tool_for(stock, self.view) for stock in self.stocks}
        self.carrying = False  # a part, out of the bin
        self.held_end: tuple[int, Vector] | None = None  # that the arrow keys move, and where they have it
        self._selection, self._is_pulling = self.document.selection, False
        self._measured_until, self._was_sized = 0.0, False
        self.joins = joins(self.document.source.parts.values())
        self.document.on_change = self._follow

    @property
    def busy(self) -> bool:
        return self.controller.busy or self.carrying

    @property
    def selected(self) -> list[Built]:
        return [self.document.source.parts[ref] for ref in self.document.selection]

    @property
    def can_turn(self) -> bool:
        return len(parts := self.selected) > 1 or any("angle" in pose or ENDS[0] in pose for _, pose in parts)

    @property
    def can_resize(self) -> bool:
        return any(least < most for stock, _ in self.selected for least, most in stock.limits.values())

    @property
    def measured(self) -> str:
        """The selected part's size and angle while they are being changed, and any limit that it is at."""
        if len(self.selected) != 1 or not (self.busy or self.app.time < self._measured_until):
            return ""
        is_drawn = self.controller.tool is not SELECT or self._is_pulling
        is_sized = is_drawn and not self.carrying if self.busy else self._was_sized
        built = self.selected[0]
        return "\n".join(filter(None, (measures(built), limit_reached(built) * is_sized)))

    def left(self, stock: Stock) -> int:
        return self.document.source.left(stock)

    def choose(self, stock: Stock) -> None:
        """Take its tool up, or put it down."""
        if self.controller.tool is self.tools[stock]:
            self.controller.choose(SELECT)
        elif self._has(stock):
            self.document.select(())
            self.controller.choose(self.tools[stock])

    def carry(self, stock: Stock, point: Point) -> None:
        """While it is dragged out of the bin."""
        self.carrying, viewport = True, self.view.viewport
        if viewport.table.point_in_rect(point):
            pose = self.view.carried(stock, viewport.to_metres(*point))
            self.view.drag(lambda source: source.add(Built(stock, pose)))
        else:
            self.document.cancel()

    def drop(self, stock: Stock) -> None:
        self.carrying = False
        if self.document.commit("adding"):
            self.controller.choose(SELECT)
            self.app.sounds.play(Cue.PRESS)
        else:
            self._has(stock)

    def press(self, point: Point) -> None:
        self._is_pulling, self.view.snapped_to = self.view.grip_at(point) is not None, None
        self.controller.press(point, Mouse.LEFT)

    def release(self, point: Point) -> None:
        """What is dragged clean off the table goes back to the bin."""
        self.controller.drag(point)
        self.controller.update()
        if self._is_lost(self.document.source) and (refs := self.document.selection):
            is_new = len(self.document.source.parts) > len(self.document.settled.parts)
            self.controller.cancel()
            if not is_new:
                self.document.select(refs)
                self.delete()
        if self._is_pulling:
            self.app.progress.learn("ends")
        self.controller.release(point)

    def cancel(self) -> None:
        self.carrying = False
        self.controller.cancel()

    def put_back(self, point: Point) -> None:
        """A right click: the tool in hand, or else the part that is there."""
        if self.controller.tool is not SELECT:
            self.controller.choose(SELECT)
        elif refs := self.view.things_at(point)[:1]:
            self.document.select(refs)
            self.delete()

    def let_go(self) -> bool:
        """Escape: of the end, the tool and the selection in turn. Says whether there was one."""
        if self.held_end:
            self.held_end = None
        elif self.controller.tool is not SELECT:
            self.controller.choose(SELECT)
        elif self.document.selection:
            self.document.select(())
        else:
            return False
        return True

    def put(self, stock: Stock) -> None:
        """For the keys. A long part goes on from the selected one's end, and a joint starts on its middle."""
        width, height = self.view.level.world.size
        pose = shaping.set_down(stock, snapped_point((width / 2, height / 2), self.bench.snap))
        for last in self.selected[-1:]:
            if isinstance(stock.pattern, Joint):
                pose = _from_point(stock, shaping.middle(last.pose))
            elif shaping.has_ends(stock) and shaping.has_ends(last.stock) and not _moves(stock):
                pose = _from_point(stock, shaping.tips(last.pose)[1])
        while any(pose == each.pose for each in self.document.source.parts.values()):
            pose = shifted(pose, *_BESIDE)
        self.controller.choose(SELECT)
        self._edit("adding", lambda source: source.add(Built(stock, self._on_table(pose))))

    def select_next(self, step: int) -> None:
        refs, selection = list(self.document.source.parts), self.document.selection
        if refs:
            self.app.progress.learn("pick")
            place = refs.index(selection[-1]) + step if selection else min(step, 0)
            self.document.select([refs[place % len(refs)]])

    def hold_next_end(self) -> None:
        """The arrows then move its last end, its first, an arc's middle, and the whole part again."""
        parts = self.selected
        if len(parts) == 1 and shaping.has_ends(parts[0].stock):
            pose = parts[0].pose
            points = [*shaping.tips(pose)[::-1], *[shaping.middle(pose)] * ("sweep" in pose)]
            number = self.held_end[0] + 1 if self.held_end else 0
            self.held_end = (number, points[number]) if number < len(points) else None

    def nudge(self, right: float, up: float, *, merge: bool = False) -> None:
        """By so many steps of the grid."""
        refs, by = self.document.selection, (right * self.bench.step, up * self.bench.step)
        if not self.held_end:
            self._edit("nudging", partial(moved, refs=refs, by=self._nudged(by)), merge=merge)
            return
        (number, (x, y)), (stock, pose) = self.held_end, self.selected[0]
        to = snapped_point(self.view.clamped((x + by[0], y + by[1])), self.bench.step)
        first, last = shaping.tips(pose)
        end = self.view.landing(to, joining=refs[0].is_a(Joint), without=refs)
        if number == 2:
            pose = shaping.bent(stock, pose, to, 5)
        else:
            pose = shaping.between(stock, pose, *((end, last) if number else (first, end)), moved=1 - number)
        self._edit("reshaping", lambda source: source.with_pose(refs[0], pose), merge=merge)
        self.held_end = number, to
        self._measure(sized=True)

    def turn(self, degrees: float, *, merge: bool = False) -> None:
        self.held_end = None
        if self.can_turn:
            self._edit("turning", partial(turned, refs=self.document.selection, degrees=degrees), merge=merge)
            self._measure(sized=False)

    def resize(self, notches: int) -> None:
        self.held_end = None
        self._edit("sizing", lambda source: source.resize(self.document.selection, notches))
        self._measure(sized=True)

    def copy(self) -> None:
        def beside(source: MachineSource) -> Edit:
            edits = (source.copy(self.document.selection, (x, y)) for x in _BESIDE for y in _BESIDE[::-1])
            return min(edits, key=lambda edit: len(edit.source.inspection.problems))

        self._edit("copying", beside)

    def delete(self) -> None:
        self._edit("deleting", lambda source: source.remove(self.document.selection))

    def show_fault(self) -> str:
        """Selects a part that breaks a rule, and says what is wrong with it. Empty if none does."""
        for problem in self.document.problems:
            self.controller.choose(SELECT)
            self.document.select([Ref(problem.table, problem.index)])
            return complaint(problem)
        return ""

    def _measure(self, *, sized: bool) -> None:
        self._measured_until, self._was_sized = self.app.time + _MEASURED_FOR, sized

    def _nudged(self, by: Vector) -> Vector:
        """With the magnets, unless they would hold it back."""
        caught = self.view.shift(self.document.selection, by, by)
        return caught if caught[0] * by[0] + caught[1] * by[1] > 0.3 * (by[0] ** 2 + by[1] ** 2) else by

    def _edit(self, label: str, command: Callable[[MachineSource], Edit], *, merge: bool = False) -> None:
        """One that would leave a part out of reach is not made."""

        def checked(source: MachineSource) -> Edit:
            edit = command(source)
            assert isinstance(edit.source, MachineSource)
            if self._is_lost(edit.source) and not self._is_lost(source):
                raise EditError("That would be off the table.")
            return edit

        if not self.busy and self.bench.edit(label, checked, merge=merge):
            self.app.sounds.play(Cue.TICK)

    def _has(self, stock: Stock) -> bool:
        if not self.left(stock):
            self.bench.refuse(f"The bin holds no more: it had {stock.supply.count} × {stock.noun}.")
        return self.left(stock) > 0

    def _is_lost(self, source: MachineSource) -> bool:
        return any(self._on_table(pose) != pose for _, pose in source.parts.values())

    def _on_table(self, pose: Pose) -> Pose:
        """With its middle there, at least."""
        x, y = shaping.middle(pose)
        to_x, to_y = self.view.clamped((x, y))
        right, up = to_x - x, to_y - y
        return shifted(pose, right, up) if max(abs(right), abs(up)) > 0.01 else pose

    def _follow(self) -> None:
        self.view.follow()
        self.joins = joins(self.document.source.parts.values())
        if self.document.selection != self._selection:
            self._selection, self.held_end, self._measured_until = self.document.selection, None, 0.0


def _moves(stock: Stock) -> bool:
    return bool(getattr(stock.pattern, "movable", False))


def _from_point(stock: Stock, at: Vector) -> Pose:
    """As the bin has it, starting there."""
    pose = shaping.set_down(stock, at)
    x, y = shaping.tips(pose)[0] if shaping.has_ends(stock) else at
    return shifted(pose, at[0] - x, at[1] - y)
