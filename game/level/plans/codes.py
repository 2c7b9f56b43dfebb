"""A plan as a short code, to be pasted into another copy of the game.

A code is base 32 of: the code's format, two bytes that tell levels apart, three that tell a level's versions
apart, the plan as unsigned LEB128 numbers, and a CRC-32 of all that. Nothing is compressed, so a code is
never larger unpacked, and the length of the text bounds the work.
"""

import base64
import binascii
import hashlib
import json
import zlib
from collections.abc import Iterable, Iterator
from itertools import islice

from game.level.limits import MAX_BUILT, MAX_CODE
from game.level.model.level import Level, Plan
from game.level.model.registry import TABLES
from game.level.plans.dials import dials_of
from game.level.plans.legality import plan_problems
from game.level.plans.machines import (
    SLIDERS,
    WORLD,
    Built,
    bin_of,
    is_sandbox,
    machine_in,
    sliders_in,
    with_machine,
)
from game.level.plans.poses import steps_per_unit
from game.level.strings import fold

_FORMAT = 1
_HEAD, _TAIL = 6, 4  # bytes
_WRAPPING = "\"'`“”‘’<>()[].,;:!"  # that a message may put round a code
_DAMAGED = "That code is mistyped or incomplete. Copy all of it, and try again."


class CodeError(ValueError):
    """Its text is a sentence for the player."""


def encode(level: Level, plan: Plan) -> str:
    """Dials that the level does not offer are left out, and the rest go to their nearest notches."""
    level = level.job or level
    data = _head(level) + bytes(byte for number in _numbers(level, plan) for byte in _packed(number))
    return _spelt(data + zlib.crc32(data).to_bytes(_TAIL))


def decode(level: Level, text: str) -> Plan:
    """A legal plan. Letter case, spaces and line breaks make no difference. Raises `CodeError`."""
    level, data = level.job or level, _checked(text)
    head = _head(level)
    if data[0] != _FORMAT:
        raise CodeError("That code is from a newer Carom. Update Carom to use it.")
    if data[3:_HEAD] != head[3:]:
        which = "another version of this level" if data[1:3] == head[1:3] else "another level"
        raise CodeError(f"That code is for {which}.")
    try:
        plan = _plan(level, _unpacked(data[_HEAD:]))
    except (StopIteration, IndexError):
        raise CodeError(_DAMAGED) from None
    if problems := plan_problems(level, plan):
        raise CodeError(f"That code's plan is not legal: {problems[0]}.")
    return plan


def fingerprint(level: Level) -> str:
    """It changes with whatever bears on a run. A key at its default is left out, so a new one does not."""
    level = level.job or level
    tables = [
        (
            name,
            {key: value for key, field in keys if (value := getattr(item, field.attribute)) != field.default},
        )
        for name, table in sorted(TABLES.items())
        if name and (keys := [each for each in table.fields.items() if not each[1].key.cosmetic])
        for item in table.items_of(level)
    ]
    return hashlib.sha256(json.dumps(tables, sort_keys=True).encode()).hexdigest()[:16]


def _head(level: Level) -> bytes:
    name = hashlib.sha256(fold(level.id or level.title).encode()).digest()
    return bytes([_FORMAT]) + name[:2] + bytes.fromhex(fingerprint(level))[:3]


def _spelt(data: bytes) -> str:
    return base64.b32encode(data).decode().rstrip("=").lower()


def _checked(text: str) -> bytes:
    """A code's bytes, without the CRC."""
    if len(text) > 2 * MAX_CODE or len(letters := "".join(text.split()).strip(_WRAPPING).lower()) > MAX_CODE:
        raise CodeError(f"That is too long to be a code, which has at most {MAX_CODE:,} letters.")
    if not letters:
        raise CodeError("There is no code to paste. Copy one first.")
    try:
        data = base64.b32decode(letters.upper() + "=" * (-len(letters) % 8))
    except (binascii.Error, ValueError):
        raise CodeError(_DAMAGED) from None
    body, crc = data[:-_TAIL], int.from_bytes(data[-_TAIL:])
    if len(body) < _HEAD or zlib.crc32(body) != crc or _spelt(data) != letters:
        raise CodeError(_DAMAGED)
    return body


def _numbers(level: Level, plan: Plan) -> Iterator[int]:
    """0 stands for what is untouched, or is as the bin has it."""
    for dial in dials_of(level):
        yield 1 + dial.nearest(plan[dial.key]) if dial.key in plan else 0
    sliders, machine = sliders_in(level, plan), machine_in(level, plan).values()
    for name, (_, _, step) in SLIDERS.items() if is_sandbox(level) else ():
        yield 1 + round(sliders[name] / step) if name in sliders else 0
    for stock in bin_of(level):
        poses = [built.pose for built in machine if built.stock.name == stock.name]
        yield len(poses)
        for pose in poses:
            for name, own in stock.pose.items():
                steps = round(pose[name] * steps_per_unit(name))
                yield 0 if pose[name] == own else 2 * abs(steps) + (steps >= 0)


def _plan(level: Level, numbers: Iterator[int]) -> Plan:
    plan = {dial.key: float(dial.notches[notch - 1]) for dial in dials_of(level) if (notch := next(numbers))}
    for name, (_, _, step) in SLIDERS.items() if is_sandbox(level) else ():
        if notch := next(numbers):
            plan[WORLD, name] = round((notch - 1) * step, 3)
    machine: list[Built] = []
    for stock in bin_of(level):
        if len(machine) + (count := next(numbers)) > MAX_BUILT:
            raise CodeError(f"That code's machine is too large: the limit is {MAX_BUILT} parts.")
        for _ in range(count):
            pose = {
                name: number // 2 * (1 if number % 2 else -1) / steps_per_unit(name)
                for name in stock.pose
                if (number := next(numbers))
            }
            machine.append(Built(stock, pose))
    if list(islice(numbers, 1)):
        raise CodeError(_DAMAGED)
    return with_machine(level, plan, machine)


def _packed(number: int) -> Iterator[int]:
    while number >= 0x80:
        yield number & 0x7F | 0x80
        number >>= 7
    yield number


def _unpacked(data: Iterable[int]) -> Iterator[int]:
    number = shift = 0
    for byte in data:
        number, shift = number | (byte & 0x7F) << shift, shift + 7
        if shift > 35:
            raise CodeError(_DAMAGED)
        if byte < 0x80:
            yield number
            number = shift = 0
    if shift:
        raise CodeError(_DAMAGED)
