"""The built-in levels: their number, their variety, and that careless play fails them."""

from itertools import islice
from statistics import median

import pytest

import textquest
from scripts.reports.map_likeness import likeness
from tests.games.crystal.scenes import scene
from textquest.bots import RandomBot, make_bot, play
from textquest.canvas.appearance import THEMES, Appearance
from textquest.canvas.canvas import Canvas
from textquest.games import load_frontend
from textquest.games.crystal.acts import read_act
from textquest.games.crystal.bots.hold_and_jump import HoldAndJumpBot
from textquest.games.crystal.key_bindings import SCHEME
from textquest.games.crystal.kit import KIT
from textquest.games.crystal.level_loader import campaign_level
from textquest.games.crystal.rules.powers import Power
from textquest.games.crystal.rules.terrain import BACKGROUNDS, SOLIDS
from textquest.games.crystal.table_loader import kinds

LEVELS = [campaign_level(name) for name in KIT.level_ids()]
MAPS = [drawn for level in LEVELS for drawn in level.maps]


def test_there_are_five_acts_of_four_levels_and_46_maps():
    expected = [(f"{act}-{number}", act) for act in range(1, 6) for number in range(1, 5)]
    assert [(level.id, level.act) for level in LEVELS] == expected
    assert len(MAPS) == 46


def test_each_map_has_a_name_and_an_idea_of_its_own_and_each_level_a_par():
    assert len({drawn.name for drawn in MAPS}) == len({d.idea for d in MAPS if d.idea}) == len(MAPS)
    assert all(level.par for level in LEVELS)


def test_the_median_map_is_at_least_two_screens():
    assert median(drawn.terrain.width * drawn.terrain.height for drawn in MAPS) >= 2 * 80 * 24


def test_no_two_maps_are_alike():
    share, *names = likeness({drawn.name: drawn.terrain.rows for drawn in MAPS})[0]
    assert share <= 0.35, names


def test_each_act_has_its_own_three_solids_and_three_backgrounds():
    tiles = [read_act(act).tiles[mark] for act in range(1, 6) for mark in SOLIDS + BACKGROUNDS]
    assert len({art.paper for art in tiles}) == len(tiles)


def test_every_common_monster_is_on_some_map_and_each_boss_in_its_level():
    placed = {kind.name for drawn in MAPS for kind, _, _ in drawn.monsters}
    assert placed == kinds().keys() - {"Spike"}
    bosses = {
        level.id: (kind.name.split()[0], level.stage)
        for level in LEVELS
        for kind, _, _ in level.maps[level.crystal.map].monsters
        if kind.boss
    }
    assert bosses == {
        "1-4": ("Crystal", 1),
        "2-4": ("Ruja", 1),
        "3-4": ("Crystal", 1),
        "4-1": ("Projector", 1),
        "4-2": ("Animator", 1),
        "4-3": ("Vengeful", 1),
        "4-4": ("Summoner", 1),
        **{f"5-{stage}": ("Dracon-gon", stage) for stage in range(1, 5)},
    }


def test_signs_name_only_real_actions():
    keys = {action.name: "" for action in SCHEME.actions}
    words = [text.format(**keys) for drawn in MAPS for text in drawn.signs.values()]
    assert words and not any("{" in text for text in words)


@pytest.mark.parametrize("level", KIT.level_ids())
def test_a_level_draws_in_every_look_with_the_hero_in_view(level):
    game = textquest.new_game("crystal", level)
    for appearance in (*map(Appearance, THEMES), Appearance(colours=8, unicode=False)):
        for size in ((80, 24), (300, 100))[: 1 + (appearance == Appearance())]:
            canvas = Canvas(*size)
            load_frontend(game).view(game).draw(canvas, game, appearance)
            assert "".join(canvas.lines()).count("@") == 1


@pytest.mark.parametrize(
    "bot", [RandomBot, lambda _: HoldAndJumpBot("right"), lambda _: HoldAndJumpBot("left")]
)
def test_mashing_and_hopping_one_way_fail_nine_levels_in_ten(bot):
    def fails(level):
        game, player = textquest.new_game("crystal", level.id), bot(0)
        while game.status == "playing" and game.tick < 2 * 30 * level.par:
            game.step(player.act(game))
        return game.status != "won"

    # The longest levels are played only if they can change the verdict.
    needed = len(LEVELS) - len(LEVELS) // 10
    failures = filter(fails, sorted(LEVELS, key=lambda level: level.par))
    assert len(list(islice(failures, needed))) == needed


def test_the_expert_finds_a_way_through_switch_rubble_and_water():
    game = scene(
        """
        #######################################
        #        ]          #                 #
        #        ]          #                 #
        #S[[[  @ ]  i       #          *    C #
        ###############XXX#####~~~#############
        ###############~~~~~~~~~~~#############
        #######################################
        """,
        powers=[Power.LONGSWORD, Power.BOMB],
    )
    assert play(game, make_bot("crystal", "expert"), 900).game.status == "won"
