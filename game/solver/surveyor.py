"""Surveys made in a background process, which drops its work as soon as the level changes."""

import math
import os
import queue
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from multiprocessing.connection import Connection

from game.level.dials import fitting_part_of
from game.level.model import Level, Plan
from game.simulation.warmup import warm_up
from game.solver.live import Survey, Verdict, surveys
from game.solver.processes import Child, give_way
from game.solver.space import Space
from game.solver.trials import Trials
from game.solver.workers import Workers

_PATIENCE = 0.5  # s for the child to take up a new question, or else it is replaced

_Question = tuple[int, Level | None, Plan, tuple[str, ...]]  # its number first; no level means "stop"


class Surveyor:
    """Surveys one level at a time in a process of its own. No method waits for it."""

    def __init__(self) -> None:
        self._child: Child | None = Child(_serve)
        self._listening = False
        self._asked = 0
        self._question: _Question | None = None  # the latest, until the child takes it up
        self._sent = 0  # the number of the latest question sent
        self._patience, self._deadline = _PATIENCE, math.inf

    def ask(self, level: Level, held: Plan | None = None, axes: tuple[str, ...] = ()) -> None:
        """Drops the work in hand for this level. `held` is the stored solution unless given.

        `axes` names the map's dials, as in `("cue.angle", "cue.speed")`.
        """
        self._child = self._child or Child(_serve)
        plan = fitting_part_of(level, (level.solution or {}) if held is None else held)
        self._asked += 1
        self._question = (self._asked, replace(level, solution=None), plan, axes)

    def cancel(self) -> None:
        self._asked += 1
        self._question = (self._asked, None, {}, ())

    def poll(self) -> Survey | None:
        """The newest survey of the level last asked about, if there is a new one. Call it every frame."""
        if self._child is None:
            return None
        connection, newest = self._child.connection, None
        try:
            while connection.poll():
                number, survey = connection.recv()
                self._listening = True
                if number == self._sent:
                    self._deadline = math.inf
                if number == self._asked:
                    self._question, newest = None, survey
            if self._listening and self._question and self._sent != self._asked:
                connection.send(self._question)
                self._sent, self._deadline = (
                    self._asked,
                    min(self._deadline, time.monotonic() + self._patience),
                )
        except (EOFError, OSError):
            self.close()  # the next `ask` starts another
            return Survey(done=True, error="the solver's process has ended")
        if time.monotonic() > self._deadline:  # it is deep in a kernel, where nothing can call it off
            self.close()
            self._child = Child(_serve)
            self._patience *= 2  # in case the machine is only busy
        return newest

    def close(self) -> None:
        if self._child:
            self._child.close()
        self._child, self._listening, self._sent, self._deadline = None, False, 0, math.inf


class _StaleError(Exception):
    """A newer question has come."""


def _serve(connection: Connection) -> None:
    warm_up()
    give_way()
    questions: queue.SimpleQueue[_Question] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(connection, questions.put), daemon=True).start()
    connection.send((None, None))
    while True:
        number, level, held, axes = questions.get()
        connection.send((number, None))  # it has been taken up
        if level and questions.empty():
            for survey in _answers(level, held, axes, keep_going=questions.empty):
                connection.send((number, survey))


def _listen(connection: Connection, deliver: Callable[[_Question], None]) -> None:
    """Always reads, so that the editor's sending never has to wait for a chunk of plans to end."""
    try:
        while True:
            deliver(connection.recv())
    except (EOFError, OSError):
        os._exit(0)


def _answers(
    level: Level, held: Plan, axes: tuple[str, ...], keep_going: Callable[[], bool]
) -> Iterator[Survey]:
    if not level.goals:
        yield Survey(Verdict.NOTHING_TO_SOLVE, done=True)
        return

    def drop_if_stale() -> None:
        if not keep_going():
            raise _StaleError

    try:
        with Workers(level, on_tick=drop_if_stale) as workers:
            yield from surveys(Trials(Space(level), workers.run, keep_going), held, axes)
    except _StaleError:
        return
    except Exception as error:  # a level in mid-edit must not end the process that serves the next
        yield Survey(done=True, error=str(error) or type(error).__name__)
