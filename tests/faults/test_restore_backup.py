"""A damaged file of a player's own: the version before is offered wherever it is picked."""

import os
import shutil
from typing import NamedTuple

import pytest

from tests.support.commands import ROOT
from tests.support.full_disk import no_space_left
from tests.support.samples import contents
from textquest.chargen.screens.character_actions import CharacterActions
from textquest.chargen.screens.roster_screen import RosterScreen
from textquest.games import LISTINGS, load_frontend
from textquest.games.tactics.screens.quest_list import QuestList
from textquest.store.atomic_files import backup_path

SAMPLES = ROOT / "saves/formats/v1/player"
OFFER = "Use the version before"
GAME, PARTY, QUEST = (
    "tactics/games/own.gam",
    "tactics/parties/own.pty",
    "tactics/quests/own.qst",
)
CHARACTER = "chargen/characters/own.pnp"
CRYSTAL, DUNGEON = "crystal/levels/own.toml", "dungeon/levels/own.toml"


def load_game(player):
    player.choose("Quest Creator", "Load a game", "own.gam")


def pick_party(player):
    player.choose("Quest Creator", "New game")
    player.press("left", "enter")


def pick_quest(player):
    player.choose("Quest Creator", "New game")
    player.press("enter", "left", "enter")


def pick_character(player):
    player.open(RosterScreen(player.shell, "view"))
    player.press("enter")


def send_to_party(player):
    path = player.shell.folder / "ann.pnp"
    path.write_text((SAMPLES / CHARACTER).read_text().replace("Zoë", "Ann"))
    CharacterActions(player.shell, path).send()
    player.resize(80, 24)
    player.choose("own.pty")


def playing(game):
    def pick(player):
        player.choose(LISTINGS[game].title, "Your levels")
        player.press("enter")

    return pick


def editing(opener):
    def pick(player):
        opener.open_menu(player.shell)
        player.resize(80, 24)
        player.choose("own")

    return pick


class Way(NamedTuple):
    file: str
    pick: object
    leads_to: str  # The name of the scene.


WAYS = {
    "load a game": Way(GAME, load_game, "BattleScene"),
    "pick a party": Way(PARTY, pick_party, QuestList.__name__),
    "pick a quest": Way(QUEST, pick_quest, "TownScene"),
    "view a character": Way(CHARACTER, pick_character, "TextViewer"),
    "play crystal": Way(CRYSTAL, playing("crystal"), "Play"),
    "play dungeon": Way(DUNGEON, playing("dungeon"), "Play"),
    "edit crystal": Way(CRYSTAL, editing(load_frontend("crystal").editors()[0]), "Editor"),
    "edit dungeon": Way(DUNGEON, editing(load_frontend("dungeon").editors()[0]), "Editor"),
    "edit a party": Way(PARTY, editing(load_frontend("tactics").editors()[1]), "PartyEditor"),
    "edit a quest": Way(QUEST, editing(load_frontend("tactics").editors()[0]), "QuestEditor"),
}
every_way = pytest.mark.parametrize("way", WAYS.values(), ids=WAYS)


def mistyped(text):
    return text + "\noops = [\n"


def lay_out(folder, file, damage=mistyped):
    """Write a damaged file, with a whole one as its previous version."""
    path = folder / file
    path.parent.mkdir(parents=True)
    shutil.copyfile(SAMPLES / file, backup_path(path))
    path.write_text(damage((SAMPLES / file).read_text()))
    return path


@every_way
def test_the_version_before_is_offered_and_the_damaged_file_kept(player, saves, way):
    path = lay_out(saves, way.file)
    damaged, whole = path.read_bytes(), backup_path(path).read_bytes()
    way.pick(player)
    player.choose(OFFER)
    assert any(way.leads_to in type(scene).__name__ for scene in player.shell.stack)
    assert player.sees(f"kept as {path.name}.damaged")
    kept = {path.name: whole, backup_path(path).name: whole, f"{path.name}.damaged": damaged}
    assert contents(path.parent) == kept


@every_way
def test_a_newer_file_is_not_damaged(player, saves, way):
    path = lay_out(saves, way.file, lambda text: text.replace("format = 1", "format = 99"))
    before = contents(path.parent)
    way.pick(player)
    assert "99" in player.text and OFFER not in player.text
    assert contents(path.parent) == before


def test_a_character_joins_the_party_that_was_restored(player, saves):
    path = lay_out(saves, PARTY)
    send_to_party(player)
    player.choose(OFFER)
    assert player.sees("A new hero")
    assert "oops" in path.with_name("own.pty.damaged").read_text()


def test_declining_changes_nothing(player, saves):
    path = lay_out(saves, PARTY)
    before = contents(path.parent)
    pick_party(player)
    player.choose("Not now")
    assert contents(path.parent) == before


def test_a_damaged_version_before_is_not_offered(player, saves):
    backup_path(lay_out(saves, PARTY)).write_text("[")
    pick_party(player)
    assert player.sees("Can't open this party") and OFFER not in player.text


def test_the_list_is_up_to_date_afterwards_and_an_older_damaged_file_is_kept(player, saves):
    older = lay_out(saves, PARTY).with_name("own.pty.damaged")
    older.write_text("older")
    pick_party(player)
    player.choose(OFFER)
    player.press("esc")
    assert player.sees(" gold")
    assert older.read_text() == "older" and len(contents(older.parent)) == 4


def test_unfinished_work_is_not_damaged(player, saves):
    lay_out(saves, CRYSTAL, lambda text: text.replace("@", " "))
    playing("crystal")(player)
    assert player.sees("Open it in the editor") and OFFER not in player.text


def test_a_full_disk_leaves_things_as_they_were(player, saves, monkeypatch):
    path = lay_out(saves, PARTY)
    before = contents(path.parent)
    pick_party(player)
    monkeypatch.setattr(os, "fsync", no_space_left)
    player.choose(OFFER)
    assert player.sees("That didn't work")
    assert contents(path.parent) == before
