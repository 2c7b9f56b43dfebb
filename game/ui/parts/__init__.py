"""How each kind of thing is drawn and edited. The editor's toolbox follows this order."""

# isort: skip_file
from game.ui.parts import ball as ball
from game.ui.parts import block as block
from game.ui.parts import line as line
from game.ui.parts import paddle as paddle
from game.ui.parts import car as car
from game.ui.parts import zone as zone
from game.ui.parts import bumper as bumper
from game.ui.parts import polygon as polygon
from game.ui.parts import arc as arc
from game.ui.parts import hinge as hinge
from game.ui.parts import links as links
