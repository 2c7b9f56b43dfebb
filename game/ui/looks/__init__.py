"""Themes, skins and drawings, as read from their files in `assets/`."""
