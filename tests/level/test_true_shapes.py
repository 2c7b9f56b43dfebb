"""Polygons, arcs and lines of many points take up the room of their true forms, and not of their boxes."""

import math
import random

import numpy as np
import pytest

from game.editor.chart import Chart
from game.editor.things import Ref
from game.level import parse_level
from game.level.geometry.piece_depths import true_depth
from game.level.geometry.pieces import pieces_of
from game.level.model.layout import lay_out
from game.level.model.parts import Arc, Ball, Block, Line, Polygon
from game.level.plans.legality import plan_problems
from tests.support.levels import only_problem
from tests.support.outlines import CUP, star, written

CUP_TABLE = f'[[polygon]]\nid = "cup"\npoints = {written(CUP, (4, 0))}\n'
BOWL = '[[arc]]\nid = "bowl"\nat = [5, 3]\nradius = 2\nangle = [180, 360]\n'
VEE = '[[line]]\nid = "vee"\npoints = [[3, 3], [5, 1], [7, 3]]\n'


def ball(x, y, radius=0.25):
    return f'[[ball]]\nid = "cue"\nat = [{x}, {y}]\nradius = {radius}\n'


def block(x, y):
    return f'[[block]]\nid = "box"\nat = [{x}, {y}]\nsize = [1.6, 1]\n'


def any_part(chance):
    """A part, and points close together round its edge as complex numbers."""
    at, steps = complex(chance.random(), chance.random()) * 2, np.linspace(0, 1, 400)
    where, kind = (at.real, at.imag), chance.choice([Ball, Block, Polygon, Arc, Line])
    if kind in (Ball, Arc):
        radius, start = chance.uniform(0.1, 1), chance.uniform(0, 360)
        sweep = 360 if kind is Ball else chance.choice([360, chance.uniform(10, 350)])
        keys = {"angle": (start, start + sweep)} if kind is Arc else {}
        edge = at + radius * np.exp(1j * np.radians(start + sweep * steps))
        return kind(at=where, radius=radius, **keys), edge
    if kind is Block:
        angle = chance.uniform(0, 180)
        corners = (
            at + np.array([1 + 0.3j, -1 + 0.3j, -1 - 0.3j, 1 - 0.3j]) * np.exp(1j * math.radians(angle)) / 2
        )
        part = Block(at=where, size=(1, 0.3), angle=angle)
    else:
        corners = at + np.array(star(chance.random(), 9)) @ (1, 1j)
        part = kind(points=tuple((each.real, each.imag) for each in corners))
    path = corners if kind is Line else np.append(corners, corners[0])
    return part, np.interp(steps * (len(path) - 1), range(len(path)), path)


def sunk(part, edge, points, distances):
    """How far inside a solid the deepest of some points is; below 0 if none is."""
    rays = edge - points[::8, None]
    inside = np.abs(np.angle(np.roll(rays, -1, axis=1) / rays).sum(axis=1)) > 1
    return distances[::8][inside].max(initial=-1) if not part.thin else -1


def test_depths_agree_with_points_sampled_round_the_edges():
    chance, verdicts = random.Random(1), []
    for _ in range(150):
        (one, edge), (other, other_edge) = any_part(chance), any_part(chance)
        depth = true_depth(pieces_of([one]).pick(np.s_[:, None]), pieces_of([other])).max()
        apart = np.abs(edge[:, None] - other_edge)
        deepest = max(sunk(one, edge, other_edge, apart.min(0)), sunk(other, other_edge, edge, apart.min(1)))
        if deepest > 0.02 or apart.min() > 0.03:
            verdicts.append(depth > 1e-4)
            assert verdicts[-1] == (deepest > 0), (one, other)
        elif apart.min() < 0.005:
            assert depth > -0.005, (one, other)
    assert verdicts.count(True) > 25 < verdicts.count(False)


@pytest.mark.parametrize(
    "text",
    [
        CUP_TABLE + ball(5, 0.45),
        CUP_TABLE + block(5, 0.7),
        CUP_TABLE + f"[[polygon]]\npoints = {written([(x * 0.8, y) for x, y in CUP], (4.2, 0.2))}",
        BOWL + ball(5, 1.25) + block(5, 3),
        BOWL + block(5, 3.5 - math.sqrt(4 - 0.64)),  # on its two lower corners
        BOWL + block(7, 3.5),  # on the rim
        VEE + ball(5, 1 + 0.25 * math.sqrt(2)),
        VEE + "one_way = true\n" + ball(5, 1),
        "[[polygon]]\npoints = [[0, 0], [3, 0], [0, 0.3]]\nrepeat = 30\nspacing = [0, 0.3]",
        block(5, 1) + 'turns = true\n[[hinge]]\nbody = "box"\nat = [5, 1]\nto = "vee"\n' + VEE,
    ],
    ids=range(10),
)
def test_there_is_room(text):
    assert len(lay_out(parse_level(text))) > 1


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        (CUP_TABLE + ball(5, 0.4), 3, 'polygon "cup" starts overlapping ball "cue" (line 4) by 0.05 m'),
        (CUP_TABLE + block(5.1, 0.7), 3, 'overlapping block "box" (line 4) by 0.1 m'),
        (ball(5, 1.2) + BOWL, 3, 'ball "cue" starts overlapping arc "bowl" (line 5) by 0.05 m'),
        (ball(3, 3.2) + BOWL, 3, "by 0.05 m"),
        (block(5, 1.6) + BOWL, 3, f"by {math.hypot(0.8, 1.9) - 2:.4g} m"),
        (ball(5, 1.2) + VEE, 3, f"by {0.25 - 0.2 / math.sqrt(2):.4g} m"),
        (ball(5, 1.7) + VEE + "smooth = true", 3, f"by {1.3 + 0.25 - math.sqrt(2):.4g} m"),  # about (5, 3)
        ("[[polygon]]\npoints = [[-0.5, 1], [3, 1], [3, 2]]", 2, "outside the left wall by 0.5 m"),
        (
            "[[polygon]]\npoints = [[1, 1], [3, 1], [3, 2]]\nrepeat = 2\nspacing = [1, 0]",
            4,
            'widen "spacing"',
        ),
    ],
    ids=range(9),
)
def test_there_is_no_room(text, line, message):
    problem = only_problem(text)
    assert problem.line == line and message in problem.message


def placing(text, name, x, y, angle=None):
    turn = "" if angle is None else "angle = [0, 355]"
    level = parse_level(f'{text}\n[[place]]\nbody = "{name}"\narea = [[0, 0], [16, 9]]\nstep = 0.05\n{turn}')
    plan = {(name, "x"): x, (name, "y"): y} | ({} if angle is None else {(name, "angle"): angle})
    return plan_problems(level, plan)


def test_a_placed_part_needs_only_its_true_room():
    assert placing(CUP_TABLE + ball(9, 5), "cue", 5, 0.45) == []
    assert placing(CUP_TABLE + ball(9, 5), "cue", 5, 0.4) == ['"cue" overlaps "cup"']
    assert placing(BOWL + ball(9, 5), "bowl", 9, 6.75, angle=0) == []
    assert placing(BOWL + ball(9, 5), "bowl", 9, 7, angle=0) == ['"bowl" overlaps "cue"']
    assert placing(BOWL + ball(9, 5), "bowl", 9, 7, angle=180) == []
    assert placing(BOWL + "one_way = true\n" + ball(9, 5), "bowl", 9, 7) == []


def test_a_placed_polygon_may_touch_a_wall_with_its_true_corners():
    wedge = (
        '[[polygon]]\nid = "wedge"\npoints = [[1, 1], [4, 1], [1, 4]]\nturns = true'  # 1 m behind, 2 m ahead
    )
    assert placing(wedge, "wedge", 1, 1, angle=0) == []
    assert placing(wedge, "wedge", 1, 5, angle=90) == ['"wedge" sticks out through the left wall']


def test_the_mouse_picks_by_true_shapes():
    rod = '[[rod]]\nbody = "cue"\nto = [9, 8]\n'
    chart = Chart(parse_level(CUP_TABLE + BOWL.replace("[5, 3]", "[12, 3]") + ball(9, 5) + rod))
    picks = {(4.1, 1): "polygon", (5, 1): "", (12, 1.04): "arc", (12, 1.1): "", (12, 5): "", (9.03, 7): "rod"}
    for point, table in picks.items():
        assert chart.at(point, 0.05) == ([Ref(table)] if table else [])
    assert chart.at((9, 5), 0.05) == [Ref("ball"), Ref("rod")]
    assert chart.bounds([Ref("arc")]) == ((10, 1), (14, 3))
    assert chart.within(((3.9, -0.1), (6.1, 2.1))) == [Ref("polygon")]
