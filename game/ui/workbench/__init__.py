"""Working on the table with tools and grips: what the editor and the player's building share."""
