"""Searching a level's plans, mapping them, and checking that the level is fair.

| Module | Gives |
|---|---|
| `space` | `Space`: every plan, as a point on a grid of notches |
| `trials` | `Trials`: what has been tried. All the rest asks it, and it can be halted at any time |
| `workers`, `pool` | `Workers`: plays its plans with the game's simulation, on one core or several |
| `search` | the best solution and the winning regions, from `exploring`, `regions` and `centring` |
| `checks`, `proving` | the five checks, and which of them a level must pass |
| `machines` | the same for a commission, whose plans lie on no grid |
| `maps` | the solution map, from coarse to fine |
| `live`, `surveyor` | all of that from coarse to sure, and in a background process, for an editor |
"""
