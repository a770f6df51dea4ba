"""The games' commands in word mode: what they do, and when they stop."""

import pytest

import textquest
from tests.games.crystal.scenes import level_text
from tests.support.in_words import WordPlayer
from tests.support.samples import write
from textquest.core.rng import Rng
from textquest.games.crystal.words.pilot import as_seen
from textquest.games.dungeon.rules.level import OFFERS
from textquest.games.dungeon.rules.terrain import Terrain
from textquest.games.dungeon.words import plans

GAMES = ["crystal", "dungeon", "tactics"]


@pytest.mark.parametrize("name", GAMES)
def test_refusals_and_questions_cost_no_time(tmp_path, name):
    player = WordPlayer.practising(tmp_path, name)
    digest = player.game.digest()
    assert 'Did you mean "attack"?' in player.type("atack")
    assert "number 999" in player.type("go 999")
    assert "explore" in player.type("help") or "all ORDER" in player.answer
    player.type("look", "look 1", "map", "status", "go", "go nowhere", "xyzzy 3", "", "do dance")
    player.type("climb nothing")
    assert player.game.digest() == digest


@pytest.mark.parametrize(("name", "line"), [("crystal", "right+jump 3"), ("dungeon", "do right 3")])
def test_a_raw_action_plays_its_ticks(tmp_path, name, line):
    player, twin = WordPlayer.practising(tmp_path, name), textquest.new_game(name)
    player.type(line, "again")
    for _ in range(6):
        twin.step(line.split()[-2])
    assert player.game.digest() == twin.digest()


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("crystal", ["right 3", "east 3", "E 3"]),
        ("dungeon", ["up", "north", "n"]),
        ("dungeon", ["right 2", "e 2", "eas 2"]),
        ("dungeon", ["go 1 down 1 right", "southeast 1", "se 1", "go se 1"]),
    ],
)
def test_compass_points_are_directions(tmp_path, name, lines):
    players = [WordPlayer.practising(tmp_path, name) for _ in lines]
    for player, line in zip(players, lines, strict=True):
        assert "You go" in player.type(line)
    assert len({player.game.digest() for player in players}) == 1


def test_a_raw_order_works_in_battle(tmp_path):
    player, twin = WordPlayer.practising(tmp_path, "tactics"), textquest.new_game("tactics")
    twin.step(order := twin.legal_actions()[3])
    player.type(order)
    assert player.game.digest() == twin.digest()


def crystal(tmp_path, *rows):
    level = write(tmp_path / "level.toml", level_text("\n".join([*["`"] * 8, *rows])))
    return WordPlayer.practising(tmp_path, "crystal", level)


def test_go_jumps_a_gap_and_a_plain_walk_stops_at_it(tmp_path):
    player = crystal(tmp_path, " @                C", "########     ########", *["#"] * 8, "#" * 21)
    assert "edge of a drop" in player.type("right")
    assert "You have won" in player.type("go crystal")


def test_go_finds_no_way_over_ground_that_has_not_been_seen(tmp_path):
    # The crystal is in sight through the floor, but the way down is far to the right.
    far = crystal(tmp_path, " @", "#" * 100 + " " * 6 + "#", "#", "#", "#", "# C", "#" * 120)
    assert "know no way" in far.type("go crystal") and far.game.tick == 0
    far.type("explore")
    assert "You have won" in far.type("go crystal")


def test_a_command_stops_when_a_creature_comes_into_sight_and_go_never_fights(tmp_path):
    player = crystal(tmp_path, " @" + " " * 100 + "i" + " " * 30 + "C", "#" * 140)
    assert "because you see Idiot" in player.type("explore")
    assert player.game.world.hero.body.x < 75
    assert any("is close" in player.type("explore") for _ in range(2))
    assert any("You have won" in player.type(line) for line in ["explore", "go crystal"] * 3)
    assert len(player.game.world.monsters) == 1


def test_go_looks_ahead_only_at_creatures_on_the_screen(tmp_path):
    game = crystal(tmp_path, " @" + " " * 30 + "i" + " " * 70 + "i C", "#" * 110).game
    assert [monster.x for monster in as_seen(game, Rng(0)).world.monsters] == [32]
    assert len(game.world.monsters) == 2


def test_a_marked_attack_stops_a_command_and_dodge_escapes_it(tmp_path):
    player = WordPlayer.practising(tmp_path, "dungeon", "1")
    assert "because you see Zombie" in player.type("explore")
    assert "Danger: you stand where Zombie" in player.type("attack zombie")
    hp = player.game.world.hero.hp
    assert "off balance" in player.type("dodge") and player.game.world.hero.hp == hp
    for _ in range(5):
        if "hurt by" in player.type("wait 10"):
            break
    assert "hurt by" in player.answer and player.game.tick < 600


def test_a_false_wall_in_crystal_is_told_as_a_cracked_one(tmp_path):
    assert "right, a cracked wall is 4 cells" in crystal(tmp_path, " @   //   C", "#" * 12).answer


@pytest.mark.parametrize("minutes", [0, 11])
def test_a_resumed_game_of_crystal_remembers_what_was_seen(tmp_path, minutes):
    def known(player):
        return sorted(line.partition(" ")[2] for line in player.type("map").split("\n"))

    player = WordPlayer(tmp_path)
    player.type("crystal", "new", "normal", "1", "1")
    player.game.tick += minutes * 60 * 30
    player.type("explore")
    before = known(player)
    player.quit()
    again = WordPlayer(tmp_path)
    again.type("continue", "resume")
    assert known(again) == before and again.game.world.hero.body.x > 80
    again.quit()


def test_attack_follows_a_creature_only_as_far_as_where_it_was_last_seen(tmp_path):
    player = WordPlayer.practising(tmp_path, "dungeon", "1")
    player.type("explore")
    world = player.game.world
    zombie = next(each for each in world.here.creatures if world.sees(each.x, each.y))
    fight = plans.fight(world, zombie)
    player.game.step(next(fight))
    seen_at, hero = (zombie.x, zombie.y), world.hero
    zombie.x, zombie.y, zombie.awake = 0, 0, False  # This is deep in the rock.
    with pytest.raises(StopIteration, match="lost"):
        while True:
            player.game.step(next(fight))
    assert max(abs(hero.x - seen_at[0]), abs(hero.y - seen_at[1])) == 1


def test_attack_does_not_wait_for_a_walker_that_is_across_deep_water(tmp_path):
    player = WordPlayer.practising(tmp_path, "dungeon", "1")
    player.type("explore")
    world, tick = player.game.world, player.game.tick
    x, rows = world.hero.x + 3, world.here.terrain.rows
    world.here.terrain = Terrain(tuple(f"{row[:x]}~~~{row[x + 3 :]}" for row in rows))
    for creature in world.here.creatures:
        creature.awake = True
    assert "know no way to it" in player.type("attack zombie") and player.game.tick == tick


def test_an_offer_is_a_numbered_list_and_a_flask_is_used_by_name(tmp_path):
    game = textquest.new_game("dungeon", "endless", seed=3)
    world, place = game.world, game.world.level.run.offers[0].place
    beside = ((place.x + dx, place.y + dy) for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)))
    world.enter(place)
    x, y = next(cell for cell in beside if world.is_floor(*cell))
    world.enter(place._replace(x=x, y=y))
    world.here.creatures.clear()
    world.hero.belt, world.hero.known = ("Stoneskin Tonic", "", ""), ("Stoneskin Tonic",)
    kind, item = world.here.things[place[1:]], world.level.run.offers[0].options[0].item
    player = WordPlayer.practising(tmp_path, game)
    assert kind in OFFERS and f"1. {item}: " in player.type(f"go {kind}")
    assert f"1. {item}: " in player.type("leave", f"go {kind}")
    player.type("1")
    assert item in world.hero.gear
    guards = world.hero.guard
    player.type("use stoneskin")
    assert world.hero.guard == guards + 2


def test_an_order_goes_to_the_hero_who_is_named_and_can_be_undone(tmp_path):
    player = WordPlayer.practising(tmp_path, "tactics", "farina01")
    digest = player.game.digest()
    assert "Ann moves 2 right." in player.type("ann go right 2")
    player.type("undo")
    assert player.game.digest() == digest
    assert "Fireball: " in player.type("maria cast fire") and player.game.digest() == digest
    assert "Maria casts Fireball" in player.type("cast fire slime")


@pytest.mark.parametrize(
    ("name", "level"), [("crystal", "1-1"), ("dungeon", "endless"), ("tactics", None)]
)
def test_the_help_names_every_command_and_no_other(tmp_path, name, level):
    narrator = WordPlayer.practising(tmp_path, name, level).shell.stack[-1].narrator
    usages = (line.split("\t")[0] for line in narrator.help().split("\n") if "\t" in line)
    named = {part.split()[0] for usage in usages for part in usage.split(", ")}
    assert named <= narrator.all_commands().keys() <= named | {"look", "status", "climb", "explore"}


def test_a_flask_can_be_used_outside_the_endless_caverns(tmp_path):
    game = textquest.new_game("dungeon")
    game.world.hero.belt = ("Stoneskin Tonic", "", "")
    player = WordPlayer.practising(tmp_path, game)
    assert "flask NAME" in player.type("help")
    player.type("flask stoneskin")
    assert player.game.world.hero.guard == 2
