"""The order of the systems. The game, its previews, the checker and the solver all run this one step.

A tick is 1/60 s. It runs the step once for each of the level's substeps, and then `Render`.
"""

from collections.abc import Iterable

import esper

from game.mechanics.registry import SYSTEMS
from game.systems import Broadphase, ClosingKick, Gravity, Integrate, Narrowphase, Resolve, Stage
from game.systems.clock import Clock

Systems = Iterable[type[esper.Processor] | esper.Processor]


class Schedule:
    """In each stage the game's own systems run first, and then the others in the order given."""

    def __init__(self, others: Systems = ()) -> None:
        own = sorted(SYSTEMS, key=lambda system: (SYSTEMS[system].order, system.__name__))
        staged = [(SYSTEMS[system].stage, system()) for system in own] + _staged(others)
        stages = {stage: [system for each, system in staged if each is stage] for stage in Stage}
        steady = {system for system in own if SYSTEMS[system].steady}
        instant = {system for system in own if SYSTEMS[system].instant}
        self._varying = [system for system in stages[Stage.FORCES] if type(system) not in steady]
        self._rules = [system for system in stages[Stage.REACT] if type(system) in instant]
        self._resolve, self._closing_kick = Resolve(), ClosingKick()
        self.systems: list[esper.Processor] = [
            *stages[Stage.CONTROL],
            Gravity(),
            *stages[Stage.FORCES],
            Clock(),
            Integrate(),
            Broadphase(),
            Narrowphase(),
            self._resolve,
            self._closing_kick,
            *stages[Stage.REACT],
        ]

    def install(self) -> None:
        """Give esper's current world those of the systems that have work to do in it."""
        for place, system in enumerate(self.systems):
            esper.remove_processor(type(system))
            if _is_needed(system):
                esper.add_processor(system, priority=-place)
        self._resolve.rules = tuple(filter(_is_needed, self._rules))
        self._closing_kick.forces = tuple(filter(_is_needed, self._varying))


def _is_needed(system: esper.Processor) -> bool:
    needs = getattr(system, "needs", None)
    return needs is None or bool(esper.get_component(needs))


def _staged(systems: Systems) -> list[tuple[Stage, esper.Processor]]:
    """Raises `TypeError` or `ValueError` for what cannot join a step."""
    if not isinstance(systems, Iterable):
        raise TypeError(f"systems must be a list, such as systems=[{getattr(systems, '__name__', 'Blow()')}]")
    staged: dict[type, tuple[Stage, esper.Processor]] = {}
    for given in systems:
        kind = given if isinstance(given, type) else type(given)
        if not issubclass(kind, esper.Processor):
            raise TypeError(f"a system is an esper.Processor, or a subclass of it, which {given!r} is not")
        if not isinstance(stage := getattr(given, "stage", None), Stage):
            raise TypeError(f"{kind.__name__} needs a stage: Stage.CONTROL, Stage.FORCES or Stage.REACT")
        if kind in staged:
            raise ValueError(f"{kind.__name__} is given twice, but esper keeps one processor of each class")
        staged[kind] = stage, given() if isinstance(given, type) else given
    return list(staged.values())
