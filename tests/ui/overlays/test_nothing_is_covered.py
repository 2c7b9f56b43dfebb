"""No note lies on a body, a target, a control or another note."""

import itertools

import numpy as np
import pytest
from arcade import LBWH, XYWH
from pyglet.window import key

from game.level import load_level
from game.level.catalogue import level_name, shipped_levels
from game.player.settings import TEXT_SCALES
from game.ui.play.puzzle import Puzzle
from game.ui.room import Cover, Room, Sights, boxes_of
from game.ui.widgets.base import grown, now

REPORTED = {"the-ghost-ball", "cranberries"}


def covers(rect, spot):
    """By the shape's true edge, and not by the boxes that notes are placed with."""
    sides = spot.rim()
    edge = np.linspace(sides[:, 0], sides[:, 1], 60)
    inside = (np.abs(edge.real - rect.x) < rect.width / 2) & (np.abs(edge.imag - rect.y) < rect.height / 2)
    return inside.any() or spot.distance(rect.x, rect.y) == 0


def faults(desk):
    desk.draw()
    app, scene = desk.app, desk.mode.scene()
    table, notes = scene.viewport.rect, list(app.room.notes)
    if app.toasts.texts:
        notes.append(app.toasts.berth)
    if isinstance(desk.mode, Puzzle) and desk.mode.margins.band.message:
        notes += [desk.mode.margins.band.rect] * (not desk.screen.notices.hides_ending)
    rows = np.flatnonzero(scene.shown & scene.roles.changing[scene.indices]).tolist()
    spots = [
        *map(scene.spot, rows),
        *filter(None, (scene.find(target.who) for target in scene.roles.targets)),
    ]
    controls = [each.rect for each in desk.screen.ui.widgets if now(each.visible) and each.rect.y < table.top]
    found = [pair for pair in itertools.combinations(notes, 2) if grown(pair[0], -0.5).overlaps(pair[1])]
    found += [pair for pair in itertools.product(notes, controls) if grown(pair[0], -0.5).overlaps(pair[1])]
    for note in filter(None, (note & table for note in notes)):
        near = (spot for spot in spots if XYWH(*spot.centre, *np.multiply(spot.reach, 2)).overlaps(note))
        found += [(note, spot) for spot in near if covers(note, spot)]
    return found


def cases():
    for path, scale in itertools.product(shipped_levels(), (TEXT_SCALES[0], TEXT_SCALES[-1])):
        marks = () if path.stem in REPORTED and scale > 1 else pytest.mark.soak
        yield pytest.param(path, scale, marks=marks, id=f"{level_name(path)}-{scale}")


@pytest.mark.parametrize(("path", "text_scale"), list(cases()))
def test_a_shipped_level(desk, path, text_scale):
    desk.app.change_settings(text_scale=text_scale)
    level = load_level(path)
    mode = desk.open(level)
    if isinstance(mode, Puzzle):
        for plan in ({}, level.solution):
            mode = desk.open(level, plan)
            desk.frames(3)
            for handle in mode.moves.handles:
                mode.moves.selected = handle
                assert faults(desk) == [], f"planning {handle.verb} {handle.name}"
                assert mode.coach.rect or not mode.coach.control
        desk.type("H")
        assert faults(desk) == [], "with a hint"
        assert not desk.screen.hints.words.endswith("…")
    desk.type("L", "I")
    assert faults(desk) == [], "with a toast"
    desk.type("L", modifiers=key.MOD_SHIFT)
    for _ in range(3):
        for _ in range(45):
            mode.playback.step()
        desk.frames(1)
        assert faults(desk) == [], f"under the lens, at tick {mode.playback.tick}"


def test_a_note_takes_the_only_gap_and_the_next_finds_none():
    room, area = Room(), LBWH(0, 0, 400, 60)
    walls = boxes_of([LBWH(0, 0, 200, 60), LBWH(320, 0, 80, 60)])
    room.sights = lambda: Sights(Cover(walls), Cover(walls[:0]))
    note = room.place((100, 40), XYWH(100, 30, 20, 20), area, 200)
    assert note.left >= 200 and note.right <= 320
    assert room.place((100, 40), XYWH(100, 30, 20, 20), area, 200) is None
