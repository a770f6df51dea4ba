"""Finding a level's faults, and the powers that its maps need."""

import pytest

from tests.games.crystal.scenes import scene
from textquest.games.crystal.bots.level_analysis import find_faults, needs_power
from textquest.games.crystal.bots.mechanic_needs import needs_mechanic
from textquest.games.crystal.level_loader import campaign_level
from textquest.games.crystal.rules.powers import Power

WALL = "     #\n"
PIT = "##  #####\n"


@pytest.mark.parametrize(
    ("picture", "fault"),
    [
        ("@ $    C\n########", None),
        (WALL * 6 + "@    #   C\n##########", "the crystal can't be reached"),
        ("@       C\n" + PIT * 7 + "#########", "no way on from here"),
        ("@      C\n########\n#$######\n########", "this shard can't be reached"),
        ("@       C\n" + "##H #####\n" * 9 + "##H*#####\n#########", "a blind drop"),
    ],
)
def test_faults_are_found(picture, fault):
    found = {
        text.split(";")[0].split(" (")[0] for _, text in find_faults(scene(picture).world.level)
    }
    assert found == ({fault} if fault else set())


def test_a_power_that_a_map_can_do_without_is_not_needed():
    level = scene("@      C\n########").world.level._replace(act=4)
    assert not any(needs_power(level, 0, power) for power in Power)


@pytest.mark.parametrize(
    ("power", "maps"),
    [
        (Power.CRYSTAL_JUMP, [("2-1", 0), ("2-2", 0), ("2-4", 0)]),
        (Power.LONGSWORD, [("3-1", 0), ("3-3", 1), ("3-3", 2)]),
        (Power.BOMB, [("4-1", 0), ("4-2", 0), ("4-3", 0)]),
    ],
)
def test_each_of_the_first_three_powers_is_needed_in_three_later_maps(power, maps):
    for level, number in maps:
        assert needs_power(campaign_level(level), number, power), (level, number)


@pytest.mark.parametrize(
    ("level", "mechanic"),
    [
        ("1-4", "springs"),
        ("2-4", "moving platforms"),
        ("3-4", "currents"),
        ("4-1", "belts"),
        ("5-1", "crumbling ledges"),
    ],
)
def test_each_act_needs_its_own_mechanic(level, mechanic):
    assert needs_mechanic(campaign_level(level), 0, mechanic)
