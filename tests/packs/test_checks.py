"""Proving a pack by its replays, and the deep check of its levels."""

import json

import pytest

import textquest
from tests.packs.small_packs import (
    GAMES,
    NAMES,
    files_of,
    install,
    json_of,
    level_text,
    make_pack,
    win,
    write_zip,
)
from tests.support.commands import run
from textquest.games import find_pack, load_kit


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
