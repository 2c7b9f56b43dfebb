"""The editor's screen. `view` puts the rest together, and `opening` has the ways in."""
