"""A player's machine as something that the editor's tools can work on, with no text to parse."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from game.editor.shaping import fitted, resized
from game.editor.sketch import with_keys
from game.editor.things import Edit, EditError, Ref, item_of, links_among
from game.level import Level, Problem
from game.level.geometry.transforms import Vector
from game.level.limits import MAX_BUILT
from game.level.load import Inspection
from game.level.model.joints import Joint
from game.level.model.layout import parts_by_id
from game.level.model.level import Plan
from game.level.model.parts import Thing
from game.level.model.registry import each_table
from game.level.plans.assembly import assemble
from game.level.plans.building_rules import machine_faults
from game.level.plans.machines import Built, Stock, machine_in, with_machine
from game.level.plans.poses import Pose, pose_of, shifted


@dataclass(frozen=True)
class MachineSource:
    """Immutable. A `Ref` points into `level`, where the plan's parts follow the job's own."""

    job: Level = field(compare=False)
    plan: Plan

    @cached_property
    def level(self) -> Level:
        return assemble(self.job, self.plan, loose=True)

    @cached_property
    def parts(self) -> dict[Ref, Built]:
        """In the order of the bin."""
        return {self._refs[id]: built for id, built in machine_in(self.job, self.plan).items()}

    @cached_property
    def inspection(self) -> Inspection:
        faults = (
            (self._refs[id], fault) for id, fault in machine_faults(self.job, self.plan, self.level).items()
        )
        problems = (Problem(0, f"this {self.parts[ref].stock.noun} {fault}", *ref) for ref, fault in faults)
        return Inspection(self.level, tuple(problems))

    def left(self, stock: Stock) -> int:
        """How many more the bin holds."""
        return stock.supply.count - sum(each.stock.name == stock.name for each in self.parts.values())

    def with_keys(self, changes: Mapping[Ref, Mapping[str, Any]]) -> "MachineSource":
        """Only poses change. A part reshaped alone keeps to the bin's sizes; a joint that follows may not."""
        edited = {ref: with_keys(ref, item_of(self.level, ref), keys) for ref, keys in changes.items()}
        bodies = parts_by_id(self.level)
        after = bodies | {thing.id: thing for thing in edited.values()}
        parts = dict(self.parts)
        for ref in edited.keys() & parts.keys():
            stock = parts[ref].stock
            pose: Pose = pose_of(edited[ref], stock.pattern, after)
            if len(changes) == 1:
                pose = fitted(stock, pose, pose_of(item_of(self.level, ref), stock.pattern, bodies))
            parts[ref] = Built(stock, pose)
        return self._holding(parts.values())

    def add(self, *new: Built) -> Edit:
        """They become the selection. Raises `EditError` if the bin runs out."""
        source = self._holding([*self.parts.values(), *new])
        if len(source.parts) > MAX_BUILT:
            raise EditError(f"A machine may have at most {MAX_BUILT} parts.")
        refs: list[Ref] = []
        for stock in {stock.name: stock for stock, _ in new}.values():
            if source.left(stock) < 0:
                raise EditError(f"The bin holds no more: it had {stock.supply.count} × {stock.noun}.")
            own = [ref for ref, each in source.parts.items() if each.stock.name == stock.name]
            refs += own[stock.supply.count - self.left(stock) :]
        return Edit(source, tuple(refs))

    def copy(self, refs: Sequence[Ref], by: Vector) -> Edit:
        """A joint is copied with the bodies that it holds."""
        chosen = {
            *refs,
            *(ref for ref in links_among(self.level, refs, Joint) if item_of(self.level, ref).body),
        }
        copies = (built for ref, built in self.parts.items() if ref in chosen)
        return self.add(*(Built(stock, shifted(pose, *by)) for stock, pose in copies))

    def remove(self, refs: Sequence[Ref]) -> Edit:
        """A joint that would be left holding nothing goes too."""
        gone = {item_of(self.level, ref).id for ref in refs}
        for joint in self.level.of(Joint):
            if joint.body and {joint.body, joint.other} - {""} <= gone:
                gone.add(joint.id)
        kept = (built for ref, built in self.parts.items() if item_of(self.level, ref).id not in gone)
        return Edit(self._holding(kept), ())

    def with_pose(self, ref: Ref, pose: Pose) -> Edit:
        return Edit(self._holding((self.parts | {ref: self.parts[ref]._replace(pose=pose)}).values()))

    def resize(self, refs: Sequence[Ref], notches: int) -> Edit:
        parts = dict(self.parts)
        for ref in refs:
            parts[ref] = Built(parts[ref].stock, resized(*parts[ref], notches))
        return Edit(self._holding(parts.values()))

    @cached_property
    def _refs(self) -> dict[str, Ref]:
        return {thing.id: Ref(table, number) for table, number, thing in each_table(self.level, Thing)}

    def _holding(self, parts: Iterable[Built]) -> "MachineSource":
        return MachineSource(self.job, with_machine(self.job, self.plan, parts))
