"""What a level makes of each thing: whose it is, whether it moves, and who must avoid it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import median_low

import numpy as np

from game.level.model.joints import Joint
from game.level.model.layout import lay_out
from game.level.model.level import ANY_WALL, Level
from game.level.model.looks import usual_notes
from game.level.model.moves import Cut
from game.level.model.parts import Part, Zone
from game.level.model.registry import TABLES
from game.level.model.supply import Supply
from game.ui.gfx.batch import Array
from game.ui.looks.themes import STARK, Theme
from game.ui.scene.still import frame_of
from game.ui.theme import NAMED_COLOURS, Colour

Who = int | Zone | Joint | str  # a part's index, a zone, a joint, or a wall's name

_LINK_COLOURS = tuple(NAMED_COLOURS[name] for name in ("orange", "purple", "pink", "blue"))


@dataclass(frozen=True)
class Wiring:
    """A switch and its gates, which share a letter and a colour."""

    letter: str
    colour: Colour
    switches: list[Who]
    gates: list[Who]  # parts and joints


class Rules:
    """The arrays have a row for each part, then two more that a frame's WALL and UNLISTED index."""

    def __init__(self, level: Level, accent: Colour, theme: Theme) -> None:
        self.level, self.theme = level, theme
        self.palette = palette = theme.palette
        self.accent = accent = palette.accent or accent
        usual = usual_notes(theme.name)
        self.notes = usual if level.world.notes is None or theme is STARK else level.world.notes
        self.identity = object()  # for keys that the canvas keeps, which must not keep the whole level
        self.parts = lay_out(level)
        self.joints = level.of(Joint)
        self.joint_numbers = {joint: number for number, joint in enumerate(self.joints)}
        self.goals = (*level.goals, *level.stars)
        self._names = self._index_names()
        self.kinds: list[type] = [table.model for table in TABLES.values() if table.items_of(level)]
        self.masks: dict[type, Array] = {
            kind: _mask(type(part) is kind for part in self.parts)
            for kind in self.kinds
            if issubclass(kind, Part)
        }

        self.own_skins = [theme.own_skin(part) for part in self.parts]
        self.skins = [*map(theme.skin_of, self.parts), None, None]
        self.skin_order = {skin: place for place, skin in enumerate(dict.fromkeys(self.skins))}
        self.is_skinned = np.array([skin is not None for skin in self.skins])
        self.zone_skins = {zone: skin for zone in level.single_zones if (skin := theme.own_skin(zone))}
        self.reactions = {skin.reacts for skin in (*self.skins, *self.zone_skins.values()) if skin}
        self.burns = _mask(own and own.reacts == "burn" for own in self.own_skins)
        # A picture shows how it turns, where a grain does not.
        self.is_pictured = _mask(own and not own.tile and len(own.root) for own in self.own_skins)

        self.placed = self.parts_named(*(move.body for move in level.places))
        # Parts, fans and joints.
        self.built = {who for supply in level.of(Supply) if level.job for who in self.named(supply.body)}
        self.aimed = self.parts_named(*(move.body for move in level.aims))
        self.tuned = self.parts_named(*(move.body for move in level.tunes))
        self.timed = self.parts_named(*(move.body for move in level.times))
        self.cut = self.parts_named(*(move.body for move in level.of(Cut)))
        self.links = self._link_switches()
        self.gates = {gate for link in self.links for gate in link.gates if isinstance(gate, int)}
        self.bans = self._find_bans()
        self.dangers = self._find_dangers()
        self.costly = [who for who, colour in self.dangers.items() if colour == palette.star]

        self.judged_zones = self._find_judged_zones()

        self.is_built = _mask(index in self.built for index in range(len(self.parts)))
        self.movable = np.array([*(part.movable for part in self.parts), False, True])
        self.bursts = self.movable & _mask(part.breaks == 1 for part in self.parts)
        # What bursts at its first hit leaves no rebound to work out, so its mass is shown only on request.
        self.hides_mass = self.bursts & ("mass" not in (level.world.notes or ()))
        self.changing = self.movable.copy()  # the rest is painted once, with the ground
        self.changing[[*self.placed, *self.tuned, *self.gates, *self.cut]] = True
        self.changing |= self.is_built
        self.changing |= _mask(part.breaks or part.travels for part in self.parts)
        self.changing |= _mask(own and own.reacts for own in self.own_skins)
        self.is_players = self.is_built.copy()
        self.is_players[[*self.placed, *self.aimed, *self.tuned, *self.timed, *self.cut]] = True
        self.soft = _mask(part.movable and getattr(part, "soft", 0) > 0 for part in self.parts)

        self.start = frame_of(level, self.parts)
        self.start.shapes["present"][[*self.placed]] = False
        self.blank = ~self.movable  # with no numeral, grip or crack on its face
        self.blank[:-2] &= ~self.changing[:-2] & (self.start.shapes["mass"] == 0)

        self.changing[:-2] |= (self.start.shapes["mass"] > 0) & (level.world.attraction > 0)  # over its glow

        self.notable = np.zeros_like(self.movable)  # even in a crowd
        self.notable[[*self.placed, *self.aimed, *self.tuned]] = True
        self.hatched = np.zeros_like(self.movable)
        self.hatched[[who for who in self.dangers if isinstance(who, int)]] = True
        self.marked = ~self.movable | self.notable | self.soft | self.hatched  # even among many
        self.marked[:-2] |= self.start.shapes["hits_left"] > 0
        self.marked |= self.is_skinned
        self.fittings = self.changing & ~self.movable  # gates, paddles, breakables and the player's parts

        masses = set(self.start.shapes["mass"][(self.movable & ~self.hides_mass)[:-2]].tolist())
        self.shows_mass = (len(masses) > 1 and "mass" in self.notes) or any(tune.mass for tune in level.tunes)

    def are(self, kind: type) -> Array:
        """Which parts are of a class, or of a subclass. The level must have one."""
        mask: Array = np.any([mask for own, mask in self.masks.items() if issubclass(own, kind)], axis=0)
        return mask

    def moves(self, who: Who) -> bool:
        return isinstance(who, int) and bool(self.movable[who])

    def named(self, name: str) -> list[Who]:
        return self._names.get(name, [])

    def parts_named(self, *names: str) -> set[int]:
        return {who for name in names for who in self.named(name) if isinstance(who, int)}

    def _index_names(self) -> dict[str, list[Who]]:
        names: dict[str, list[Who]] = defaultdict(list)
        for index, thing in enumerate((*self.parts, *self.level.single_zones, *self.joints)):
            for name in {thing.id, *thing.tags} - {""}:
                names[name].append(thing if isinstance(thing, Zone | Joint) else index)
        for wall in self.level.world.walls:
            names[wall].append(wall)
            names[ANY_WALL].append(wall)
        return names

    def _link_switches(self) -> list[Wiring]:
        colours = [colour for colour in _LINK_COLOURS if np.abs(np.subtract(colour, self.accent)).sum() > 70]
        return [
            Wiring(
                chr(ord("A") + number % 26),
                colours[number % len(colours)],
                self.named(switch.touch or switch.enter),
                [*sorted(self.parts_named(switch.opens, switch.closes)), *self._joints_named(switch.opens)],
            )
            for number, switch in enumerate(self.level.switches)
        ]

    def _joints_named(self, name: str) -> list[Joint]:
        return [who for who in self.named(name) if isinstance(who, Joint)]

    def _find_judged_zones(self) -> dict[Zone, Array]:
        """Each with a mask of the parts whose being in it matters."""
        rules = [(name, goal.body) for goal in self.goals for name in (goal.target, goal.avoid)]
        rules += [(switch.enter, switch.body) for switch in self.level.switches]
        size = len(self.parts) + 2
        masks = {zone: np.ones(size, bool) for zone in self.level.single_zones if zone.hazard or zone.pocket}
        for name, body in rules:
            for zone in (who for who in self.named(name) if isinstance(who, Zone)):
                mask = masks.setdefault(zone, np.zeros(size, bool))
                mask[[*self.parts_named(body)] if body else slice(None)] = True
        return masks

    def _find_bans(self) -> dict[Who, int]:
        """What only some of the moving bodies must avoid, each with one of those bodies."""
        movers = {index for index, part in enumerate(self.parts) if part.movable}
        barred: dict[Who, set[int]] = defaultdict(set)
        for goal in self.level.goals:
            for who in self.named(goal.avoid):
                barred[who] |= self.parts_named(goal.body) if goal.body else movers
        return {who: median_low(some) for who, some in barred.items() if some and movers - some - {who}}

    def _find_dangers(self) -> dict[Who, Colour]:
        """What is hatched: in red if any body loses the run there, in gold if it only costs a star."""
        dangers = {who: self.palette.star for star in self.level.stars for who in self.named(star.avoid)}
        losing = [who for goal in self.level.goals for who in self.named(goal.avoid) if who not in self.bans]
        losing += [index for index, part in enumerate(self.parts) if part.hazard]
        losing += [zone for zone in self.level.single_zones if zone.hazard]
        return dangers | dict.fromkeys(losing, self.palette.bad)


def _mask(truths: Iterable[object]) -> Array:
    """From one for each part. It is false for WALL and UNLISTED."""
    return np.array([*map(bool, truths), False, False])
