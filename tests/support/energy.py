"""A scene's energy, worked out from its level and its frame alone."""

import numpy as np


def stiffest(first_mass, second_mass, substeps):
    """The documented limit of a soft contact, in N/m."""
    return first_mass * second_mass / (first_mass + second_mass) * (60 * substeps) ** 2 / 10


def energies_of(table):
    """In J: kinetic, gravitational, attractive, and in the overlaps of soft balls."""
    world, shapes = table.level.world, table.frame.shapes
    shapes = shapes[shapes["present"]]
    parts = [table.parts[row] if row >= 0 else None for row in shapes["part"]]  # a wall is no part
    mass, at = shapes["mass"].astype(float), np.column_stack([shapes["x"], shapes["y"]])
    pull = np.where(mass > 0, mass, [getattr(part, "mass", 0) or 0 for part in parts])
    give = np.array([1 / part.soft if getattr(part, "soft", 0) else 0 for part in parts])
    one, other = np.triu_indices(len(shapes), 1)
    apart = np.hypot(*(at[one] - at[other]).T)
    pulled = (pull[one] * pull[other] > 0) & (mass[one] + mass[other] > 0)
    depth = shapes["radius"][one].astype(float) + shapes["radius"][other] - apart
    sunk = (mass[one] * mass[other] > 0) & (give[one] + give[other] > 0) & (depth > 0)
    limit = stiffest(mass[one][sunk], mass[other][sunk], world.substeps)
    return np.array(
        [
            0.5 * mass @ (shapes["velocity_x"] ** 2 + shapes["velocity_y"] ** 2),
            -mass @ (at @ world.gravity),
            -world.attraction * np.sum((pull[one] * pull[other])[pulled] / apart[pulled]),
            0.5 * np.minimum(1 / (give[one] + give[other])[sunk], limit) @ depth[sunk] ** 2,
        ]
    )


def energy_of(table):
    return energies_of(table).sum()
