"""Kernels for what is not physics: driven bodies, switches, goals and the match."""
