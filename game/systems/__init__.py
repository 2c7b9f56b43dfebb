"""The processors that act on components."""
