"""Surveys made in a background process, which drops its work as soon as the level changes."""

import contextlib
import math
import os
import queue
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from multiprocessing.connection import Connection

from game.desktop import give_way
from game.level.model.level import Level, Plan
from game.level.plans.dials import fitting_part_of
from game.level.plans.machines import is_commission
from game.processes import Child, with_news
from game.search.live import Survey, Verdict, commission_surveys, surveys
from game.search.space import Space
from game.search.trials import Trials
from game.search.workers import Workers
from game.simulation.warmup import kernels_for, warm_up

# Seconds for the child to take up a new question, or else it is replaced. They double each time that it is.
_PATIENCE, _MOST_PATIENCE = 0.5, 4.0
_STARVED = -1  # sent in place of a question's number
_LEAST_SHARE = 0.05  # of a core, over a second or more of work

_Question = tuple[int, Level | None, Plan, tuple[str, ...]]  # its number first; no level means "stop"


class Surveyor:
    """Surveys one level at a time in a process of its own. No method waits for it.

    `in_idle_time` is for a window that is drawn in software, whose threads any other work holds up. It is
    given up on a machine that is never idle.
    """

    def __init__(self, *, in_idle_time: bool = False) -> None:
        self._in_idle_time = in_idle_time
        self._child: Child | None = self._start()
        self._listening = False
        self._sender: threading.Thread | None = None
        self._question: _Question | None = None  # the latest
        self._asked = self._sent = 0  # its number, and that of the latest sent to this child
        self._patience, self._deadline = _PATIENCE, math.inf

    def ask(self, level: Level, held: Plan | None = None, axes: tuple[str, ...] = ()) -> None:
        """Drops the work in hand for this level. `held` is the stored solution unless given.

        `axes` names the map's dials, as in `("cue.angle", "cue.speed")`.
        """
        self._child = self._child or self._start()
        plan = fitting_part_of(level, (level.solution or {}) if held is None else held)
        self._asked += 1
        level = level if is_commission(level) else replace(level, solution=None)
        self._question = self._asked, level, plan, axes

    def cancel(self) -> None:
        self._asked += 1
        self._question = (self._asked, None, {}, ())

    def poll(self) -> Survey | None:
        """The newest survey of the level last asked about, if there is a new one. Call it every frame."""
        if self._child is None:
            return None
        connection, newest = self._child.connection, None
        try:
            while with_news([self._child]):
                number, survey = self._child.receive()
                self._listening = True
                if number == _STARVED:
                    self._deadline = -math.inf
                    break
                if survey is None:  # it has taken a question up
                    self._deadline = math.inf if number == self._sent else self._time_up()
                if number == self._asked:
                    newest = survey
        except (EOFError, OSError):
            self.close()  # the next `ask` starts another
            return Survey(done=True, error="the solver's process has ended")
        if time.monotonic() > self._deadline:  # it is starved, or deep in a kernel where it hears nothing
            self.close()
            self._in_idle_time, self._patience = False, min(2 * self._patience, _MOST_PATIENCE)
            self._child = self._start()
        elif self._listening and self._question and self._sent != self._asked:
            self._send(connection, self._question)
        return newest

    def close(self) -> None:
        if self._child:
            self._child.close(wait=False)
        self._child, self._sender, self._listening = None, None, False
        self._sent, self._deadline = 0, math.inf

    def _start(self) -> Child:
        return Child(partial(_serve, in_idle_time=self._in_idle_time))

    def _time_up(self) -> float:
        return time.monotonic() + self._patience

    def _send(self, connection: Connection, question: _Question) -> None:
        """From a thread, since a level can be larger than the pipe, and a child that is stuck reads none."""

        def send() -> None:
            with contextlib.suppress(OSError, TypeError):  # the child has ended, or the pipe has been closed
                connection.send(question)

        if not (self._sender and self._sender.is_alive()):
            self._sender = threading.Thread(target=send, daemon=True)
            self._sender.start()
            self._sent, self._deadline = question[0], min(self._deadline, self._time_up())


class _StaleError(Exception):
    """A newer question has come."""


class _Watch:
    """Called at each tick of the work on one question."""

    def __init__(self, keep_going: Callable[[], bool], on_starving: Callable[[], object]) -> None:
        self._keep_going, self._on_starving = keep_going, on_starving
        self._since = time.monotonic(), time.process_time()

    def __call__(self) -> None:
        if not self._keep_going():
            raise _StaleError
        if (waited := time.monotonic() - self._since[0]) > 1:
            if time.process_time() - self._since[1] < _LEAST_SHARE * waited:
                self._on_starving()
            self._since = time.monotonic(), time.process_time()


def _serve(connection: Connection, *, in_idle_time: bool) -> None:
    warm_up(kernels_for())
    give_way(wholly=in_idle_time)
    questions: queue.SimpleQueue[_Question] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(connection, questions.put), daemon=True).start()
    connection.send((0, None))
    while True:
        number, level, held, axes = questions.get()
        connection.send((number, None))  # it has been taken up
        if level and questions.empty():
            on_tick = _Watch(
                questions.empty, lambda: connection.send((_STARVED, None)) if in_idle_time else None
            )
            for survey in _answers(level, held, axes, questions.empty, on_tick):
                connection.send((number, survey))


def _listen(connection: Connection, deliver: Callable[[_Question], None]) -> None:
    """Reads while plans are being played, so that a new question is seen at the next tick."""
    try:
        while True:
            deliver(connection.recv())
    except (EOFError, OSError):
        os._exit(0)


def _answers(
    level: Level, held: Plan, axes: tuple[str, ...], keep_going: Callable[[], bool], on_tick: _Watch
) -> Iterator[Survey]:
    if not level.goals:
        yield Survey(Verdict.NOTHING_TO_SOLVE, done=True)
        return

    try:
        if is_commission(level):
            yield from commission_surveys(level, on_tick)
            return
        with Workers(level, on_tick=on_tick) as workers:
            yield from surveys(Trials(Space(level), workers.run, keep_going), held, axes)
    except _StaleError:
        return
    except Exception as error:  # a level in mid-edit must not end the process that serves the next
        yield Survey(done=True, error=str(error) or type(error).__name__)
