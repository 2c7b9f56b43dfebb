"""What `carom edit` opens. The editor itself is tested in tests/ui/editor."""

import pytest

from game.cli import edit, main
from tests.support.levels import changed


@pytest.mark.parametrize(
    ("name", "why"), [("comma.toml", "comma.toml:11: 0,25"), ("no-such-level", "no such file")]
)
def test_what_cannot_be_edited_is_reported_with_no_window(tmp_path, monkeypatch, capsys, name, why):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "comma.toml").write_text(changed("0.25", "0,25"))
    assert main(["edit", name]) == 1
    assert why in capsys.readouterr().err


def test_a_level_with_problems_opens_so_that_they_can_be_mended(tmp_path):
    (path := tmp_path / "stuck.toml").write_text(changed("[2, 2]", "[8, 2]"))
    assert "overlapping" in edit.file_for(str(path)).document.problems[0].message


def test_a_new_path_is_written_only_when_it_is_saved(tmp_path):
    file = edit.file_for(str(tmp_path / "new.toml"))
    assert not file.path.exists()
    file.save()
    assert main(["run", str(file.path), "--seconds", "0"]) == 0
