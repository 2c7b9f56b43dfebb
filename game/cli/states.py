"""The state of a run, as JSON's values and as rows of CSV."""

import csv
import io
import math
from collections.abc import Iterator
from typing import Any

from game.components.frame import Outcome
from game.level.geometry.angles import unit_vector
from game.level.model.parts import Block, Part
from game.simulation import Simulation

CSV_COLUMNS = "time", "id", "x", "y", "velocity_x", "velocity_y", "mass", "angle", "spin", "present"

_COLUMNS = [
    "part",
    "x",
    "y",
    "velocity_x",
    "velocity_y",
    "mass",
    "axis_x",
    "axis_y",
    "angle",
    "spin",
    "turns",
    "present",
]
_FORMULA_SIGNS = tuple("=+-@＝＋－＠")


def state_of(simulation: Simulation) -> dict[str, Any]:
    frame = simulation.frame
    bodies = {
        part.id: {
            "at": [row["x"], row["y"]],
            "velocity": [row["velocity_x"], row["velocity_y"]],
            **{name: row[name] for name in ("angle", "spin", "present")},
        }
        for part, row in _bodies(simulation)
    }
    return {
        "outcome": Outcome(frame.outcome).name.lower(),
        "time": frame.time,
        "tick": int(frame.tick),
        "stars": int(frame.stars),
        **({"score": [int(points) for points in frame.score]} if simulation.level.match else {}),
        "impacts": int(frame.impact_count),
        "energy": float(simulation.energy()),
        "strained_steps": int(frame.strained_steps),
        "hash": simulation.state_hash(),
        "bodies": bodies,
    }


def csv_rows(simulation: Simulation) -> list[str]:
    """One for each body. A spreadsheet takes a leading apostrophe to mean text, and not a formula."""
    rows = []
    for part, row in _bodies(simulation):
        id = "'" * part.id.startswith(_FORMULA_SIGNS) + part.id
        row |= {"time": simulation.frame.time, "id": id, "present": int(row["present"])}
        rows.append([row[name] for name in CSV_COLUMNS])
    # Every id is quoted, so that none is split where a spreadsheet divides at semicolons too.
    csv.writer(text := io.StringIO(), lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue().split("\n")[:-1]


def _bodies(simulation: Simulation) -> Iterator[tuple[Part, dict[str, Any]]]:
    """Each part but the lines and arcs, with its angle and its spin in degrees."""
    for values in simulation.frame.shapes[_COLUMNS].tolist():
        row = dict(zip(_COLUMNS, values, strict=True))
        if row["part"] >= 0 and not (part := simulation.parts[row["part"]]).thin:
            angle = math.degrees(row["angle"]) if row["turns"] else _standing_angle(part, row)
            yield part, row | {"angle": angle, "spin": math.degrees(row["spin"])}


def _standing_angle(part: Part, row: dict[str, Any]) -> float:
    """Degrees, for a part that does not turn: as its file has it, unless the plan has placed it otherwise."""
    own, axis = part.angle if isinstance(part, Block) else 0.0, (row["axis_x"], row["axis_y"])
    if not part.turnable or math.dist(axis, unit_vector(own)) < 1e-6:
        return own
    return round(math.degrees(math.atan2(axis[1], axis[0])), 4)  # a frame's axes have only 7 digits
