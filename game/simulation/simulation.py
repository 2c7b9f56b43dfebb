"""One level being played."""

import math
from collections.abc import Callable, Iterator
from types import TracebackType

import esper

from game.components.frame import TICK, Frame, Outcome
from game.ecs.store import Store, current_store
from game.ecs.world import PrivateWorld
from game.level.model.layout import answers_to, lay_out
from game.level.model.level import Level, Plan
from game.level.plans.assembly import assemble
from game.level.plans.dials import dials_of, plan_to_row
from game.level.strings import quoted, suggestion
from game.mechanics.pointer import Grab, Pointer
from game.simulation import measures
from game.simulation.planning import Moves
from game.simulation.schedule import Schedule, Systems
from game.simulation.snapshots import Snapshot, Snapshots
from game.simulation.spawning import spawn
from game.systems import Render


class Simulation:
    """A level in an esper world of its own, with the player's plan applied. Close it, or use `with`.

    Each of `systems` is an `esper.Processor` with a `stage`, or a class to make one from. `setup(simulation)`
    runs once in the world, after the level is spawned and before the plan is applied, and what it adds
    outlives `reset`. In a commission, `level` and `parts` have the plan's machine on the table, and a `reset`
    to another machine makes the world anew, `setup` and all. Later, plain esper calls reach the entities
    inside `with simulation.world:`.
    """

    def __init__(
        self,
        level: Level,
        plan: Plan | None = None,
        *,
        systems: Systems = (),
        setup: "Callable[[Simulation], object] | None" = None,
    ) -> None:
        self._systems = tuple(systems) if isinstance(systems, Iterator) else systems  # it may be read again
        self._setup = setup
        self._dials = dials_of(level)
        self._substeps = range(level.world.substeps)
        self._dt = TICK / level.world.substeps
        self._render = Render()
        self._spawn(assemble(level, plan), plan)

    def _spawn(self, level: Level, plan: Plan | None) -> None:
        self.level = level
        self.parts = lay_out(level)
        self.world = PrivateWorld()
        try:
            with self.world:
                self._entities = spawn(level, self.parts)
                self._moves = Moves(level, self.parts, self._entities)
                self._schedule = Schedule(self._systems)
                self._snapshots = Snapshots(self._schedule.systems, shared=[self, level])
                if self._setup is not None:
                    self._render.process()  # so that it can read `frame`
                    self._setup(self)
                    esper.clear_dead_entities()
                self._install()
                self._untouched = self._snapshots.take()
            self._start(plan)
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> "Simulation":
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        self.close()

    def close(self) -> None:
        self.world.close()

    @property
    def frame(self) -> Frame:
        """The world after the latest tick."""
        return self._render.frame

    def entity(self, id: str) -> int:
        """The entity of a part, a zone or a joint, or of a wall such as "left". Raises `KeyError` if none."""
        if id in self._entities:
            return self._entities[id]
        if members := [quoted(part.id) for part in self.parts if answers_to(part, id)]:
            raise KeyError(f"{quoted(id)} is a tag, a row or a grid; name one member, such as {members[0]}")
        raise KeyError(f"nothing in the level has the id {quoted(id)}{suggestion(id, self._entities)}")

    def tick(self) -> Frame:
        """Move on by 1/60 s. Bodies go on moving once the run is won or lost."""
        with self.world:
            for _ in self._substeps:
                if esper.get_component(Store) is not self._installed_for:  # entities have come or gone
                    self._install()
                esper.process(self._dt)
            esper.clear_dead_entities()
            self._render.process()
        return self._render.frame

    def run(self, seconds: float | None = None) -> Frame:
        """Tick until the run is won, lost or out of time; or for just so many seconds, whatever happens."""
        if seconds is not None:
            for _ in range(round(seconds / TICK)):
                self.tick()
        else:
            for _ in self._ticks_to_the_end():
                pass
        return self.frame

    def reset(self, plan: Plan | None = None) -> None:
        """Go back to the start, with this plan. Unknown dials are left out; values go unchecked."""
        if self.level.job and (level := assemble(self.level, plan)) != self.level:
            self.close()
            self._render = Render()
            self._spawn(level, plan)
        else:
            self._start(plan)

    def _start(self, plan: Plan | None) -> None:
        with self.world:
            self._snapshots.restore(self._untouched)
            self._moves.make(current_store(), plan_to_row(self._dials, plan or {})[None])
            self._render.process()

    def snapshot(self) -> Snapshot:
        with self.world:
            return self._snapshots.take()

    def restore(self, snapshot: Snapshot) -> None:
        """Go back to a snapshot. The frame is then that tick's, but without its impacts."""
        with self.world:
            self._snapshots.restore(snapshot)
            self._render.process()

    def state_hash(self) -> str:
        """The same for the same run, on any machine."""
        with self.world:
            return measures.state_hash(current_store(), 0)

    def energy(self) -> float:
        """Kinetic, gravitational and in springs, in joules."""
        with self.world:
            return measures.energy(current_store())

    def point_at(self, x: float, y: float) -> None:
        """Move the player's pointer, which a mouse-driven paddle and a grabbed body follow."""
        width, height = self.level.world.size
        with self.world:
            for _, pointer in esper.get_component(Pointer):
                pointer.x, pointer.y, pointer.seen = min(max(x, 0), width), min(max(y, 0), height), True

    def grab(self, x: float, y: float) -> bool:
        """Take hold of the moving body at a point, and say whether there was one."""
        self.point_at(x, y)
        with self.world:
            store = current_store()
            found = measures.body_at(store, x, y)
            self._hold(found and Grab(store.entities[found[0]], found[1]))
        return found is not None

    def let_go(self) -> None:
        """The body flies on as it was moving."""
        with self.world:
            self._hold(None)

    def _ticks_to_the_end(self) -> Iterator[Frame]:
        last = last_tick(self.level)
        while self.frame.outcome == Outcome.OPEN and self.frame.tick < last:
            yield self.tick()

    def _hold(self, grab: Grab | None) -> None:
        for player, _ in esper.get_component(Pointer):
            esper.try_remove_component(player, Grab)
            if grab:
                esper.add_component(player, grab)

    def _install(self) -> None:
        self._installed_for = current_store().query
        self._schedule.install()


def last_tick(level: Level) -> int:
    """The tick in which the time limit falls."""
    return math.ceil(level.world.time_limit / TICK - 1e-6)
