"""The components of things on the table. What an entity does follows from which of them it has."""

import math

from game.ecs.component import Column, Component
from game.ecs.table import BODIES, SCENES


class Position(Component, table=BODIES):
    """Where its centre is, in metres, with y up. An entity without one is not on the table."""

    __slots__ = ()
    makes_body = True
    x = Column(float)
    y = Column(float)

    def __init__(self, x: float, y: float) -> None:
        super().__init__(x=x, y=y)


class Velocity(Component, table=BODIES):
    """In m/s. With no `Mass`, the entity keeps this velocity whatever it meets, unless it would crush it."""

    __slots__ = ()
    x = Column(float, name="velocity_x")
    y = Column(float, name="velocity_y")

    def __init__(self, x: float = 0.0, y: float = 0.0) -> None:
        super().__init__(velocity_x=x, velocity_y=y)


class Acceleration(Component, table=BODIES):
    """In m/s²: `Gravity` sets it afresh in each step, other forces add to it, and `Integrate` follows it."""

    __slots__ = ()
    x = Column(float, name="acceleration_x")
    y = Column(float, name="acceleration_y")

    def __init__(self, x: float = 0.0, y: float = 0.0) -> None:
        super().__init__(acceleration_x=x, acceleration_y=y)


class Mass(Component, table=BODIES):
    """An entity without one is immovable. One with it is given a `Velocity` and an `Acceleration` of zero."""

    __slots__ = ()
    requires = (Velocity, Acceleration)
    kg = Column(float, name="mass")

    def __init__(self, kg: float = 1.0) -> None:
        if not 0 < kg < math.inf:
            raise ValueError(f"a mass must be above 0 kg, not {kg}; leave Mass out for an immovable body")
        super().__init__(mass=kg)


class Collider(Component, table=BODIES):
    """A shape round the `Position`: `Collider(radius)` is a ball, and a radius of 0 a point."""

    __slots__ = ()
    radius = Column(float)
    half_width = Column(float)
    half_height = Column(float)
    axis_x = Column(float, 1)  # the unit vector along its width
    axis_y = Column(float)
    _solid = Column(bool, True, name="solid")

    def __init__(self, radius: float) -> None:
        if not 0 <= radius < math.inf:
            raise ValueError(f"a radius must be 0 or more, not {radius}")
        super().__init__(radius=radius)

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


class Bounce(Component, table=BODIES):
    """The share of closing speed that an impact keeps is the product of the pair's. Without one it is 1."""

    __slots__ = ()
    share = Column(float, name="bounce")

    def __init__(self, share: float = 1.0) -> None:
        if not 0 <= share <= 1:
            raise ValueError(f"a bounce must be from 0 to 1, not {share}")
        super().__init__(bounce=share)


class Friction(Component, table=BODIES):
    """Coulomb's μ. A pair takes the larger."""

    __slots__ = ()
    coefficient = Column(float, name="friction")

    def __init__(self, coefficient: float) -> None:
        if not 0 <= coefficient < math.inf:
            raise ValueError(f"friction must be 0 or more, not {coefficient}")
        super().__init__(friction=coefficient)


class Soft(Component, table=BODIES):
    """Other moving bodies sink into it, and are pushed back by this many newtons for each metre."""

    __slots__ = ()
    stiffness = Column(float)

    def __init__(self, stiffness: float) -> None:
        if not 0 <= stiffness < math.inf:
            raise ValueError(f"a stiffness must be 0 or more, not {stiffness}")
        super().__init__(stiffness=stiffness)


class Pull(Component, table=BODIES):
    """Makes an immovable body attract others as this mass would."""

    __slots__ = ()
    kg = Column(float, name="pull_mass")

    def __init__(self, kg: float) -> None:
        super().__init__(pull_mass=kg)


class Field(Component, table=SCENES):
    """The forces on all bodies. One entity in a world may have it; with none, there are no forces."""

    __slots__ = ()
    gravity_x = Column(float)  # m/s²
    gravity_y = Column(float)
    attraction = Column(float)  # G
    drag = Column(float)  # m/s² by which the cloth slows every body

    def __init__(
        self, gravity: tuple[float, float] = (0.0, 0.0), attraction: float = 0.0, drag: float = 0.0
    ) -> None:
        super().__init__(gravity_x=gravity[0], gravity_y=gravity[1], attraction=attraction, drag=drag)
