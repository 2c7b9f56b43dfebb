"""What a picture of a run adds to its paths: the impacts in order, and a chart of a run on one track."""

import numpy as np
from arcade import LRBT

from game.components.frame import TICK
from game.ui.overlays.readouts import on_table
from game.ui.scene.label_placement import FreeSpace, places_round
from game.ui.scene.paths import MOST_IMPACTS, Paths
from game.ui.scene.scene import Scene, Spot
from game.ui.theme import Size, alpha, legible

_MOST_NUMBERED = 32
_LEAST_CHART = 70  # canvas units


def paint_meetings(scene: Scene, paths: Paths, room: FreeSpace) -> None:
    """A dot at each impact. If they are few, each has its number and the outlines of the two that met."""
    if len(paths.impacts) >= MOST_IMPACTS:
        return
    canvas, roles, few = scene.canvas, scene.roles, len(paths.impacts) <= _MOST_NUMBERED
    dots = [
        Spot(*scene.viewport.to_canvas(hit["x"], hit["y"]), 0, 0, 3 if few else 2) for hit in paths.impacts
    ]
    for hit, angles in zip(paths.impacts, paths.impact_angles, strict=True) if few else ():
        for side, angle in zip(("first", "second"), angles, strict=True):
            if (row := int(hit[side])) < len(roles.parts) and roles.changing[row]:
                x, y = scene.viewport.to_canvas(*hit[f"{side}_centre"])
                spot = scene.spot(row).moved_to(x, y, angle - scene.angle_of(row))
                spot.draw(canvas, alpha(on_table(canvas, roles.colour_of(row)), 0.5), stroke=1.2)
    for dot in dots:
        dot.draw(canvas, alpha(scene.palette.star, 0.5 if few else 0.2), 3, blur=5)
        dot.draw(canvas, alpha(scene.palette.text, 1 if few else 0.7))
    room.block(dots, 2)
    tracks = scene.viewport.points(paths.points()).reshape(-1, 2)
    room.block([Spot(x, y, 0, 0, 2) for x, y in tracks[:: len(tracks) // 1500 + 1].tolist()], 0.05)
    for number, dot in enumerate(dots if few else (), start=1):
        places = places_round(dot, (7, 7), 4) + places_round(dot, (7, 7), 18)
        x, y = places[room.take(places, (7, 7))]
        canvas.disc(x, y, 9, alpha(scene.palette.room, 0.85))
        canvas.numeral(str(number), x, y, legible(scene.palette.star, scene.palette.room), 12)


def paint_timetable(scene: Scene, paths: Paths, room: FreeSpace) -> None:
    """Paths along one track hide each other, so they are also spread out by time, above it or below."""
    canvas, table = scene.canvas, scene.viewport.table
    tracks = scene.viewport.points(paths.points())
    heights = tracks[..., 1][~np.isnan(tracks[..., 1])]
    if tracks.shape[1] < 2 or not len(heights) or np.ptp(heights) > 30 or len(tracks) < 2:
        return
    clear = max(scene.spot(row).reach[1] for row in paths.rows.tolist()) + 48
    spans = (heights.max() + clear, table.top - 20), (heights.min() - clear, table.bottom + 20)
    start, end = spans[0] if heights.mean() < table.y else spans[1]
    if (end - start) * (start - heights.mean()) < 0 or abs(end - start) < _LEAST_CHART:
        return
    chart = LRBT(table.left + 4, table.right - 4, min(start, end) - 14, max(start, end) + 14)
    canvas.box(chart, alpha(scene.palette.room, 0.8), 6)
    room.block([Spot(chart.x, chart.y, chart.width / 2, chart.height / 2, 0)], 0.3)
    tracks[..., 1] = np.linspace(start, end, tracks.shape[1])
    with canvas.clip(chart):
        colours = [
            legible(scene.roles.colour_of(each), scene.palette.room, 3) for each in scene.indices[paths.rows]
        ]
        canvas.ribbons(tracks, np.array(colours), 2)
    for seconds, y in ((0, start), (paths.tick * TICK, end)):
        canvas.text(f"{seconds:.3g} s", chart.left + 8, y, scene.palette.muted, Size.SMALL)
