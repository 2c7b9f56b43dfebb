"""The game's sounds, all synthesised. `Sounds` in `mixer` plays them; `Cue` in `synthesis` names them."""
