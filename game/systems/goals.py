"""What follows from a step's contacts: breakage, pockets, switches, the score, and winning or losing."""

from game.components.rules import Breakable, Goal, Pocket, Served, Switch
from game.ecs.store import current_store
from game.ecs.system import TableSystem
from game.physics.rules.judging import judge
from game.physics.rules.match import referee
from game.physics.rules.presence import break_bodies, swallow_bodies, work_switches


class Breakage(TableSystem):
    """Takes each `Breakable` with no hits left off the table."""

    needs = Breakable

    def process(self, dt: float) -> None:
        store = current_store()
        break_bodies.run(store.scenes, store.bodies)


class Pockets(TableSystem):
    """Takes each body that has entered a `Pocket` off the table."""

    needs = Pocket

    def process(self, dt: float) -> None:
        store = current_store()
        swallow_bodies.run(store.scenes, store.bodies, store.zones, store.work.log)


class Switches(TableSystem):
    """Opens and closes the gates of each `Switch` that was worked, or springs back."""

    needs = Switch

    def process(self, dt: float) -> None:
        store = current_store()
        work_switches.run(store.scenes, store.bodies, store.zones, store.switches, store.work.log)


class Referee(TableSystem):
    """Keeps the score of a match, and serves."""

    needs = Served

    def process(self, dt: float) -> None:
        store = current_store()
        referee.run(store.scenes, store.bodies, store.matches)


class Goals(TableSystem):
    """Judges each `Goal`, and from them the `Run`. A world with none runs free."""

    needs = Goal

    def process(self, dt: float) -> None:
        store = current_store()
        judge.run(store.scenes, store.bodies, store.zones, store.switches, store.goals, store.work.log)
