"""The one painter of a level's frames: for play, scrubbing, thumbnails and files alike."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from functools import partial

import numpy as np
from arcade import Rect

from game.components.frame import Frame
from game.level.model.decor import Decor
from game.level.model.level import Level
from game.ui import goals as goals  # importing them registers their views
from game.ui import parts as parts
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.viewport import Viewport
from game.ui.looks.themes import Theme, theme_of
from game.ui.scene import (
    bodies,
    centres,
    contents,
    effects,
    ground,
    joints,
    markers,
    pointers,
    reactions,
    setting,
    surfaces,
)
from game.ui.scene.decor import paint_decor
from game.ui.scene.labels import Labels
from game.ui.scene.paths import Paths, paint_ink, paint_paths
from game.ui.scene.roles import Roles
from game.ui.scene.scene import Scene, spot_of
from game.ui.scene.steps import Steps
from game.ui.scene.views import KindView, view_of
from game.ui.theme import ACCENT, Colour, Look, alpha

RECENT_TICKS = 60  # no effect looks further back; a win's flourish needs this many ticks after it

_MOST_DETAILED_FIXTURES = 3000
_MOST_REPLAYED = 400


class Painter:
    """Make one for each level. What it paints depends only on its arguments."""

    def __init__(self, level: Level, accent: Colour = ACCENT) -> None:
        self.level = level
        self.accent = accent
        self._roles: dict[Theme, Roles] = {}
        self._labels: tuple[Viewport, Look, Labels] | None = None
        self._ground = object()  # stands for its ground, in the canvas's keys
        self._is_in_drag = False
        self._steps = Steps()

    def paint(
        self,
        canvas: Canvas,
        viewport: Viewport,
        frames: Sequence[Frame],
        fraction: float = 1.0,
        *,
        clock: float = 0.0,
        planning: bool = False,
        ghost: Paths | None = None,
        ink: Paths | None = None,
    ) -> None:
        """Paint the table, opaque and clipped to `viewport.rect`, so call this before what lies on it.

        `frames` is a list that ends with the frame to show; trails and sparks come from the `RECENT_TICKS`
        before it. `fraction` is how far to go from the last but one to the last. `clock` is any running
        time in seconds, for what pulses. `planning` adds starting velocities and the cars' routes. `ghost`
        is a finished run's paths, and `ink` those of this one, which are drawn as far as it has got.
        """
        scene = Scene(canvas, viewport, self.roles(canvas), frames, fraction, clock)
        labels = self.labels(canvas, viewport) if scene.has_text else None
        ground_key = self._ground, viewport, ghost, ghost and ghost.tick
        with canvas.using(scene.palette):
            canvas.layer(ground_key, viewport.rect, lambda: _paint_ground(scene, labels, ghost), bake_at=3)
            with canvas.clip(viewport.rect):
                self._paint_action(scene, labels, ink, planning=planning)

    def paint_things(self, canvas: Canvas, viewport: Viewport) -> None:
        """Its things and scenery as they start, with no table under them and no words."""
        roles = self.roles(canvas)
        scene = Scene(canvas, viewport, roles, [roles.start])
        with canvas.using(scene.palette), canvas.clip(viewport.rect):
            paint_decor(scene, [each for each in self.level.of(Decor) if not each.front])
            _paint_fixtures(scene, walls=lambda scene: None)
            self._paint_action(scene, None, None, planning=True)

    def _paint_action(
        self, scene: Scene, labels: Labels | None, ink: Paths | None, *, planning: bool
    ) -> None:
        frames, roles = scene.frames, scene.roles
        steps = self._steps.eventful(frames[-effects.ticks_shown(scene.frame) - 1 :])
        reactions.apply_reactions(scene, steps)
        if self.level.match:
            _paint_score(scene)
        for view in (views := _views(scene)):
            view.paint_beneath(scene)
        bodies.paint_fields(scene)
        markers.paint_wires(scene)
        markers.paint_targets(scene)
        if ink:
            paint_ink(scene, ink)
        effects.paint_trails(scene)
        contents.paint_contents(scene, steps)
        on_top = partial(_paint_bodies_and_marks, scene, labels, planning=planning)
        if len(frames) == 1:  # nothing moves
            still = (each.tobytes() for each in (scene.frame.shapes, scene.frame.goals, scene.frame.joints))
            scene.canvas.replay((roles.identity, scene.viewport, planning, *still), on_top)
        else:
            on_top()
        surfaces.paint_belts(scene, scene.clock if planning else scene.time)
        for view in views:
            view.paint_effects(scene, steps)
        reactions.paint_splashes(scene)
        effects.paint_impacts(scene, steps)
        effects.paint_changes(scene, steps)
        effects.paint_outcome(scene, steps)

    def colours(self, canvas: Canvas) -> AbstractContextManager[None]:
        """For whatever else is drawn on the table."""
        return canvas.using(self.roles(canvas).palette)

    def paint_sample(self, canvas: Canvas, frame: Frame, index: int, rect: Rect) -> None:
        """One of a frame's shapes, present or not, fitted into a rectangle: for the tray."""

        def draw() -> None:
            scene = Scene(canvas, Viewport(self.level.world.size, rect), self.roles(canvas), [frame])
            scene.centre_alone(index, rect)
            bodies.paint_bodies(scene, np.array([index]), detailed=True)

        canvas.replay((self.roles(canvas).identity, rect, frame.shapes[index].tobytes()), draw)

    def paint_outline(
        self, canvas: Canvas, viewport: Viewport, frame: Frame, index: int, colour: Colour
    ) -> None:
        """A line round one of a frame's shapes: selected, under the mouse, or in the way."""
        spot = spot_of(frame, index, viewport)
        spot.draw(canvas, alpha(colour, 0.2), 7, stroke=7)
        spot.draw(canvas, colour, 5, stroke=2)

    def continue_drag(self, other: "Painter") -> None:
        """For a level that differs only in where its built parts stand.

        The words take no notice of that. The ground changes with a fan, and once as a part leaves its ghost.
        """
        self._labels, self._is_in_drag = other._labels, True
        if other._is_in_drag and other.level.single_zones == self.level.single_zones:
            self._ground = other._ground

    def roles(self, canvas: Canvas) -> Roles:
        if (theme := theme_of(self.level, canvas.look)) not in self._roles:
            self._roles[theme] = Roles(self.level, self.accent, theme)
        return self._roles[theme]

    def labels(self, canvas: Canvas, viewport: Viewport) -> Labels:
        if self._labels is None or self._labels[:2] != (viewport, canvas.look):
            roles = self.roles(canvas)
            self._labels = viewport, canvas.look, Labels(Scene(canvas, viewport, roles, [roles.start]))
        return self._labels[2]


def _views(scene: Scene) -> list[KindView]:
    """Last kind first, so that zones lie under what parts draw."""
    return list(dict.fromkeys(map(view_of, reversed(scene.roles.kinds))))


def _paint_ground(scene: Scene, labels: Labels | None, ghost: Paths | None) -> None:
    # The cloth and the scenery are layers of their own, which outlast an edit.
    canvas, roles, rect = scene.canvas, scene.roles, scene.viewport.rect
    cloth = roles.level.world, roles.accent, scene.viewport

    def paint_scenery() -> None:
        paint = setting.paint_backdrop if roles.theme.name else ground.paint_cloth
        canvas.layer(cloth, rect, lambda: paint(scene), bake_at=2)
        setting.paint_scenery(scene, front=False)

    canvas.layer((cloth, roles.level.of(Decor)), rect, paint_scenery, bake_at=1 if roles.theme.name else 2)
    if roles.theme.contours:
        setting.paint_contours(scene)
    if roles.level.match:
        ground.paint_net(scene)
    _paint_fixtures(scene, setting.paint_frame if roles.theme.name else ground.paint_walls)
    if labels:
        labels.paint_notes(scene)
    if ghost:
        paint_paths(scene, ghost)


def _paint_fixtures(scene: Scene, walls: Callable[[Scene], None]) -> None:
    for view in _views(scene):
        view.paint_ground(scene, over_walls=False)
    fixtures = np.flatnonzero(scene.shown & ~scene.roles.changing[scene.indices])
    bodies.paint_fixed_bodies(scene, fixtures, detailed=len(fixtures) <= _MOST_DETAILED_FIXTURES)
    walls(scene)
    for view in _views(scene):
        view.paint_ground(scene, over_walls=True)


def _paint_bodies_and_marks(scene: Scene, labels: Labels | None, *, planning: bool) -> None:
    """None of these follows the clock."""
    if planning:
        for view in _views(scene):
            view.paint_plan(scene)
        pointers.paint_velocities(scene)
    _paint_fittings(scene)
    if has_joints := len(scene.frame.joints):
        joints.paint_links(scene)
    _paint_moving_bodies(scene)
    if has_joints:
        joints.paint_pins(scene)
    scene.canvas.replay(
        (scene.roles.identity, scene.viewport), lambda: setting.paint_scenery(scene, front=True)
    )
    markers.paint_badges(scene, on_movers=True)
    if scene.has_text and not planning:
        centres.paint_centres(scene)
    if labels:
        labels.paint_labels(scene, planning=planning)
    pointers.paint_strays(scene)


def _paint_fittings(scene: Scene) -> None:
    """Gates, paddles, breakables and the player's parts, and the badges of all that stays in place."""
    rows = scene.roles.fittings[scene.indices].nonzero()[0]

    def draw() -> None:
        shown = rows[scene.shown[rows]]
        bodies.paint_open_gates(scene)
        bodies.paint_fixed_bodies(scene, shown, detailed=len(shown) <= bodies.CROWD)
        markers.paint_badges(scene, on_movers=False)

    if len(rows) > _MOST_REPLAYED:
        draw()
    else:
        shapes, states = scene.shapes.take(rows), scene.frame.goals
        state = [scene.spots[rows], scene.shown, states["progress"], states["done"], states["needed"]]
        state += [shapes[name] for name in ("mass", "bounce", "hits_left")]  # not the counts of impacts
        scene.canvas.replay(
            (scene.roles.identity, scene.viewport, *(array.tobytes() for array in state)), draw
        )


def _paint_moving_bodies(scene: Scene) -> None:
    """In a crowd, only the largest and the player's keep their detail."""
    roles, moving = scene.roles, scene.moving
    if len(moving) > bodies.CROWD:
        sizes = scene.spots[:, 4][moving] + scene.spots[:, 2][moving]
        notable = (sizes > 2 * sizes.mean()) | roles.notable[scene.indices[moving]]
        notable &= notable.sum() <= bodies.CROWD
        bodies.paint_bodies(scene, moving[~notable], detailed=False)
        moving = moving[notable]
    bodies.paint_bodies(scene, moving, detailed=True)


def _paint_score(scene: Scene) -> None:
    table = scene.viewport.table
    height = min(table.height * 0.2, 110)
    colour = alpha(scene.palette.text, 0.6 if scene.canvas.look.high_contrast else 0.22)
    for side, points in zip((-1, 1), scene.frame.score, strict=True):
        scene.canvas.numeral(
            str(points), table.x + side * height * 0.9, table.top - height * 0.8, colour, height
        )
