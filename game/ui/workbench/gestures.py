"""A press of the mouse on the table, and the drags that move or reshape what is selected."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from game.editor.grips import Grip
from game.editor.things import Edit, Ref, item_of
from game.editor.transforms import changed, moved, snapped_point
from game.level.model.decor import Decor
from game.ui.gfx.pen import Point
from game.ui.workbench.bench import Bench
from game.ui.workbench.table_view import TableView

TREMBLE = 4.0  # canvas units that a click may move without being a drag


@dataclass
class Gesture:
    start: Point
    label: str = ""  # of the edit that it previews
    drag: Callable[[Point], object] = lambda point: None
    drop: Callable[[Point], object] = lambda point: None  # after a drag
    click: Callable[[], object] = lambda: None  # if it never moved
    moving: bool = False
    pending: Point | None = None  # the mouse can move many times in a frame, and only the last counts


def begin_pull(bench: Bench, view: TableView, gesture: Gesture, grip: Grip) -> None:
    (ref,) = bench.document.selection

    def drag(point: Point) -> None:
        changes = view.pulled(ref, grip, point)
        view.drag(lambda source: Edit(changed(source, changes)))

    gesture.label, gesture.drag = "turning" if grip.kind == "turn" else "reshaping", drag
    if grip.kind == "split":
        gesture.click = lambda: reshape(bench, "adding a point", grip.pull(grip.at, 0.01))


def keeps_selection(bench: Bench, view: TableView, point: Point, target: Ref) -> bool:
    """Whether a press on `target` is meant for the one selected thing, which may lie beneath it."""
    selection = bench.document.selection
    if len(selection) != 1 or selection[0] not in view.refs_at(point):
        return False
    is_again = view.last_press is not None and math.dist(point, view.last_press) <= TREMBLE
    if selection[0].is_a(Decor):
        return selection[0] == target or is_again
    return selection[0].table != "zone" or target.table == "zone"


def begin_move(bench: Bench, view: TableView, gesture: Gesture, target: Ref) -> None:
    document = bench.document
    before, pile = document.selection, view.refs_at(gesture.start)
    if bench.app.keyboard.shift:
        document.select([ref for ref in before if ref != target] if target in before else [*before, target])
        return
    if keeps_selection(bench, view, gesture.start, target):
        target = before[0]  # a click that does not move then goes on to what lies beneath
        gesture.click = lambda: document.select([pile[(pile.index(target) + 1) % len(pile)]])
    elif target in before:
        gesture.click = lambda: document.select([target])
    else:
        document.select([target])
    item, refs = item_of(view.level, target), view.unlocked(document.selection)
    points: list[Any] = [*item.area] if target.table == "place" else []
    item.mapped(points.append)  # the first of its points is the one that snaps
    anchor: Any = next(iter(points), None)
    grabbed = view.viewport.to_metres(*gesture.start)

    def drag(point: Point) -> None:
        """The thing that was grabbed lands on the grid, and the others keep their distance from it."""
        x, y = view.viewport.to_metres(*point)
        to = snapped_point((anchor[0] + x - grabbed[0], anchor[1] + y - grabbed[1]), bench.step)
        by = view.shift(refs, (x - grabbed[0], y - grabbed[1]), (to[0] - anchor[0], to[1] - anchor[1]))
        view.drag(lambda source: moved(source, refs, by))

    if anchor:
        gesture.label, gesture.drag = "moving", drag


def reshape(bench: Bench, label: str, values: dict[str, Any]) -> None:
    (ref,) = bench.document.selection
    bench.edit(label, lambda source: Edit(changed(source, {ref: values})))
