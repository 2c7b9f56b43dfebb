"""The components of things on the table. What an entity does follows from which of them it has."""

import math

from game.ecs.component import Column, View


class Position(View, table="bodies"):
    """Where its centre is, in metres, with y up. An entity without one is not on the table."""

    __slots__ = ()
    x = Column("x", float)
    y = Column("y", float)

    def __init__(self, x: float, y: float) -> None:
        super().__init__(x=x, y=y)


class Velocity(View, table="bodies"):
    """In m/s. With no `Mass`, the entity keeps this velocity whatever it meets, unless it would crush it."""

    __slots__ = ()
    x = Column("velocity_x", float)
    y = Column("velocity_y", float)

    def __init__(self, x: float = 0.0, y: float = 0.0) -> None:
        super().__init__(velocity_x=x, velocity_y=y)


class Acceleration(View, table="bodies"):
    """In m/s²: what `Gravity` writes and `Integrate` reads. An entity needs it only to see or add to that."""

    __slots__ = ()
    x = Column("acceleration_x", float)
    y = Column("acceleration_y", float)

    def __init__(self, x: float = 0.0, y: float = 0.0) -> None:
        super().__init__(acceleration_x=x, acceleration_y=y)


class Mass(View, table="bodies"):
    """An entity without one is immovable."""

    __slots__ = ()
    kg = Column("mass", float)

    def __init__(self, kg: float = 1.0) -> None:
        if not 0 < kg < math.inf:
            raise ValueError(f"a mass must be above 0 kg, not {kg}; leave Mass out for an immovable body")
        super().__init__(mass=kg)


class Collider(View, table="bodies", also=("solid",)):
    """A shape round the `Position`: `Collider(radius)` is a ball, and a radius of 0 a point."""

    __slots__ = ()
    radius = Column("radius", float)
    half_width = Column("half_width", float)
    half_height = Column("half_height", float)
    axis_x = Column("axis_x", float)  # the unit vector along its width
    axis_y = Column("axis_y", float)

    def __init__(self, radius: float) -> None:
        if not 0 <= radius < math.inf:
            raise ValueError(f"a radius must be 0 or more, not {radius}")
        super().__init__(radius=radius, half_width=0.0, half_height=0.0, axis_x=1.0, axis_y=0.0, solid=True)

    @classmethod
    def block(cls, width: float, height: float, axis: tuple[float, float] = (1.0, 0.0)) -> "Collider":
        """A rectangle whose width lies along the unit vector `axis`."""
        if not (0 < width < math.inf and 0 < height < math.inf):
            raise ValueError(f"a block's sides must be above 0, not {width} by {height}")
        if not abs(math.hypot(*axis) - 1) < 1e-6:
            raise ValueError(f"a block's axis must be a unit vector, which {axis} is not")
        shape = cls(0.0)
        shape.half_width, shape.half_height = width / 2, height / 2
        shape.axis_x, shape.axis_y = axis
        return shape

    @classmethod
    def line(cls, right: float, up: float) -> "Collider":
        """A line whose far end is that far from its near one. The `Position` is its middle."""
        length = math.sqrt(right * right + up * up)
        if not 0 < length < math.inf:
            raise ValueError(f"a line needs a length, which ({right}, {up}) does not give")
        shape = cls(0.0)
        shape.half_width, shape.axis_x, shape.axis_y = length / 2, right / length, up / length
        return shape


class Bounce(View, table="bodies"):
    """The share of closing speed that an impact keeps is the product of the pair's. Without one it is 1."""

    __slots__ = ()
    share = Column("bounce", float)

    def __init__(self, share: float = 1.0) -> None:
        if not 0 <= share <= 1:
            raise ValueError(f"a bounce must be from 0 to 1, not {share}")
        super().__init__(bounce=share)


class Friction(View, table="bodies"):
    """Coulomb's μ. A pair takes the larger."""

    __slots__ = ()
    coefficient = Column("friction", float)

    def __init__(self, coefficient: float) -> None:
        if not 0 <= coefficient < math.inf:
            raise ValueError(f"friction must be 0 or more, not {coefficient}")
        super().__init__(friction=coefficient)


class Soft(View, table="bodies"):
    """Other moving bodies sink into it, and are pushed back by this many newtons for each metre."""

    __slots__ = ()
    stiffness = Column("stiffness", float)

    def __init__(self, stiffness: float) -> None:
        if not 0 <= stiffness < math.inf:
            raise ValueError(f"a stiffness must be 0 or more, not {stiffness}")
        super().__init__(stiffness=stiffness)


class Pull(View, table="bodies"):
    """Makes an immovable body attract others as this mass would."""

    __slots__ = ()
    kg = Column("pull_mass", float)

    def __init__(self, kg: float) -> None:
        super().__init__(pull_mass=kg)


class Field(View, table="scenes"):
    """The forces on all bodies. One entity in a world may have it; with none, there are no forces."""

    __slots__ = ()
    gravity_x = Column("gravity_x", float)  # m/s²
    gravity_y = Column("gravity_y", float)
    attraction = Column("attraction", float)  # G
    drag = Column("drag", float)  # m/s² by which the cloth slows every body

    def __init__(
        self, gravity: tuple[float, float] = (0.0, 0.0), attraction: float = 0.0, drag: float = 0.0
    ) -> None:
        super().__init__(gravity_x=gravity[0], gravity_y=gravity[1], attraction=attraction, drag=drag)
