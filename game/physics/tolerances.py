"""The small numbers that the physics depends on, smallest first."""

import math

NEVER = math.inf  # the time of something that does not happen

TOUCH = 1e-12  # m: a gap this small is closed
INSTANT = 1e-10  # s: impacts this close in time are simultaneous
GRAZE = 1e-10  # m: a path that cuts no deeper than this passes by, as one along a seam does
SKIN = 1e-9  # m: a point keeps this far from a line, so that it always has a side
CLOCK_SLACK = 1e-9  # s: more than rounding adds to the clock in the longest run
NEAR = 5e-5  # m: bodies this close lean on each other, once one of them stops bouncing
SUNK = 2e-4  # m: bodies further inside each other than this do not bounce
SLOP = 5e-4  # m: free bodies that are moved out of each other are left this far inside
DEEP = 8e-4  # m: further inside than this, they are moved out
