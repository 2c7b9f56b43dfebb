"""The solver for a world in which anything turns, is jointed, curves or drags along.

It shares the paths, the broad phase, the queue, the sensors and the reports of the plain solver. Where that
one bounces single bodies, this one cuts and plans the paths of whole islands: start at `resolve.py`.
"""
