"""What the player works things out with: a pencil, a ruler, and a probe that reads a body's numbers."""
