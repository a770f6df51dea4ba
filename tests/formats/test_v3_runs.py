"""A replay in format 3, a script, and saves in format 2. See saves/formats/README.md."""

import json

import pytest

import textquest
from tests.support.commands import ROOT, run
from textquest.bots import RandomBot, play
from textquest.games.tactics.files.saved_games import read_game

RUNS = ROOT / "saves/formats/v3/runs"


def has_conditions(battle):
    return any(unit.conditions for unit in (*battle.field.heroes, *battle.field.enemies))


def test_a_run_through_town_verifies_and_its_script_plays():
    for command in (("replay", RUNS / "town.replay", "--verify"), ("script", RUNS / "town.toml")):
        result = run(*command, "--json")
        assert (result.exit_code, json.loads(result.stdout)["ticks"]) == (0, 2)


@pytest.mark.parametrize(
    ("name", "tick", "is_whole"),
    [
        ("crystal", 784, lambda game: game.world.fight.hazards),
        ("dungeon", 600, lambda game: game.world.level.sneaking),
        ("tactics", 8, has_conditions),
    ],
)
def test_a_save_opens_whole_and_plays_on(name, tick, is_whole):
    game = textquest.load_game(RUNS / f"{name}.save")
    assert game.tick == tick and is_whole(game)
    assert play(game, RandomBot(), 20).game.tick > tick


def test_a_named_game_keeps_its_conditions():
    assert has_conditions(read_game(RUNS / "own.gam").battle)
