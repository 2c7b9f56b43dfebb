"""Moving, turning and flipping what is selected. Lengths are in metres and angles in degrees."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

from game.editor.chart import Chart
from game.editor.joints import following_joints
from game.editor.things import Edit, Editable, EditError, Ref, item_of, level_of, links_among
from game.level.geometry.transforms import Mirror, PointMap, plus, rotated, tidy
from game.level.model.decor import Decor
from game.level.model.joints import Joint
from game.level.model.moves import Move, Place
from game.level.model.parts import Thing, Vector
from game.level.model.registry import TABLES, Values
from game.level.schema.values import BadValue, read_value
from game.level.toml.writing import as_read

Changes = dict[Ref, dict[str, Any]]  # the new value of each key; None takes the key out
Kind = TypeVar("Kind", bound=Editable)


def snapped(value: float, step: float) -> float:
    return tidy(round(value / step) * step)


def snapped_point(point: Vector, step: float) -> Vector:
    return snapped(point[0], step), snapped(point[1], step)


def changed(source: Kind, changes: Mapping[Ref, Mapping[str, Any]]) -> Kind:
    """Raises `EditError` for a value that its key does not allow."""
    for ref, values in changes.items():
        for key, value in values.items():
            try:
                if value is not None:
                    read_value(TABLES[ref.table].fields[key].key, as_read(value))
            except BadValue as error:
                raise EditError(f'"{key}" {error}.') from None
    return source.with_keys(changes)


def spelt(ref: Ref, values: Values) -> dict[str, Any]:
    """New values by the names that a file gives their keys."""
    names = {field.attribute: name for name, field in TABLES[ref.table].fields.items()}
    return {names[attribute]: value for attribute, value in values.items()}


def moved(source: Editable, refs: Sequence[Ref], by: Vector) -> Edit:
    level = level_of(source)
    changes = {ref: item_of(level, ref).moved(by) for ref in refs if not ref.is_stored}
    return _with_joints(source, changes, lambda point: (plus(point[0], by[0]), plus(point[1], by[1])))


def turned(source: Editable, refs: Sequence[Ref], degrees: float) -> Edit:
    """Anticlockwise, about the middle of them all. Velocities, headings and ranges of angle turn too."""
    level = level_of(source)
    refs = [ref for ref in refs if not ref.is_stored]
    chart = Chart(level)
    centres = [
        getattr(item_of(level, ref), "around", None) or at for ref in refs for at in chart.centres([ref])
    ]
    x, y = (sum(column) / len(centres) for column in zip(*centres, strict=True)) if centres else (0, 0)
    changes, mapping = {}, partial(rotated, degrees=degrees, about=(x, y))
    for ref in refs:
        item = item_of(level, ref)
        points = item.mapped(mapping)
        if len(centres) == 1:  # it keeps its author's own digits
            points.pop("around" if "around" in points else "at", None)
        changes[ref] = points | {name: _tidied(value) for name, value in item.turned(degrees).items()}
    if not any(changes.values()):
        raise EditError("That cannot be turned. A block can once it is fixed or turns, and so can a group.")
    return _with_joints(source, changes, mapping)


def flipped(source: Editable, refs: Sequence[Ref], *, sideways: bool) -> Edit:
    """About the middle of them all. Their joints and their moves go with them."""
    level = level_of(source)
    refs = [ref for ref in refs if not ref.is_stored]
    shown, chart = [ref for ref in refs if ref.is_a(Thing, Place, Decor)], Chart(level)
    low, high = chart.bounds(shown) if shown else ((0, 0), (0, 0))
    mirror = Mirror(sideways, tidy(low[not sideways] + high[not sideways]) / 2)
    everything = [*refs, *links_among(level, refs, Joint, Move)]
    return _with_joints(
        source, {ref: item_of(level, ref).mirrored(mirror) for ref in everything}, mirror.point
    )


def _with_joints(source: Editable, changes: Mapping[Ref, Values], mapping: PointMap) -> Edit:
    changes = {**changes, **following_joints(level_of(source), changes, mapping)}
    return Edit(changed(source, {ref: spelt(ref, values) for ref, values in changes.items()}))


def _tidied(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return tuple(map(_tidied, value))
    return tidy(value) if isinstance(value, float) else value
