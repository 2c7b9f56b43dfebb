"""The screens round the play view: loading, title, level select, and the ends of a chapter and the game."""
