"""What a game remembers of an adventure, and the advice that comes of it."""

import pytest

from tests.games.tactics.scenes import hero
from tests.games.tactics.screen_driver import (
    SKIRMISH,
    Tactician,
    open_battle,
    pair,
    quest_text,
    saved,
    strike_nearest,
    visit_town,
    write_user_file,
)
from textquest import new_game
from textquest.core.errors import UnknownName
from textquest.core.game import Setup
from textquest.games.tactics.files import parties, quests
from textquest.games.tactics.frontend import FRONTEND
from textquest.games.tactics.rules.party import Party
from textquest.games.tactics.screens.adventure_progress import BEHIND, weak_party_advice


def comes_back(player, saves):
    player.quit()
    again = Tactician(saves)
    again.choose("Continue")
    return again


def test_a_won_quest_is_marked_for_a_player_who_comes_back(player, tmp_path):
    open_battle(player, SKIRMISH, level="farina01")
    strike_nearest(player)
    player.click("Next quest")
    player = comes_back(player, tmp_path)
    assert player.sees("Quest 2; 1 of 10 won")
    player.click("Change quest")
    marked = [row[:40] for row in player.text.split("\n") if "✓" in row]
    assert len(marked) == 2 and "The Cold Oven" in marked[0] and "1 of 10 won" in marked[1]
    player.press("up", "enter")
    player.click("Play the quest")
    player.choose("Set out")
    player.press("t")
    progress = saved(tmp_path)
    assert progress.battle and progress.won == ("farina01",)


def test_a_defeat_wins_nothing_and_gives_the_hint(player, tmp_path):
    party = Party("One", 30, (hero("maria"),))
    open_battle(player, SKIRMISH.replace("s", "D"), party=party, more='idea = "Run away."')
    player.press("t")
    player.settle()
    assert player.sees("Hint: Run away.") and saved(tmp_path).won == ()


def test_r_after_a_defeat_sets_out_again_with_the_party_as_it_was(player, tmp_path):
    party = Party("One", 30, (hero("maria"),))
    open_battle(player, SKIRMISH.replace("s", "D"), party=party)
    player.press("t")
    player.settle()
    player.sees("R retry")
    player.press("r")
    battle = saved(tmp_path).battle
    assert (battle.status, battle.field.turn, battle.party) == ("playing", 1, party)
    assert player.controller.undoable.battle.digest() == battle.digest()


def test_the_log_outlasts_quitting_while_the_enemy_moves(player, tmp_path):
    open_battle(player, SKIRMISH.replace("s", "r"))
    player.press("t")
    assert "Giant Rat hits" not in player.text and "Giant Rat misses" not in player.text
    log = player.controller.undoable.log
    assert any(entry.side == "enemy" for entry in log)
    assert comes_back(player, tmp_path).controller.view.log == log


def test_a_party_far_too_poor_for_a_quest_is_told_and_may_go(player):
    visit_town(player, level="garth09")
    player.click("Play the quest")
    assert player.sees("Outmatched?") and player.sees(f"{pair().worth:,}")
    player.choose("Go as we are")
    assert player.sees("Set out")


@pytest.mark.parametrize("adventure", quests.adventures())
def test_no_included_party_is_told_that_it_is_too_poor_to_begin(adventure):
    for name in parties.party_ids():
        assert not weak_party_advice(
            Setup("tactics", f"{adventure}01"), parties.built_in_party(name), BEHIND
        )


def test_a_caster_is_listed_by_its_spell(player):
    seer = '[[enemies]]\nmark = "m"\npreset = "Seer"'
    open_battle(player, SKIRMISH.replace("s", "m"), more=seer)
    player.press("w")
    assert player.sees("HP 150, Spell 160, move 5, range 6") and player.sees("DP 1, Resist 70%")


def test_a_saved_party_is_found_by_its_name(player, tmp_path, monkeypatch):
    monkeypatch.setenv("TEXTQUEST_SAVES", str(tmp_path))
    parties.write_party(parties.USER_PARTIES.path_for(player.shell.folder, "The Pair"), pair())
    for name in ("The Pair", "the-pair", "THE-PAIR.PTY"):
        assert parties.find_party(name) == pair()
    with pytest.raises(UnknownName, match="did you mean 'the-pair'"):
        parties.find_party("the-piar")


def test_a_won_practice_selects_leave(player, tmp_path):
    quest = write_user_file(tmp_path, "quests", "glade.qst", quest_text(SKIRMISH))
    FRONTEND.open_practice(player.shell, new_game("tactics", quest), None)
    player.skip(1.5)
    strike_nearest(player)
    assert player.sees("▸ Leave") and "Retry" in player.text
