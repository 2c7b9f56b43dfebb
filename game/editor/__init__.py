"""The level being edited, with no drawing.

| Module | Gives |
|---|---|
| `editing`, `document` | `Document`: the text, the selection, undo and redo |
| `machine`, `shaping`, `snapping` | the same for a player's machine, which keeps to what the bin offers |
| `things` | `Ref`, which points at one table of the file, and the names that tables use for each other |
| `creating`, `joining`, `commands`, `transforms`, `clipboard` | the edits: each makes a new `Source` |
| `presets` | sizes and forces that suit a table |
| `sketch` | a level as a drag has it, with nothing checked |
| `chart`, `grips` | what lies at a point, and what can be dragged on it |
| `fields` | a key's value as a line of text, both ways |
| `storage`, `recovery` | the file on disk, and the copy of unsaved work |
| `advice` | what a new author might do next |
"""
