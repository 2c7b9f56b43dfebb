"""The one painter of a level's frames. Start at `painter`."""
