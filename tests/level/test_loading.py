"""Files as people save them: the forms that read alike, and the faults that are named."""

import codecs
import pickle
import re
import unicodedata

import pytest

from game.level import LevelError, load_level, parse_level
from game.level.load import inspect_level
from tests.support.levels import MIRROR, changed, only_problem, problems_of

BLOCKS = MIRROR.strip().split("\n\n")
SAME_LEVEL = {
    "byte order mark": codecs.BOM_UTF8 + MIRROR.encode(),
    "Notepad's UTF-16": codecs.BOM_UTF16_LE + MIRROR.replace("\n", "\r\n").encode("utf-16-le"),
    "big-endian UTF-16": codecs.BOM_UTF16_BE + MIRROR.encode("utf-16-be"),
    "UTF-16 with no mark": MIRROR.encode("utf-16-le"),
    "big-endian UTF-16 with no mark": MIRROR.encode("utf-16-be"),
    "UTF-32": MIRROR.encode("utf-32"),
    "two byte order marks": 2 * codecs.BOM_UTF8 + MIRROR.encode(),
    "CRLF": MIRROR.replace("\n", "\r\n"),
    "CR": MIRROR.replace("\n", "\r"),
    "no last line end": MIRROR.rstrip(),
    "tabs and trailing blanks": MIRROR.replace(" = ", "\t=\t").replace("\n", " \t\n\t"),
    "no-break spaces": MIRROR.replace(" = ", "\xa0=\u3000"),
    "tables in another order": "\n".join([BLOCKS[0], *reversed(BLOCKS[1:])]),
    "keys in another order": changed('id = "cue"\nat = [2, 2]', 'at = [2, 2]\nid = "cue"'),
    "capital keys": re.sub(r"\w+ =|\[\w+\]", lambda found: found[0].upper(), MIRROR),
    "capital keywords": changed("[world]", '[world]\nwalls = ["TOP", "Left", "right", "Bottom"]'),
    "capital false": changed("radius = 0.25", "radius = 0.25\nfixed = False"),
    "quoted false": changed("radius = 0.25", 'radius = 0.25\nfixed = "false"'),
    "capital references": MIRROR.replace('body = "cue"', 'body = "CUE"'),
    "numbers with points": re.sub(r"(?<![.\d])\d+(?![.\d])", r"\g<0>.0", MIRROR),
    "quoted numbers": re.sub(r"\d[.\d]*", r'"\g<0>"', MIRROR),
    "dotted keys": changed("[world]\nsize", "world.size"),
    "inline tables": changed(
        "[world]", "line = [{ from = [8, 0], to = [8, 6] }]\n[world]", changed(BLOCKS[3], "")
    ),
    "a solution's own header": changed(
        "[solution]\ncue = { angle = 48, speed = 8 }", "[solution.cue]\nangle = 48\nspeed = 8"
    ),
}


@pytest.mark.parametrize("form", SAME_LEVEL)
def test_reads_the_same_as_a_clean_file(form):
    assert parse_level(SAME_LEVEL[form]) == parse_level(MIRROR)


def test_the_clean_file_says_what_it_seems_to():
    level = parse_level(MIRROR)
    assert (level.title, level.balls[0].at, level.lines[0].end) == ("Mirror image", (2, 2), (8, 6))
    assert level.solution == {("cue", "angle"): 48, ("cue", "speed"): 8}


def test_tables_in_mixed_letter_case_keep_their_order():
    names = ["ball", "Ball", "ball", "BALL"]
    text = "".join(f"[[{name}]]\nat = [{x}, 1]\nradius = 0\n" for x, name in enumerate(names))
    assert [ball.at[0] for ball in parse_level(text).balls] == [0, 1, 2, 3]


@pytest.mark.parametrize(
    ("name", "key"), [("球", "球"), ("my cue", '"my cue"'), ("Шар", "ШАР"), ("गेंद", "गेंद")]
)
def test_names_in_any_script(name, key):
    level = parse_level(MIRROR.replace('"cue"', f'"{name}"').replace("cue = {", key + " = {"))
    assert level.balls[0].id == level.goals[0].body == name
    assert level.solution[name, "angle"] == 48


def test_references_take_the_spelling_of_the_definition():
    defined = unicodedata.normalize("NFD", "Café")
    level = parse_level(
        changed('id = "ring"', f'id = "{defined}"', changed('enter = "ring"', 'enter = "CAFÉ"'))
    )
    assert level.zones[0].id == level.goals[0].enter == defined


def test_short_forms():
    text = changed("speed = [4, 12]", "speed = 8\nangle = [300, 60]", changed(", speed = 8", ""))
    level = parse_level(changed("radius = 0.25", 'radius = 0.25\ntags = "red"\ncolor = "#F80"', text))
    assert (level.aims[0].speed, level.aims[0].angle) == ((8, 8), (300, 420))
    assert (level.balls[0].tags, level.balls[0].colour) == (("red",), "#ff8800")
    assert level.solution["cue", "speed"] == 8


RADIUS, AT, TITLE = "radius = 0.25", "at = [2, 2]", '"Mirror image"'
FAULTS = [
    (RADIUS, "raduis = 0.25", 11, 'did you mean "radius"'),
    ('id = "cue"', 'idd = "cue"', 9, 'did you mean "id"'),
    (AT, "position = [2, 2]", 10, 'did you mean "at"'),
    (RADIUS, RADIUS + "\nzzz = 1", 12, "the keys here are"),
    (RADIUS, RADIUS + '\ntitle = "Late"', 12, "top of the file"),
    (RADIUS, RADIUS + "\ngravity = [0, -10]", 12, "belongs under [world]"),
    (RADIUS, "", 8, 'missing "radius"'),
    ("[[line]]", "[[lines]]", 13, 'did you mean "line"'),
    ("format = 1", "time = 5", 1, "[[time]]"),
    ('enter = "ring"', 'enter = "rnig"', 28, 'did you mean "ring"'),
    ('enter = "ring"', 'enter = "cue"', 28, "must name a zone"),
    ("[[line]]", '[[line]]\nid = "CUE"', 14, "duplicate id"),
    ("[[line]]", '[[line]]\nid = "a#1"', 14, 'cannot contain "#"'),
    (RADIUS, "radius = 0,25", 11, "decimal comma"),
    (RADIUS, 'radius = "0,25"', 11, "decimal comma"),
    (AT, "at = [2,5, 2]", 10, "decimal comma"),
    ("angle = 48,", "angle = 48,5,", 32, "decimal comma"),
    ("[[goal]]", '[[tune]]\nbody = "cue"\nmass = [1,5, 2,5]\n[[goal]]', 28, "decimal comma"),
    (RADIUS, "radius = .5", 11, "write 0.5"),
    (RADIUS, "radius = 1.", 11, "write 1.0"),
    (AT, "at = [\n  2,\n  .5,\n]", 12, "write 0.5"),
    (AT, "at = [02, 2]", 10, "leading zero"),
    (TITLE, "“It's #1”", 2, "curly quotes"),
    (TITLE, '"Mirror image”', 2, "curly quotes"),
    (TITLE, "‘Mirror’", 2, "curly quotes"),
    (AT, "at = [2，2]", 10, "full-width"),
    (AT, "at ＝ ［２, 2］", 10, "full-width"),
    ("size = [16, 9]", "gravity = [0, −10]", 6, "minus sign"),
    ("[[ball]]", "[ball]", 8, "double brackets"),
    ("[[ball]]", "[[ball]", 8, "write [[ball]]"),
    ("[world]", "[[world]]", 5, "single brackets"),
    ("[[line]]", "[world]\n[[line]]", 13, "given twice"),
    ("[[line]]", "[World]\n[[line]]", 13, "given twice"),
    (RADIUS, f"{RADIUS}\n{RADIUS}", 12, "given twice"),
    (RADIUS, f"{RADIUS}\nRadius = 1", 11, "given twice"),
    (AT, "at = [2, 2", 10, "brackets do not match"),
    (AT, "at = (2, 2)", 10, "square brackets"),
    (AT, "at = 2, 2", 10, "needs brackets"),
    (AT, "at = [2 2]", 10, "comma is missing"),
    (RADIUS, "radius: 0.25", 11, '"radius ="'),
    (RADIUS, "radius = 0.25 m", 11, "leave out the unit"),
    (RADIUS, "radius = 0.25;", 11, 'leave out the ";"'),
    (RADIUS, "radius = 0.25,  # small", 11, 'leave out the ","'),
    (RADIUS, "radius = 0.25 // small", 11, 'starts with "#"'),
    (RADIUS, "radius = 1/4", 11, "write the result"),
    (RADIUS, RADIUS + "\nopen = no", 12, "write false"),
    ("speed = [4, 12]", "speed = 4..12", 24, "[4, 12]"),
    (RADIUS, RADIUS + "\nopen = Yes", 12, "write true"),
    (AT, "at = [2; 2]", 10, 'separated by ","'),
    (RADIUS, "max speed = 1", 11, "join the words"),
    (RADIUS, RADIUS + "\ntags = [red, blue]", 12, 'write "red"'),
    (RADIUS, RADIUS + "\nthe big one", 12, "expected key = value"),
    (RADIUS, "radius = 0.25.1", 11, "not valid TOML"),
    (RADIUS, "radius =", 11, "has no value"),
    (RADIUS, RADIUS + "\n// big", 12, 'starts with "#"'),
    (RADIUS, RADIUS + "\ncolour = #ff0000", 12, "in quotes"),
    (RADIUS, RADIUS + '\ncolour = "purpel"', 12, 'did you mean "purple"'),
    (TITLE, "Mirror image", 2, "needs quotes"),
    (TITLE, '"Mirror', 2, "no closing quote"),
    (TITLE, r'"C:\Levels"', 2, "backslash"),
    ("{ angle = 48, speed = 8 }", "{\n  angle = 48,\n  speed = 8\n}", 32, "one line"),
    (RADIUS, "radius = nan", 11, "finite"),
    (RADIUS, "radius = -Inf", 11, "finite"),
    (RADIUS, 'radius = "NaN"', 11, "finite"),
    (RADIUS, "radius = 1e999", 11, "finite"),
    (RADIUS, "radius = true", 11, "must be a number"),
    (RADIUS, "radius = " + "9" * 5000, 11, "too long"),
    (RADIUS, "radius = 0x" + "f" * 5000, 11, "from 0 to 10,000 m"),
    (RADIUS, RADIUS + "\nmass = 0", 12, "positive"),
    (RADIUS, RADIUS + "\nmass = -1", 12, "positive"),
    (RADIUS, RADIUS + "\nbounce = 1.1", 12, "from 0 to 1"),
    (RADIUS, RADIUS + "\nvelocity = [9000, 9000]", 12, "10,000 m/s"),
    ("size = [16, 9]", "substeps = 2.5", 6, "whole number"),
    ("size = [16, 9]", "size = [20000, 9]", 6, "10,000 m"),
    ("speed = [4, 12]", "speed = [12, 4]", 24, "write [4, 12]"),
    ("format = 1", "format = 2\nspin = true", 1, "newer"),
    ("cue = {", "cu = {", 32, 'did you mean "cue"'),
    ("angle = 48", "mass = 2", 32, "no move offers"),
    ("{ angle = 48, speed = 8 }", "48", 32, "must be a table"),
]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(("old", "new", "line", "cause"), FAULTS, ids=[fault[1][:30] for fault in FAULTS])
def test_a_fault_is_named_once_with_its_line(old, new, line, cause, newline):
    problem = only_problem(changed(old, new).replace("\n", newline))
    assert cause in problem.message
    assert problem.line == line


def test_every_syntax_error_is_reported_at_once_and_then_every_other_problem():
    text = changed(AT, 'at = [8, 2]\ncolur = "red"', changed('enter = "ring"', 'enter = "rin"'))
    assert [problem.line for problem in problems_of(text)] == [10, 11, 29]
    for old, new in [
        (TITLE, "“Mirror”"),
        ("radius = 0.6", "radius = .6"),
        ("speed = [4, 12]", "speed = [4, 12"),
        ("max_impacts = 1", "max_impacts = 1,0"),
    ]:
        text = changed(old, new, text)
    assert [problem.line for problem in problems_of(text)] == [2, 21, 25, 30]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("title", ["é", "上を狙え" * 40, "🎱^é球½🎱^", "★☆★☆ ~~~ ♥♥"], ids=range(4))
def test_a_short_file_of_unusual_characters_is_not_misread(title, encoding):
    assert parse_level(f'title = "{title}"\n'.encode(encoding)).title == title


def test_single_brackets_on_several_tables():
    problems = problems_of("[ball]\nat = [1, 1]\nradius = 0\n[ball]\nat = [2, 1]\nradius = 0\n")
    assert [(each.line, "[[ball]]" in each.message) for each in problems] == [(1, True), (4, True)]


@pytest.mark.parametrize(
    ("data", "line", "cause"),
    [
        (b"", 1, "empty"),
        (b" \n# nothing yet\n", 1, "empty"),
        (codecs.BOM_UTF16_LE, 1, "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 1, "binary"),
        (bytes(1000), 1, "binary"),
        (changed("Mirror", "Café").encode("cp1252"), 2, "legacy encoding"),
        (changed("Aim high", "上を狙え").encode("shift-jis"), 3, "legacy encoding"),
        (MIRROR.encode("utf-16")[:-1], 32, "damaged UTF-16"),
    ],
    ids=range(8),
)
def test_files_that_are_not_level_text(data, line, cause):
    problem = only_problem(data)
    assert cause in problem.message
    assert problem.line == line


def test_folders_and_missing_files(tmp_path):
    with pytest.raises(LevelError, match=":1: this is a folder"):
        load_level(tmp_path)
    with pytest.raises(LevelError, match=r"gone\.toml:1: there is no such file"):
        load_level(tmp_path / "gone.toml")


def test_an_authors_text_holds_no_control_codes():
    assert parse_level(r'title = "\u001b[31m[b]Red\n\u202eend"').title == "\ufffd[31m[b]Red \ufffdend"
    for text, count in [('"\\u001b[2J" = 1', 1), ('brief = "\x1b[2J"\n\x9b2J', 2)]:
        with pytest.raises(LevelError) as caught:
            parse_level(text, "\x1b[2J.toml")
        assert len(caught.value.problems) == count
        assert str(caught.value).replace("\n", "").isprintable()


def test_an_error_can_cross_between_processes():
    error = LevelError(problems_of(""), "a.toml")
    assert str(pickle.loads(pickle.dumps(error))) == str(error)


def test_a_faulty_level_can_still_be_drawn_and_each_problem_has_an_owner():
    inspection = inspect_level("[[ball]]\nradius = 1\n" + "[[ball]]\nat = [5, 5]\nradius = 1\n" * 2)
    assert [ball.at for ball in inspection.level.balls][1:] == [(5, 5), (5, 5)]
    assert [(each.table, each.index, each.key) for each in inspection.problems] == [
        ("ball", 0, "at"),
        ("ball", 2, "at"),
    ]
