"""The small numbers that several parts of the rigid solver must agree on."""

BOUNDARY = 1e-9  # m by which a side, or an arc, reaches past its ends
TOUCHING = 1e-8  # m: contacts this close take part in an impact
OVERLAP = 1e-5  # m: outside heaps, bodies further inside each other than this are moved out
SEAM = 2e-5  # m: a step in a surface that is lower than this is not felt
POINT = 1e-4  # m: the least radius of a ball, so that it always has a side of a line
ONE_WAY_DEPTH = 2e-3  # m: a body that is further into a one-way line is passing through
ARC_DEPTH = 5e-3  # m: a corner that is no further through an arc only grazes it

CREEP = 1e-7  # m/s: closing slower than this is never an impact
