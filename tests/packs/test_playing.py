"""Opening a pack and playing it without a screen: its levels, its rows and its party."""

import pytest

import textquest
from tests.packs.small_packs import GAMES, NAMES, files_of, level_text, make_pack, win, write_zip
from tests.support.commands import run
from tests.support.samples import SAVED_AS
from textquest.bots.gym import TextquestEnv
from textquest.bots.pipe import Pipe
from textquest.core.pack import PackFiles
from textquest.games import find_pack, load_kit
from textquest.store.built_in_content import built_in_path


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
