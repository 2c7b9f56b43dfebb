"""How one move looks on the table, and how the mouse and the keys change it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Protocol, TypeVar

from arcade import XYWH, Rect

from game.level.geometry.shapes import Shapes, distances
from game.level.model.joints import Joint
from game.level.model.layout import answers_to, parts_by_id
from game.level.model.level import Level
from game.level.model.moves import Move
from game.level.model.parts import Part
from game.player.planner import Planner, Values
from game.player.progress import Progress
from game.text.names import name_in_words
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.icons import Icon
from game.ui.gfx.pen import Point
from game.ui.gfx.viewport import Viewport
from game.ui.keys import Keyboard
from game.ui.painter import Painter
from game.ui.room import Room
from game.ui.scene.handles import paint_halo, paint_tag, tag_size
from game.ui.scene.scene import Scene, Spot, spot_of
from game.ui.scene.tags import paint_leader
from game.ui.scene.views import VIEWS, KindView, view_of
from game.ui.sound.synthesis import Cue
from game.ui.theme import Colour

if TYPE_CHECKING:  # a picture of a level loads neither the kernels nor the sound driver
    from game.player.timeline import Timeline
    from game.ui.sound.mixer import Sounds

M = TypeVar("M", bound=Move, covariant=True)

REACH = 16.0  # canvas units from a handle within which a press takes it
_TAG_REACHES = (30, 200)  # how far a tag may be moved
_MOST_MARKED = 40  # of the many parts that a tag may name


class Host(Protocol):
    """What a handle needs of the `App`, which cannot be imported here: its thumbnails draw moves."""

    canvas: Canvas
    sounds: "Sounds"
    progress: Progress
    idle_clock: float
    pointer: Point
    using_keys: bool
    keyboard: Keyboard
    room: Room


@dataclass
class Board:
    """What every handle works on."""

    app: Host
    planner: Planner
    timeline: "Timeline"
    viewport: Viewport
    painter: Painter


class Handle(Generic[M]):
    """A move in play. As it stands here, the arrow keys and the panel of dials work it."""

    icon: ClassVar[Icon] = Icon.SLIDERS  # on its chip in the tray
    dragged: ClassVar[bool] = False  # the mouse drags it out on the table, and until then it has no values
    # For each control that the coach teaches, starting with its verb: the words for the mouse, and the keys.
    advice: ClassVar[dict[str, tuple[str, str]]] = {}

    def __init__(self, board: Board, move: M) -> None:
        self.board, self.move, self.verb = board, move, type(move).__name__.lower()
        self.planner, self.viewport = board.planner, board.viewport
        self.dials = self.planner.dials[move]
        self.subjects = self.planner.subjects(move)[:_MOST_MARKED]
        self.name = name_in_words(self.planner.level, move.body, "every")
        self.solution: Values = {}  # the stored one's values, while the player has asked to see them
        self._spots: dict[int, Spot] = {}
        self._spots_in = board.timeline.first

    @property
    def accent(self) -> Colour:
        """The theme's on the table, and the chapter's beside it."""
        return self.board.app.canvas.palette.accent or self.board.painter.accent

    @property
    def values(self) -> Values:
        return self.planner.values(self.move)

    @property
    def on_table(self) -> list[int]:
        """Those of its parts that are not in the tray."""
        in_tray = {
            place.body for place in self.planner.level.places if (place.body, "x") not in self.planner.plan
        }
        return [index for index in self.subjects if self.planner.parts[index].id not in in_tray]

    def renumber(self) -> None:
        self.subjects = self.planner.subjects(self.move)[:_MOST_MARKED]

    def value(self, name: str) -> float:
        return self.values.get(name, self.planner.resting_value(self.dials[name]))

    def set(self, **wanted: float) -> None:
        before = self.values
        self._changed(before, self.planner.set(self.move, **wanted))

    def nudge(self, name: str, notches: int) -> None:
        if name in self.dials and notches:
            before = self.values
            self._changed(before, self.planner.nudge(self.move, name, notches))

    def centre(self, index: int) -> Point:
        return self.spot(index).centre

    def spot(self, index: int) -> Spot:
        if (first := self.board.timeline.first) is not self._spots_in:
            self._spots, self._spots_in = {}, first
        if index not in self._spots:
            self._spots[index] = spot_of(first, index, self.viewport)
        return self._spots[index]

    def tag_spots(self, canvas: Canvas) -> list[Spot]:
        """Roughly where it writes on the table, for a ghost's words to keep clear."""
        return []

    def extent(self, index: int) -> Rect:
        """The upright box round a part, on the canvas."""
        spot = self.spot(index)
        across, up = spot.reach
        return XYWH(spot.x, spot.y, max(2 * across, 8), max(2 * up, 8))

    def radius(self, index: int) -> float:
        extent = self.extent(index)
        return max(extent.width, extent.height) / 2

    def distance_to_parts(self, x: float, y: float) -> float:
        """From a point to the nearest of its parts; 0 inside one."""
        if self.board.timeline.first.outlines:
            return min(
                (self.spot(index).distance(x, y) for index in self.on_table[:_MOST_MARKED]), default=math.inf
            )
        rows = self.board.timeline.first.shapes[self.on_table]
        apart = distances(Shapes(*(rows[name] for name in Shapes._fields)), *self.viewport.to_metres(x, y))
        return max(float(apart.min(initial=math.inf)), 0) * self.viewport.scale

    def tag(self, canvas: Canvas, text: str, at: Point, colour: Colour | None = None) -> None:
        """A move's numbers, kept inside the table's area, and moved aside from what they would hide."""
        area, room, size = self.viewport.rect, self.board.app.room, tag_size(canvas, text)
        x = min(max(at[0], area.left + size[0] / 2 + 2), area.right - size[0] / 2 - 2)
        y = min(max(at[1], area.bottom + size[1] / 2 + 2), area.top - size[1] / 2 - 2)
        about = XYWH(x, y, 0, 0)
        places = (room.place(size, about, area, reach, wanted=(x, y)) for reach in _TAG_REACHES)
        rect = next(filter(None, places), None) or room.take(XYWH(x, y, *size))
        paint_leader(canvas, rect, about, colour or canvas.palette.text)
        paint_tag(canvas, text, (rect.x, rect.y), colour)

    def distance(self, x: float, y: float, selected: bool) -> float:
        """How far a press is from anything of this move's. The nearest handle within `REACH` gets it."""
        return self.distance_to_parts(x, y) + 5  # another move of the same part comes first

    def press(self, x: float, y: float) -> None: ...

    def drag(self, x: float, y: float) -> None: ...

    def release(self) -> None: ...

    def arrow(self, right: int, up: int) -> None:
        """An arrow key, in notches."""
        self.nudge(next(iter(self.dials)), right + up)

    def turn(self, notches: int) -> None:
        """The turning keys."""
        self.nudge("angle" if "angle" in self.dials else next(iter(self.dials)), notches)

    def wheel(self, notches: int) -> None:
        self.turn(notches)

    def paint_sample(self, canvas: Canvas, rect: Rect) -> None:
        """What it acts on, for its chip."""
        self.board.painter.paint_sample(canvas, self.board.timeline.first, self.subjects[0], rect)

    def draw(self, canvas: Canvas, selected: bool, hovered: bool) -> None:
        for index in self.on_table:
            paint_halo(
                canvas, self.spot(index), self.accent, self.board.app.idle_clock, active=hovered or selected
            )

    def draw_ghost(self, canvas: Canvas, solution: Values) -> None:
        """The stored solution's choice for this move."""

    def lessons(self, chip: Rect) -> Iterator[tuple[str, Rect]]:
        """What the coach could teach about it now, and where. `chip` is its place in the tray."""
        if self.on_table and self.verb in self.advice:
            extent = self.extent(self.on_table[0])
            yield self.verb, extent.resize(0, extent.height + 30)

    def _changed(self, before: Values, accepted: bool) -> None:
        app = self.board.app
        if self.values != before:
            app.sounds.play(Cue.TICK if accepted else Cue.REFUSE)
            if before and self.verb == "place" and self.values.get("angle") != before.get("angle"):
                app.progress.learn("turn")
            for name in ("speed", "follow"):
                if before and self.values.get(name) != before.get(name):
                    app.progress.learn(name)
            app.progress.learn(self.verb)


class MoveView(KindView):
    """A kind of move in pictures and in the editor. `chosen` is empty while the move is untouched."""

    handle: ClassVar[type[Handle[Any]]] = Handle

    def usual(self, level: Level, part: Part) -> dict[str, Any]:
        """The keys, besides `body`, that its tool gives it for a part."""
        return {}

    def note(self, move: Any, chosen: Values, *, ran: bool) -> str:
        """In a picture: what was chosen, or else what is on offer."""
        return ", ".join(
            f"{dial.name} {span(*[chosen[dial.name]] * 2 if dial.name in chosen else dial.notches[[0, -1]])}"
            for dial in move.dials()
        )

    def paint_offer(self, scene: Scene, move: Any, spot: Spot, chosen: Values, clock: float) -> list[Spot]:
        """In a picture, round one of its parts. Returns what notes must keep clear of."""
        paint_halo(scene.canvas, spot, scene.roles.accent)
        return []

    def paint_in_editor(
        self, canvas: Canvas, viewport: Viewport, move: Any, spot: Spot | None, active: bool
    ) -> None:
        """`spot` is the first of its parts."""


VIEWS[Move] = MoveView()


def move_view(kind: type) -> MoveView:
    view = view_of(kind)
    assert isinstance(view, MoveView), f"the view for {kind.__name__} must be a MoveView"
    return view


def joint_spots(level: Level, name: str, viewport: Viewport) -> list[Spot]:
    """The middle of each joint that answers to a name, as it starts."""
    joints = [joint for joint in level.of(Joint) if answers_to(joint, name)][:_MOST_MARKED]
    parts = parts_by_id(level) if joints else {}
    middles = ([(near + far) / 2 for near, far in zip(*joint.ends(parts), strict=True)] for joint in joints)
    return [Spot(*viewport.to_canvas(*middle), 0, 0, 0) for middle in middles]


def span(least: float, most: float) -> str:
    return f"{least:g}" if least == most else f"{least:g} to {most:g}"
