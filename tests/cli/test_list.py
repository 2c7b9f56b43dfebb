from game.cli import main
from game.level.catalogue import find_level, shipped_levels
from tests.support.levels import MIRROR


def names_in(listing):
    return [line.split()[0] for line in listing.splitlines() if line.startswith(" ")]


def test_every_shipped_level_is_listed_by_a_name_that_opens_it(capsys):
    assert main(["list"]) == 0
    assert tuple(map(find_level, names_in(capsys.readouterr().out))) == shipped_levels()


def test_a_broken_file_of_the_players_hides_no_other(user_data, capsys):
    (user_data / "levels").mkdir(parents=True)
    (user_data / "levels" / "broken.toml").write_text("title = ")
    (user_data / "levels" / "sound.toml").write_text(MIRROR)
    assert main(["list"]) == 0
    out, err = capsys.readouterr()
    assert names_in(out)[-2:] == ["my/broken", "my/sound"]
    assert "broken.toml:1: " in err
