"""The stages of painting a level's frame. `game.ui.painter` calls them in order."""
