from game.editor.things import Ref, title_of
from game.level import parse_level


def test_an_unnamed_zone_is_listed_under_the_name_of_its_tool():
    level = parse_level("format = 1\nzone = [{ at = [2, 2], radius = 1 }, { at = [6, 2], size = [2, 1] }]")
    assert [title_of(level, Ref("zone", number)) for number in (0, 1)] == ["ring 1", "area 2"]
