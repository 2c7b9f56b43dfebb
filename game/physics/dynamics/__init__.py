"""Forces, and the paths that bodies follow under them."""
