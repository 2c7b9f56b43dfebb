"""How each kind of part is drawn and edited."""
