"""The kinds of table in a level file. The loader, the layout, the schema and the editor read them here."""

from collections.abc import Callable, Iterator
from dataclasses import MISSING, dataclass, replace
from functools import cache, cached_property
from typing import Any, ClassVar, Protocol, Self, TypeVar

from game.level.geometry.transforms import Mirror, PointMap, Vector, plus
from game.level.model.keys import FieldSpec, Form, fields_of

Faults = Iterator[tuple[str, str]]  # the key at fault, and the message
Values = dict[str, Any]  # new values by attribute; None takes a key out of the file

_FAMILIES = ("level", "part", "zone", "joint", "", "move", "goal", "rule", "decor")  # as in a file


class Lookup(Protocol):
    """The part tables that answer to a name, as the file states them: rows and grids are not expanded."""

    world: Any  # the level's `World`

    def parts(self, name: str) -> list[tuple[str, Any]]:
        """Each with what a message calls it; none if any of them could not be read."""

    def count(self, name: str) -> int:
        """How many single parts they make."""

    def joints(self, name: str) -> list[tuple[str, Any]]:
        """The same as `parts`, for joints."""


class Item:
    """One table of a file, as a frozen dataclass whose fields are its keys."""

    family: ClassVar[str] = ""  # one of `_FAMILIES`; a key's `refers_to` names these, or else a table
    first_keys: ClassVar[tuple[str, ...]] = ("id", "body", "at")  # in the editor's inspector
    refused_keys: ClassVar[dict[str, str]] = {}  # keys that an author might expect of it, and why not

    @classmethod
    def field_specs(cls) -> list[FieldSpec]:
        return fields_of(cls)

    @classmethod
    def implied(cls, given: Values) -> Values:
        """Defaults that depend on the keys that a file gives."""
        return {}

    def summary(self) -> str:
        """Its line in the editor's outline, where its id or its number would not say enough."""
        return ""

    def faults(self, named: Lookup) -> Faults:
        """What is wrong between its keys, or with the parts that they name."""
        return iter(())

    def advice(self, level: Any) -> Faults:
        """What is allowed in this `Level`, but has no effect or can hardly be meant."""
        return iter(())

    def ignored(self, when: str, *keys: str) -> Faults:
        """The advice for each of these keys that it sets, given why they have no effect."""
        for field in self.field_specs():
            if field.name in keys and getattr(self, field.attribute) != field.default:
                yield field.name, f'"{field.name}" does nothing {when}'

    def changed(self, values: Values) -> Self:
        """A copy with some new values. None gives the default, or if there is none changes nothing."""
        defaults = {field.attribute: field.default for field in self.field_specs()}
        new = {name: defaults[name] if value is None else _frozen(value) for name, value in values.items()}
        return replace(self, **{name: value for name, value in new.items() if value is not MISSING})  # type: ignore[type-var]

    def mapped(self, mapping: PointMap) -> Values:
        """Its points on the table, each put through a mapping."""
        return {}

    def moved(self, by: Vector) -> Values:
        return self.mapped(lambda point: (plus(point[0], by[0]), plus(point[1], by[1])))

    def turned(self, degrees: float) -> Values:
        """Its directions, turned anticlockwise. Its points are turned by `mapped`."""
        return {}

    def mirrored(self, mirror: Mirror) -> Values:
        """Its points, its directions and its senses of turning, as in a mirror."""
        return self.mapped(mirror.point)

    def negated(self, *attributes: str) -> Values:
        return {name: -value for name in attributes if (value := getattr(self, name))}

    @classmethod
    def going_with(cls, reference: str) -> tuple[str, ...]:
        """The other keys to take out along with a dispensable reference."""
        return ()


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list | tuple) else value


@dataclass(frozen=True)
class Table:
    name: str  # in a file; "" is the top level
    model: type[Item]
    attribute: str  # of `Level`
    many: bool  # written [[name]], not [name]
    most: int | None  # how many a level may have

    @cached_property
    def fields(self) -> dict[str, FieldSpec]:
        return {field.name: field for field in self.model.field_specs()}

    @cached_property
    def required(self) -> tuple[FieldSpec, ...]:
        return tuple(field for field in self.fields.values() if field.required)

    @cached_property
    def rivals(self) -> frozenset[str]:
        return frozenset(name for name, field in self.fields.items() if field.key.rival)

    @cached_property
    def references(self) -> tuple[FieldSpec, ...]:
        forms = Form.REFERENCE, Form.ANCHOR
        return tuple(field for field in self.fields.values() if field.key.form in forms)

    @cached_property
    def rule_references(self) -> tuple[FieldSpec, ...]:
        """Those for which a run must know what answers to the name, which takes a bit for each."""
        if self.family in ("move", "joint"):
            return ()
        return tuple(
            field for field in self.references if not ("goal" in field.key.refers_to or field.key.at_start)
        )

    @property
    def header(self) -> str:
        return f"[[{self.name}]]" if self.many else f"[{self.name}]"

    @property
    def family(self) -> str:
        return self.model.family or self.name

    def items_of(self, level: Any) -> tuple[Any, ...]:
        """A level's tables of this kind, in file order."""
        if self.attribute == "others":
            others: tuple[Any, ...] = level.others_by_kind.get(self.model, ())
            return others
        held: Any = getattr(level, self.attribute) if self.attribute else level
        return held if self.many else () if held is None else (held,)


TABLES: dict[str, Table] = {}
"""By name: family by family, and within one in the order of registration."""

Model = TypeVar("Model", bound=type[Item])


def register(
    name: str, attribute: str = "others", *, many: bool = True, most: int | None = None
) -> Callable[[Model], Model]:
    """Makes a dataclass a kind of table. Unless `Level` has an attribute for it, `Level.others` holds it."""

    def add(model: Model) -> Model:
        if name in TABLES and TABLES[name].model is not model:
            raise ValueError(f'the table "{name}" is already registered, for {TABLES[name].model.__name__}')
        TABLES[name] = Table(name, model, attribute, many, most)
        _tables_of.cache_clear()
        for table in sorted(TABLES.values(), key=lambda table: _FAMILIES.index(table.model.family)):
            TABLES[table.name] = TABLES.pop(table.name)
        return model

    return add


def tables_of(*kinds: type | str) -> list[str]:
    """The names of the tables of each class and its subclasses. A name stands for itself."""
    return list(_tables_of(kinds, tuple(TABLES)))


@cache
def _tables_of(kinds: tuple[type | str, ...], names: tuple[str, ...]) -> list[str]:
    return [
        name
        for kind in kinds
        for name in names
        if (name == kind if isinstance(kind, str) else issubclass(TABLES[name].model, kind))
    ]


def each_table(level: Any, *kinds: type | str) -> list[tuple[str, int, Any]]:
    """`(table, index, item)` for each of a level's tables of these kinds."""
    return [(name, *each) for name in tables_of(*kinds) for each in enumerate(TABLES[name].items_of(level))]
