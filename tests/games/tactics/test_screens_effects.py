"""What the screens show of effects, areas and enemies."""

from tests.games.tactics.scenes import hero
from tests.games.tactics.screen_driver import open_battle, visit_town
from textquest.games.tactics.rules.party import Party

CROWD = """
###########
#.........#
#.@...ss..#
#......~~.#
#.........#
###########
"""


def begin(player, scroll):
    party = Party("P", 0, (hero("maria", pack=scroll), hero("arn")))
    open_battle(player, CROWD, party=party)


def test_the_forecast_warns_of_a_friend_in_the_area_and_the_caster_steps_out_of_it(player):
    begin(player, "mire")
    maria, arn = player.field.heroes
    maria.cell, arn.cell = (5, 2), (6, 1)
    player.press("c", "enter")
    assert "Mire HITS Arn too!" in player.text
    assert "Arn -36 slowed" in player.text and "Slime -36 slowed ×2" in player.text
    player.press("enter")
    player.settle()
    assert (maria.hp, arn.hp) == (150, 264)


def test_a_condition_shows_on_the_piece_in_the_key_and_in_the_details_until_it_is_undone(player):
    begin(player, "blight")
    player.press("c", "enter")
    player.click_on((6, 2))
    player.settle()
    assert "s%" in player.text
    assert "% Poisoned" in player.text and "Slime is poisoned." in player.text
    player.click_on((6, 2), button=2)
    assert "Poisoned: 32 HP a turn" in player.text
    player.press("x", "u")
    assert "s%" not in player.text and not player.field.enemies[0].conditions


def test_the_key_explains_the_water_and_the_marks_of_danger(player):
    begin(player, "mend")
    assert ": no entry" in player.text and "Enemy can hit" not in player.text
    player.press("d")
    assert "!· Enemy can hit" in player.text
    player.press("z")
    assert "!· Enemy can hit" in player.text


def test_the_bestiary_opens_from_town_and_from_the_field(player):
    visit_town(player, CROWD)
    player.click("Bestiary")
    assert "Drops 10 gold" in player.text
    (arn,) = (line for line in player.text.split("\n") if "Arn" in line)
    assert arn.replace("│", "").split() == ["Arn", "54–109", "·", "20–40", "·"]
    player.press("right", *["down"] * 5)
    assert "Mend: Heals 55" in player.text
    begin(player, "mend")
    player.press("p")
    player.choose("Bestiary")
    assert "Drops 10 gold" in player.text
