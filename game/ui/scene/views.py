"""How each kind of table looks and is edited: the hooks, and their look-up by class."""

from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from typing import Any, ClassVar, TypeVar

from game.editor.chart import Chart
from game.editor.grips import Grip, body_grips, spacing_grip
from game.editor.things import Ref, item_of, named_by, references_of
from game.level.model.goals import Goal, Objective
from game.level.model.layout import parts_by_id
from game.level.model.parts import Part, Thing, Vector
from game.level.model.parts.base import RepeatingThing
from game.level.model.registry import tables_of
from game.ui.gfx.batch import Array
from game.ui.gfx.icons import Icon
from game.ui.scene.scene import Scene, Spot
from game.ui.scene.steps import Step
from game.ui.theme import Colour
from game.ui.tool import Tool


class KindView:
    """With no hook overridden, a part is a plain solid of its `shape`, with grips that resize it.

    The painter calls the hooks that take only a scene once for each kind that the level has.
    """

    tools: ClassVar[tuple[Tool, ...]] = ()
    own_face: ClassVar[bool] = False  # `paint_bodies` covers it, and its bounce and a mass of 1 go unmarked

    def paint_ground(self, scene: Scene, *, over_walls: bool) -> None:
        """What lies still through a run: first under the fixed parts, then over them and the walls."""

    def paint_beneath(self, scene: Scene) -> None:
        """In every frame, under the moving bodies. It may follow `scene.clock`."""

    def paint_plan(self, scene: Scene) -> None:
        """Only before a run."""

    def paint_bodies(self, scene: Scene, spots: Array, indices: Array) -> None:
        """Over the plain solids of some of its parts: a row of `Spot` values and an index for each."""

    def paint_face(self, scene: Scene, spot: Spot, part: Any) -> None:
        """Over the edge of one of its parts that nothing can push."""

    def paint_effects(self, scene: Scene, steps: list[Step]) -> None:
        """Over all the bodies, from what happened in the last few ticks."""

    def facts(self, thing: Any) -> list[str]:
        """Its numbers, to be noted on the table before a run."""
        return []

    def grips(self, item: Any, at: Vector, pixel: float) -> Iterator[Grip]:
        """`at` is its centre, or that of the first thing it names, and `pixel` a pixel's size: in metres."""
        return body_grips(item, pixel) if isinstance(item, Thing) else iter(())


class JointView(KindView):
    """The painter draws the joints of a frame by their `JointKind`, so this only notes and edits them."""

    def joint_grips(self, joint: Any, parts: Mapping[str, Part], pixel: float) -> Iterator[Grip]:
        """`parts` are by id."""
        return iter(())


class ObjectiveView(KindView):
    icon: ClassVar[Icon] = Icon.FLAG  # on its target
    ends_in_impact: ClassVar[bool] = False  # so a win is celebrated there

    def paint_target(self, scene: Scene, spot: Spot, colour: Colour) -> None:
        """Besides its badge."""


VIEWS: dict[type, Any] = {object: KindView(), Objective: ObjectiveView()}
View = TypeVar("View", bound=type[KindView])


def view_for(kind: type) -> Callable[[View], View]:
    def add(view: View) -> View:
        VIEWS[kind] = view()
        for tool in view.tools:
            tool.table = tables_of(kind)[0]
        return view

    return add


def view_of(kind: type) -> KindView:
    """That of the class, or else of its nearest ancestor that has one."""
    view: KindView = VIEWS.get(kind) or next(VIEWS[base] for base in kind.__mro__ if base in VIEWS)
    return view


def objective_view(goal: Goal) -> ObjectiveView:
    view: ObjectiveView = VIEWS.get(type(goal.objective), VIEWS[Objective])
    return view


def grips_of(chart: Chart, ref: Ref, pixel: float) -> list[Grip]:
    if ref.is_stored:
        return []
    level, item = chart.level, item_of(chart.level, ref)
    if isinstance(view := view_of(type(item)), JointView):
        return list(view.joint_grips(item, parts_by_id(level), pixel))
    named = (each for field, name in references_of(level, ref) for each in named_by(level, field, name))
    centres = chart.centres([ref]) or chart.centres(islice(named, 1))
    grips = list(view.grips(item, centres[0], pixel)) if centres else []
    is_many = isinstance(item, RepeatingThing) and item.members > 1
    return [*grips, spacing_grip(item, item.centre)] if is_many else grips
