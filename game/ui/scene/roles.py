"""The role of each thing in a level, and the colour that follows from it. Worked out once for each level."""

import math
from collections import defaultdict
from dataclasses import dataclass, field
from statistics import median_low

import numpy as np

from game.level.model.goals import Goal
from game.level.model.joints import Joint, Rope
from game.level.model.layout import answers_to, lay_out
from game.level.model.level import ANY_WALL, Level
from game.level.model.looks import usual_notes
from game.level.model.moves import Cut
from game.level.model.parts import Ball, Part, Zone
from game.level.model.registry import TABLES
from game.level.model.supply import Supply
from game.ui.gfx.batch import Array
from game.ui.gfx.icons import Icon
from game.ui.looks.themes import STARK, Theme
from game.ui.scene.still import frame_of
from game.ui.theme import NAMED_COLOURS, WHITE, Colour, leaning, legible, mix, rgb, turned

Who = int | Zone | Joint | str  # a part's index, a zone, a joint, or a wall's name

_LINK_COLOURS = tuple(NAMED_COLOURS[name] for name in ("orange", "purple", "pink", "blue"))
_SUITS = (Icon.TRIANGLE, Icon.DIAMOND, Icon.DOT, Icon.HOURGLASS, Icon.DOME, Icon.STOP, Icon.PLUS)
_HEMP = rgb("#d8b47e")
_LARGEST_SUIT = 12  # bodies
_MOST_CAPTIONS = 8
_LEAST_CROWD = 24


@dataclass
class Target:
    """Something to enter, rest in or touch."""

    who: Who
    colour: Colour
    goals: list[int] = field(default_factory=list)  # rows of a frame's `goals`
    badged: bool = True  # false for all but the first of a large group
    aside: bool = False  # its badge stands beside it, as another's has the middle
    suit: Icon | None = None  # that of the bodies it is meant for


@dataclass(frozen=True)
class Wiring:
    """A switch and its gates, which share a letter and a colour."""

    letter: str
    colour: Colour
    switches: list[Who]
    gates: list[Who]  # parts and joints


class Roles:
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
            kind: np.array([*(type(part) is kind for part in self.parts), False, False])
            for kind in self.kinds
            if issubclass(kind, Part)
        }

        self.own_skins = [theme.own_skin(part) for part in self.parts]
        self.skins = [*map(theme.skin_of, self.parts), None, None]
        self.is_skinned = np.array([skin is not None for skin in self.skins])
        self.zone_skins = {zone: skin for zone in level.zones if (skin := theme.own_skin(zone))}
        self.reactions = {skin.reacts for skin in (*self.skins, *self.zone_skins.values()) if skin}
        self.burns = np.array([*(bool(own and own.reacts == "burn") for own in self.own_skins), 0, 0], bool)
        # A picture shows how it turns, where a grain does not.
        self.is_pictured = np.array(
            [*(bool(own and not own.tile and len(own.root)) for own in self.own_skins), 0, 0], bool
        )

        self.placed = self.parts_named(*(move.body for move in level.places))
        self.built = {
            who for supply in level.of(Supply) if level.job for who in self.named(supply.body)
        }  # parts, fans and joints
        self.aimed = self.parts_named(*(move.body for move in level.aims))
        self.tuned = self.parts_named(*(move.body for move in level.tunes))
        self.timed = self.parts_named(*(move.body for move in level.times))
        self.cut = self.parts_named(*(move.body for move in level.of(Cut)))
        self.links = self._link_switches()
        self.gates = {gate for link in self.links for gate in link.gates if isinstance(gate, int)}
        self.bans = self._find_bans()
        self.dangers = self._find_dangers()
        self.costly = [who for who, colour in self.dangers.items() if colour == palette.star]
        self.steps = _order_of(self.goals)
        self.judged_zones = self._find_judged_zones()

        self.is_built = np.array([*(index in self.built for index in range(len(self.parts))), False, False])
        self.movable = np.array([*(part.movable for part in self.parts), False, True])
        # What bursts at its first hit leaves no rebound to work out, so its mass is not worth showing.
        self.bursts = self.movable & np.array([*(part.breaks == 1 for part in self.parts), False, False])
        self.colours = np.array([*self._choose_colours(), palette.wall, palette.body], np.float32)
        self.joint_colours = np.array([*map(self._colour_joint, self.joints), palette.line], np.float32)
        self.targets = self._find_targets()
        wanted = {target.who for target in self.targets}
        self.containers = [zone for zone in self.zone_skins if zone.pocket and zone in wanted]
        self.suits = self._deal_suits()
        self.likenesses = self._find_likenesses()
        self.changing = self.movable.copy()  # the rest is painted once, with the ground
        self.changing[[*self.placed, *self.tuned, *self.gates, *self.cut]] = True
        self.changing |= self.is_built
        self.changing[:-2] |= np.array([bool(p.breaks) or p.travels for p in self.parts], bool)
        self.changing[:-2] |= np.array([bool(own and own.reacts) for own in self.own_skins], bool)
        self.is_players = self.is_built.copy()
        self.is_players[[*self.placed, *self.aimed, *self.tuned, *self.timed, *self.cut]] = True
        self.soft = np.array([*(getattr(part, "soft", 0) > 0 for part in self.parts), False, False])

        self.start = frame_of(level, self.parts)
        self.start.shapes["present"][[*self.placed]] = False
        self.blank = ~self.movable  # with no numeral, grip or crack on its face
        self.blank[:-2] &= ~self.changing[:-2] & (self.start.shapes["mass"] == 0)
        self.cores = self._choose_cores()
        self.changing[:-2] |= (self.start.shapes["mass"] > 0) & (level.world.attraction > 0)  # over its glow

        self.notable = np.zeros_like(self.movable)  # even in a crowd
        self.notable[[*self.placed, *self.aimed, *self.tuned]] = True
        self.hatched = np.zeros_like(self.movable)
        self.hatched[[who for who in self.dangers if isinstance(who, int)]] = True
        self.marked = ~self.movable | self.notable | self.soft | self.hatched  # even among many
        self.marked[:-2] |= self.start.shapes["hits_left"] > 0
        self.marked |= self.is_skinned
        self.fittings = self.changing & ~self.movable  # gates, paddles, breakables and the player's parts
        self.trail_colours = self.colours.copy()
        self.trail_colours[(self.colours == palette.body).all(axis=1)] = mix(accent, WHITE, 0.3)  # not grey
        if theme.name:
            colours = list(map(tuple, self.trail_colours.tolist()))
            inks = {colour: legible(colour, palette.lamp, 2.5) for colour in set(colours)}
            self.trail_colours[:] = [inks[colour] for colour in colours]

        masses = set(self.start.shapes["mass"][(self.movable & ~self.bursts)[:-2]].tolist())
        self.shows_mass = (len(masses) > 1 and "mass" in self.notes) or any(tune.mass for tune in level.tunes)
        self.labels = self._find_labels()
        self.captions = self._find_captions()

    def colour_of(self, index: int) -> Colour:
        red, green, blue, opacity = self.colours[index].tolist()
        return red, green, blue, opacity

    def ink_of(self, index: int) -> Colour:
        """That of its path."""
        red, green, blue, opacity = (self.trail_colours if self.theme.name else self.colours)[index].tolist()
        return red, green, blue, opacity

    def core_of(self, index: int) -> Colour:
        red, green, blue, opacity = self.cores[index].tolist()
        return red, green, blue, opacity

    def zone_colour(self, zone: Zone) -> Colour:
        """That under its skin."""
        return self.zone_skins[zone].colour or self.theme.colour(zone.colour) or self.accent

    def are(self, kind: type) -> Array:
        """Which parts are of a class, or of a subclass. The level must have one."""
        mask: Array = np.any([mask for own, mask in self.masks.items() if issubclass(own, kind)], axis=0)
        return mask

    def moves(self, who: Who) -> bool:
        return isinstance(who, int) and bool(self.movable[who])

    def is_taped(self, who: Who) -> bool:
        """Whether it gets a hazard's border though only some must avoid it. A goal keeps its own rim."""
        is_barred = bool(self.theme.name) and isinstance(who, Zone) and who in self.bans
        return is_barred and all(target.who != who for target in self.targets)

    def named(self, name: str) -> list[Who]:
        return self._names.get(name, [])

    def parts_named(self, *names: str) -> set[int]:
        return {who for name in names for who in self.named(name) if isinstance(who, int)}

    def _index_names(self) -> dict[str, list[Who]]:
        names: dict[str, list[Who]] = defaultdict(list)
        for index, thing in enumerate((*self.parts, *self.level.zones, *self.joints)):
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

    def _colour_joint(self, joint: Joint) -> Colour:
        linked = (link.colour for link in self.links if joint in link.gates)
        players = (self.accent for move in self.level.moves if answers_to(joint, move.body))
        usual = _HEMP if isinstance(joint, Rope) else mix(self.palette.line, WHITE, 0.3)
        usual = legible(((skin := self.theme.own_skin(joint)) and skin.colour) or usual, self.palette.lamp, 2)
        return self.theme.colour(joint.colour) or next(linked, None) or next(players, usual)

    def _find_judged_zones(self) -> dict[Zone, Array]:
        """Each with a mask of the parts whose being in it matters."""
        rules = [(name, goal.body) for goal in self.goals for name in (goal.target, goal.avoid)]
        rules += [(switch.enter, switch.body) for switch in self.level.switches]
        size = len(self.parts) + 2
        masks = {zone: np.ones(size, bool) for zone in self.level.zones if zone.hazard or zone.pocket}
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
        losing += [zone for zone in self.level.zones if zone.hazard]
        return dangers | dict.fromkeys(losing, self.palette.bad)

    def _choose_colours(self) -> list[Colour]:
        palette, accent = self.palette, self.accent
        players = self.parts_named(*(move.body for move in self.level.moves))
        if self.level.match:
            players |= self.parts_named(self.level.match.ball)
        wanted = self.parts_named(*(name for goal in self.level.goals for name in (goal.body, goal.target)))
        linked = {who: link.colour for link in self.links for who in (*link.switches, *link.gates)}
        bystander, is_lab = mix(palette.line, accent, 0.06), not self.level.goals
        # A crowd starts as a gradient, so that the eye can follow how it mixes.
        spread = 0.11 if self.movable.sum() > _LEAST_CROWD else 0
        shifts = np.linspace(-spread, spread, 32).tolist() if spread else [0.0]
        ramp = [mix(turned(accent, turns), WHITE, spread) for turns in shifts]

        def colour(index: int, part: Part) -> Colour:
            if own := self.theme.colour(part.colour) or ((skin := self.own_skins[index]) and skin.colour):
                return own
            if part.skin and (word := part.id.split(" ")[0]) in NAMED_COLOURS and self.theme is STARK:
                return NAMED_COLOURS[word]  # "the red" stays red without its skin
            if part.hazard or (index in self.dangers and not part.movable and index not in players):
                return self.dangers[index]
            if index in self.built:
                return palette.body if part.movable else accent
            if self.movable[index]:
                if index in players:
                    return palette.body
                return ramp[index * len(ramp) // len(self.parts)] if index in wanted or is_lab else bystander
            if index in linked:
                return linked[index]
            if index in players or getattr(part, "control", "") == "mouse":
                return accent
            if index in wanted:
                return accent
            if self.level.world.attraction and getattr(part, "mass", None):
                return mix(accent, palette.fixed, 0.45)
            return palette.line if part.thin or part.travels or part.breaks else palette.fixed

        return [colour(index, part) for index, part in enumerate(self.parts)]

    def _choose_cores(self) -> Array:
        """What fills each part. Scenery is stone inside its bright edge; what moves or changes is bright."""
        stone = leaning(mix(self.palette.fixed, self.palette.table, 0.48), self.accent)
        shares = np.where(self.blank, 0.84, np.where(self.movable, 0, 0.12))
        shares[(self.colours == self.palette.fixed).all(axis=1)] = 1
        shares[[who for link in self.links for who in link.switches if isinstance(who, int)]] = 0.12
        shares[:-2][[part.thin for part in self.parts]] = 0.8
        shares[self.is_built & ~self.movable] = 0.3
        cores: Array = self.colours + (np.array(stone) - self.colours) * shares[:, None]
        cores[self.is_skinned] = self.colours[self.is_skinned]
        cores[self.soft & ~self.is_pictured, 3] *= 0.16
        return cores

    def _find_targets(self) -> list[Target]:
        targets: dict[Who, Target] = {}
        for row, goal in enumerate(self.goals):
            group = self.named(goal.target)
            for number, who in enumerate(() if self._is_the_striker(goal) else group[:60]):
                target = targets.setdefault(
                    who, Target(who, self.accent, badged=len(group) <= 6 or not number)
                )
                target.goals.append(row)
        middles: list[Zone] = []
        for who, target in targets.items():
            colours = {self.parts[index].colour for index in self._doers_of(target)}
            if target.goals[0] >= len(self.level.goals):
                target.colour = self.palette.star
            elif len(colours) == 1:
                target.colour = self.theme.colour(colours.pop()) or self.accent
            if isinstance(who, Zone):
                target.colour = self.theme.colour(who.colour) or target.colour
                target.aside = any(math.dist(who.at, other.at) < 0.4 for other in middles[:60])
                middles.append(who)
            if self.theme.name:
                target.colour = legible(target.colour, self.palette.lamp, 3)
        return list(targets.values())

    def _is_the_striker(self, goal: Goal) -> bool:
        """Whether what must be touched is what does the hitting, as in "every balloon touches the dart"."""
        touched, doers = self.parts_named(goal.target), self.parts_named(goal.body)
        if len(touched) != 1 or len(doers) < 2 or not self.movable[min(touched)]:
            return False
        if touched <= self.aimed:
            return doers.isdisjoint(self.aimed)
        return bool((self.bursts | ~self.movable)[[*doers]].all())

    def _doers_of(self, target: Target) -> frozenset[int]:
        """The parts that its goals name. A star counts only if the target has nothing else."""
        rows = [row for row in target.goals if row < len(self.level.goals)] or target.goals
        return frozenset(self.parts_named(*(self.goals[row].body for row in rows)))

    def _deal_suits(self) -> dict[int, Icon]:
        """A symbol pairs bodies with their targets, wherever colour would otherwise have to do it alone."""
        suits: dict[int, Icon] = {}
        groups: dict[frozenset[int], Icon] = {}
        wanted = [(target, self._doers_of(target)) for target in self.targets if target.badged]
        is_obvious = len({doers for _, doers in wanted}) == 1 and wanted[0][1] <= self.aimed
        for target, doers in () if is_obvious else wanted:
            is_few = 0 < len(doers) <= min(_LARGEST_SUIT, self.movable[:-2].sum() - 1)
            is_goal = target.goals[0] < len(self.level.goals)
            if is_few and is_goal and doers.isdisjoint(suits) and len(groups) < len(_SUITS):
                groups[doers] = _SUITS[len(groups)]
                suits |= dict.fromkeys(doers, groups[doers])
            target.suit = groups.get(doers) if is_goal else None
        return suits

    def _find_likenesses(self) -> dict[Icon, int]:
        """Balls whose picture no other body has need no symbol: one of them stands for their suit."""
        suits = defaultdict(set)
        for index in np.flatnonzero(self.is_pictured).tolist():
            suits[self.skins[index]].add(self.suits.get(index))
        members = {suit: [index for index in self.suits if self.suits[index] == suit] for suit in _SUITS}
        return {
            suit: first
            for suit, (first, *others) in (each for each in members.items() if each[1])
            if isinstance(self.parts[first], Ball)
            and suits[self.skins[first]] == {suit}
            and all(self.skins[other] is self.skins[first] for other in others)
        }

    def _find_labels(self) -> dict[Who, str]:
        """A row or a grid is labelled once, on its first member."""
        others: list[Zone | Joint] = [*self.level.zones, *self.joints]
        labels: dict[Who, str] = {each: each.label for each in others if each.label}
        groups = set()
        for index, part in enumerate(self.parts):
            if (
                part.label
                and (group := part.id if "#" not in part.id or not part.tags else part.tags[-1]) not in groups
            ):
                groups.add(group)
                labels[index] = part.label
        return labels

    def _find_captions(self) -> dict[Who, str]:
        """The names that the checklist uses, where there is more than one thing that they could mean."""
        bodies = {goal.body for goal in self.goals if not goal.text} if self.movable[:-2].sum() > 1 else set()
        places = {goal.target for goal in self.goals if not goal.text} - {""}
        captions: dict[Who, str] = {}
        for name in sorted(bodies | (places if len(places) > 1 else set())):
            match self.named(name):
                case [int() | Zone() as who] if who not in self.labels:
                    captions[who] = name.replace("-", " ").replace("_", " ")
        return captions if len(captions) <= _MOST_CAPTIONS else {}


def _order_of(goals: tuple[Goal, ...]) -> dict[int, int]:
    """The place in its sequence, from 1, of each goal that comes before or after another."""
    rows = {goal.id: row for row, goal in enumerate(goals) if goal.id}
    steps = {}
    for row, goal in enumerate(goals):
        chain = [row]
        while goal.after in rows and rows[goal.after] not in chain:
            chain.append(rows[goal.after])
            goal = goals[chain[-1]]
        if len(chain) > 1:
            steps.update({each: len(chain) - back for back, each in enumerate(chain)})
    return steps
