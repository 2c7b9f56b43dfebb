"""Searching a commission's machines, and checking that the commission is fair.

| Module | Gives |
|---|---|
| `bench` | `Bench`: plays machines, each once. All the rest asks it, and it can be halted at any time |
| `placing`, `varying` | a new part where the bodies go, and small changes to a machine |
| `workers` | `MachineWorkers`: plays them on several cores |
| `breeding`, `inventing` | a population of machines; and with it a winner from nothing, or a better score |
| `slips` | whether a machine still wins when each part is a little out |
| `lone_parts` | the search for one part that wins alone |
| `checks` | all the checks, with each stored machine's scores and the par |
"""
