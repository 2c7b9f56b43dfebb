"""Child processes that never outlive their parent."""

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
import types
from collections.abc import Callable, Iterator, Sequence
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from typing import Any

import cloudpickle


class Child:
    """Runs `serve(connection)` in a fresh interpreter. The other end of the connection is `.connection`.

    The child does not run the main script again. What `serve` needs from there is sent to it by value.
    """

    def __init__(self, serve: Callable[[Connection], None]) -> None:
        context = multiprocessing.get_context("spawn")  # a fork would copy the window and its threads
        self.connection, theirs = context.Pipe()
        self._process = context.Process(target=_live, args=(cloudpickle.dumps(serve), theirs), daemon=True)
        with theirs, _interrupts_held(), _main_script_hidden():
            self._process.start()

    @property
    def has_ended(self) -> bool:
        return bool(wait([self._process.sentinel], 0))

    def receive(self) -> Any:
        """Waits for its next message. Raises `EOFError` or `OSError` if it has ended instead."""
        wait([self.connection, self._process.sentinel])
        if not self.connection.poll():
            raise EOFError
        return self.connection.recv()

    def close(self, *, wait: bool = True) -> None:
        """On a busy machine, a child that has given way can take seconds to end."""
        self._process.kill()  # it holds nothing that needs saving
        self._process.join(None if wait else 0)
        self.connection.close()


def with_news(children: Sequence[Child], patience: float = 0.0) -> list[Child]:
    """Those that have sent something or ended. If none has, it waits for up to `patience` seconds.

    On Windows the pipe of a child that dies while it starts stays open, so the process is asked too.
    """
    ready = wait([child.connection for child in children], patience) if children else []
    return [child for child in children if child.connection in ready or child.has_ended]


def _live(serve: bytes, connection: Connection) -> None:
    multiprocessing.current_process().daemon = False  # or it could have no children of its own
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group; the parent answers it
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with contextlib.suppress(EOFError, ConnectionError):
        cloudpickle.loads(serve)(connection)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()  # returns however the parent ends, even if it is killed
        os._exit(0)


@contextlib.contextmanager
def _main_script_hidden() -> Iterator[None]:
    """multiprocessing would import it in the child, and so run again a script with no `__main__` guard."""
    main, sys.modules["__main__"] = sys.modules["__main__"], types.ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main


@contextlib.contextmanager
def _interrupts_held() -> Iterator[None]:
    """A child inherits the held signal, so that Ctrl-C cannot catch it half started."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    resource_tracker.ensure_running()  # left to start with the first child, it would release the signal
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
