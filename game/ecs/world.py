"""Private esper worlds. esper has one current world for the whole process, so each visit puts it back."""

import itertools

import esper

_numbers = itertools.count(1)


class PrivateWorld:
    """A context manager that makes its own world the current one. It can be entered again while inside."""

    __slots__ = ("_closed", "_name", "_visitors_from")

    def __init__(self) -> None:
        self._name = f"carom-{next(_numbers)}"
        self._visitors_from: list[str] = []
        self._closed = False

    def __enter__(self) -> None:
        if self._closed:
            raise RuntimeError("this simulation is closed")
        self._visitors_from.append(esper.current_world)
        esper.switch_world(self._name)

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        esper.switch_world(self._visitors_from.pop())

    def close(self) -> None:
        if not self._closed and self._name in esper.list_worlds():
            esper.delete_world(self._name)
        self._closed = True
