"""The level being edited and its undoable commands. Draws nothing."""
