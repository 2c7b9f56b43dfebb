"""How a component keeps its values: in a row of one of the world's tables, where kernels work on them."""

from typing import Any, ClassVar, Generic, TypeVar

Value = TypeVar("Value", float, int, bool)


class Column(Generic[Value]):
    """An attribute of a component that reads and writes one column of its row."""

    def __init__(self, column: str, kind: type[Value]) -> None:
        self.column = column
        self._kind: type[Value] = kind

    def __get__(self, view: "View", owner: type | None = None) -> Value:
        return self._kind(view.row[self.column])

    def __set__(self, view: "View", value: Value) -> None:
        view.row[self.column] = value


class View:
    """A component that is a view onto a row.

    A new one keeps its values in a dictionary. When a system next runs, the `Store` copies them into a table
    and points the component at its row, so from then on there is one copy, which both sides see.
    """

    __slots__ = ("row",)

    table: ClassVar[str]
    columns: ClassVar[tuple[str, ...]]  # all that it fills in, and that go blank if it is removed
    kinds: ClassVar[list[type["View"]]] = []

    def __init_subclass__(cls, table: str, also: tuple[str, ...] = ()) -> None:
        """`also` names the columns that it sets, but has no attribute for."""
        cls.table = table
        cls.columns = (*(column.column for column in cls._attributes().values()), *also)
        View.kinds.append(cls)

    def __init__(self, **columns: Any) -> None:
        self.row: Any = columns

    def __repr__(self) -> str:
        values = ", ".join(f"{name}={getattr(self, name)!r}" for name in self._attributes())
        return f"{type(self).__name__}({values})"

    @classmethod
    def _attributes(cls) -> dict[str, Column[Any]]:
        return {name: column for name, column in vars(cls).items() if isinstance(column, Column)}
