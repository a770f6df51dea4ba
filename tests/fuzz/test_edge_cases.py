"""Single odd inputs and states of the kinds that the soak tries, each with its right result."""

import json

import pytest

import textquest
from scripts.soak.fuzz_databases import SCORE
from tests.chargen.sample_characters import edit_table, open_step
from tests.games.dungeon.roguelike_scenes import arena
from tests.games.real_time import hold
from tests.packs.small_packs import make_pack
from tests.support.commands import ROOT, run
from tests.support.in_process import InProcessPlayer
from tests.support.in_words import WordPlayer
from textquest.app.file_checks import inspect_file
from textquest.audio.notation import read_effects
from textquest.bots.gym.observations import RawObserver
from textquest.core import limits
from textquest.core.errors import BadFile, BadRequest
from textquest.core.game import Setup
from textquest.games import load_kit
from textquest.games.dungeon.rules import elements
from textquest.games.dungeon.screens.run_summary import parse_seed
from textquest.play.run_log import RunLog
from textquest.store.built_in_content import read_built_in
from textquest.store.pack_library import open_pack
from textquest.store.save_file import read_save
from textquest.store.scores import add_score, best_scores
from textquest.store.text_files import decode


def test_a_message_quotes_only_a_little_of_a_long_mistake():
    with pytest.raises(BadFile) as refusal:
        read_effects("noise.toml", f"format = 1\n[effects.jump]\nnotes = '{'Q' * 5000}'")
    message = str(refusal.value)
    assert message.startswith("noise.toml:3: 'QQQ") and len(message) < 400
    assert "is not a step; expected a note" in message


@pytest.mark.parametrize("seen", ["", "zz", "-1"])
def test_a_garbled_dungeon_map_is_refused_in_plain_words(seen):
    kit = load_kit("dungeon")
    snapshot = kit.snapshot(kit.new_game(None, 0, "normal"))
    snapshot["rooms"][0]["seen"] = seen
    with pytest.raises(BadFile, match="damaged: the record of what was explored is garbled"):
        kit.restore("slot1.save", snapshot)


def test_a_path_of_magic_can_be_picked_from_its_list(tmp_path):
    player = InProcessPlayer(tmp_path)
    draft = open_step(player, "Magic")
    player.press("home", "enter")
    player.choose("Wizard")
    assert (draft.path, draft.orientation) == ("Wizard", "Law")
    player.sees("▸ Orientation")
    player.quit()


def test_check_finds_a_mistake_that_only_a_lone_sheet_would_meet(tmp_path):
    path, line = edit_table(tmp_path, "sheet.html", "sheets[0].name", "sheets[0].nmae")
    with pytest.raises(BadFile, match=f"sheet.html:{line}: .*there is no field 'nmae'"):
        inspect_file(path)


def test_crystal_is_described_on_a_map_that_is_smaller_than_the_view(tmp_path):
    rows = "#######\n#  @ C#\n#######"
    level = (
        f"format = 1\ngame = 'crystal'\ntitle = 'T'\n[[maps]]\nname = 'M'\nrows = '''\n{rows}'''"
    )
    (path := tmp_path / "small.toml").write_text(level)
    assert "To the left, a wall is 3 cells away" in textquest.describe(
        textquest.new_game("crystal", path)
    )


def test_a_line_of_words_cant_go_round_for_ever(tmp_path):
    words = WordPlayer(tmp_path)
    words.type("settings", "crystal keys")
    assert "Again goes on a line of its own." in words.type("1 again")
    assert "A line may make 20 choices" in words.type("1 " * 3000)
    words.quit()


def test_a_row_that_does_nothing_can_be_chosen_on_the_line_that_opens_its_list(tmp_path):
    words = WordPlayer(tmp_path)
    words.type("caverns")
    assert "Unknown" in words.type("bestiary 9")
    words.quit()


def test_a_frozen_heros_arrays_stay_within_their_bounds():
    game, observer = arena("@.."), RawObserver(load_kit("dungeon").array_encoder(), None)
    for _ in range(2):
        elements.spread(game.world, "frost", [(1, 1)])
    hero = observer.observe(game, [])["hero"]
    assert "frozen" in game.world.hero.conditions and hero in observer.boxes["hero"]


def test_the_cursor_stays_on_the_map_in_a_doorway():
    game, kit = textquest.new_game("dungeon", "1"), load_kit("dungeon")
    hero, doors = game.world.hero, game.world.cavern.doors
    (hero.x, hero.y), door = next(iter(doors.items()))
    hero.gear, hero.weapon = ("Dagger", "Bow", "Tell's Ring"), "Bow"
    hero.dx, hero.dy = door.side, 0
    hold(game, "aim")
    assert game.observe()["hero"]["cursor"] == [hero.x, hero.y]
    assert (
        kit.restore("the save", json.loads(json.dumps(kit.snapshot(game)))).digest()
        == game.digest()
    )


def test_a_save_that_is_choosing_at_no_offer_is_refused():
    data = read_save(ROOT / "saves/formats/v5/roguelike/run.save").data
    for room in data["rooms"]:
        room["things"] = []
    with pytest.raises(BadFile, match="damaged"):
        load_kit("dungeon").restore("run.save", data)


def test_a_number_of_thousands_of_digits_is_refused_in_plain_words(tmp_path):
    with pytest.raises(BadRequest, match="the largest seed is"):
        parse_seed("9" * 5000)
    (path := tmp_path / "s.toml").write_text(
        f"game = 'crystal'\n[[steps]]\nexpect.actors.{'9' * 5000} = 1"
    )
    assert "but actors is" in run("script", path).stderr


def test_a_run_that_is_too_long_is_not_called_garbled():
    packed = RunLog(Setup("dungeon", "1"), ["wait"] * (limits.REPLAY_TICKS + 1)).pack()
    with pytest.raises(BadRequest, match="limit of 12 hours"):
        RunLog.unpack(packed, "dungeon", None)


def test_a_packs_subfolders_dont_count_as_files(tmp_path, monkeypatch):
    folder = make_pack(tmp_path / "cellars", own=True)
    files = [path for path in folder.rglob("*") if path.is_file()]
    monkeypatch.setattr(limits, "PACK_FILES", len(files))
    assert (folder / "tables").is_dir() and open_pack(folder).title == "Three Cellars"


def test_utf8_with_a_stray_byte_is_refused_and_windows_1252_is_read():
    with pytest.raises(BadFile, match=r"a\.toml:2: the file is UTF-8, but"):
        decode("a.toml", "Zoë\nit".encode() + b"\x92s")
    assert decode("a.toml", "Zoë ist „groß“".encode("cp1252")) == "Zoë ist „groß“"


@pytest.mark.parametrize("game", ["crystal", "dungeon", "tactics"])
def test_a_sound_for_a_mistyped_event_is_refused(tmp_path, game):
    (path := tmp_path / "effects.toml").write_text(
        text := read_built_in(game, "sound", "effects.toml")[1]
    )
    assert inspect_file(path).kind == "effects"
    path.write_text(text.replace("\nhurt", "\nhurtt"))
    with pytest.raises(BadFile, match=r"toml:\d+: unknown event 'hurtt'; did you mean 'hurt'"):
        inspect_file(path)


@pytest.mark.parametrize("command", ["serve --idle-minutes", "bot crystal --timeout"])
def test_nan_is_no_number_for_an_option(command):
    assert "'nan' is not a number" in run(*command.split(), "nan", "--saves", __file__).stderr


@pytest.mark.parametrize("guard", [-1, 4, 10**30])
def test_a_save_whose_hero_has_an_impossible_guard_is_refused(guard):
    kit, game = load_kit("dungeon"), textquest.new_game("dungeon")
    game.world.hero.guard = 3
    assert kit.restore("slot", kit.snapshot(game)).world.hero.guard == 3
    game.world.hero.guard = guard
    with pytest.raises(BadFile, match="damaged"):
        kit.restore("slot", kit.snapshot(game))


def test_a_score_is_kept_although_a_column_of_its_table_has_changed_kind(tmp_path):
    old = (ROOT / "saves/formats/v6/player/scores.sqlite").read_bytes()
    (tmp_path / "scores.sqlite").write_bytes(old.replace(b"fate TEXT", b"fate TEXU"))
    assert "its columns are wrong" in add_score(tmp_path, SCORE)
    assert best_scores(tmp_path) == [SCORE]
