"""The text of a level file: parsing it, finding places in it and changing it in place."""
