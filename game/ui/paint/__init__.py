"""Drawing: the canvas that every view draws on, and the one painter of a level's frames.

| Module | Gives |
|---|---|
| `canvas`, `pen`, `scribe` | `Canvas`: shapes, text, icons and pictures in a space of 1280 by 720 |
| `recorder`, `batch` | how its calls become rows, and the rows a few draws |
| `viewport` | `Viewport`: a table's metres on the canvas |
| `painter` | `Painter`: a level's frames |
| `paths` | `Paths`: where the bodies went, for the ghost of the last attempt |
| `handles` | what the player may touch: handles, placement areas, aims and their guide |
| `lens` | an impact explained |
| `thumbnails` | small pictures of levels, for the level select |
| `offscreen`, `pictures`, `gif_job` | a canvas with no window, PNG and GIF files, a GIF made in a child |
"""
