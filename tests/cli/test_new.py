from game.cli import main
from game.level import load_level


def test_the_starter_passes_every_check(tmp_path, capsys):
    path = tmp_path / "a folder" / "my-первый.toml"
    assert main(["new", str(path)]) == 0
    assert load_level(path).title == "My первый"
    assert main(["check", str(path), "--json"]) == 0
    assert '"problems": []' in capsys.readouterr().out


def test_it_never_overwrites(tmp_path, capsys):
    (path := tmp_path / "mine.toml").write_text("precious")
    assert (main(["new", str(path)]), path.read_text()) == (1, "precious")
    assert "already exists" in capsys.readouterr().err


def test_a_place_that_cannot_be_written_is_named(tmp_path, capsys):
    (tmp_path / "file").touch()
    for path in (tmp_path, tmp_path / "file" / "level.toml"):
        assert main(["new", str(path)]) == 1
        assert str(tmp_path) in capsys.readouterr().err
