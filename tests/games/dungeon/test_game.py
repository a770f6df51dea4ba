"""The game contract, saves, and what carries over."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import textquest
from tests.games.dungeon.scenes import level_text, scene, until, walk
from tests.games.real_time import hold, wait
from tests.games.snapshots import reloaded, stored, tampered
from textquest.bots.single_run import RandomBot, play
from textquest.core.errors import BadFile, IllegalAction, UnknownName
from textquest.core.game import Setup
from textquest.games import load_frontend
from textquest.games.dungeon.bots.expert import Expert
from textquest.games.dungeon.kit import KIT
from textquest.games.dungeon.level_loader import parse_level
from textquest.games.dungeon.rules.game import Dungeon
from textquest.games.dungeon.rules.line_of_sight import field_of_view
from textquest.games.dungeon.rules.terrain import CLEAR, HERO_WALK, WALK, Terrain

MENAGERIE = (
    """
    T....v.V.W...~~.&.../
    ..z.y.Z..^^..~~.X.c.1
    .s.S.@.L.A.o....;.k.1
    ..P.g.G.n."".O..R..+#
    *.p.h.a.q...]....$..#
    """,
    "1..z.\n1.g..",
)
GEAR = ["Bow", "Tell's Ring", "Warhammer", "Firebrand", "Storm Rod", "Spear"]


def menagerie(seed):
    lists = {"switches": [["a"], []], "slabs": [["a"], []]}
    return scene(*MENAGERIE, gear=GEAR, hearts=20, bombs=9, seed=seed, **lists)


@settings(max_examples=25)
@given(st.integers(0, 2**64 - 1))
def test_random_play_breaks_no_invariant(seed):
    game, bot = menagerie(seed), RandomBot(seed)
    view = load_frontend(game).view(game)
    while game.status == "playing" and game.tick < 500:
        score = game.score
        view.update(game, game.step(bot.act(game)))
        world, hero = game.world, game.world.hero
        cells = [(hero.x, hero.y), *((c.x, c.y) for c in world.here.creatures)]
        assert len(set(cells)) == len(cells) and game.score >= score
        assert world.here.terrain.allows(hero.x, hero.y, HERO_WALK) and 0 <= hero.hp <= hero.full_hp
        assert all(0 <= count <= 127 for count in (hero.arrows, hero.bombs, hero.keys))
        for creature in world.here.creatures:
            grounded = world.here.terrain.allows(creature.x, creature.y, WALK)
            assert creature.hp > 0 and (grounded or creature.kind.medium != "walks")
        if game.tick % 50 == 0:
            assert json.dumps(game.observe()) and hero.weapon in textquest.render(game)


@settings(max_examples=20)
@given(st.integers(0, 1000), st.integers(0, 200))
def test_a_save_and_a_clone_each_play_on_as_the_game_does(seed, ticks):
    game = play(menagerie(seed), RandomBot(seed), ticks).game
    copies = [game.clone(), reloaded(game)]
    digest, bystander = game.digest(), game.clone()
    for each in (game, *copies):
        assert each.digest() == digest
        play(each, RandomBot(1), 150)
    assert {each.digest() for each in copies} == {game.digest()} and bystander.digest() == digest


def test_a_reseeded_clone_has_other_random_numbers_and_the_expert_cannot_tell():
    game = play(menagerie(0), Expert(), 60).game
    clones = [game.clone(seed) for seed in range(4)]
    assert len({Expert().act(clone) for clone in clones}) == 1
    assert len({str(play(clone, Expert(), 100).game.observe()) for clone in clones}) == 4


@given(st.lists(st.text("...#", min_size=9, max_size=9), min_size=7, max_size=7))
def test_sight_is_symmetric(rows):
    terrain = Terrain(tuple(rows))
    floor = [(x, y) for y in range(7) for x in range(9) if terrain.allows(x, y, CLEAR)]
    views = {cell: set(field_of_view(terrain, *cell, 18)) for cell in floor}
    assert all((a in views[b]) == (b in views[a]) for a in floor for b in floor)


@pytest.mark.parametrize("action", ["jump", "left+right", "", None, "attack+right"])
def test_an_illegal_action_changes_nothing(action):
    game = menagerie(0)
    digest = game.digest()
    with pytest.raises(IllegalAction):
        game.step(action)
    assert game.digest() == digest


def test_an_action_in_the_wrong_order_is_told_the_right_one():
    with pytest.raises(IllegalAction, match=r"did you mean 'right\+up'"):
        menagerie(0).step("up+right")


def test_a_bot_is_told_only_what_the_hero_can_see():
    told = scene("@.z#zc").observe()
    assert [actor["x"] for actor in told["actors"]] == [3] and told["tiles"][1] == "#...#   "


def test_dying_restarts_the_level_with_what_he_brought_into_it():
    game = scene('@icq"', gear=["Mace"], bombs=2, items=["Bow"])
    game.step("bomb")
    until(game, "died", "right", ticks=2000)
    assert game.status == "lost" and not game.legal_actions()
    again = game.retry()
    hero = again.world.hero
    assert (hero.gear, hero.bombs, hero.pieces, hero.hp) == (("Dagger", "Mace"), 2, 0, 24)
    assert (again.score, again.deaths, len(again.world.here.things)) == (0, 1, 3)


def test_all_but_keys_carry_over_to_the_next_level():
    level = parse_level("1", "test", level_text("@kqbic...>#+", items=["Bow"]))
    game = Dungeon.begin(level, Setup("dungeon", "1"))
    while "Bow" not in game.world.hero.gear:
        game.step("right")
    game.step("next")
    until(game, "won", "right")
    hero = (following := textquest.next_game(game)).world.hero
    assert (following.setup.level, following.score, hero.keys) == ("2", 1000, 0)
    assert (hero.gear, hero.weapon) == (("Dagger", "Bow"), "Bow")
    assert (hero.pieces, hero.bombs, hero.arrows) == (1, 3, 30)


def test_the_endless_caverns_go_on_and_give_no_restart():
    game = textquest.new_game("dungeon", "ENDLESS", seed=3)
    with pytest.raises(IllegalAction, match="one life"):
        game.retry()
    deeper = textquest.next_game(play(game, KIT.bots()["hasty"](0)).game)
    assert (deeper.setup.level, deeper.inventory.depth, deeper.score) == ("endless", 2, game.score)
    assert reloaded(deeper).digest() == deeper.digest()


@pytest.mark.parametrize(
    "carry", [{"hearts": 0}, {"hearts": "3"}, {"gear": ["Spoon"]}, {"gear": 3}, {"luck": 1}]
)
def test_a_wrong_carry_over_is_named(carry):
    with pytest.raises(UnknownName, match=r"hearts|gear|Spoon|luck"):
        KIT.begin(Setup("dungeon", "1", carry=carry))


def leaves(data, route=()):
    if isinstance(data, dict | list) and data:
        for key in data if isinstance(data, dict) else range(len(data)):
            yield from leaves(data[key], (*route, key))
    else:
        yield route


def test_a_stored_game_with_any_field_wrong_is_refused_or_plays_on():
    game = scene("@.z.$.\n.....X", gear=["Bow"], weapon="Bow", bombs=1)
    until(game, "wound_up")
    hold(game, "bomb")
    walk(game, "attack")
    data, refusals = stored(game), 0
    for route in leaves(data):
        for wrong in (-7, 999, "x", None):
            try:
                restored = KIT.restore("test", tampered(data, route, wrong))
            except BadFile:
                refusals += 1
            else:
                wait(restored, 25)
                hold(restored, "right+attack", 5)
                textquest.render(restored)
    assert refusals > 100


def test_a_save_names_the_creature_that_is_unknown():
    data = KIT.snapshot(scene("@z"))
    data["rooms"][0]["creatures"][0]["kind"] = "Basilisk"
    with pytest.raises(BadFile, match=r"creature.*Basilisk"):
        KIT.restore("test", data)


def test_a_save_opens_though_the_table_now_gives_its_creature_less_health():
    game = scene("@z")
    game.world.here.creatures[0].hp += 50
    assert reloaded(game).digest() == game.digest()


def test_a_won_level_keeps_no_caches():
    game = scene("@.>")
    terrain = game.world.cavern.terrain
    assert terrain.sights and terrain.exits[1, 1]
    until(game, "won", "right")
    assert not terrain.sights and not terrain.exits
