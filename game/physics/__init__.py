"""Compiled maths on arrays. It knows nothing of esper, levels or Arcade, and none of it is public.

Every table has one row of rows for each *copy* of the world. The game has one copy; the solver steps many.
"""
