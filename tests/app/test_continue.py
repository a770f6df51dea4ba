"""Continue offers the latest game that isn't finished."""

import os

from tests.games.tactics.screen_driver import SKIRMISH, Tactician, open_battle
from tests.support.samples import recorded_win
from textquest.games import load_frontend, load_kit
from textquest.play.realtime_session import SessionNotes
from textquest.store.slots import claim_free_slot
from textquest.term.terminal_events import TerminalEvent


def back_to_launcher(player):
    player.shell.leave(player.shell.stack[1])
    player.tell(TerminalEvent.RESIZED)


def test_a_won_last_level_gives_way_to_an_older_game_and_can_still_be_loaded(tmp_path):
    player, kit = Tactician(tmp_path), load_kit("crystal")
    for level, wins, offered in (("1-1", True, "1-1"), ("5-4", False, "5-4"), ("5-4", True, "5-4")):
        game, slot = kit.new_game(level, 0, "normal"), claim_free_slot(tmp_path, "crystal")
        if wins:
            game = recorded_win("crystal", level).game
        load_frontend("crystal").open_in_slot(player.shell, game, slot, SessionNotes())
        back_to_launcher(player)
        assert player.selected()[0].split()[:2] == ["Continue", offered]
        os.utime(slot.path, (slot.number, slot.number))
    assert "cleared" not in player.text
    player.choose("Crystal")
    assert "cleared" not in player.text
    player.choose("Load a game")
    assert player.text.count("cleared") == 2


def test_a_party_that_has_won_its_last_quest_is_not_offered(tmp_path):
    player = Tactician(tmp_path)
    open_battle(player, SKIRMISH)
    back_to_launcher(player)
    player.choose("Continue")
    battle = player.controller.undoable.battle
    while battle.status == "playing":
        player.skip(5)
        player.press("n", "enter")
    player.skip(5)
    back_to_launcher(player)
    assert "Continue" not in player.text and (tmp_path / "tactics/slot1.save").exists()
