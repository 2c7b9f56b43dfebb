"""Goals and verdicts, put into words for the player."""
