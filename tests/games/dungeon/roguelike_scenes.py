"""Scenes for the tests of relics, flasks, offers and the ground."""

from textwrap import dedent

from tests.games.dungeon.scenes import scene
from tests.games.real_time import wait
from textquest.games.dungeon.rules import elements
from textquest.games.dungeon.rules.actors import Patch
from textquest.games.dungeon.rules.level import Offer, Option, Place, RunFeatures

GROUNDS = {"ø": "oil", "§": "gas", "≈": "water"}
STURDY = 1000


def arena(picture, *relics, flask="", **options):
    """`ø` is oil, `§` gas and `≈` a puddle. Creatures stand still, and are sturdy."""
    bare = picture.translate(dict.fromkeys(map(ord, GROUNDS), "."))
    game = scene(bare, gear=relics, hearts=10, level_keys="elements = true", **options)
    for y, row in enumerate(dedent(picture).strip("\n").split("\n"), 1):
        for x, mark in enumerate(row, 1):
            if mark in GROUNDS:
                game.world.here.ground[x, y] = Patch(GROUNDS[mark], 0)
    game.world.here.creatures.sort(key=lambda creature: (creature.y, creature.x))
    for creature in game.world.here.creatures:
        creature.awake, creature.wait, creature.hp = True, 10**6, STURDY
    game.world.hero.belt = (flask, "", "")
    return game


def creatures(game):
    """The creatures, in reading order."""
    return list(game.world.here.creatures)


def ground(game, x, y):
    return elements.ground_at(game.world, (x + 1, y + 1))


def bring(game, element, x, y):
    elements.spread(game.world, element, [(x + 1, y + 1)])


def blows(game, count=1):
    """Strike, with the hero's full recovery after each blow, and return the events."""
    events = []
    for _ in range(count):
        places = [(creature, creature.x, creature.y) for creature in creatures(game)]
        events += game.step("attack")
        for creature, x, y in places:  # Knockback would carry them out of reach.
            creature.x, creature.y = x, y
        events += wait(game, max(game.world.hero.recovery, 4))
    return events


def dodge(game, attacker):
    """Have an attack of a creature come down beside the hero, and return the events."""
    attacker.winding, attacker.marks = 1, ()
    attacker.footing = attacker.x, attacker.y
    events = game.step("wait")
    attacker.wait = 10**6
    return events


def lost(actor):
    return getattr(actor, "full_hp", STURDY) - actor.hp


def in_a_run(game, **features):
    """Make the game's level a depth of an endless run, with these features."""
    run = RunFeatures(last_depth=12, **features)
    game.world.level = game.world.level._replace(elements=True, run=run)
    return game


def standing_at(kind, *options, **hero):
    """Return a game in which the hero has just stepped onto an offer."""
    game = in_a_run(scene("@..", **hero), offers=(Offer(kind, Place(0, 2, 1), options),))
    game.world.here.things[2, 1] = kind
    game.step("right")
    return game


def at_an_altar():
    """Return a game whose observation has a choice, some ground and a flask."""
    game = standing_at("altar", Option("Ember Tooth", ambush=(("Zombie", "Swift"),)))
    game.world.here.things[3, 1], game.world.here.ground[1, 1] = "Miasma", Patch("oil", 0)
    return game
