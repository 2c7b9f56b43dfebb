"""What wins a run: goals and stars, and the objectives that they can ask for."""

# isort: skip_file
from game.level.model.goals.base import Goal, Objective, Star
from game.level.model.goals.enter import Enter
from game.level.model.goals.rest import Rest
from game.level.model.goals.touch import Touch
from game.level.model.goals.stay import Stay
from game.level.model.goals.turn import Turn

__all__ = ["Enter", "Goal", "Objective", "Rest", "Star", "Stay", "Touch", "Turn"]
