"""The play view, and its parts."""
