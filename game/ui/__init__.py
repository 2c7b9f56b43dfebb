"""The window and all that it shows. The only package that imports Arcade and pyglet."""
