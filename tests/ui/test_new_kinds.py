"""A part, a goal and a move that the game has never heard of work once they are registered."""

import pickle
import runpy
import tomllib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar

import jsonschema
import numpy as np
import pytest
from arcade import LBWH

from game.editor.things import Ref, title_of
from game.level import LevelError, parse_level
from game.level.geometry.shapes import box
from game.level.model.goals import Goal, Objective
from game.level.model.goals.base import OBJECTIVES, register_objective
from game.level.model.keys import EXTENT, PLACE, SECONDS, Form, Key, key
from game.level.model.layout import lay_out, rule_names
from game.level.model.moves import Move
from game.level.model.parts import Part
from game.level.model.registry import TABLES, Item, register
from game.level.plans.legality import plan_problems
from game.text.goals import describe_goal
from game.text.plans import describe_plan
from game.ui.editor.layout import TOOLBOX
from game.ui.editor.tools import all_tools
from game.ui.gfx.icons import Icon
from game.ui.gfx.viewport import Viewport
from game.ui.moves.base import MoveView
from game.ui.overlays.opening import paint_opening
from game.ui.painter import Painter
from game.ui.scene.still import still_frame
from game.ui.scene.views import VIEWS, KindView, ObjectiveView, view_for
from game.ui.tool import Tool

MAGENTA, LIME, CYAN = (255, 0, 255, 255), (0, 255, 0, 255), (0, 255, 255, 255)
VIEWPORT = Viewport((16, 9), LBWH(0, 0, 640, 360))
LEVEL = """
tile = [{ id = "slab", at = [8, 2], side = 1 }]
ball = [{ id = "cue", at = [3, 2], radius = 0.25 }]
zone = [{ id = "bay", at = [12, 6], radius = 1 }]
tether = [{ body = "slab" }]
slide = [{ body = "slab", range = [2, 10] }]
goal = [{ body = "cue", stay = "bay", seconds = 2 }]
solution = { slab = { along = 6 } }
"""


@dataclass(frozen=True, kw_only=True)
class Tile(Part):
    """A fixed square."""

    at: tuple[float, float] = key(Form.VECTOR, "Its centre.", **PLACE)
    side: float = key(Form.NUMBER, "Its width.", **EXTENT)

    def shape(self):
        return box(self.at, (self.side, self.side))

    def faults(self, named):
        if self.side > 5:
            yield "side", "a tile is at most 5 m wide"


class TileView(KindView):
    tools = (Tool("tile", "", "A fixed square", Icon.GRID, usual={"side": 1}),)

    def paint_bodies(self, scene, spots, indices):
        scene.canvas.shapes(spots[:, :2], 5, MAGENTA)


@dataclass(frozen=True, kw_only=True)
class Tether(Item):
    """Neither a part nor a zone, as a joint is."""

    body: str = key(Form.REFERENCE, "What it holds.", refers_to=("part",))


class TetherView(KindView):
    def paint_beneath(self, scene):
        scene.canvas.disc(*scene.viewport.to_canvas(1, 8), 5, CYAN)


@dataclass(frozen=True, kw_only=True)
class Stay(Objective):
    stay: str = key(Form.REFERENCE, "A zone it must stay in.", "", refers_to=("zone",), rival=True)
    seconds: float = key(Form.NUMBER, "For how long.", 1.0, **SECONDS)

    def phrase(self, who, target):
        return f"keep {who} in {target} for {self.seconds:g} s"


class StayView(ObjectiveView):
    def paint_target(self, scene, spot, colour):
        scene.canvas.disc(spot.x, spot.y, 5, LIME)


@dataclass(frozen=True, kw_only=True)
class Slide(Move):
    """The player slides a part sideways."""

    entries: ClassVar = {"along": Key(Form.NUMBER, "Where a slid part stops.", "m")}
    positions = True

    range: tuple[float, float] = key(Form.RANGE, "The places on offer.", **PLACE)

    def dials(self):
        return [self.stepped("along", self.range, 1)]

    def effects(self, dials):
        return {"x": dials["along"]}


class SlideView(MoveView):
    tools = (Tool("slide", "", "The player slides a part", Icon.NEXT, ("Click the part.",)),)

    def usual(self, level, part):
        return {"range": (5, 9)}


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    before = [(registry, dict(registry)) for registry in (TABLES, OBJECTIVES, VIEWS)]
    monkeypatch.setattr(Goal, "first_keys", Goal.first_keys)
    monkeypatch.setattr("game.ui.editor.outlook.Outlook.start", lambda *_, **__: None)  # no solver
    for name, kind in {"tile": Tile, "tether": Tether, "slide": Slide}.items():
        register(name)(kind)
    register_objective(Stay)
    for kind, view in {Tile: TileView, Tether: TetherView, Stay: StayView, Slide: SlideView}.items():
        view_for(kind)(view)
    yield
    for registry, contents in before:
        registry.clear()
        registry.update(contents)


@pytest.fixture
def author(desk, tmp_path):
    from tests.support.author import Author

    return Author(desk, tmp_path)


def test_they_are_loaded():
    level = parse_level(LEVEL)
    assert level.of(Tile) == (Tile(id="slab", at=(8, 2), side=1),)
    assert [part.id for part in lay_out(level)] == ["cue", "slab"]
    assert level.moves == (Slide(body="slab", range=(2, 10)),)
    assert level.goals == (Goal(body="cue", stay="bay", seconds=2),)
    assert (level.goals[0].objective.key, level.goals[0].target) == ("stay", "bay")
    assert rule_names(level) == ["slab", "cue", "bay"]
    assert describe_goal(level, level.goals[0]) == "Keep the cue in the bay for 2 s"
    assert describe_plan(level.solution) == "slab: along 6 m"
    assert pickle.loads(pickle.dumps(level)) == replace(level) == level


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("side = 1", "side = 5.5", "a tile is at most 5 m wide"),
        ("side = 1", "sdie = 1", 'did you mean "side"'),
        ("[8, 2]", "[3.5, 2]", 'starts overlapping tile "slab"'),
        ('stay = "bay"', 'stay = "cue"', '"stay" must name a zone'),
        ('stay = "bay"', 'stay = "bay", enter = "bay"', 'this has "enter" and "stay"'),
        ('stay = "bay"', 'enter = "bay"', 'mean nothing without "stay"'),
        ('{ body = "slab" }', '{ body = "slub" }', 'did you mean "slab"'),
        ("along = 6", "angle = 6", "which no move offers"),
    ],
)
def test_they_are_checked(old, new, message):
    with pytest.raises(LevelError, match=message):
        parse_level(LEVEL.replace(old, new))


def test_the_move_is_applied_and_judged():
    level = parse_level(LEVEL)
    assert [still_frame(level, plan).shapes["x"][1] for plan in ({}, level.solution)] == [8, 6]
    assert plan_problems(level, level.solution) == []
    assert plan_problems(level, {("slab", "along"): 3}) == ['"slab" overlaps "cue"']


def test_a_name_cannot_be_registered_twice():
    with pytest.raises(ValueError, match='"ball" is already registered'):
        register("ball")(Tile)


def test_they_are_in_the_schema_and_the_reference():
    script = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "level_reference.py"))
    schema = jsonschema.Draft7Validator(script["schema"]())
    schema.validate(tomllib.loads(LEVEL))
    assert not schema.is_valid(tomllib.loads(LEVEL.replace("side = 1", "side = -1")))
    reference = script["reference"]()
    assert all(words in reference for words in ("### `[[tile]]`", "| `stay` |", "`[[slide]]`", "| `along` |"))


def test_they_are_drawn(canvas, shoot):
    level = parse_level(LEVEL)
    picture = shoot(lambda: paint_opening(canvas, VIEWPORT, Painter(level), level.solution))
    for colour, place in ((MAGENTA, (6, 2)), (LIME, (12, 6)), (CYAN, (1, 8))):
        rows, columns = np.nonzero((picture == colour[:3]).all(axis=2))
        assert VIEWPORT.to_metres(columns.mean(), rows.mean()) == pytest.approx(place, abs=0.05)


def test_they_are_editable(author):
    author.open()
    for tool, place in (("ball", (3, 2)), ("ring", (12, 6)), ("tile", (7, 2))):
        author.use(tool, place)
    author.fill("side", "2")
    author.drag((7, 2), (8, 3))
    author.use("slide", (8, 3))
    author.use("goal", (3, 2), (12, 6))
    author.desk.click(author.control("stay"))
    author.answer("ring")
    author.fill("seconds", "4")
    level = author.level
    assert level.others == (Tile(id="tile", at=(8, 3), side=2), Slide(body="tile", range=(5, 9)))
    assert level.goals == (Goal(body="ball", stay="ring", seconds=4),)
    assert (title_of(level, Ref("slide")), author.document.problems) == ("Slide tile", ())


def test_the_toolbox_has_room_for_many_more(author, monkeypatch):
    monkeypatch.setattr(TileView, "tools", tuple(replace(TileView.tools[0], name=f"t{n}") for n in range(30)))
    view_for(Tile)(TileView)
    author.open()
    rects = [widget.rect for widget in author.view.toolbox if hasattr(widget, "tool")]
    assert len(rects) == len(all_tools())
    assert all(rect & TOOLBOX == rect for rect in rects)
    assert not any(one.overlaps(other) for at, one in enumerate(rects) for other in rects[:at])
