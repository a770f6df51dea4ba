"""`textquest.describe`: its order, its length, and that it tells nothing that is hidden."""

import json

import pytest
from attrs import evolve

import textquest
from tests.support.in_words import NOT_SPOKEN, WordPlayer
from tests.support.samples import solution
from textquest.bots.pipe import Pipe
from textquest.games import load_kit
from textquest.games.crystal.rules.terrain import Terrain as SideTerrain
from textquest.games.crystal.screens.view import CrystalView
from textquest.games.dungeon.rules.terrain import Terrain
from textquest.games.dungeon.rules.wards import wards


def moments(game, level, count):
    """Return copies of the game at even intervals through its recorded win."""
    replay = solution(game, level)
    playing, found, actions = replay.start(), [], replay.actions
    for at, action in enumerate(actions):
        if at % (len(actions) // count) == 0:
            found.append(playing.clone())
        playing.step(action)
    return found


def without_what_crystal_hides(game):
    """Return the game with everything off an 80 by 24 screen removed, or made a ladder."""
    game = game.clone()
    world, ground = game.world, game.world.terrain
    left, top = CrystalView(game).camera.corner((80, 22), (ground.width, ground.height))

    def shown(x, y):
        return left <= x < left + 80 and top <= y < top + 22

    rows = enumerate(ground.rows)
    rows = ("".join(c if shown(x, y) else "H" for x, c in enumerate(row)) for y, row in rows)
    world.terrain = SideTerrain.from_rows(tuple(rows), ground.platforms)
    world.monsters = [each for each in world.monsters if shown(each.x, each.y)]
    world.bullets = [each for each in world.bullets if shown(each.x, each.y)]
    world.things = {cell: thing for cell, thing in world.things.items() if shown(*cell)}
    portals = {cell: to for cell, to in world.map.portals.items() if shown(*cell)}
    world.map = world.map._replace(portals=portals)
    if not shown(*world.level.crystal[1:]):
        world.level = world.level._replace(crystal=world.level.crystal._replace(map=-1))
    return game


def without_what_the_dungeon_hides(game):
    """Return the game with each unseen tile made spikes, and whatever was on it removed."""
    game = game.clone()
    world, here = game.world, game.world.here
    guards = {guard.id for some in wards(world).values() for guard in some}
    rows = enumerate(here.terrain.rows)
    rows = ("".join(c if here.has_seen(x, y) else "^" for x, c in enumerate(r)) for y, r in rows)
    here.terrain = Terrain(tuple(rows))
    here.things = {cell: thing for cell, thing in here.things.items() if here.has_seen(*cell)}
    here.creatures = [
        each
        for each in here.creatures
        if world.sees(each.x, each.y)
        or each.winding
        or each.id in guards
        or (each.awake and world.in_view(each.x, each.y))  # Its eyes show.
    ]
    if not here.has_seen(*world.level.stairs[1:]) and not guards:
        world.level = world.level._replace(stairs=world.level.stairs._replace(cavern=-1))
    return game


@pytest.mark.parametrize(
    ("name", "level", "redact"),
    [
        ("crystal", "1-1", without_what_crystal_hides),
        ("crystal", "2-1", without_what_crystal_hides),
        ("dungeon", "2", without_what_the_dungeon_hides),
    ],
)
def test_a_description_is_the_same_whatever_is_hidden(name, level, redact):
    games = moments(name, level, 12)
    assert sum(redact(game).digest() != game.digest() for game in games) > 5
    for game in games:
        words = textquest.describe(game)
        assert words == textquest.describe(redact(game))
        assert len(words) < 1000 and not NOT_SPOKEN.search(words)


def battle_with_enemies_to_come():
    games = (textquest.new_game("tactics", level) for level in load_kit("tactics").level_ids())
    return next(each for each in games if any(foe.absent for foe in each.field.enemies))


def test_a_battle_is_described_without_the_enemies_that_are_to_come():
    game = battle_with_enemies_to_come()
    words = textquest.describe(game)
    for foe in game.field.enemies:
        foe.name = "Stranger" if foe.absent else foe.name
    assert textquest.describe(game) == words and "Stranger" not in words


def test_no_number_tells_how_many_enemies_are_to_come(tmp_path):
    game = battle_with_enemies_to_come()
    player, coming = WordPlayer.practising(tmp_path, game), game.field.enemies
    number = next(str(foe.id) for foe in coming if foe.absent)
    assert player.type(f"look {number}").replace(number, "99") == player.type("look 99")
    assert "\n100. Portal" in player.type("map")


def test_a_boss_out_of_view_has_no_place_and_cannot_be_tracked(tmp_path):
    game = textquest.new_game("dungeon", "1")
    world = game.world
    kind = next(each for each in world.level.tables.creatures.values() if each.boss)
    hidden = [each for each in world.here.creatures if not world.in_view(each.x, each.y)]
    told = set()
    for creature in hidden[:2]:
        world.here.creatures[:] = [evolve(creature, kind=kind, hp=50, awake=True)]
        told.add(textquest.describe(game))
    assert len(hidden) > 1 and len(told) == 1 and f"{kind.name}, in hiding" in told.pop()
    player = WordPlayer.practising(tmp_path, game)
    assert "out of sight" in player.type("attack") and "out of sight" in player.type("go 1")
    assert player.game.tick == 0


def test_each_staircase_of_a_fork_has_its_label():
    games = (textquest.new_game("dungeon", "endless", seed=seed) for seed in range(9))
    game = next(each for each in games if each.world.level.run.other_stairs)
    world = game.world
    world.enter(world.level.stairs._replace(y=world.level.stairs.y + 1))
    labels = [route.replace(" ", " and ") for route in world.level.run.routes]
    assert not any(label in textquest.describe(game) for label in labels)
    world.stairs, world.here.creatures = 0, []
    assert all(label in textquest.describe(game) for label in labels)


def test_an_untried_flask_goes_by_its_look():
    game = textquest.new_game("dungeon", "endless", seed=1)
    hero = game.world.hero
    hero.belt, game.world.here.things[hero.x + 1, hero.y] = ("Miasma", "", ""), "Wildfire"
    words = textquest.describe(game)
    assert words.count(" flask") >= 2 and "Miasma" not in words and "Wildfire" not in words


def test_danger_comes_first_and_then_the_hero_the_goal_and_what_is_near():
    game = textquest.new_game("dungeon", "1")
    world, hero = game.world, game.world.hero
    striker = world.here.creatures[0]
    world.here.creatures[0] = evolve(
        striker, x=hero.x + 1, y=hero.y, winding=9, marks=((hero.x, hero.y),)
    )
    lines = textquest.describe(game).split("\n")
    assert lines[0] == f"Danger: you stand where {striker.kind.name} (number 1) will strike."
    assert lines[1].startswith("You have 3 of 3 hearts") and lines[2] == "Goal: find the stairs."
    assert any(line.startswith(f"1. {striker.kind.name}, 1 right,") for line in lines[3:])


@pytest.mark.parametrize("name", ["crystal", "dungeon", "tactics"])
def test_the_pipe_gives_the_description_and_describing_changes_nothing(name):
    game = textquest.new_game(name)
    digest, words = game.digest(), textquest.describe(game)
    answer = Pipe(name, {}, False, [], False).answer(json.dumps({"ask": "words"}).encode())
    assert answer["words"] == words and "Goal: " in words and game.digest() == digest
