"""A damaged, oversized, unsafe or self-contradictory pack is refused, and installs nothing."""

import random
import stat
import struct
import zipfile

import pytest

from tests.packs.small_packs import GAMES, files_of, in_saves, make_pack, write_zip
from textquest.core import limits

HEAD = 'format = 1\ngame = "dungeon"\ntitle = "Three Cellars"\n'
ONE = 'levels = ["one.toml"]\n'


def refusal(saves, source):
    result = in_saves(saves, "install", source)
    assert result.exit_code == 1 and not saves.exists(), result.output
    return result.stderr


@pytest.mark.parametrize(
    ("manifest", "message"),
    [
        ("", ":1: the file is empty"),
        (HEAD, ":1: 'levels' is missing"),
        (HEAD + "levels = []", ":4: 'levels' lists 0 files; expected 1 to 100"),
        (HEAD + f"levels = {[f'{n}.toml' for n in range(101)]}", ":4: 'levels' lists 101 files"),
        (HEAD + 'levels = [\n"one.toml",\n"on.toml"]', ":6: a level is missing from the pack"),
        (
            HEAD + 'levels = [\n"one.toml",\n"two.toml",\n"one.toml"]',
            ":7: 'one.toml' is listed twice",
        ),
        (HEAD + 'levels = ["one.toml", "old/ONE.toml"]', ":4: 'old/ONE.toml' has the same name"),
        (HEAD + 'levels = ["../one.toml"]', ":4: '../one.toml' leads outside the pack"),
        (HEAD + "levels = ['a\\..\\..\\one.toml']", "leads outside the pack"),
        (HEAD + 'levels = ["/one.toml"]', ":4: '/one.toml' leads outside the pack"),
        (HEAD + 'levels = ["C:/one.toml"]', ":4: 'C:/one.toml' leads outside the pack"),
        (HEAD + "levels = [1]", ":4: 'levels' holds 1; expected text"),
        (HEAD + ONE + 'party = "../own.pty"', ":5: '../own.pty' leads outside the pack"),
        (HEAD + ONE + 'party = "War_UN"', ":5: 'party' doesn't go with dungeon"),
        (HEAD + ONE + "loose = true", ":5: 'loose' is only for numbered files"),
        (HEAD + ONE + 'endings = "x"', ":5: unknown key 'endings'; did you mean 'ending'?"),
        (HEAD + ONE + 'author = "a\\u001b[2J"', ":5: 'author' has a line break or a control"),
        (HEAD.replace("dungeon", "dungen") + ONE, ":2: unknown game 'dungen'; did you mean"),
        (HEAD.replace("= 1", "= 2") + ONE, ":1: it is in format 2"),
        (HEAD.replace("Three Cellars", " ") + ONE, ":3: 'title' is empty"),
    ],
)
def test_a_mistake_in_the_manifest_is_given_with_its_line(tmp_path, saves, manifest, message):
    folder = make_pack(tmp_path / "cellars")
    (folder / "pack.toml").write_text(manifest)
    for source in (folder, write_zip(tmp_path / "cellars.tqpack", files_of(folder))):
        said = refusal(saves, source)
        assert f"{source}/pack.toml:" in said and message in said


@pytest.mark.parametrize(
    ("game", "name", "text", "message"),
    [
        ("dungeon", "three.toml", 'format = 1\ngame = "crystal"', ":2: unknown game 'crystal'"),
        ("crystal", "three.toml", "format = 1\ntitle = ", ":2: "),
        ("tactics", "three.qst", "\0\1\2", ": this is not a text file"),
        ("dungeon", "tables/creatures.csv", "name,like,mark\nMite,Cave Bat,v", ":2: mark is 'v'"),
        ("dungeon", "tables/creatures.csv", "name,like\nMite,Cave Bad", "did you mean 'Cave Bat'"),
        ("dungeon", "tables/creatures.csv", "name,hp\nCave Bat,9\ncave bat,8", ":3: name is"),
        ("dungeon", "tables/creatures.csv", "name,hp,pase\nCave Bat,9,1", "did you mean 'pace'"),
        ("dungeon", "tables/creatures.csv", "name,glyph\nCave Bat,猫猫", "one column wide"),
        ("dungeon", "tables/weapons.csv", "name,like\nShield,Dagger", ":2: name is 'Shield'"),
        ("dungeon", "tables/creature.csv", "name,hp", "did you mean 'tables/creatures.csv'"),
        ("dungeon", "tables/tuning.csv", "name,value", ": a pack can't use this"),
        ("dungeon", "creatures.csv", "name,hp", ": a table must be in the pack's folder tables/"),
        ("dungeon", "sound/tune.toml", "format = 1\ntempo = 5", ":2: 'tempo' is 5"),
        ("dungeon", "sound/effects.toml", "format = 1", ": a tune must be called tune.toml"),
        ("dungeon", "sound/four.toml", "format = 1", ": a tune must be called tune.toml"),
        ("dungeon", "solutions/one.replay", "format = 2\ngame = 3", ":2: 'game' is 3"),
        ("crystal", "tables/monsters.csv", "name,moves\nIdiot,os.system", ":2: unknown moves"),
        ("tactics", "tables/spells.csv", "name,radius\nFireball,900", ":2: radius is 900"),
        ("tactics", "tables/weapons.csv", "name,price\nDagger,-5", ":2: price is -5"),
        ("tactics", "tables/enemies.csv", "name,gold\nNew,5", ":2: endurance is empty"),
        (
            "tactics",
            "tables/items.csv",
            "name,like\n" + "".join(f"Tea {n},Healing Potion\n" for n in range(31)),
            ":32: this is past the limit of 30 new rows",
        ),
    ],
)
def test_a_mistake_in_any_other_file_names_it(tmp_path, saves, game, name, text, message):
    files = files_of(make_pack(tmp_path / "cellars", game)) | {name: text}
    said = refusal(saves, write_zip(tmp_path / "cellars.tqpack", files))
    assert f"cellars.tqpack/{name}:" in said and message in said


def test_a_level_may_not_take_the_endless_modes_name(tmp_path, saves):
    folder = make_pack(tmp_path / "cellars", names=["endless"])
    assert "pack.toml:4: the game keeps the name 'endless'" in refusal(saves, folder)


def test_an_unknown_party_is_refused_at_its_line(tmp_path, saves):
    folder = make_pack(tmp_path / "cellars", "tactics", more='party = "Trio_UM"')
    assert "pack.toml:5: unknown party 'Trio_UM'; did you mean 'Trio_UN'" in refusal(saves, folder)


@pytest.mark.parametrize("name", ["../x.toml", "/x.toml", "a/../../x", "..\\x", "C:\\x", "~/x"])
def test_a_zip_with_a_path_that_leads_outside_is_refused(tmp_path, saves, name):
    files = files_of(make_pack(tmp_path / "cellars")) | {zipfile.ZipInfo(name): "x"}
    assert "leads outside the pack" in refusal(saves, write_zip(tmp_path / "a.tqpack", files))


def test_a_link_is_refused_if_it_could_lead_outside(tmp_path, saves):
    folder, link = make_pack(tmp_path / "cellars"), zipfile.ZipInfo("link")
    link.external_attr = stat.S_IFLNK << 16
    zipped = write_zip(tmp_path / "a.tqpack", files_of(folder) | {link: "../elsewhere"})
    assert "a.tqpack/link: this is a link" in refusal(saves, zipped)
    (folder / "two.toml").rename(tmp_path / "private.toml")
    (folder / "two.toml").symlink_to(tmp_path / "private.toml")
    assert "two.toml: this link leads outside the pack" in refusal(saves, folder)


def test_an_oversized_pack_is_refused_before_anything_is_unpacked(tmp_path, saves, monkeypatch):
    files = files_of(folder := make_pack(tmp_path / "cellars"))
    large = write_zip(tmp_path / "large.tqpack", files | {"film": bytes(limits.PACK_BYTES)})
    many = write_zip(tmp_path / "many.tqpack", files | {f"{n}.txt": "" for n in range(1000)})
    with (folder / "film").open("wb") as film:
        film.truncate(limits.PACK_BYTES)
    monkeypatch.delattr(zipfile.ZipFile, "open")
    for source in (large, folder):
        assert "the limit is 20 MB; its largest file is 'film'" in refusal(saves, source)
    assert "limit of 1,000 files" in refusal(saves, many)


def test_a_file_that_is_larger_than_it_claims_is_refused(tmp_path, saves):
    files = files_of(make_pack(tmp_path / "cellars"))
    files["three.toml"] += b"\n" * 3_000_000
    data = write_zip(path := tmp_path / "a.tqpack", files).read_bytes()
    path.write_bytes(data.replace(struct.pack("<I", len(files["three.toml"])), b"\x64\0\0\0"))
    assert "three.toml: it is damaged" in refusal(saves, path)


def test_a_zip_that_is_no_single_pack_says_why(tmp_path, saves):
    files, path = files_of(make_pack(tmp_path / "cellars")), tmp_path / "a.tqpack"
    both = {f"{top}/{name}": data for top in "ab" for name, data in files.items()}
    assert "zip one pack at a time" in refusal(saves, write_zip(path, both))
    assert "no pack.toml in it" in refusal(saves, write_zip(path, {"one.toml": ""}))
    assert "two files of this name" in refusal(saves, write_zip(path, files | {"ONE.toml": ""}))
    assert "unusual way" in refusal(saves, write_zip(path, files, zipfile.ZIP_BZIP2))
    for data, cause in ((b"", "is empty"), (b"<html>", "not a pack"), (b"PK\3\4", "cut short")):
        path.write_bytes(data)
        assert cause in refusal(saves, path)


@pytest.mark.parametrize("game", GAMES)
def test_a_zip_damaged_anywhere_is_refused_or_installs_unchanged(tmp_path, game):
    files = files_of(make_pack(tmp_path / "cellars", game, own=True))
    data, dice = write_zip(path := tmp_path / "a.tqpack", files).read_bytes(), random.Random(1)
    for trial in range(25):
        at, saves = dice.randrange(len(data)), tmp_path / f"saves{trial}"
        path.write_bytes(data[:at] + dice.randbytes(1) + data[at + 1 :] * (trial > 4))
        if in_saves(saves, "install", path).exit_code:
            assert not saves.exists()
        else:
            with zipfile.ZipFile(saves / game / "packs" / "a.tqpack") as installed:
                assert {name: installed.read(name) for name in installed.namelist()} == files


@pytest.mark.parametrize(
    ("column", "cell", "message"),
    [("mana", 100, "the six stats add up to 495"), ("race", "x" * 41, "race has 41 characters")],
)
def test_a_hero_whom_no_saved_party_could_hold_is_refused(tmp_path, saves, column, cell, message):
    folder = make_pack(tmp_path / "cellars", "tactics")
    (folder / "tables/heroes.csv").write_text(f"name,like,{column}\nGiant,Arn,{cell}\n")
    assert f"heroes.csv:2: {message}" in refusal(saves, folder)
