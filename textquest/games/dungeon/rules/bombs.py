"""Bombs and powder kegs: lighting them, their fuses and their blasts."""

from textquest.core.geometry import Point
from textquest.core.grid import disc
from textquest.games.dungeon.rules import flasks, mechanisms
from textquest.games.dungeon.rules.actors import Bomb
from textquest.games.dungeon.rules.damage_dice import Dice
from textquest.games.dungeon.rules.directions import bearing
from textquest.games.dungeon.rules.hits import hit, hurt_hero, struck_cell
from textquest.games.dungeon.rules.level import KEG
from textquest.games.dungeon.rules.line_of_sight import unobstructed
from textquest.games.dungeon.rules.terrain import CRACKED, FALSE_WALL, SWITCH
from textquest.games.dungeon.rules.triggers import trigger
from textquest.games.dungeon.rules.world import World

FUSE_TICKS = 60  # This allows three steps, even if the key is slow to repeat.
THROWN_FUSE_TICKS = 15
KEG_FUSE_TICKS = 45
CHAIN_TICKS = 5  # This is the fuse of a keg that another blast lights.
RADIUS = 2
BLAST = (Dice(8, 8), Dice(), Dice(), Dice())
HERO_PERCENT = 25  # The hero takes this much of a blast, which is about one heart.
KNOCKBACK = 2
MOST_BOMBS = 24  # Effects add no bombs while this many are lit.


def set_bomb(world: World) -> None:
    hero = world.hero
    if not hero.bombs:
        world.emit("empty", hero.x, hero.y, "bombs")
    elif world.traits.has("throw_bombs") and flasks.throwing_target(world):
        hero.bombs -= 1
        _light_fuse(world, flasks.throw(world, "bomb")[0], THROWN_FUSE_TICKS, keg=False)
    elif not any((bomb.x, bomb.y) == (hero.x, hero.y) for bomb in world.bombs):
        hero.bombs -= 1
        _light_fuse(world, (hero.x, hero.y), FUSE_TICKS, keg=False)


def place_bomb(world: World, cell: Point, fuse: int, cause: str) -> None:
    """Light a bomb that an effect or a creature has made."""
    if len(world.bombs) < MOST_BOMBS and all(bomb[:2] != cell for bomb in world.bombs):
        _light_fuse(world, cell, fuse, False, cause)


def light_keg(world: World, cell: Point, fuse: int) -> None:
    del world.here.things[cell]
    _light_fuse(world, cell, fuse, keg=True)


def blast_cells(world: World, cell: Point) -> tuple[Point, ...]:
    radius = RADIUS + world.traits.amount("blast_radius")
    around = ((cell[0] + dx, cell[1] + dy) for dx, dy in disc(radius))
    return unobstructed(world.here.terrain, cell, around)


def coming_blasts(world: World) -> list[tuple[int, tuple[Point, ...]]]:
    """Return the ticks until each blast and its tiles, including the kegs that will be set off."""
    blasts = sorted((bomb.bursts_at - world.tick, bomb.cells) for bomb in world.bombs)
    caught: set[Point] = set()
    for ticks, cells in blasts:  # The list grows as kegs are found.
        for cell in cells:
            if world.here.things.get(cell) == KEG and cell not in caught:
                caught.add(cell)
                blasts.append((ticks + CHAIN_TICKS, blast_cells(world, cell)))
    return blasts


def explode_due(world: World) -> None:
    due = [bomb for bomb in world.bombs if bomb.bursts_at <= world.tick]
    world.bombs = tuple(bomb for bomb in world.bombs if bomb.bursts_at > world.tick)
    for bomb in due:
        _explode(world, bomb)


def explode_all(world: World) -> None:
    """Explode every lit bomb and every keg that they light, as the hero leaves the cavern."""
    while due := world.bombs:
        world.bombs = ()
        for bomb in due:
            _explode(world, bomb)


def _light_fuse(world: World, cell: Point, fuse: int, keg: bool, cause: str = "") -> None:
    world.bombs += (Bomb(*cell, world.tick + fuse, blast_cells(world, cell), keg, cause),)
    world.emit("lit", *cell)


def _explode(world: World, bomb: Bomb) -> None:
    hero, state = world.hero, world.here
    world.emit("burst", bomb.x, bomb.y)
    trigger(world, "blast", (bomb.x, bomb.y))
    for creature in state.creatures.copy():
        immune = world.traits_of(creature).has("immune blasts")
        if not immune and (cell := struck_cell(creature, bomb.cells)):
            hit(
                world, creature, cell, BLAST, bearing(cell[0] - bomb.x, cell[1] - bomb.y), KNOCKBACK
            )
    if (hero.x, hero.y) in bomb.cells and not world.traits.has("immune blasts"):
        push = bearing(hero.x - bomb.x, hero.y - bomb.y)
        cause = bomb.cause or ("a powder keg" if bomb.keg else "your own bomb")
        hurt_hero(world, BLAST, cause, push, HERO_PERCENT)
    for cell in bomb.cells:
        if state.things.get(cell) == KEG:
            light_keg(world, cell, CHAIN_TICKS)
        elif state.terrain.tile(*cell) in (CRACKED, FALSE_WALL):
            mechanisms.open_tile(world, cell)
        elif state.terrain.tile(*cell) == SWITCH:
            mechanisms.press(world, cell)
