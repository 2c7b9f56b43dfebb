import json
import unicodedata
import zipfile

import pytest

from game.cli import main
from game.level import LevelError, load_level
from game.level.catalogue import find_level, level_name, user_levels
from game.level.folders import contents_of
from game.level.packs import open_pack
from tests.support.packs import pack_files, shot, write_folder, write_zip


def read(path):
    pack = open_pack(path)
    return pack.title, pack.author, [load_level(each).title for each in pack.levels], pack.faults


WHOLE = "Homework", "Class 9", ["Opening", "Last"], None


def test_a_folder_or_its_manifest_gives_the_pack(tmp_path):
    assert read(write_folder(tmp_path, pack_files())) == read(tmp_path / "pack.toml") == WHOLE


@pytest.mark.parametrize("prefix", ["", "homework/", "./a/b/", "homework\\", "/"])
def test_a_zip_is_read_in_place_whatever_folder_it_has(tmp_path, prefix):
    path = write_zip(tmp_path / "Pack.ZIP", pack_files(), prefix)
    with zipfile.ZipFile(path, "a") as archive:
        for junk in (
            "__MACOSX/homework/._first.toml",
            "__MACOSX/x.toml",
            ".DS_Store",
            "../out.toml",
            "dir.toml/",
        ):
            archive.writestr(junk, b"\0\5\26\7")
    assert read(path) == WHOLE
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("encoding", "first", "last"),
    [
        (None, "мяч", "球"),
        ("utf-8", "мяч", unicodedata.normalize("NFD", "café")),
        ("cp866", "ящик", "мяч"),
        ("cp932", "表", "はじめ"),
        ("gbk", "第二", "第一"),
        ("cp850", "øvelse", "café"),
    ],
)
def test_names_in_any_script_are_found_however_the_zip_spells_them(tmp_path, encoding, first, last):
    path = write_zip(tmp_path / "pack.zip", pack_files(first, last), f"{first}/", encoding)
    assert read(path) == WHOLE
    assert open_pack(path).levels[0] == path / f"{first}.toml"


def test_a_manifest_as_notepad_saves_it(tmp_path):
    write_folder(tmp_path, files := pack_files())
    (tmp_path / "pack.toml").write_bytes(
        files["pack.toml"].replace("first", "FIRST").replace("\n", "\r\n").encode("utf-16")
    )
    assert read(tmp_path) == WHOLE


def test_with_no_manifest_the_names_give_the_title_and_the_order(tmp_path):
    path = write_zip(tmp_path / "week_one.zip", {"10.toml": shot("Ten"), "2.toml": shot("Two")})
    assert read(path) == ("Week one", "", ["Two", "Ten"], None)


def test_a_faulty_manifest_fails_the_check_but_the_rest_is_played(tmp_path, capsys):
    files = pack_files() | {"pack.toml": 'titel = "A"\nlevels = ["secnod", "first", "first", "../x"]'}
    pack = open_pack(path := write_zip(tmp_path / "pack.zip", files))
    assert [each.stem for each in pack.levels] == ["first", "second"]
    assert [(each.line, each.message.split("; ")[-1]) for each in pack.faults.problems] == [
        (1, 'did you mean "title"?'),
        (2, 'did you mean "second"?'),
        (2, '"levels" has "first" twice'),
        (2, '"levels" has "../x", which is not in the pack'),
    ]
    assert main(["check", str(path), "--json"]) == 1
    assert [each["ok"] for each in json.loads(capsys.readouterr().out)] == [False, True, True]


@pytest.mark.parametrize("write", [write_folder, write_zip])
def test_check_and_run_take_a_pack_and_its_levels(tmp_path, capsys, write):
    path = write(tmp_path / ("pack.zip" if write is write_zip else "pack"), pack_files())
    assert main(["check", str(path), "--json"]) == 0
    results = json.loads(capsys.readouterr().out)
    assert [each["path"] for each in results] == [str(path / "second.toml"), str(path / "first.toml")]
    assert main(["run", str(path / "first"), "--solution"]) == 0
    assert capsys.readouterr().out.startswith("Last: won")


def with_flag(path):
    data = bytearray(write_zip(path, pack_files()).read_bytes())
    data[data.index(b"PK\1\2") + 8] |= 1
    path.write_bytes(data)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda path: path.write_text("not a zip"), "not a zip"),
        (lambda path: path.write_bytes(write_zip(path, pack_files()).read_bytes()[:-40]), "incomplete"),
        (lambda path: write_zip(path, {"readme.txt": ""}), "holds no level"),
        (lambda path: write_zip(path, {f"{n}.toml": "" for n in range(1001)}), "limit of 1,000 files"),
        (lambda path: write_zip(path, {f"{n}.toml": " " * 7_000_000 for n in range(5)}), "limit of 32 MB"),
        (lambda path: path.write_bytes(bytes(33 * 2**20)), "limit of 32 MB"),
        (with_flag, "password"),
    ],
)
def test_a_zip_that_cannot_be_used_is_refused_with_the_cause(tmp_path, make, words):
    make(tmp_path / "pack.zip")
    with pytest.raises(LevelError, match=words):
        open_pack(tmp_path / "pack.zip")


def test_my_levels_holds_loose_levels_packs_and_what_it_skips(user_data, capsys):
    mine = write_folder(
        user_data / "levels", {"a/pack.toml": shot("A level"), "b.toml.txt": "", "notes.md": ""}
    )
    write_folder(mine / "set", pack_files())
    write_zip(mine / "set.zip", pack_files())
    assert contents_of(mine) == (
        (mine / "a/pack.toml",),
        (mine / "set", mine / "set.zip"),
        (mine / "b.toml.txt",),
    )
    names = ["my/a/pack", "my/set/second", "my/set/first", "my/set.zip/second", "my/set.zip/first"]
    assert [level_name(path) for path in user_levels()] == names
    assert find_level("my/set.zip/first") == mine / "set.zip/first.toml"
    assert main(["list", "--json"]) == 0
    out, err = capsys.readouterr()
    assert [(each["name"], each["chapter"]) for each in json.loads(out)][-1] == (names[-1], "my/set.zip")
    assert "b.toml.txt: skipped. Its name ends in .txt" in err
