"""The twelve levels, and the runs that win them."""

from collections import Counter
from functools import cache
from itertools import pairwise

import pytest

import textquest
from scripts.reports.map_likeness import likeness
from tests.games.dungeon.scenes import solution
from tests.support.samples import played_back
from textquest.bots.single_run import RandomBot, play
from textquest.core.game import Content
from textquest.core.grid import connected_groups
from textquest.games.dungeon.kit import KIT
from textquest.games.dungeon.level_loader import campaign_level
from textquest.games.dungeon.rules import reachability
from textquest.games.dungeon.rules.damage_dice import ELEMENTAL
from textquest.games.dungeon.rules.exploration import count_found
from textquest.games.dungeon.rules.level import KEY, PIECE
from textquest.games.dungeon.rules.terrain import CRACKED, GATE, SLAB
from textquest.games.dungeon.screens.bestiary import CAMPAIGN_CREATURES
from textquest.games.dungeon.table_loader import load_tables

IDS = [str(number) for number in range(1, 13)]


def played(game, run):
    *_, (game, _) = played_back(game, run)
    return game


@cache
def won(level):
    run = solution(f"{level}.replay")
    assert not run.setup.carry and run.snapshot is None and "retry" not in dict(run.runs)
    return played(textquest.new_game("dungeon", level, seed=run.setup.seed), run)


def count(level, tile):
    return sum(len(list(connected_groups(cavern.terrain.find(tile)))) for cavern in level.caverns)


def test_there_are_twelve_levels_in_four_regions_with_every_original_creature_in_them():
    levels = [campaign_level(name) for name in KIT.level_ids()]
    assert KIT.level_ids() == IDS and len({level.region for level in levels}) == 4
    met = {kind.name for level in levels for c in level.caverns for kind, _, _ in c.creatures}
    assert met >= {
        kind.name for kind in load_tables(content=Content(1)).creatures.values() if kind.mark
    }
    assert len({level.title for level in levels}) == len({level.idea for level in levels}) == 12


@pytest.mark.parametrize("name", IDS)
def test_each_level_keeps_the_rules(name):
    level = campaign_level(name)
    things = Counter(thing for _, thing in reachability.things(level))
    assert 3 <= len(level.caverns) <= 8 and level.story and things[PIECE] == 2
    assert things[KEY] == count(level, GATE) > 0 and count(level, SLAB) and count(level, CRACKED)


@pytest.mark.parametrize("name", IDS)
def test_no_order_of_using_keys_leaves_anything_out_of_reach(name):
    assert reachability.find_unreachable(campaign_level(name)) == []


@pytest.mark.parametrize("name", IDS)
def test_each_level_is_won_with_what_the_main_path_gives(name):
    assert won(name).status == "won"


@pytest.mark.parametrize(("name", "following"), list(pairwise(IDS)))
def test_each_levels_kit_is_what_the_main_path_of_the_last_gave(name, following):
    hero, kit = won(name).world.hero, campaign_level(following)
    assert hero.hearts == kit.hearts
    assert all(load_tables().with_item(hero.gear, item) == hero.gear for item in kit.gear)


def test_most_levels_hide_a_lasting_item():
    hiding = [
        name for name in IDS if (items := count_found(won(name).world).items).found < items.total
    ]
    assert len(hiding) >= 10


def test_an_elemental_weapon_is_on_the_main_path_before_the_first_reaper():
    first = next(
        level
        for level in map(campaign_level, IDS)
        if any(kind.name == "Grim Reaper" for c in level.caverns for kind, _, _ in c.creatures)
    )
    weapons = [load_tables().weapons[item] for item in first.gear if item in load_tables().weapons]
    assert any(weapon.damage[ELEMENTAL].number for weapon in weapons)


def test_one_run_of_all_twelve_chained_by_password_finds_every_piece_of_heart():
    game = textquest.new_game("dungeon")
    for name in IDS:
        assert (game.setup.level, game.score) == (name, 0)
        game = played(game, solution("chain", f"{name}.replay"))
        assert game.status == "won" and count_found(game.world).pieces == (2, 2)
        if password := KIT.password(KIT.next_setup(game)):
            game = textquest.new_game(password=password.lower())
    assert game.setup.level == "12" and game.world.hero.hearts == 18


def test_no_two_caverns_are_alike():
    caverns = {(name, c.name): c.terrain.rows for name in IDS for c in campaign_level(name).caverns}
    assert likeness(caverns)[0][0] <= 0.35


def test_random_play_loses_nine_times_in_ten():
    games = [textquest.new_game("dungeon", name, seed=1) for name in IDS]
    assert sum(play(game, RandomBot(1)).game.status == "lost" for game in games) >= 11


def test_the_campaigns_bestiary_lists_exactly_the_creatures_that_it_has():
    kinds = load_tables().creatures
    caverns = (cavern for level in KIT.level_ids() for cavern in campaign_level(level).caverns)
    met = list({kind.name for cavern in caverns for kind, _, _ in cavern.creatures})
    for name in met:  # The list grows with what each spawns or becomes.
        met += {*kinds[name].spawns, kinds[name].becomes} - {"", *met}
    assert {*met} == {*list(kinds)[:CAMPAIGN_CREATURES]}
