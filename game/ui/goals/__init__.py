"""How each objective marks its target. One that has no file here, such as `enter`, flies a flag."""

# isort: skip_file
from game.ui.goals import rest as rest
from game.ui.goals import touch as touch
from game.ui.goals import stay as stay
from game.ui.goals import turn as turn
