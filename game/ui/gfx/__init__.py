"""The canvas that every screen draws on: shapes, text and icons in a space of 1280 by 720."""
