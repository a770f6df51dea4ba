"""Zipping, installing, finding and checking packs, and playing them without a screen."""

import json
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
    level_text,
    make_pack,
    win,
    write_zip,
)
from tests.support.commands import run
from tests.support.samples import SAVED_AS
from textquest.bots.gym import TextquestEnv
from textquest.bots.pipe import Pipe
from textquest.core.pack import PackFiles
from textquest.games import find_pack, load_kit
from textquest.store.built_in_content import built_in_path


def json_of(result):
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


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


@pytest.mark.parametrize("game", GAMES)
def test_a_packs_own_rows_apply_inside_it_alone(tmp_path, saves, game):
    folder = make_pack(tmp_path / "cellars", game, own=True)
    name, inside = "ladle" if game == "tactics" else "Cheese Mite", textquest.new_game(pack=folder)
    assert name in textquest.legend(inside)["kind_numbers"]
    assert (
        textquest.legend(game)["kind_numbers"].items()
        < textquest.legend(inside)["kind_numbers"].items()
    )
    level = next(folder.glob("one.*"))
    assert run("check", level).exit_code == 0
    assert run("check", level.rename(tmp_path / level.name)).exit_code == 1


def test_a_row_changes_only_the_columns_that_it_has_and_like_copies_the_rest(tmp_path):
    folder = make_pack(tmp_path / "cellars")
    rows = "name;like;mark;hp;carries\nMite;Vampire Bat;Q;;none\nmote;mite;none;7;\n"
    (folder / "tables" / "creatures.csv").write_text(rows)
    (folder / "tables" / "weapons.csv").write_text('name,reach,about\ndagger,2,"Long,\nthin."\n')
    ours, usual = (textquest.new_game("dungeon", pack=p).world.level.tables for p in (folder, None))
    assert ours.weapons == usual.weapons | {
        "Dagger": usual.weapons["Dagger"]._replace(reach=2, about="Long, thin.")
    }
    mite = usual.creatures["Vampire Bat"]._replace(name="Mite", mark="Q", carries="")
    assert list(ours.creatures.values())[-2:] == [mite, mite._replace(name="mote", mark="", hp=7)]


@pytest.mark.parametrize("how", SAVED_AS)
def test_a_pack_saved_by_any_editor_reads_like_a_clean_one(tmp_path, how):
    folder = make_pack(tmp_path / "cellars", own=True, title="Café")
    clean = textquest.new_game(pack=folder)
    files = {name: SAVED_AS[how](data.decode()) for name, data in files_of(folder).items()}
    game = textquest.new_game(pack=write_zip(tmp_path / "a.tqpack", files))
    assert (game.digest(), game.setup.pack.id) == (clean.digest(), "café")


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


@pytest.mark.parametrize("game", GAMES)
def test_a_pack_is_proved_only_while_each_level_has_a_replay_that_wins(tmp_path, saves, game):
    folder = make_pack(tmp_path / "cellars", game, more="proved = true")

    def unproved():
        facts = json_of(run("pack", folder, "-o", tmp_path / "a.tqpack", "--json"))
        assert facts["proved"] == (not facts["unproved"]) == find_pack(facts["file"]).proved
        return facts["unproved"]

    install(saves, write_zip(tmp_path / "claimed.tqpack", files_of(folder)))
    assert not find_pack("claimed").proved and unproved() == list(NAMES)
    alone = textquest.new_game(game, next(folder.glob("one.*")))
    textquest.save_replay(win(alone), folder / "solutions" / "alone.replay")
    idle = textquest.Recorder(textquest.new_game(pack=folder, level=3))
    idle.step("end" if game == "tactics" else "wait")
    textquest.save_replay(idle, folder / "solutions" / "three.replay")
    assert unproved() == ["two", "three"]
    for level in ("two", "three"):
        recorder = win(textquest.new_game(pack=folder, level=level))
        textquest.save_replay(recorder, folder / "solutions" / f"{level}.replay")
    assert unproved() == []
    changes = {
        "crystal": ("@ $ C   #", "C $ @   #"),
        "dungeon": ("@ic", "@i#"),
        "tactics": ("Slime", "Gold Dragon"),
    }
    next(folder.glob("two.*")).write_text(level_text(game, "two").replace(*changes[game]))
    assert unproved() == ["two"]


def test_a_bot_plays_a_pack_to_its_end_and_its_one_replay_proves_it(tmp_path):
    folder = make_pack(tmp_path / "cellars", "tactics", own=True, more='party = "Duo_UN"')
    arguments = "--pack", folder, "--campaign", "--record", folder / "solutions", "--json"
    (result,) = json_of(run("bot", "tactics", *arguments))
    assert [(x["level"], x["status"]) for x in result["levels"]] == [(n, "won") for n in NAMES]
    assert "3 quests, proved" in run("check", folder).stdout


def test_the_deep_check_finds_what_loading_does_not(tmp_path, monkeypatch):
    monkeypatch.setattr("textquest.packs.deep_check.STUCK_TICKS", 60)
    folder = make_pack(tmp_path / "cellars", names=["one", "two"])
    (folder / "one.toml").write_text(level_text("dungeon", "one").replace(".#...##", ".....##"))
    (folder / "two.toml").write_text(level_text("dungeon", "two").replace(">.#...", "+>#.k."))
    assert run("check", folder).exit_code == 0
    deep = run("check", "--deep", folder, "--json")
    one, two = json.loads(deep.stdout)[0]["levels"]
    assert (deep.exit_code, one["faults"], one["bots"]["expert"]["status"]) == (1, [], "won")
    assert any("key can be left out of reach" in fault for fault in two["faults"])
    assert "one: the expert bot won after" in run("check", "--deep", folder / "one.toml").stdout


def test_the_deep_check_finds_a_dead_end_in_crystal(tmp_path, monkeypatch):
    monkeypatch.setattr(type(load_kit("crystal")), "bots", lambda kit: {})
    pit = "\n".join(["# @ C     #", *["######   ##"] * 7, "###########\n'''"])
    (path := tmp_path / "pit.toml").write_text(
        level_text("crystal", "pit")
        .replace("# @ $ C   #\n###########\n'''", pit)
        .replace("@ C     ", " C @    ")
    )
    assert (
        "in Corridor, column 7, row 12: no way on from here" in run("check", "--deep", path).stdout
    )


@pytest.mark.parametrize("game", GAMES)
def test_the_pipe_gymnasium_and_scripts_take_a_pack(tmp_path, game):
    folder = make_pack(tmp_path / "cellars", game, own=True)
    pipe = Pipe(game, {"pack": str(folder), "level": "2"})
    assert (
        pipe.answer(b'{"ask": "digest"}')["digest"]
        == textquest.new_game(pack=folder, level="two").digest()
    )
    assert (
        pipe.answer(b'{"reset": {"pack": ""}}')["observation"] == textquest.new_game(game).observe()
    )
    env = TextquestEnv(game, level="all", pack=folder)
    assert env.reset(seed=1)[0] in env.observation_space and env.game.setup.level in NAMES
    if game == "dungeon":  # The pack's own weapon has a place after the built-in items.
        for _ in range(3):
            seen, *_ = env.step(next(n for n, name in env.choices.items() if name == "right"))
        assert seen in env.observation_space and seen["gear"][-1] == 1
    script = (
        f'game = "{game}"\npack = "cellars"\nlevel = 3\n[[steps]]\nexpect = {{ level = "three" }}'
    )
    (tmp_path / "run.toml").write_text(script)
    assert run("script", tmp_path / "run.toml").exit_code == 0


def test_opening_a_pack_of_100_levels_reads_only_the_one_that_is_played(tmp_path, monkeypatch):
    folder = make_pack(tmp_path / "long", names=[f"n{n}" for n in range(100)])
    read, reading = [], PackFiles.read
    monkeypatch.setattr(PackFiles, "read", lambda f, name: read.append(name) or reading(f, name))
    for source in (folder, write_zip(tmp_path / "long.tqpack", files_of(folder))):
        game = textquest.new_game(pack=source, level=100)
        assert load_kit(game).password(game.setup) and load_kit(game).snapshot(game)
    assert set(read) == {"pack.toml", "n99.toml"}


@pytest.mark.parametrize("game", GAMES)
def test_a_built_in_campaign_is_a_pack_like_any_other(game):
    for built_in in load_kit(game).built_in_packs():
        opened = find_pack(built_in_path(game, built_in.manifest))
        assert (opened.title, opened.levels) == (built_in.title, built_in.levels)
    as_pack = textquest.new_game(pack=opened.path, party="War_UN" if game == "tactics" else None)
    by_name = textquest.new_game(pack=opened.title, party="War_UN" if game == "tactics" else None)
    assert as_pack.setup.pack and not by_name.setup.pack and as_pack.digest() == by_name.digest()


def test_numbered_quests_are_an_adventure_with_no_manifest(saves):
    (folder := saves / "tactics" / "quests").mkdir(parents=True)
    for name in ("mine01", "Mine02", "mine10", "other01", "copy-2", "copy-3"):
        (folder / f"{name}.qst").write_text(level_text("tactics", name))

    def levels_from(name):
        game, levels = textquest.new_game("tactics", folder / f"{name}.qst"), []
        while game:
            levels.append(win(game).game.setup.level)
            game = textquest.next_game(game)
        return levels

    assert levels_from("mine01") == ["./mine01.qst", "./Mine02.qst", "./mine10.qst"]
    assert levels_from("other01") + levels_from("copy-2") == ["./other01.qst", "./copy-2.qst"]
    password = load_kit("tactics").password(
        textquest.new_game("tactics", folder / "Mine02.qst").setup
    )
    assert textquest.new_game(password=password).setup.level == "./Mine02.qst"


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


def test_levels_whose_names_differ_only_in_punctuation_are_told_apart(tmp_path):
    folder = make_pack(tmp_path / "cellars", names=["a_b", "a-b"])
    assert textquest.new_game(level="a-b", pack=folder).setup.level == "a-b"


@pytest.mark.parametrize("more", ["", 'party = "War_UN"'])
def test_a_changed_hero_is_changed_in_an_included_party_too(tmp_path, more):
    folder = make_pack(tmp_path / "cellars", "tactics", more=more)
    (folder / "tables/heroes.csv").write_text("name,mana\nArn,1\n")
    game = textquest.new_game(pack=folder)
    again = textquest.new_game(password=load_kit(game).password(game.setup), pack=folder)
    assert game.party.heroes[0].stats.mana == again.party.heroes[0].stats.mana == 1
