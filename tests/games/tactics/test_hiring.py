"""Hiring and dismissing heroes, by commands and on the screens."""

import pytest

import textquest
from tests.games.tactics.screen_driver import saved, visit_town
from textquest.core.errors import IllegalAction


def test_hiring_costs_a_fee_that_dismissing_does_not_return():
    town = textquest.new_town("tactics", party="Duo_UN")
    for command in ("hire ann", "buy-equip 2 dagger", "dismiss 2"):
        town.step(command)
    assert ([hero.name for hero in town.party.heroes], town.party.gold) == (["Garg", "Maria"], 2125)


@pytest.mark.parametrize(
    ("party", "commands", "reason"),
    [
        ("Duo_UN", ["hire garg"], "in the party already"),
        ("Duo_UN", ["hire anne"], "did you mean 'ann'"),
        ("Duo_EQ", ["hire ann"], "costs 250 gold"),
        ("War_UN", ["hire edward"], "dismiss one first"),
        ("Duo_UN", ["dismiss 0", "dismiss 0"], "needs one hero"),
    ],
)
def test_the_inn_says_why_it_refuses(party, commands, reason):
    town = textquest.new_town("tactics", party=party)
    with pytest.raises(IllegalAction, match=reason):
        for command in commands:
            town.step(command)


def test_outfitting_fills_a_party_of_fighters_with_casters():
    town = textquest.new_town("tactics", "farina01", party="Trio_UN")
    town.outfit()
    assert [hero.stats.mana >= 60 for hero in town.party.heroes[3:]] == [True, True, False]


def test_a_short_party_that_sets_out_is_offered_heroes_and_can_undo_them(player, tmp_path):
    visit_town(player, more="party_size = 6")
    player.click("Play the quest")
    player.choose("Hire 2 and outfit the party", "Buy it all")
    assert len(saved(tmp_path).party.heroes) == 4
    player.press("u")
    player.click("Hire heroes")
    player.press("enter")
    player.watch(1.5)
    party = saved(tmp_path).party
    assert (len(party.heroes), party.gold) == (3, 350)


def test_the_offer_to_hire_says_which_quest_needs_the_heroes(player):
    visit_town(player, level="farina01", more="party_size = 2")
    player.press("g")
    assert player.sees("The quest after this is for 6 heroes") and "one is for 2." in player.text
