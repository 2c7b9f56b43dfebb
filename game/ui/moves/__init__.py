"""How each kind of move is drawn, played and edited. The editor's toolbox follows this order."""

# isort: skip_file
from game.ui.moves import aim as aim
from game.ui.moves import place as place
from game.ui.moves import tune as tune
from game.ui.moves import time as time
from game.ui.moves import cut as cut
