"""Moving and turning what is selected. Lengths are in metres and angles in degrees."""

from collections.abc import Mapping, Sequence
from typing import Any

from game.editor.chart import Chart
from game.editor.things import STORED, Edit, EditError, Ref, item_of, level_of
from game.level.geometry.angles import unit_vector
from game.level.model.moves import Aim, Place
from game.level.model.parts import Block, Body, Car, Line, Paddle, Vector
from game.level.schema.tables import TABLES
from game.level.schema.values import BadValue, read_value
from game.level.source import Source

Changes = dict[Ref, dict[str, Any]]  # the new value of each key; None takes the key out

_DECIMALS = 4  # a tenth of a millimetre: no float noise reaches the file


def snapped(value: float, step: float) -> float:
    return round(round(value / step) * step, _DECIMALS) + 0.0


def snapped_point(point: Vector, step: float) -> Vector:
    return snapped(point[0], step), snapped(point[1], step)


def changed(source: Source, changes: Mapping[Ref, Mapping[str, Any]]) -> Source:
    """Raises `EditError` for a value that its key does not allow."""
    by_key: dict[str, dict[tuple[str, int], Any]] = {}
    for ref, values in changes.items():
        for key, value in values.items():
            by_key.setdefault(key, {})[ref] = value
            try:
                if value is not None:
                    read_value(TABLES[ref.table].fields[key].key, _as_read(value))
            except BadValue as error:
                raise EditError(f'"{key}" {error}.') from None
    for key, each in by_key.items():
        source = source.set_in_each(key, each)
    return source


def moved(source: Source, refs: Sequence[Ref], by: Vector) -> Edit:
    """A car takes its route along, and a paddle its range."""
    level = level_of(source)

    def shift(point: Vector) -> Vector:
        return _plus(point[0], by[0]), _plus(point[1], by[1])

    changes: Changes = {}
    for ref in (ref for ref in refs if ref != STORED):
        item = item_of(level, ref)
        changes[ref] = _mapped_points(item, shift)
        if isinstance(item, Place):
            changes[ref]["area"] = [shift(corner) for corner in item.area]
        if isinstance(item, Paddle) and item.range:
            changes[ref]["range"] = [_plus(end, by[item.axis == "y"]) for end in item.range]
    return Edit(changed(source, changes))


def turned(source: Source, refs: Sequence[Ref], degrees: float) -> Edit:
    """Anticlockwise, about the middle of them all. Velocities, headings and ranges of angle turn too."""
    level = level_of(source)
    refs = [ref for ref in refs if ref != STORED]
    centres = Chart(level).centres(refs)
    x, y = (sum(column) / len(centres) for column in zip(*centres, strict=True)) if centres else (0, 0)
    cos, sin = unit_vector(degrees)

    def spin(point: Vector, x: float = x, y: float = y) -> Vector:
        right, up = point[0] - x, point[1] - y
        return _tidy(x + right * cos - up * sin), _tidy(y + right * sin + up * cos)

    changes: Changes = {}
    for ref in refs:
        item = item_of(level, ref)
        changes[ref] = values = _mapped_points(item, spin)
        if len(centres) == 1:
            values.pop("at", None)
        if isinstance(item, Body) and any(item.velocity):
            values["velocity"] = spin(item.velocity, 0, 0)
        if isinstance(item, Block) and item.fixed:
            values["angle"] = _tidy((item.angle + degrees + 180) % 360 - 180) or None
        if isinstance(item, Car):
            values["heading"] = _tidy((item.heading + degrees) % 360)
        if isinstance(item, Aim | Place) and item.angle:
            values["angle"] = [_tidy(end + degrees) for end in item.angle]
        if getattr(item, "repeat", 1) != 1 and isinstance(item.repeat, int):
            values["spacing"] = spin(item.spacing, 0, 0)
    if not any(changes.values()):
        raise EditError("That cannot be turned. Lines, fixed blocks, cars, rows and groups can.")
    return Edit(changed(source, changes))


def _mapped_points(item: Any, mapping: Any) -> dict[str, Any]:
    if isinstance(item, Line):
        return {"from": mapping(item.start), "to": mapping(item.end)}
    values = {"at": mapping(item.at)} if hasattr(item, "at") else {}
    if isinstance(item, Car) and item.route:
        values["route"] = [mapping(point) for point in item.route]
    return values


def _tidy(value: float) -> float:
    return round(value, _DECIMALS) + 0.0


def _plus(value: float, more: float) -> float:
    """An author's own digits are kept, so that bodies that were set exactly touching stay so."""
    return round(value + more, 10) + 0.0 if more else value


def _as_read(value: Any) -> Any:
    """As TOML would give it back."""
    return [_as_read(item) for item in value] if isinstance(value, list | tuple) else value
