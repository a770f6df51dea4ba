"""Going towards an enemy that is out of reach."""

from tests.games.tactics.screen_driver import open_battle

# The slime is just behind the wall, but the way to it leads east.
DETOUR = """
########################
#......................#
#.@....................#
#......................#
######################.#
#s.....................#
########################
"""


def test_the_target_key_and_a_far_enemy_both_point_along_the_way_to_it(player):
    open_battle(player, DETOUR)
    hero = player.controller.orders.hero
    start, steps = hero.cell, hero.combat.movement
    player.sees("press N to advance")
    player.press("n")
    x, y = cell = player.controller.cursor
    assert x > start[0] and (x - start[0]) + (y - start[1]) == steps
    player.controller.cursor = 1, 5
    player.press("enter")
    assert player.controller.cursor == cell and hero.cell == start
    player.press("enter")
    assert player.field.heroes[hero.id].cell == cell
