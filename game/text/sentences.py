"""Every sentence of a verdict, whole. A `Finding` is one of them with the names and numbers that fill it."""

from collections.abc import Mapping
from enum import Enum
from typing import NamedTuple

_FINEST = 4  # decimal places


class Say(Enum):
    """Each is a sentence, and the same in a few words."""

    # What a body ran into, and what became of it
    TOUCHED = "{who} touched {what}.", "hit {what}"
    RAN_INTO = "{who} ran into {what}.", "hit {what}"
    DROPPED = "{who} dropped into {what}.", "into {what}"
    POCKETED = "{who} dropped into a pocket.", "pocketed"
    WRONG_POCKET = "{who} dropped into the wrong {what}.", "wrong {what}"
    BROKE = "{who} broke.", "broke"
    BROKE_ON = "{who} broke on {what}.", "broke"
    BROKE_AT = "{who} broke on {what} at {speed} m/s; it breaks at {limit}.", "broke at {speed} m/s"
    REMOVED = "{who} was removed.", "removed"
    LEFT = "{who} left the table {where}.", "off the table"
    # Impacts
    NO_IMPACT = "{who} hit {what}, but must not hit anything.", "hit {what}"
    DISTURBED = "{what} hit {who}, which must be left alone.", "hit {who}"
    ONE_TOO_MANY = "{who} hit {what}: that made {impacts}, and the limit is {limit}.", "an impact too many"
    TOO_MANY = "{who} had {impacts}; the limit is {limit}.", "{impacts}"
    TOO_MANY_IN_ALL = "The run had {impacts}; the limit is {limit}.", "{impacts}"
    TOO_FEW = "{who} had {impacts}; you need exactly {limit}.", "{impacts}"
    TOO_FEW_IN_ALL = "The run had {impacts}; you need exactly {limit}.", "{impacts}"
    ONE_TOO_FEW = "{who} did not all have exactly {impacts}.", "too few impacts"
    TOO_MANY_PARTS = "You used {parts}; the limit is {limit}.", "{parts}"
    # An arrival that did not count
    AFTER_EXACTLY = "{who} reached {what} after {impacts}; you need exactly {limit}.", "{impacts}"
    AFTER_TOO_MANY = "{who} reached {what} after {impacts}; the limit is {limit}.", "{impacts}"
    AFTER_COUNTED = "{who} reached {what} after {impacts} on {counted}; you need {limit}.", "{impacts}"
    TOO_FAST = "{who} reached {what} at {speed} m/s; you need {limit} or less.", "{margin} m/s too fast"
    TOO_SLOW = "{who} reached {what} at {speed} m/s; you need {limit} or more.", "{margin} m/s too slow"
    TOO_SOON = "{who} reached {what} too soon: {first} comes first.", "out of order"
    MET_TOO_SOON = "{who} met {what} before {other} had reached {first}.", "out of order"
    OUT_OF_TURN = "{who} reached {what} before goal {number} was met.", "out of order"
    LATE = "{who} took {time} s to reach {what}; the limit is {limit} s.", "{margin} s late"
    LATE_TO_REST = "{who} took {time} s to come to rest in {what}; the limit is {limit} s.", "{margin} s late"
    LATE_TO_FINISH = "{who} took {time} s; the limit is {limit} s.", "{margin} s late"
    SLOW_RUN = "The run took {time} s; the limit is {limit} s.", "{margin} s late"
    OVERDUE = "The run was not over in the {limit} s allowed.", "late"
    AFTER_THE_WIN = "{who} reached {what} {margin} s after the run was won.", "{margin} s late"
    # Together
    AHEAD = "{who} arrived {time} s before {what}; you need {limit} or less.", "{time} s apart"
    FAR_AHEAD = "{who} arrived more than {limit} s before {what}.", "over {limit} s apart"
    AHEAD_BY = "{limit} s after {who} arrived, {what} still had {gap} to go.", "{gap} behind"
    SOONER = "{who} was reached {time} s before {what}; you need {limit} or less.", "{time} s apart"
    FAR_SOONER = "{who} was reached more than {limit} s before {what}.", "over {limit} s apart"
    APART = "Goal {one} was met {time} s before goal {other}; you need {limit} or less.", "{time} s apart"
    FAR_APART = "Goal {one} was met more than {limit} s before goal {other}.", "over {limit} s apart"
    TIMES = "The times: {times}.", ""
    # The closest approach
    PASSED = "{who} passed {gap} from {what}.", "{gap} wide"
    NO_NEARER = "{who} got no nearer to {what} than {gap}.", "{gap} short"
    STILL_AWAY = "{who} was still {gap} from {what}.", "{gap} short"
    WON_FIRST = "The run was won with {who} still {gap} from {what}.", "{gap} short"
    OVERLAPPED = "{who} only clipped {what}: its centre missed by {gap}.", "{gap} wide"
    MISSED = "{who} missed {what} by {gap}.", "{gap} wide"
    NEAREST = "Nothing hit {what}; {who} came within {gap}.", "{gap} short"
    STOPPED = "{who} stopped {gap} from {what}.", "{gap} off"
    STOPPED_SHORT = "{who} stopped {gap} short of {what}.", "{gap} short"
    OVERSHOT = "{who} overshot {what} by {gap}.", "{gap} too far"
    STOPPED_ACROSS = "{who} stopped across the edge of {what}, but its centre was {gap} outside.", "{gap} off"
    RAN_THROUGH = "{who} did not stop in {what}: its lowest speed there was {speed} m/s.", "did not stop"
    UNSETTLED = "{who} reached {what}, but never came to rest there.", "did not stop"
    KNOCKED_OUT = "{who} stopped in {what}, but was moved again.", "did not stay"
    STILL_MOVING = "Time ran out at {limit} s, with {who} still moving in {what}.", "still moving"
    STILL_COMING = "Time ran out at {limit} s, with {who} still {gap} from {what}.", "{gap} short"
    BRIEF_STAY = "{who} stayed in {what} for {time} s; you need {limit}.", "{margin} s short"
    HALF_TURNED = "{who} turned {angle}° of the {limit}° needed.", "{margin}° short"
    TOO_GENTLE = "{what} was hit at {speed} m/s; it takes {limit} to break.", "{margin} m/s too slow"
    UNBROKEN = "{what} needed {hits} to break.", "{hits}"
    UNHIT = "Nothing hit {what}.", "no hit"
    IN_THE_TRAY = "{who} is still in the tray.", "not placed"
    NEVER_MOVED = "{who} never moved.", "never moved"
    NEVER_NEARER = "{who} never headed for {what}.", "wrong way"
    NEVER_REACHED = "{who} never reached {what}.", "no arrival"
    NOTHING_REACHED = "Nothing reached {what}.", "no arrival"
    # The rest
    SOME = "Only {done} of {needed} made it.", "{done} of {needed}"
    SOME_HIT = "Only {done} of {needed} were hit.", "{done} of {needed}"
    ONE_HIT = "Only {done} of {needed} was hit.", "{done} of {needed}"
    SHORT_HOLD = "The run held for {time} s; you need {limit}.", "{margin} s short"
    WAITED = "It counts only after “{goal}”, which was not met.", "out of order"
    UNMET = "“{goal}” was not met in the {limit} s that the run lasted.", "not met"
    LOST = "The run was lost.", "lost"
    OUTSCORED = "The other side won, {theirs} to {ours}.", "lost {ours}-{theirs}"


class Finding(NamedTuple):
    say: Say
    slots: Mapping[str, object]
    is_aside: bool = False  # worth its few words in a list of attempts, but not a sentence

    @property
    def sentence(self) -> str:
        words: str = self.say.value[0].format_map(self.slots)
        return words[:1].upper() + words[1:]

    @property
    def subject(self) -> object:
        """The thing that its sentence opens with, if it opens with one."""
        template = self.say.value[0]
        return self.slots[template[1 : template.index("}")]] if template.startswith("{wh") else None

    @property
    def brief(self) -> str:
        words: str = self.say.value[1].format_map(self.slots)
        return words


def found(say: Say, **slots: object) -> Finding:
    if say in (Say.TOUCHED, Say.NO_IMPACT, Say.ONE_TOO_MANY, Say.BROKE_ON) and slots["who"] == slots["what"]:
        slots["what"] = "another"
    return Finding(say, slots)


def rounded(number: float) -> str:
    """To one decimal place, or as many more as it takes not to be 0."""
    return told_from(number, 0.0)


def told_from(number: float, limit: float) -> str:
    """To as few decimal places as leave it on its own side of the limit, and about as far from it."""
    for places in range(1, _FINEST + 1):
        if abs(round(number, places) - number) <= 0.25 * abs(number - limit):
            break
    return f"{number:.{places}f}"


def metres(gap: float) -> str:
    return f"{rounded(gap)} m" if gap >= 0.01 else f"{max(round(gap * 1000), 1)} mm"


def against(name: str, number: float, limit: float) -> dict[str, str]:
    """The slots for a measure that missed its limit."""
    return {name: told_from(number, limit), "limit": f"{limit:.6g}", "margin": rounded(abs(number - limit))}
