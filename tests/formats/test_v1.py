"""Everything that format 1 can store still opens. See saves/formats/README.md."""

import json
import re
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.support.commands import ROOT, run
from tests.support.in_process import InProcessPlayer
from tests.support.samples import mash
from textquest.app.replay.frames import RecordedFrames, draw_frames, load_frames
from textquest.app.replay.verification import verify
from textquest.canvas.appearance import Appearance
from textquest.chargen.character_files import read_sheet
from textquest.chargen.draft_format import parse_draft
from textquest.chargen.roster import Roster, count_indexed
from textquest.chargen.tables.table_files import TableFiles
from textquest.chargen.tables.texts import Texts
from textquest.core.game import Game
from textquest.games import load_kit, load_scheme
from textquest.games.crystal import player_records as crystal_records
from textquest.games.dungeon import player_records as dungeon_records
from textquest.games.tactics.files import parties, quests, saved_games, snapshot
from textquest.store.drafts import read_draft
from textquest.store.replay_files import read_replay
from textquest.store.save_file import read_save
from textquest.store.scores import add_score, read_scores
from textquest.store.settings import Settings, read_settings

V1 = ROOT / "saves/formats/v1"
FILES = sorted(path.relative_to(V1).as_posix() for path in V1.rglob("[!.]*.*"))
SAMPLES = [name for name in FILES if not name.startswith("replays/")]  # See test_v1_replays.py.
UNVERSIONED = ("passwords.jsonl", "movement.csv", "sheet.txt", "sheet.html")
CHECKED = set()


def sample(*cases):
    """Run a test on a copy of each sample, as `path`. A case is a name, or a name and `wanted`."""
    paired = isinstance(cases[0], tuple)
    names = [case[0] for case in cases] if paired else cases
    CHECKED.update(names)
    arguments = ("path", "wanted") if paired else "path"
    return pytest.mark.parametrize(arguments, cases, indirect=["path"], ids=names)


@pytest.fixture
def path(request, tmp_path):
    copy = shutil.copytree(V1, tmp_path / "v1", ignore=lambda at, _: ["replays"] * (at == str(V1)))
    return copy / request.param


@pytest.fixture
def saves(tmp_path):
    return tmp_path / "v1" / "player"


def test_every_sample_has_a_check():
    assert set(SAMPLES) == CHECKED


def test_no_sample_names_a_folder_of_the_machine_that_made_it():
    for name in FILES:
        assert not re.search(rb"""["' ]/(tmp|home|root|work|Users)/""", (V1 / name).read_bytes())


@pytest.mark.parametrize("path", [n for n in SAMPLES if not n.endswith(UNVERSIONED)], indirect=True)
def test_a_later_version_is_refused_with_that_reason(path):
    if path.suffix == ".sqlite":
        with closing(sqlite3.connect(path)) as database:
            database.execute("PRAGMA user_version = 99")
    else:
        later = re.sub(rb'(format"?( =|:)) 1', rb"\1 99", path.read_bytes(), count=1)
        path.write_bytes(later + b"[later]\n" * (not later.startswith(b"{")))
    assert "it is in format 99" in run("check", path).output


def restored(path):
    save = read_save(path)
    return load_kit(save.game).restore(path, save.data)


def plays_on(game):
    kit, tick = load_kit(game.setup.game), game.tick
    later = mash(game, 40).game
    assert kit.restore("again", kit.snapshot(later)).digest() == later.digest()
    return later.tick > tick


@sample(
    ("player/crystal/slot1.save", ("1-1", "playing", 492, 360, (65, 58), 10, 6)),
    ("player/crystal/slot2.save", ("1-1", "won", 984, 2660, (37, 12), 10, 5)),
)
def test_crystal_save(path, wanted):
    game = restored(path)
    hero, monsters = game.world.hero, len(game.world.monsters)
    place = hero.body.x, hero.body.y
    assert (game.setup.level, game.status, game.tick, game.score) == wanted[:4]
    assert (place, hero.hearts, monsters) == wanted[4:]
    if game.status == "won":
        assert load_kit("crystal").next_setup(game).level == "1-2"
    else:
        assert plays_on(game)


@sample(
    ("player/dungeon/slot1.save", ("2", 1109, 750, (36, 18), ("Dagger", "Longsword", "Bow"))),
    ("player/dungeon/slot2.save", ("endless", 300, 4250, (34, 16), ("Dagger", "Mace"))),
)
def test_dungeon_save(path, wanted):
    game = restored(path)
    hero = game.world.hero
    assert (game.setup.level, game.tick, game.score, (hero.x, hero.y), hero.gear) == wanted
    assert plays_on(game)


@sample("player/tactics/slot1.save", "player/tactics/games/own.gam")
def test_tactics_game_on_the_field(path):
    battle = saved_games.read_game(path).battle if path.suffix == ".gam" else restored(path)
    field, arn = battle.field, battle.field.heroes[0].hero
    assert (field.quest.title, field.turn, field.gold) == ("Café Raid", 3, 600)
    assert [(ally.cell, ally.hp) for ally in field.heroes] == [((1, 0), 245), ((1, 2), 0)]
    assert [foe.hp for foe in field.enemies] == [60, 60, 270, 180]
    assert [thing.name for thing in arn.pack] == ["Mjollnir (Hammer)", "Oak Band"]
    battle.step("end")
    assert field.turn == 4


@sample("player/tactics/slot2.save")
def test_tactics_game_in_town(path):
    progress = snapshot.restore(path, read_save(path).data)
    assert (progress.summary, progress.won) == ("Zoë's Own: Café Raid, in town", ("farina01",))
    assert plays_on(progress.set_out(seed=1))


@sample("player/tactics/parties/own.pty")
def test_party(path):
    party = parties.read_party(path)
    arn, zoe = party.heroes
    assert (party.name, party.gold, arn.name) == ("Zoë's Own", 600, "Arn")
    assert [thing.name for thing in arn.worn] == ["Wood Spear", "Oak Band"]
    assert (zoe.name, zoe.hero_class, zoe.stats) == ("Zoë", "Cook", (50, 50, 50, 50, 100, 100))


@sample("player/tactics/quests/own.qst")
def test_quest(path):
    quest = quests.read_quest(path)
    assert (quest.goal_text, quest.portal, quest.goal.cell) == ("Find the Urn", (1, 1), (8, 1))
    assert [placed.enemy.name for placed in quest.enemies] == ["Slime", "Slime", "Old Grub", "Blob"]
    assert (quest.reward.gold, quest.boxes[0].treasure.item.name) == (200, "Odin's Spear")


@sample("player/crystal/levels/own.toml", "player/dungeon/levels/own.toml")
def test_own_level(path):
    game = load_kit(path.parts[-3]).new_game(path, 0, "normal")
    while game.status == "playing" and game.tick < 400:
        game.step("right")
    assert (game.world.level.title, game.status) == ("Zoë's Way", "won")


@sample("player/crystal/player.records")
def test_crystal_records(path, saves):
    records, trouble = crystal_records.RECORDS_FILE.read(saves)
    best = records.bests["1-1 normal"]
    assert (records.met, best.ticks, trouble) == ({"Idiot", "Patroller", "Spike"}, 984, "")
    ghost = best.ghost(restored(path.with_name("slot2.save")).world.level)
    assert (len(ghost), ghost[1], ghost[500]) == (984, (0, 30, 26), (1, 61, 59))


@sample("player/dungeon/player.records")
def test_dungeon_records(path, saves):
    learnt, trouble = dungeon_records.BESTIARY_FILE.read(saves)
    assert {("Cave Bat", "met"), ("Cave Bat", "cutting")} <= learnt and not trouble


@sample("passwords.jsonl")
def test_passwords(path):
    entries = [json.loads(line) for line in path.read_text().splitlines()]
    assert [entry["level"] for entry in entries] == ["1-2", "2-4", "4-1", "5-4", "2", "7", "12"]
    for entry in entries:
        unlocked = json.loads(run("password", entry.pop("typed"), "--json").stdout)
        assert entry.items() <= unlocked.items()


@sample(
    ("player/replays/crystal.replay", ("./own.toml", 131, 2000)),
    ("player/replays/dungeon.replay", ("./own.toml", 122, 0)),
    ("player/replays/tactics.replay", ("./own.qst", 34, 670)),
)
def test_plain_replay(path, wanted):
    replay = read_replay(path)
    assert (replay.setup.level, replay.steps) == wanted[:2]
    run, fault = verify(path, replay)
    game = run.game
    assert (fault, game.status, game.score) == (None, "won", wanted[2])


@sample(
    ("player/replays/crystal-filmed.replay", (18, "1-1 The Town Gate")),
    ("player/replays/dungeon-filmed.replay", (18, "Level 1 · The Way In")),
    ("player/replays/tactics-filmed.replay", (1, "Turn 2")),
)
def test_recording_verifies_and_its_frames_can_be_watched(path, wanted, monkeypatch):
    assert verify(path, read_replay(path)).error is None
    monkeypatch.setattr(Game, "digest", lambda game: "0" * 16)
    frames = load_frames(path, read_replay(path))
    *_, last = draw_frames(frames, Appearance())
    assert isinstance(frames, RecordedFrames) and frames.length + 1 == wanted[0]
    assert wanted[1] in last.lines()[0]


@sample(
    ("player/drafts/crystal.draft", "Can it be won?"),
    ("player/drafts/dungeon.draft", "Can it be won?"),
    ("player/drafts/quest.draft", "Enemies 0/50"),
    ("player/drafts/party.draft", "Arn"),
)
def test_editor_draft(path, wanted, tmp_path):
    shutil.copytree(path.parent, tmp_path / "drafts", ignore=lambda _, all: {*all} - {path.name})
    (tmp_path / "drafts" / "torn.draft").write_text("{")
    player = InProcessPlayer(tmp_path)
    player.choose("Keep editing")
    assert player.sees("Zoe *") and player.sees(wanted)
    player.quit()


@sample("player/drafts/character.draft")
def test_character_draft(path, saves):
    draft = parse_draft(path, read_draft(path).text).draft
    assert (draft.name, draft.dice["S"], draft.increases["expertise"]) == ("Wren", 12, 17)
    player = InProcessPlayer(saves)
    player.choose("Finish character")
    assert player.sees("Step 10 of 11")


@sample("player/chargen/characters/own.pnp")
def test_character(path):
    zoe = read_sheet(path)
    assert (zoe.name, zoe.race, zoe.path, zoe.age) == ("Zoë", "Human", "Wizard", 28)
    assert (zoe.native["S"], zoe.height, zoe.coins) == (13, 72, 50)


@sample("player/chargen/roster.sqlite")
def test_roster(path, saves):
    assert count_indexed(path) == 1
    assert [one.name for one in Roster(saves).search("wizard age=28")] == ["Zoë"]
    assert not list(saves.rglob("*.damaged"))


@sample("player/chargen/tables/movement.csv", "player/chargen/tables/texts.toml")
def test_own_tables(path, saves):
    files = TableFiles.of(saves)
    assert files.rows("movement")[0].number("base") == 33
    assert Texts(files)("help", "sources") == "Our own table's rules."
    assert run("check", path).exit_code == 0


@sample(("player/chargen/tables/sheet.txt", []), ("player/chargen/tables/sheet.html", ["--html"]))
def test_own_template(path, wanted, saves):
    sheet = run("chargen", "sheet", "Zoë", "--saves", saves, *wanted).stdout
    assert "Played at Zoë's table." in sheet and "Commoner" in sheet


@sample(("player/scores.sqlite", ("", 0)), ("server/scores.sqlite", ("ann", 64)))
def test_scores(path, wanted):
    [score] = read_scores(path)
    assert score[:5] == ("dungeon", "Endless", "8", 4250, 1)
    assert (score.fate, score.player, len(score.key)) == ("Gave up", *wanted)
    add_score(path.parent, better := score._replace(score=99_000, digest="new"))
    assert read_scores(path)[0] == better


@sample("server/visit.records")
def test_a_servers_note_of_the_last_visit(path):
    assert read_save(path).data == {"playing": True, "watchable": False}


@sample("player/settings.toml")
def test_settings(path):
    keys = {
        "crystal": {"left": ("é", "page-up")},
        "dungeon": {"map": ("f5",)},
        "tactics": {"log": ("f6",)},
    }
    wanted = Settings("high-contrast", "ansi", False, True, False, 75, "auto", "arrows", keys)
    assert read_settings(path, load_scheme) == wanted
