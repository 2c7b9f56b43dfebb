"""Keeping joints on their bodies as those are moved, turned and copied."""

from collections.abc import Mapping

from game.editor.things import Ref, item_of
from game.level.geometry.transforms import PointMap
from game.level.model.joints import Joint, Link
from game.level.model.layout import parts_by_id
from game.level.model.level import Level
from game.level.model.parts import Part
from game.level.model.registry import Values, each_table


def following_joints(level: Level, changes: Mapping[Ref, Values], mapping: PointMap) -> dict[Ref, Values]:
    """What changes in each joint when these tables are put through a mapping.

    A fastening goes with its body. A rod or a rope with a stated length is made to reach.
    """
    joints = each_table(level, Joint)
    moved = {
        part.id: part.changed(values)
        for ref, values in changes.items()
        if joints and ref.is_a(Part) and (part := item_of(level, ref)).id
    }
    parts = parts_by_id(level) | moved if joints else {}
    following = {}
    for table, number, joint in joints:
        ref = Ref(table, number)
        if ref in changes or joint.body in moved or joint.other in moved:
            values = joint.carried(mapping, moved.keys()) | changes.get(ref, {})
            fitted = joint.fitted(joint.changed(values).span(parts)) if isinstance(joint, Link) else {}
            following[ref] = values | fitted
    return following
