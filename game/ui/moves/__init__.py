"""One handle for each kind of move."""

from game.level.model.moves import Move
from game.ui.moves.aim import AimHandle
from game.ui.moves.base import Board, Handle
from game.ui.moves.place import PlaceHandle
from game.ui.moves.time import TimeHandle
from game.ui.moves.tune import TuneHandle


def handles_for(board: Board) -> list[Handle[Move]]:
    """In the tray's order. Placements come first, since a part must be on the table to be aimed or tuned."""
    level = board.planner.level
    return [
        *(PlaceHandle(board, move) for move in level.places),
        *(AimHandle(board, move) for move in level.aims),
        *(TuneHandle(board, move) for move in level.tunes),
        *(TimeHandle(board, move) for move in level.times),
    ]
