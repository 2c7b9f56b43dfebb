"""What holds bodies to each other or to the table. Joints are numbered and solved in this order."""

# isort: skip_file
from game.level.model.joints.base import Joint, Link
from game.level.model.joints.hinge import Hinge
from game.level.model.joints.rod import Rod
from game.level.model.joints.rope import Rope
from game.level.model.joints.spring import Spring

__all__ = ["Hinge", "Joint", "Link", "Rod", "Rope", "Spring"]
