import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.level import LevelError, parse_level
from game.level.solutions import with_solution
from game.level.source import Source
from game.level.toml.writing import toml_value
from tests.support.levels import MIRROR, changed

SECTIONS = '''\
# A comment with [[ball]] and "quotes
title = """two
[[ball]] # lines"""

[[ball]]  # the first
  id = 'a=#'
  AT = [ 1,   # across
         2 ]  # up

[[aim]]
body = "a"

# The second.
[[Ball]]
color = "red"
'''
INLINE = """\
world.size = [16, 9]  # wide
ball = [
    { id = "a", at = [1, 2] },  # first
    { id = "b, }" }
]
line = [{ from = [0, 0] }, {}]
zone = []
match = { ball = "a" }
"""
SOLUTION = "[solution]\ncue = { angle = 48, speed = 8 }\n"
PLAN = {("cue", "angle"): 50.0, ("cue", "speed"): 8.0}


def source(text):
    return Source(text.encode())


def test_lines_and_values():
    sections, inline = source(SECTIONS), source(INLINE)
    places = [
        ("", 0, "title"),
        ("ball", 0, ""),
        ("ball", 0, "at"),
        ("ball", 1, "colour"),
        ("ball", 1, "mass"),
    ]
    assert [sections.line_of(*place) for place in places] == [2, 5, 7, 15, 14]
    assert (inline.line_of("ball", 1, "id"), inline.line_of("match", 0, "ball")) == (4, 8)
    assert sections.values("ball", 0) == {"id": "a=#", "at": [1, 2]}
    assert (sections.count("ball"), sections.count("zone"), sections.values("world")) == (2, 0, {})


@pytest.mark.parametrize(
    ("text", "edit", "old", "new"),
    [
        (SECTIONS, ("set", "ball", 1, "colour", "blue"), '"red"', '"blue"'),
        (SECTIONS, ("set", "ball", 0, "at", (3.0, 4.5)), "[ 1,   # across\n         2 ]", "[3, 4.5]"),
        (SECTIONS, ("set", "ball", 0, "at", (1.0, 2.0)), "", ""),
        (SECTIONS, ("set", "", 0, "brief", "Go"), 'lines"""\n', 'lines"""\nbrief = "Go"\n'),
        (SECTIONS, ("set", "aim", 0, "speed", 2), 'body = "a"\n', 'body = "a"\nspeed = 2\n'),
        (SECTIONS, ("set", "ball", 0, "mass", 2), "# up\n", "# up\n  mass = 2\n"),
        (SECTIONS, ("set", "world", 0, "drag", 1), 'lines"""\n', 'lines"""\n\n[world]\ndrag = 1\n'),
        (SECTIONS, ("remove_key", "ball", 0, "id"), "  id = 'a=#'\n", ""),
        (SECTIONS, ("remove_table", "aim", 0), '[[aim]]\nbody = "a"\n\n', ""),
        (SECTIONS, ("duplicate_table", "aim", 0), 'body = "a"\n', 'body = "a"\n\n[[aim]]\nbody = "a"\n'),
        (INLINE, ("set", "world", 0, "drag", 1), "# wide\n", "# wide\nworld.drag = 1\n"),
        (INLINE, ("set", "ball", 1, "fixed", True), '"b, }" }', '"b, }", fixed = true }'),
        (INLINE, ("remove_key", "ball", 0, "at"), ", at = [1, 2]", ""),
        (INLINE, ("remove_key", "ball", 0, "id"), 'id = "a", ', ""),
        (INLINE, ("remove_table", "ball", 0), '    { id = "a", at = [1, 2] },  # first\n', ""),
        (INLINE, ("remove_table", "line", 1), ", {}", ""),
        (INLINE, ("add_table", "ball", {"id": "c"}), '"b, }" }\n', '"b, }" },\n    { id = "c" }\n'),
        (INLINE, ("add_table", "zone", {"id": "c"}), "zone = []", 'zone = [{ id = "c" }]'),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_an_edit_touches_only_its_own_text(text, edit, old, new, newline):
    edited = getattr(source(text.replace("\n", newline)), edit[0])(*edit[1:])
    assert edited.data.decode() == changed(old, new, text).replace("\n", newline)


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_the_encoding_is_kept(mark, encoding):
    text = changed("Mirror", "鏡 🎱")
    edited = with_solution(Source((mark + text).encode(encoding)), PLAN)
    assert edited.data == (mark + changed("48", "50", text)).encode(encoding)


SOLUTION_FORMS = [
    "[Solution]  # found\nCUE = {speed=8.0,Angle=48}  # wide\n",
    "[solution.cue]\nangle = 48  # steep\nspeed = 8\n",
    "[solution]\ncue.angle = 48\ncue.speed = 8",
    "[solution]\ncue = { angle = 48, speed = 8 }\n# The end.\n",
]


@pytest.mark.parametrize("form", SOLUTION_FORMS)
def test_a_solution_is_changed_in_place(form):
    text = changed(SOLUTION, form)
    assert with_solution(source(text), PLAN).data.decode() == changed("48", "50", text)


@pytest.mark.parametrize(
    "form",
    [
        *SOLUTION_FORMS,
        "solution.cue.angle = 1\n",
        "solution = { cue.angle = 1, old = { time = 1 } }\n",
        "[solution]\ncue = 5\n[solution.old]\ntime = 1\n",
        "[solution.cue]\n[world]\n[solution.old]\n",
        "",
    ],
)
def test_any_solution_can_be_replaced_or_removed(form):
    edited = with_solution(source(form), {("cue", "mass"): 2.0, ("my ramp", "x"): 1.5, ("my ramp", "y"): 0.1})
    entries = {body.lower(): entry for body, entry in edited.values("solution").items()}
    assert entries == {"cue": {"mass": 2}, "my ramp": {"at": [1.5, 0.1]}}
    assert with_solution(edited, None).count("solution") == 0


@pytest.mark.parametrize("ending", ["\n", "", "\n# The end.", "  \n\n\n"])
def test_a_new_solution_only_adds_text(ending):
    bare = changed(SOLUTION, "").rstrip() + ending
    solved = with_solution(source(bare), PLAN)
    assert solved.data.startswith(bare.encode())
    assert parse_level(solved.data).solution == PLAN


def test_text_that_is_not_toml_cannot_be_edited():
    with pytest.raises(LevelError, match=r":11: .*decimal comma"):
        source(changed("0.25", "0,25")).set("ball", 0, "mass", 2)


values = st.recursive(
    st.booleans() | st.floats(allow_nan=False) | st.text(),
    lambda inner: st.lists(inner, max_size=2),
    max_leaves=4,
)


@given(values)
def test_a_written_value_reads_back(value):
    assert tomllib.loads(f"key = {toml_value(value)}")["key"] == value


@settings(max_examples=150, deadline=None)
@given(
    st.sampled_from([MIRROR, SECTIONS, INLINE, "", "# Only this"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.data(),
)
def test_edits_do_to_the_text_what_they_would_do_to_plain_lists(text, newline, data):
    edited = source(text.replace("\n", newline))
    kinds = ["ball", "line", "zone", "aim"]

    def tables():
        return {kind: [edited.values(kind, at) for at in range(edited.count(kind))] for kind in kinds}

    model = tables()
    for _ in range(6):
        kind, key = data.draw(st.sampled_from(kinds)), data.draw(st.sampled_from(["id", "at", "colour"]))
        edit = data.draw(st.sampled_from(["add", "set", "unset", "copy", "remove"])) if model[kind] else "add"
        at, value = data.draw(st.integers(0, max(0, len(model[kind]) - 1))), data.draw(values)
        if edit == "add":
            edited = edited.add_table(kind, {key: value})
            model[kind].append({key: value})
        elif edit == "set":
            edited = edited.set(kind, at, key, value)
            model[kind][at][key] = value
        elif edit == "unset":
            edited = edited.remove_key(kind, at, key)
            model[kind][at].pop(key, None)
        elif edit == "copy":
            edited = edited.duplicate_table(kind, at)
            model[kind].append(dict(model[kind][at]))
        else:
            edited = edited.remove_table(kind, at)
            del model[kind][at]
        assert tables() == model


@pytest.mark.parametrize("text", [SECTIONS, INLINE])
@pytest.mark.parametrize("key", ["id", "mass"])
@pytest.mark.parametrize("values", [("a longer name", 2), (None, 2), (2, None), (None, None)])
def test_an_edit_of_many_tables_is_that_of_each_in_turn(text, key, values):
    together = source(text).set_in_each(key, {("ball", 0): values[0], ("ball", 1): values[1]})
    in_turn = source(text)
    for index, value in enumerate(values):
        in_turn = in_turn.set_in_each(key, {("ball", index): value})
    assert together == in_turn
    assert [together.values("ball", index).get(key) for index in (0, 1)] == list(values)
