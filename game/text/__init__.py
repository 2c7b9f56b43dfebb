"""Goals, plans and verdicts, put into words for the player."""
