"""The editor's screen. `screen` puts the rest together, and `opening` has the ways in."""
