import pytest

from game.editor.fields import fields_of, help_of, text_of, value_of
from game.editor.things import EditError
from game.level import load_level
from game.level.catalogue import shipped_levels
from game.level.model.keys import Form
from game.level.model.registry import TABLES, each_table


def field(name):
    table, _, key = name.partition(".")
    return TABLES[table].fields[key]


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [
        ("ball.at", "2, 4.5", (2, 4.5)),
        ("ball.at", "[2 -4.5]", (2, -4.5)),
        ("ball.at", "２，４", (2, 4)),
        ("block.size", "2 x 1 m", (2, 1)),
        ("ball.radius", ".5 m", 0.5),
        ("ball.mass", " ", None),
        ("aim.speed", "4 to 12", (4, 12)),
        ("aim.speed", "8 m/s", 8),
        ("ball.repeat", "5", 5),
        ("ball.repeat", "5, 3", (5, 3)),
        ("ball.tags", "red, small one", ("red", "small one")),
        ("car.route", "1, 2; 3, 4", ((1, 2), (3, 4))),
        ("place.area", "6, 4; 2, 1", ((2, 1), (6, 4))),
        ("ball.colour", "#F80", "#ff8800"),
    ],
)
def test_typed_text_is_read_and_shown_again(name, typed, value):
    assert value_of(field(name), typed) == value
    assert value_of(field(name), text_of(field(name), value)) == value


@pytest.mark.parametrize(
    ("name", "typed", "why"),
    [
        ("ball.radius", "0,5", "decimal comma"),
        ("ball.at", "2,5, 3", "decimal comma"),
        ("ball.at", "2", "like this: 2, 4.5"),
        ("ball.bounce", "2", "from 0 to 1"),
        ("ball.mass", "nan", "finite"),
        ("car.route", "1, 2; 3", "like this"),
        ("ball.colour", "purpel", 'did you mean "purple"'),
    ],
)
def test_a_slip_is_named(name, typed, why):
    with pytest.raises(EditError, match=why):
        value_of(field(name), typed)


def test_every_value_of_the_shipped_levels_can_be_typed():
    clicked = (Form.FLAG, Form.CHOICES, Form.TEXTS)
    for path in shipped_levels():
        for name, _, item in each_table(load_level(path), *TABLES):
            for each in TABLES[name].fields.values():
                value = getattr(item, each.attribute)
                # A joint in a commission's bin holds nothing, so its `body` is blank.
                if value not in (each.default, "") and each.key.form not in clicked:
                    typed = value_of(each, text_of(each, value))
                    assert value in (typed, (typed, typed)), (path, name, each.name)


def test_every_key_is_offered_with_the_most_wanted_first():
    for name, table in TABLES.items():
        assert sorted(field.name for field in fields_of(name)) == sorted(table.fields)
    assert [field.name for field in fields_of("ball")][:3] == ["id", "at", "radius"]


def test_help_gives_the_range_and_the_unit():
    assert help_of(field("ball.radius")) == "0 makes a point. From 0 to 10,000 m."
