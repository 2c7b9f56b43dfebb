import base64
import zlib

import pytest

from game.level import load_level
from game.level.catalogue import shipped_levels
from game.level.plans.codes import CodeError, decode, encode
from tests.support.commissions import JOB, SLIDE, WHOLE_BIN, at, commission, ends, machine

LEVEL = commission()
PLAN = machine(LEVEL, SLIDE, ("curve", at(8.125, 4, angle=12.3)), ("weight", at(12, 6, radius=0.333)))
CODE = encode(LEVEL, PLAN)


def forged(payload):
    """A code for the level, with a sound checksum."""
    data = base64.b32decode(CODE[:16].upper())[:6] + payload
    return base64.b32encode(data + zlib.crc32(data).to_bytes(4)).decode().rstrip("=")


def test_every_stored_solution_comes_back_from_its_code():
    for level in map(load_level, shipped_levels()):
        for plan in (*level.solutions, {}):
            assert decode(level, encode(level, plan)) == plan


@pytest.mark.parametrize("text", [CODE, f' "{CODE.upper()}".\r\n', f"`{CODE[:20]}\n{CODE[20:]}`"])
def test_a_code_is_read_as_people_paste_it(text):
    assert decode(LEVEL, text) == PLAN


def test_a_code_made_by_an_earlier_version_still_opens():
    assert decode(commission(JOB), "ahplkiwvb4a5cd7rfyancd2g4pt4y") == machine(commission(JOB), SLIDE)


def test_every_slip_of_one_letter_is_caught():
    slips = [CODE[:at] + ("a" if CODE[at] != "a" else "b") + CODE[at + 1 :] for at in range(len(CODE))]
    slips += [CODE[:at] + CODE[at + 1 :] for at in range(len(CODE))] + [CODE[:-8], "héllo", "1"]
    for text in slips:
        with pytest.raises(CodeError, match="mistyped or incomplete"):
            decode(LEVEL, text)


def test_looks_and_words_do_not_outdate_a_code():
    dressed = WHOLE_BIN.replace('id = "marble"', 'id = "marble"\ncolour = "red"\nlabel = "Go"')
    assert decode(commission('brief = "New words."\n' + dressed), CODE) == PLAN


@pytest.mark.parametrize(
    ("level", "text", "message"),
    [
        (WHOLE_BIN.replace("cost = 10", "cost = 11"), CODE, "for another version of this level"),
        (JOB.replace("Across", "Beyond"), CODE, "for another level"),
        (WHOLE_BIN, encode(LEVEL, machine(LEVEL, ("ramp", ends((1, 8), (4, 8))))), "nothing may be built"),
        (WHOLE_BIN, forged(b"\xff\xff\xff\x7f"), "too large: the limit is 200 parts"),
        (WHOLE_BIN, forged(b"\xff" * 4000), "mistyped or incomplete"),
        (WHOLE_BIN, forged(b"\x01\x00"), "mistyped or incomplete"),
        (WHOLE_BIN, forged(bytes(12)), "mistyped or incomplete"),
        (WHOLE_BIN, "a" * 10**7, "too long to be a code"),
        (WHOLE_BIN, " ", "no code to paste"),
    ],
    ids=range(9),
)
def test_refusals(level, text, message):
    with pytest.raises(CodeError, match=message):
        decode(commission(level), text)
