"""A hero and a boss on a bare floor, with ways to start its attacks and spells."""

from tests.games.crystal.pictures import frame
from tests.games.crystal.scenes import only, scene
from tests.games.real_time import kinds, wait
from textquest.canvas.appearance import Appearance
from textquest.games.crystal.rules import hazards, spells
from textquest.games.crystal.rules.hero_hits import strike_cells
from textquest.games.crystal.table_loader import load_tables

TABLES = load_tables()
NEVER = 10**6  # A wait of this many ticks outlasts any test.
DRAGON_X = 50


def duel(mark, across=20, stage=1, above=(), **options):
    """A boss with its pattern, awake, to the right of a hero at column 40."""
    floor = f"{'@':>41}{mark:>{across}}".ljust(85) + "x"
    game = scene("\n".join([*above, floor, "#" * 95]), stage=stage, patterns=True, **options)
    wait(game)
    game.world.boss.mood = ""
    return game


def held_still(game):
    boss, fight = game.world.boss, game.world.fight
    boss.wait = boss.reload = fight.wait = fight.rain_wait = NEVER
    boss.brood = -NEVER
    return game


def strike(game, damage=1):
    boss = game.world.boss
    boss.reeling, game.world.events = 0, []
    strike_cells(game.world, [(boss.x, boss.y)], damage)
    return game.world.events


def until(game, kind):
    """Wait, with the hero kept alive, for an event of this kind."""
    for _ in range(900):
        game.world.hero.hearts = 10
        if kind in kinds(game.step("wait")):
            return game
    raise AssertionError(f"there was no {kind}")


def screen(game, events=()):
    return frame(game, Appearance("monochrome", unicode=False), events).lines()


def aim(game, attack):
    hazards.aim(attack, game.world.boss, game.world.fight, game.world)
    return game


def lair(stage=4, across=20, up=0, hp=None, wall=" "):
    """Dracon-gon, held still, `across` columns right of the hero and `up` rows above him."""
    floor = list(" " * 70)
    floor[DRAGON_X - 10], floor[DRAGON_X], floor[DRAGON_X - across] = wall, "D", "@"
    game = scene("".join(floor) + "\n" + "#" * 70, stage=stage)
    dragon = only(game, "Dracon-gon")
    dragon.y -= up
    dragon.hp, dragon.mood = hp or dragon.hp, ""
    dragon.wait = dragon.reload = NEVER
    dragon.brood = -NEVER
    return game


def warn(game, name):
    while not game.world.spell or game.world.spell.name != name:
        game.world.spell = None
        spells.cast(only(game, "Dracon-gon"), game.world)
    return game
