"""The player's choices: the dials that a level offers, and which settings are legal."""
