"""What a player sees and presses during an endless run: offers, the belt and the status bar."""

import re

import pytest

from tests.games.dungeon.player import continuing, practising, save_game
from tests.games.dungeon.scenes import frozen, only, scene
from tests.support.in_process import InProcessPlayer
from tests.support.player import KEYS
from textquest.canvas.canvas import Canvas
from textquest.core.game import Setup
from textquest.core.geometry import Rect
from textquest.games.dungeon import step_safety
from textquest.games.dungeon.key_bindings import SCHEME
from textquest.games.dungeon.kit import KIT
from textquest.games.dungeon.rules.actors import Patch
from textquest.games.dungeon.rules.level import Offer, Option, Place, RunFeatures
from textquest.input.bindings import PRESETS, Keymap
from textquest.input.events import Key, Phase

WARES = (Option("Ember Tooth", 30), Option("Mace", 20), Option("Miasma", 90))
LOOKS = {"Fury Brew": "Miasma", "Stoneskin Tonic": "Lamp Oil"}


def playing_a_run(saves, picture="@.....", **features):
    player = practising(saves, picture)
    world = player.game.world
    world.level = world.level._replace(run=RunFeatures(last_depth=12, looks=LOOKS, **features))
    world.hero.belt, world.hero.gold = ("", "", ""), 50
    return player


def before_an_offer(saves, kind="shop", options=WARES):
    player = playing_a_run(saves, offers=(Offer(kind, Place(0, 2, 1), options),))
    player.game.world.here.things[2, 1] = kind
    return player


def at_an_offer(saves, *details):
    player = before_an_offer(saves, *details)
    player.press("right")
    player.watch(0.5)
    return player


def tap(player, button):
    player.tell(Key(f"pad:{button}"))
    player.watch(0.1)
    player.tell(Key(f"pad:{button}", phase=Phase.RELEASE))
    player.watch(0.1)


def test_a_shop_stops_the_clock_and_shows_every_price_and_what_each_thing_does(tmp_path):
    player = at_an_offer(tmp_path)
    tick, tables = player.game.tick, player.game.world.level.tables
    assert all(player.sees(tables.item(option.item).about) for option in WARES)
    assert player.sees("90 gold: you need 40 more gold")
    assert player.sees("Deals 13 × 2.0 a second, impact. Yours: 14 ×")
    player.watch(2)
    assert player.game.tick == tick


def test_a_shop_stays_open_and_a_second_enter_buys_nothing_more(tmp_path):
    player = at_an_offer(tmp_path)
    hero = player.game.world.hero
    player.click("Miasma")
    assert "40 more gold" in player.shell.toast
    player.press("home", "enter")
    assert player.sees("You have 20 gold")
    player.press("enter")
    assert (hero.gear, hero.gold) == (("Dagger", "Ember Tooth"), 20)
    assert not player.game.world.choosing and player.sees("attack")


def test_a_vault_names_its_keepers_and_what_their_rank_does(tmp_path):
    player = at_an_offer(tmp_path, "vault", (Option("Shield", ambush=(("Ghoul", "Swift"),)),))
    assert player.sees("fight Swift Ghoul")
    assert player.sees(player.game.world.level.tables.elites["Swift"].about)
    player.press("enter")
    assert only(player.game).elite == "Swift" and player.sees("★Swift Ghoul")


@pytest.mark.parametrize("key", ["space", "right", "enter"])
def test_no_key_that_is_held_or_mashed_on_the_way_in_takes_anything(tmp_path, key):
    player = before_an_offer(tmp_path, "altar")
    player.press("right")
    for _ in range(30):
        player.send(KEYS[key])
        player.watch(0.1)
    assert player.game.world.choosing and player.game.world.hero.gear == ("Dagger",)
    player.press("esc")
    assert not player.game.world.choosing and "Paused" not in player.text


def test_a_game_saved_at_an_offer_opens_it_again_and_its_equipment_still_works(tmp_path):
    game = KIT.begin(Setup(KIT.name, "endless", 1))
    game.world.hero.gear += ("Mace",)
    game.world.enter(game.world.level.run.offers[0].place)
    game.world.choosing = True
    resumed = continuing(tmp_path / "resumed", game)
    resumed.watch(0.1)
    assert resumed.sees("Leave for now")
    save_game(tmp_path, game)
    player = InProcessPlayer(tmp_path)
    player.choose("Continue", "Equipment", "Mace")
    assert player.game.world.hero.weapon == "Mace"


def test_a_stray_attack_on_a_pad_only_leaves_an_offer(tmp_path):
    player = before_an_offer(tmp_path, "altar")
    tap(player, "right")
    player.watch(0.5)
    assert player.sees("Take one")
    tap(player, "a")
    assert not player.game.world.choosing and player.game.world.hero.gear == ("Dagger",)


def test_each_slot_has_a_key_and_a_flask_goes_by_its_look_until_it_is_used(tmp_path):
    player = playing_a_run(tmp_path)
    hero = player.game.world.hero
    hero.belt = ("", "Fury Brew", "Fury Brew")
    player.game.world.here.things[3, 1] = "Stoneskin Tonic"
    player.watch(0.1)
    assert player.sees("F green flask") and player.sees("!? Murky flask")
    player.press("enter", "down")
    assert player.sees("Use it to find out") and "Fury" not in player.text
    player.press("esc", "f")
    assert hero.belt == ("", "", "Fury Brew")
    assert player.sees("V Fury Brew") and player.sees("Raging")
    player.press("enter", "down", "enter")
    assert hero.belt == ("", "", "")


def test_a_pads_x_uses_the_first_flask_but_the_keyboards_centre_does_not(tmp_path):
    player = playing_a_run(tmp_path)
    hero = player.game.world.hero
    hero.belt = ("", "Stoneskin Tonic", "Fury Brew")
    player.press("c")
    assert hero.guard == 0
    tap(player, "x")
    assert hero.belt == ("", "", "Fury Brew")
    assert player.sees("♥♥♥♦♦") and player.sees("(X) green flask")


def test_the_belts_keys_do_nothing_in_the_campaign(tmp_path):
    player = practising(tmp_path, "@..")
    player.press("r", "f", "v")
    assert set(player.shell.stack[-1].replay().actions()) == {"wait"}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_belts_keys_clash_with_no_preset_and_give_way_to_a_players_own(preset):
    keys = Keymap(SCHEME, preset)
    assert not keys.conflicts() and all(keys.keys[f"use_{slot}"] for slot in "123")
    own = Keymap(SCHEME, preset, {"bomb": ("f",)})
    assert not own.conflicts() and own.action("f").name == "bomb"


def test_the_status_bar_counts_down_to_the_hunter(tmp_path):
    player = playing_a_run(tmp_path, "@........", patience=31 * 30, hunter="Tallyman")
    player.watch(0.1)
    assert player.sees("Tallyman 0:31") and player.sees("$50")
    player.skip(1.2)
    assert player.sees("in 30 seconds")
    player.game.world.lingered = 31 * 30 - 1
    player.watch(0.2)
    assert player.sees("Hunted!") and player.sees("Run for")


def test_the_side_bar_names_a_relic_as_it_acts_and_what_it_did(tmp_path):
    player = playing_a_run(tmp_path, "@Z...")
    frozen(player.game, hp=999).world.hero.gear += ("Ember Tooth",)
    only(player.game).kind = only(player.game).kind._replace(yields=0)
    for _ in range(3):
        assert "Ember Tooth" not in player.text
        player.press("space")
        player.watch(0.4)
    assert player.sees("Ember Tooth") and player.sees("Burning")
    player.skip(2)
    assert "Ember Tooth" not in player.text


@pytest.mark.parametrize(
    ("ground", "safe"), [("fire", False), ("gas", False), ("oil", True), ("ice", True)]
)
def test_a_guessed_step_avoids_harmful_ground(ground, safe):
    world = scene("....\n.@..\n....").world
    world.here.ground[3, 2] = Patch(ground, 0)
    assert step_safety.can_walk(world, 1, 0) == safe


def test_a_guessed_step_avoids_the_second_staircase():
    world = scene("....\n.@..\n....").world
    world.level, world.stairs = world.level._replace(run=RunFeatures(other_stairs=(0, 3, 2))), 0
    assert step_safety.can_walk(world, -1, 0) and not step_safety.can_walk(world, 1, 0)


def test_a_fork_is_labelled_on_the_map_once_it_opens(tmp_path):
    routes = "oil shop", "gas vault"
    picture = "\n".join(["." * 9] * 3 + ["@.>......"])
    player = playing_a_run(tmp_path, picture, other_stairs=Place(0, 7, 4), routes=routes)
    assert "Shop" not in player.text
    player.watch(0.2)
    assert re.search(r"Shop.+Vault.*\n.*Oil.+Gas", player.text)


def test_a_shop_does_not_show_the_colour_of_a_flask_that_it_names(tmp_path):
    drawn = []
    for look in ("Miasma", "Wildfire"):
        player = before_an_offer(tmp_path / look, "shop", (Option("Fury Brew", 10),))
        world = player.game.world
        world.level = world.level._replace(run=world.level.run._replace(looks={"Fury Brew": look}))
        player.press("right")
        player.watch(0.5)
        player.shell.stack[-1].draw_box(canvas := Canvas(80, 24), Rect(0, 0, 80, 24))
        drawn.append(canvas.rows)
    assert drawn[0] == drawn[1]
