"""Components that keep their values in a row of a table, where kernels work on them."""

from typing import Any, ClassVar, Generic, TypeVar

import numpy as np

from game.ecs.table import Scope, Table
from game.jit.records import record

Value = TypeVar("Value", float, int, bool)


class Column(Generic[Value]):
    """An attribute of a `Component`: a `float`, an `int` or a `bool`, kept in one column of its row.

    `name` is the column's, where that is not the attribute's. With a `shape`, it is an array for kernels.
    """

    def __init__(
        self, kind: type[Value], default: float = 0, *, name: str = "", shape: tuple[int, ...] = ()
    ) -> None:
        if kind not in (float, int, bool):
            raise TypeError(f"a column holds a float, an int or a bool, not {kind!r}")
        self.kind: type[Value] = kind
        self.default, self.name, self.shape = default, name, shape

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = self.name or name

    def __get__(self, component: "Component", owner: type | None = None) -> Value:
        return self if component is None else self.kind(component.row[self.name])

    def __set__(self, component: "Component", value: Value) -> None:
        component.row[self.name] = value


class Component:
    """Subclass it and declare `Column`s. The subclass gets a table, with a row for each entity that has one.

    A new component keeps its values in a dictionary. When a system next runs, the `Store` copies them into
    the table and points the component at its row, so from then on Python and kernels see the same memory.
    """

    __slots__ = ("row",)

    kinds: ClassVar[list[type["Component"]]] = []  # every subclass
    table: ClassVar[Table]
    columns: ClassVar[dict[str, float]]  # those that it fills in, each with its default
    requires: ClassVar[tuple[type["Component"], ...]] = ()  # an entity that lacks one of these is given one
    makes_body: ClassVar[bool] = False  # it gives its entity a row in `BODIES`
    makes_rigid: ClassVar[bool] = False  # a world that has one is stepped by `physics.rigid`

    def __init_subclass__(
        cls, table: Table | None = None, scope: Scope = Scope.OWNERS, body_columns: tuple[str, ...] = ()
    ) -> None:
        """With `table`, its columns are some of those of a table that it shares."""
        columns = {column.name: column for column in cls._attributes().values()}
        if table is None and (taken := columns.keys() & {"body", "row", "table", "columns"}):
            raise TypeError(
                f'{cls.__name__} cannot have a column named "{taken.pop()}", which the store uses'
            )
        cls.columns = {name: column.default for name, column in columns.items()}
        types = {name: np.dtype((column.kind, column.shape)) for name, column in columns.items()}
        cls.table = table or Table(record(body=int, **types), scope, cls.columns, body_columns)
        Component.kinds.append(cls)

    def __init__(self, **columns: Any) -> None:
        """A column that is left out takes its default."""
        self.row: Any = self.columns | columns
        if len(self.row) > len(self.columns):
            unknown = ", ".join(sorted(columns.keys() - self.columns.keys()))
            raise TypeError(f"{type(self).__name__} has no column {unknown}")

    def __repr__(self) -> str:
        shown = (name for name, column in self._attributes().items() if not (name[0] == "_" or column.shape))
        return f"{type(self).__name__}({', '.join(f'{name}={getattr(self, name)!r}' for name in shown)})"

    @classmethod
    def _attributes(cls) -> dict[str, Column[Any]]:
        members = {name: each for base in reversed(cls.__mro__) for name, each in vars(base).items()}
        return {name: each for name, each in members.items() if isinstance(each, Column)}
