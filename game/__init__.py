"""Carom: a physics puzzle game about what happens when two things collide."""
