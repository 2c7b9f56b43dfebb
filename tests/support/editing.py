"""Documents for tests of the editor, and any edit that an author could make to one."""

from functools import partial
from pathlib import Path

from hypothesis import strategies as st

from game.editor import clipboard, commands, creating, transforms
from game.editor.chart import Chart
from game.editor.document import Document
from game.editor.fields import value_of
from game.editor.joining import Fastening
from game.editor.things import TOP, WORLD, Edit, contents_of, refs_of
from game.level.model.moves import Move
from game.level.model.parts import Thing
from game.level.model.registry import TABLES, tables_of
from game.ui.editor.tools import all_tools
from game.ui.moves.base import move_view
from game.ui.scene.views import grips_of
from game.ui.tool import PointsTool
from tests.support.levels import MIRROR

EVERY_KEY = (Path(__file__).parents[1] / "level" / "fixtures" / "format-1.toml").read_bytes()
TURNING = (Path(__file__).parents[1] / "level" / "fixtures" / "format-1-turning.toml").read_bytes()
DRESSED = """format = 1

[world]
theme = "farmyard"

[[ball]]
id = "cue"
at = [2, 2]
radius = 0.25
skin = "frog"

[[zone]]
id = "ring"
at = [14, 2]
radius = 0.6

[[aim]]
body = "cue"
speed = [4, 12]

[[goal]]
body = "cue"
enter = "ring"

[[decor]]  # the sky
at = [8, 4.5]
size = [15, 8]
colour = "blue"

[[decor]]
points = [[1, 1], [7, 1], [3, 5]]

[[decor]]
drawing = "cloud"
at = [10, 7]
size = [2, 1]
"""

_POINTS = st.tuples(st.floats(-2, 18), st.floats(-2, 11))
_TYPED = [
    "",
    "0",
    "1",
    "0.5",
    "3, 2",
    "2 to 6",
    "1, 1; 4, 5",
    "cue",
    "Ring",
    "red",
    "球",
    "true",
    "-1",
    "1e9",
]


def document_of(text=MIRROR):
    return Document(text.encode())


def do(document, command, **details):
    document.apply(command.__name__, partial(command, **details))
    return document.data.decode()


def add_shape(source, shape, start, end, step):
    tool = all_tools()[shape]
    if isinstance(tool, PointsTool):
        return tool.make(source, [Fastening((start[0] + x, start[1] + y), []) for x, y in tool.sample])
    return tool.draw(source, start, end, step)


def add_move(source, table, target):
    return creating.add_move(source, table, target, move_view(TABLES[table].model).usual)


def any_edit(draw, level):
    """A command, which may well be refused."""
    things = st.sampled_from(refs_of(level, Thing) or [None])
    refs = draw(st.lists(st.sampled_from(contents_of(level) or [None]), min_size=1, max_size=3, unique=True))
    kind = draw(
        st.sampled_from(
            ["shape", "set", "set", "move", "turn", "flip", "grip", "copy", "delete", "rule", "add"]
        )
    )
    if kind == "shape" or draw(things) is None:
        shape = draw(st.sampled_from([name for name, tool in all_tools().items() if tool.usual is not None]))
        return partial(add_shape, shape=shape, start=draw(_POINTS), end=draw(_POINTS), step=0.25)
    if kind == "set":
        ref = draw(st.sampled_from([each for each in (*refs, TOP, WORLD) if not each.is_stored]))
        field, text = (
            draw(st.sampled_from(list(TABLES[ref.table].fields.values()))),
            draw(st.sampled_from(_TYPED)),
        )
        return lambda source: commands.set_key(source, [ref], field.name, value_of(field, text))
    if kind == "grip" and (grips := grips_of(Chart(level), refs[0], 0.02)):
        values = grips[draw(st.integers(0, len(grips) - 1))].pull(draw(_POINTS), 0.25)
        return lambda source: Edit(transforms.changed(source, {refs[0]: values}))
    if kind == "rule":
        table = draw(st.sampled_from(["goal", "star", "switch"]))
        return partial(
            creating.add_rule, table=table, first=draw(things), second=draw(things | st.just("top"))
        )
    if kind == "add":
        return partial(add_move, table=draw(st.sampled_from(tables_of(Move))), target=draw(things))
    return {
        "turn": partial(transforms.turned, refs=refs, degrees=15),
        "copy": partial(clipboard.duplicate, refs=refs, step=0.25),
        "flip": partial(transforms.flipped, refs=refs, sideways=draw(st.booleans())),
        "delete": partial(commands.delete, refs=refs),
    }.get(kind, partial(transforms.moved, refs=refs, by=(0.25, -0.5)))
