"""The tables and keys that a level file may have, and reading one value."""
