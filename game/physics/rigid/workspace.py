"""What the rigid solver derives from a world's components, and the room that it works in."""

from collections.abc import Mapping

from game.jit.decorators import in_python
from game.jit.records import Rows
from game.physics.rigid.rotation import gyration_of
from game.physics.rigid.scratch import make_scratch
from game.physics.rigid.shapes import Pieces, make_shapes
from game.physics.rigid.tables import MISSING, TABLE


class RigidWorkspace:
    """It carries no state from one step to the next, and all copies of a world share it."""

    def __init__(
        self,
        bodies: Rows,
        rigids: Rows,
        joints: Rows,
        rows: Mapping[int, int],
        outlines: Mapping[int, Pieces],
    ) -> None:
        """For one copy's tables, in which it fills in what follows from the rest. `rows` are by entity."""
        self.outlines = {rows[entity]: pieces for entity, pieces in outlines.items() if entity in rows}
        for end in ("first", "second"):
            entities = joints[f"{end}_entity"].tolist()
            joints[end] = [rows.get(entity, MISSING) if entity else TABLE for entity in entities]
        rigids["gyration"] = in_python(gyration_of)(
            bodies["radius"], bodies["half_width"], bodies["half_height"]
        )
        for row, pieces in self.outlines.items():
            rigids["gyration"][row] = pieces.gyration
        self.shapes = make_shapes(len(bodies), self.outlines, joints)
        self.scratch = make_scratch(len(bodies), len(joints))
