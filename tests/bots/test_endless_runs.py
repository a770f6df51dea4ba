"""Choosing a hero, and playing a whole endless run through Gymnasium."""

import pytest

import textquest
from tests.bots.environments import make, number_of, passes_check_env, started
from tests.games.dungeon.roguelike_scenes import in_a_run
from tests.games.dungeon.scenes import scene
from tests.support.commands import json_output, run
from textquest.bots.pipe import Pipe
from textquest.games.dungeon.rules.actors import Patch
from textquest.games.dungeon.rules.level import Offer, Option, Place
from textquest.games.dungeon.table_loader import load_tables

LEGEND = textquest.legend("dungeon")


def test_a_hero_is_chosen_alike_everywhere():
    game = textquest.new_game("dungeon", hero="POACHER", seed=4)
    assert (game.setup.level, game.observe()["hero"]["weapon"]) == ("endless", "Bow")
    assert "Poacher's Quiver" in game.observe()["inventory"]
    pipe = Pipe("dungeon", {})
    assert (
        pipe.answer(b'{"reset": {"hero": "poacher", "seed": 4}}')["observation"] == game.observe()
    )
    assert pipe.answer(b'{"reset": {"hero": "", "level": 2}}')["observation"]["level"] == "2"
    for env in (started("endless", hero="poacher"), make("dungeon", hero="poacher")):
        assert env.reset(seed=4)[0] in env.observation_space
        assert env.unwrapped.game.digest() == game.digest()
    game.step(textquest.bots.make_bot("dungeon", "expert").act(game))
    (row,) = json_output("bot", "dungeon", "--hero", "poacher", "--seed", 4, "--max-steps", 1)
    assert row["digest"] == game.digest()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("bot dungeon --hero poacer", "Poacher"),
        ("pipe dungeon --hero sapper --level 2", "only for the endless mode"),
        ("play crystal --hero sapper", "crystal has no heroes"),
        ("play --hero sapper --password x", "can't go with"),
    ],
)
def test_a_hero_who_does_not_fit_is_refused(arguments, message):
    result = run(*arguments.split())
    assert result.exit_code == 2 and message in result.output


def test_the_legend_has_every_relic_and_flask():
    tables = load_tables()
    for name, row in (tables.relics | tables.consumables).items():
        assert LEGEND["things"][name]["about"] == row.about


def test_it_passes_check_env_without_a_warning():
    assert passes_check_env(started("endless", render_mode="ansi"))


def test_a_long_step_stops_at_an_offer_whose_items_are_then_actions_and_arrays():
    env = started("endless", frame_skip=12)
    options = Option("Miasma", 5), Option("Long Haft", 5), Option("Bow", 99)
    game = in_a_run(scene("@....."), offers=(Offer("shop", Place(0, 2, 1), options),))
    game.world.here.things[2, 1], game.world.hero.gold = "shop", 12
    game.world.here.ground[3, 1] = Patch("oil", 0)
    env.unwrapped.game = game
    seen, *_, info = env.step(number_of(env, "right"))
    flask, relic = LEGEND["flask_numbers"]["Miasma"], LEGEND["relic_numbers"]["Long Haft"]
    assert seen["choices"][:4].tolist() == [
        [1, 0, 0, flask, 5, 0, 0],
        [1, 0, relic, 0, 5, 0, 0],
        [0, LEGEND["kind_numbers"]["Bow"], 0, 0, 99, 0, 0],
        [0] * 7,
    ]
    assert seen["grid"][3, 10, 11] == LEGEND["ground_numbers"]["oil"]
    legal = [LEGEND["endless_actions"][number] for number in info["action_mask"].nonzero()[0]]
    assert legal == [*LEGEND["actions"], "choose_1", "choose_2", "leave"]
    for action in ("choose_1", "choose_2", "leave"):
        seen = env.step(number_of(env, action))[0]
    assert (seen["belt"].tolist(), seen["run"][0]) == ([flask, 0, 0], 2)
    assert seen["relics"].nonzero()[0].tolist() == [relic - 1] and seen in env.observation_space
    assert not env.step(number_of(env, "use_1"))[0]["belt"].any()


@pytest.mark.parametrize(("depth", "over"), [(11, False), (12, True)])
def test_an_episode_ends_at_the_depth_that_wins_the_run(depth, over):
    env = started("endless")
    game = env.unwrapped.game
    game.inventory, world = game.inventory._replace(depth=depth), game.world
    world.enter(world.level.stairs._replace(y=world.level.stairs.y + 1))
    world.stairs = 0
    *_, terminated, _, info = env.step(number_of(env, "up"))
    assert (terminated, info["is_success"], info["levels_won"]) == (over, over, 1)
