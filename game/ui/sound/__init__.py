"""The game's sounds, all synthesised. `Sounds` in `mixer` plays them; docs/sound.md is the map."""
