"""Packs, with their saves, replays and passwords. See saves/formats/README.md."""

import json

import pytest

import textquest
from tests.packs.small_packs import GAMES, in_saves, install, win
from tests.support.commands import ROOT, run

PACKS = ROOT / "saves/formats/v4/packs"


@pytest.mark.parametrize("game", GAMES)
def test_a_pack_installs_and_its_replay_and_save_play(tmp_path, monkeypatch, game):
    monkeypatch.setenv("TEXTQUEST_SAVES", str(tmp_path))
    assert " won after" in run("replay", PACKS / f"{game}.replay", "--verify").stdout
    assert textquest.load_game(PACKS / f"{game}.save").setup.level == "two"
    install(tmp_path, PACKS / f"{game}.tqpack")
    won = win(textquest.load_game(PACKS / f"{game}.save")).game
    assert textquest.next_game(won).setup.level == "three"


def test_each_password_unlocks_what_it_did(tmp_path):
    for game in GAMES:
        install(tmp_path, PACKS / f"{game}.tqpack")
    for wanted in map(json.loads, (PACKS / "passwords.jsonl").read_text().splitlines()):
        found = json.loads(in_saves(tmp_path, "password", wanted.pop("password"), "--json").stdout)
        # The party also lists the treasure of the earlier quests, which is taken.
        assert wanted["game"] != "tactics" or found["party"].pop("taken")
        if "pack" in wanted and "party" in wanted:  # A pack's treasure has its worth listed too.
            assert found["party"].pop("winnings")
        assert wanted.items() <= found.items()
