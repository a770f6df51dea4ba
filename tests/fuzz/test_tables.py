"""Random rows in a pack's tables are refused with their file and line, or play cleanly."""

import pytest

import textquest
from scripts.soak import fuzz_tables
from tests.fuzz.trial_runner import caught, clean
from textquest.core.errors import BadFile
from textquest.core.game import Content
from textquest.games import find_pack, load_kit
from textquest.games.dungeon.rules.creatures import MOST_OFFSPRING
from textquest.store.csv_table import CsvRow

HEAD = "format = 1\ngame = '{}'\ntitle = 'T'\n"
ROOM = "\n".join(["#" * 22, "#@.........Q.......>.#", *["#" + "." * 20 + "#"] * 8, "#" * 22])
LEVELS = {
    "crystal": "[[maps]]\nname = 'M'\nrows = '''\n@ C\n'''\n",
    "dungeon": f"[[caverns]]\nname = 'M'\nrows = '''\n{ROOM}\n'''\n",
    "tactics": "",
}
BLOB = "name,like,mark,spawns\nBlob,Spawner,Q,Blob"


@pytest.fixture(autouse=True)
def short_trials(monkeypatch):
    monkeypatch.setattr(fuzz_tables, "AUDITS", 1)
    for name, steps in {"crystal": (150, 1), "dungeon": (200, 40), "tactics": (12, 4)}.items():
        monkeypatch.setitem(fuzz_tables.STEPS, name, steps)


def write_pack(folder, game, keys="", **tables):
    name = "one.qst" if game == "tactics" else "one.toml"
    (folder / "tables").mkdir()
    (folder / "pack.toml").write_text(HEAD.format(game) + f"levels = ['{name}']\n")
    (folder / name).write_text(HEAD.format(game) + keys + LEVELS[game])
    for table, text in tables.items():
        (folder / "tables" / f"{table}.csv").write_text(text + "\n")
    return find_pack(folder, game)


@pytest.mark.parametrize(("game", "packs"), [("crystal", 3), ("dungeon", 5), ("tactics", 2)])
def test_random_rows_are_refused_or_played(game, packs):
    counts = clean(fuzz_tables.FUZZER, game, packs).counts
    assert counts["(accepted)"] > counts["(refused)"] and counts[game]


def test_a_refusal_without_a_line_is_caught(monkeypatch):
    monkeypatch.setattr(CsvRow, "error", lambda row, problem: BadFile(row.file, problem))
    assert "doesn't name the pack's file" in caught(fuzz_tables.FUZZER, "dungeon")


@pytest.mark.parametrize(
    ("game", "table", "text", "cause"),
    [
        ("crystal", "monsters", "name,boss\nRuja,", "boss is empty"),
        ("crystal", "monsters", "name,summons,spawns\nDracon-gon,,", "spawns is empty"),
        ("crystal", "monsters", "name,moves\nCrystal Imp,roam", "need 'haunt'"),
        ("crystal", "monsters", "name,spawns\nIdiot,Ruja", "a boss can't be summoned"),
        ("crystal", "monsters", "name,boss\nBird,yes", "a boss can't be summoned"),
        ("crystal", "monsters", "name,reload\nSoldier,0", "expected 12 to"),
        ("crystal", "monsters", "name,aura\nReaper,6", "expected 0 to 5"),
        ("crystal", "monsters", "name,minions\nRuja,31", "expected 0 to 30"),
        ("crystal", "monsters", "name,mark\nIdiot,D", "mark is 'D'"),
        ("crystal", "monsters", "name,like,mark,shape\nbullet,Bird,Q,Q", "not yet in use"),
        ("dungeon", "creatures", "name,becomes\nZombie,Zombie", "never be slain"),
        ("dungeon", "creatures", "name,becomes\nSerpentile Aflame,Serpentile", "never be slain"),
        ("dungeon", "creatures", "name,becomes\nGhost,Zombie", "must haunt too"),
        ("dungeon", "creatures", "name,becomes\nAdder,Serpentile", "a length for both"),
        ("dungeon", "creatures", "name,length\nAdder,3", "a serpent or a boss can't be spawned"),
        ("dungeon", "creatures", "name,mark\nZombie,I", "mark is 'I'"),
        ("dungeon", "weapons", "name,flight\nDagger,bolt", "every hero needs a Dagger"),
        ("dungeon", "weapons", "name,shape\nBow,sweep", "expected 'line'"),
        ("dungeon", "weapons", "name,like\nflail,Mace", "no table has yet"),
        ("tactics", "spells", "name,mp\nFireball,0", "expected 1 to"),
        ("tactics", "weapons", "name,like\nFireball,Club", "not yet in use"),
        ("tactics", "items", "name,like\nBox,Elixir", "not yet in use"),
        ("tactics", "items", "name,restores_hp\nOak Band,5", "only a potion restores"),
        ("tactics", "items", "name,adds_mana\nElixir,5", "only an accessory adds"),
    ],
)
def test_a_row_that_cannot_be_played_is_refused_at_its_line(tmp_path, game, table, text, cause):
    content = Content.of(write_pack(tmp_path, game, **{table: text}))
    with pytest.raises(BadFile, match=cause) as refusal:
        load_kit(game).load_tables(content)
    assert f"{tmp_path.name}/tables/{table}.csv:2:" in str(refusal.value)


def test_a_creature_that_spawns_itself_stops_multiplying(tmp_path):
    write_pack(tmp_path, "dungeon", creatures=BLOB)
    game = textquest.new_game(pack=tmp_path)
    game.world.here.creatures[0].awake = True
    for _ in range(900):
        game.step("wait")
    spawned = len(game.world.here.creatures) - 1
    assert MOST_OFFSPRING <= spawned <= MOST_OFFSPRING + game.world.tuning.most_spawned


def test_a_hero_whose_best_knife_is_thrown_begins_with_his_dagger(tmp_path):
    weapons = "name,like,family\nDart,Bow,knife"
    write_pack(tmp_path, "dungeon", "gear = ['Dart']\n", creatures=BLOB, weapons=weapons)
    assert textquest.new_game(pack=tmp_path).world.hero.weapon == "Dagger"


def test_a_pack_that_makes_a_boss_of_what_a_trait_spawns_is_told_its_own_line(tmp_path):
    pack = write_pack(tmp_path, "dungeon", creatures="name,boss\nOozelet,yes")
    with pytest.raises(BadFile, match=r"creatures\.csv:2: Ooze spawns Oozelet, but"):
        load_kit("dungeon").load_tables(Content.of(pack))
