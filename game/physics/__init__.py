"""Compiled maths on arrays. Knows nothing of esper, levels or Arcade."""
