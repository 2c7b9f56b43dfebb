"""Where things stand in the editor: tools on the left, the table over its verdict, details on the right."""

from arcade import LRBT

from game.ui.theme import HEIGHT, WIDTH

EDGE, GAP = 12, 8

TOP_BAR = LRBT(EDGE, WIDTH - EDGE, HEIGHT - 50, HEIGHT - 10)
_TOP = TOP_BAR.bottom - GAP

TOOLBOX = LRBT(EDGE, EDGE + 162, EDGE, _TOP)
OUTLINE = LRBT(WIDTH - EDGE - 300, WIDTH - EDGE, _TOP - 176, _TOP)
INSPECTOR = LRBT(OUTLINE.left, OUTLINE.right, EDGE, OUTLINE.bottom - GAP)

VERDICT = LRBT(TOOLBOX.right + GAP, OUTLINE.left - GAP, EDGE, EDGE + 156)
PROMPT = LRBT(VERDICT.left, VERDICT.right, VERDICT.top, VERDICT.top + 30)
TABLE = LRBT(VERDICT.left, VERDICT.right, PROMPT.top, _TOP)
