"""What the player may change before a run. Moves are made in this order."""

# isort: skip_file
from game.level.model.moves.base import Dial, Move
from game.level.model.moves.aim import Aim
from game.level.model.moves.place import Place
from game.level.model.moves.tune import Tune
from game.level.model.moves.time import Time
from game.level.model.moves.cut import Cut

__all__ = ["Aim", "Cut", "Dial", "Move", "Place", "Time", "Tune"]
