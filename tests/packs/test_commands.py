"""Zipping, installing and removing packs."""

import unicodedata
import zipfile

import pytest

import textquest
from tests.packs.small_packs import (
    GAMES,
    NAMES,
    files_of,
    in_saves,
    install,
    json_of,
    make_pack,
    win,
    write_zip,
)
from tests.support.commands import run
from textquest.games import find_pack


@pytest.mark.parametrize("game", GAMES)
def test_a_pack_is_made_installed_played_through_and_removed(tmp_path, saves, game):
    folder, file = make_pack(tmp_path / "cellars", game, own=True), tmp_path / "gift.tqpack"
    packed = run("pack", folder, "-o", file)
    assert all(f"{name}." in packed.stdout for name in NAMES) and "proved" not in packed.stdout
    assert ("3 quests" if game == "tactics" else "3 levels") in packed.stdout
    install(saves, file)
    levels = json_of(in_saves(saves, "levels", game, "--pack", "three cellars", "--json"))
    assert [(x["id"], x["maps"][0]["actors"]) for x in levels] == [
        (name, {"Cheese Mite": 1}) for name in NAMES
    ]
    played, scores = textquest.new_game(pack="gift"), []
    while played:
        scores.append((played.setup.level, win(played).game.score))
        played = textquest.next_game(played)
    assert [level for level, _ in scores] == list(NAMES)
    assert game == "tactics" or scores[0][1] < scores[1][1] < scores[2][1]
    assert in_saves(saves, "uninstall", "Three", "Cellars").exit_code == 0
    assert in_saves(saves, "levels", game, "--pack", "gift").exit_code == 2


def test_a_pack_zipped_by_macos_or_windows_installs_like_any_other(tmp_path, saves):
    files = files_of(make_pack(tmp_path / "cellars", names=["café", "two"], own=True))
    clean = write_zip(tmp_path / "clean.tqpack", files)
    install(saves, clean)
    wanted = (saves / "dungeon" / "packs" / "clean.tqpack").read_bytes()
    mac = {f"My Pack/{unicodedata.normalize('NFD', name)}": data for name, data in files.items()}
    mac |= {f"__MACOSX/My Pack/._{name}": b"\0\5\x16\7" for name in ("pack.toml", "two.toml")}
    mac |= {"My Pack/": "", "My Pack/.DS_Store": b"\0\0\0\1Bud1"}
    windows = {"top\\" + name.replace("/", "\\"): data for name, data in files.items()}
    for name, entries in {"mac": mac, "windows": windows | {"top\\Thumbs.db": b"\0"}}.items():
        assert "Updated" in install(saves, write_zip(tmp_path / f"{name}.zip", entries)).stdout
        (only,) = (saves / "dungeon" / "packs").iterdir()
        assert only.name == f"{name}.tqpack" and (name == "mac" or only.read_bytes() == wanted)
        assert textquest.new_game(pack=name).setup.level == "café"


def test_another_pack_of_the_same_name_or_title_replaces_nothing(tmp_path, saves):
    for author in ("Arn", "Ann"):
        install(saves, make_pack(tmp_path / author / "cellars", more=f'author = "{author}"'))
    assert [find_pack(name).author for name in ("cellars", "cellars-2")] == ["Arn", "Ann"]
    assert "several packs" in in_saves(saves, "uninstall", "Three Cellars").stderr


def test_packing_leaves_out_private_files_and_replaces_only_a_pack(tmp_path):
    folder = make_pack(tmp_path / "cellars")
    for name in ("README.md", "diary.txt", "unused.toml"):
        (folder / name).write_text("Words.")
    assert run("pack", folder, "-o", folder / "pack.toml").exit_code == 1
    assert run("pack", folder, "-o", folder / "diary.txt").exit_code == 1
    for _ in range(2):
        assert run("pack", folder, "-o", folder / "a.tqpack").exit_code == 0
    names = zipfile.ZipFile(folder / "a.tqpack").namelist()
    assert names == ["pack.toml", "one.toml", "two.toml", "three.toml", "README.md"]


def test_a_spreadsheet_beside_the_tables_is_neither_packed_nor_saved(tmp_path, saves):
    folder = make_pack(tmp_path / "cellars", own=True)
    (folder / "tables" / "creatures.ods").write_bytes(b"PK\0\xff\x81" * 30)
    (folder / "tables" / "~$creatures.csv").write_bytes(b"\0\xff\x81")  # Excel has it open.
    (folder / "tables" / "notes.txt").write_text("Private words.")
    textquest.save_game(game := textquest.new_game(pack=folder), tmp_path / "a.save")
    textquest.save_replay(win(game), tmp_path / "a.replay")
    assert "Private" not in (tmp_path / "a.save").read_text() + (tmp_path / "a.replay").read_text()
    install(saves, folder)
    tables = [name for name in find_pack("cellars").files if name.startswith("tables")]
    assert tables == ["tables/creatures.csv", "tables/weapons.csv"]


def test_a_damaged_installed_file_is_mended_by_installing_it_again(tmp_path, saves):
    install(saves, folder := make_pack(tmp_path / "cellars"))
    (saves / "dungeon/packs/cellars.tqpack").write_bytes(b"PK")
    install(saves, folder)
    assert find_pack("cellars").title == "Three Cellars" and in_saves(saves, "packs").exit_code == 0


@pytest.mark.parametrize("name", ["dungeon", "mine"])
def test_an_installed_pack_never_takes_the_name_of_another_kind_of_pack(tmp_path, saves, name):
    make_pack(saves / "dungeon/packs/mine", title="Attics")
    title = find_pack(name).title
    for _ in range(2):
        assert f"--pack {name}-2\n" in install(saves, make_pack(tmp_path / name)).stdout
    assert (find_pack(name).title, find_pack(f"{name}-2").title) == (title, "Three Cellars")
