"""What is said of the things that authors really type."""

import os

import pytest

from game.level import LevelError, parse_level
from game.level.catalogue import level_name, shipped_levels
from game.level.load import advice_on

BALL = '[[ball]]\nid = "cue"\nat = [2, 2]\nradius = 0.2\n'
PEGS = '[[ball]]\nid = "peg"\nat = [4, 4]\nradius = 0.2\nrepeat = 5\nspacing = [1, 0]\nfixed = true\n'
GOAL = '[[goal]]\nbody = "cue"\ntouch = "top"\n'


def said_of(text):
    with pytest.raises(LevelError) as error:
        parse_level(text)
    return [f"{problem.line}: {problem.message}" for problem in error.value.problems]


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("[world]\ngravity = 9.8", 2, "write [0, -9.8]"),
        ("[world]\ngravity = -9.81", 2, "write [0, -9.81]"),
        ("[world]\ngravity = true", 2, "write [0, -10]"),
        (BALL + "velocity = 5", 5, "[5, 0] for rightwards"),
        ("[[block]]\nat = { x = 1, y = 2 }\nsize = [1, 1]", 2, "write [1, 2]"),
        ("[[block]]\nat = [1, 2]\nsize = 2", 3, "[2, 2]"),
        (BALL + "bounce = 80%", 5, "0.8"),
        (BALL + 'bounce = "80 %"', 5, "0.8"),
        (BALL + "bounce = 80", 5, "0.8"),
        (BALL + "[[ring]]\nat = [3, 3]\nradius = 1", 5, 'a [[zone]] with a "radius"'),
        (BALL + "[[wall]]\nfrom = [3, 3]\nto = [3, 5]", 5, "write a [[line]]"),
        (BALL + "[[boxes]]\nat = [3, 3]", 5, "write a [[block]]"),
        (BALL + "\nat = [5, 5]\nradius = 1", None, None),
        (BALL + "\nfrom = [5, 5]\nto = [6, 6]", 6, "[[line]], so that header seems to be missing"),
        (BALL + '\nbody = "cue"\ntouch = "top"', 6, "[[goal]]"),
        ('title = "A"\nat = [5, 5]\nradius = 1', 2, "[[ball]]"),
        ('title = "A"\ngravity = [0, -10]', 2, "[world], so that header seems to be missing"),
        (
            BALL + PEGS + '[[goal]]\nbody = "cue"\ntouch = "peg"\ncount = 3',
            15,
            'body = "peg" and touch = "cue"',
        ),
    ],
)
def test_one_slip_gets_one_message_that_says_what_to_write(text, line, words):
    (message,) = said_of(text)
    assert message.startswith(f"{line or 6}: ")
    assert (words or "a header such as [[ball]] above this line") in message


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("[[bal]]\nat = [1, 1]", "ball"),
        ("[[balls]]\nat = [1, 1]", "ball"),
        (BALL + "fricton = 1", "friction"),
        (BALL + "weight = 1", "mass"),
        (BALL + 'tag = "a"', "tags"),
        (BALL + 'skin = "frogg"', "frog"),
        (BALL + GOAL.replace('"cue"', '"ceu"'), "cue"),
        ("[[call]]\nat = [1, 1]", None),
        ("[[string]]\nat = [1, 1]", None),
        (BALL + "sound = 1", None),
        (BALL + "density = 1", None),
        (BALL + "range = 1", None),
        (BALL + 'skin = "xylophone"', None),
        (BALL + 'colour = "brown"', None),
        (BALL + GOAL.replace('"cue"', '"blue"'), None),
    ],
)
def test_a_word_is_suggested_only_if_it_is_near_in_meaning(text, meant):
    message = said_of(text)[0]
    assert f'did you mean "{meant}"' in message if meant else "did you mean" not in message


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (BALL + "fixed = true\nvelocity = [2, 0]", 6, '"belt"'),
        (BALL + "fixed = true\nsoft = 20", 6, "rigid"),
        (BALL + GOAL + '[[paddle]]\nat = [8, 1]\ncontrol = "mouse"', 10, "stands still in a puzzle"),
        (BALL + "strength = 2", 5, '"breaks"'),
        (BALL + "spacing = [1, 0]", 5, '"repeat"'),
        (BALL + "hazard = true", 5, "no [[goal]]"),
        (BALL + GOAL + "within = 30", 8, '"time_limit"'),
        ("[world]\ngravity = [0, 9.8]", 2, "[0, -9.8]"),
    ],
)
def test_a_key_that_cannot_do_what_was_meant_gets_advice(tmp_path, text, line, words):
    (path := tmp_path / "level.toml").write_text(text)
    parse_level(text)
    assert [(each.line, words in each.message) for each in advice_on(path)] == [(line, True)]


def test_no_shipped_level_needs_advice():
    assert {level_name(path): advice for path in shipped_levels() if (advice := advice_on(path))} == {}


def test_a_brief_keeps_its_lines_and_a_title_does_not():
    level = parse_level('title = "a\\nb"\nbrief = """\r\n  One.\r\n\r\n\r\n\r\n  Two\\u001b.\r\n"""')
    assert (level.title, level.brief) == ("a b", "One.\n\nTwo\ufffd.")


def test_thousands_of_layers_are_refused():
    text = "[[block]]\nat = [8, 4.5]\nsize = [16, 9]\nfixed = true\nspacing = [0.00001, 0]\nrepeat = {}"
    assert said_of(text.format(20000)) == [
        "6: the parts and the scenery, laid flat, would cover the table 20,000 times; the limit is 200"
    ]
    assert parse_level(text.format(200)).blocks[0].members == 200
    arcs = "[[arc]]\nat = [8, 4.5]\nradius = 4\nspacing = [0.00001, 0]\nrepeat = 20000"
    assert "3,600,000 points in all" in said_of(arcs)[0]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="Windows has no named pipe among its files")
def test_a_named_pipe_is_not_opened_again_for_advice(tmp_path, monkeypatch):
    os.mkfifo(path := tmp_path / "level.toml")
    monkeypatch.setattr("game.level.load.read_level_file", lambda _: pytest.fail("it would wait for ever"))
    assert advice_on(path) == []
