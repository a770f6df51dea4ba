"""Spikes, darts and poison. Traps depend only on the tick, so players can learn their timing."""

from collections.abc import Iterable

from textquest.core.geometry import Point
from textquest.games.dungeon.rules.damage_dice import Dice
from textquest.games.dungeon.rules.directions import SIDES
from textquest.games.dungeon.rules.hits import hit, hurt_hero, lose_health, poison
from textquest.games.dungeon.rules.level import Cavern, DartRun
from textquest.games.dungeon.rules.terrain import FLY, POISON, Terrain
from textquest.games.dungeon.rules.world import World

SPIKE_CYCLE = 90
SPIKE_DELAY = SPIKE_CYCLE // 2  # Every other bed of spikes is this many ticks behind the rest.
SPIKES_WARN, SPIKES_RISE = 54, 72  # Spikes warn, and then rise, at these ticks of the cycle.
SPIKE_DAMAGE = (Dice(), Dice(), Dice(), Dice(2, 4))
CREATURE_SPIKES = (Dice(), Dice(3, 6), Dice(), Dice(3, 6))  # Creatures take more damage.
DART_CYCLE = 72
DART_PACE = 2  # A dart takes this many ticks to cross a tile.
DART_DAMAGE = (Dice(), Dice(), Dice(), Dice(2, 3))
POISON_EVERY = 24


def spike_phase(cavern: Cavern, cell: Point, tick: int) -> int:
    return (tick - cavern.spikes[cell]) % SPIKE_CYCLE


def spikes_are_up(cavern: Cavern, cell: Point, tick: int) -> bool:
    return cell in cavern.spikes and spike_phase(cavern, cell, tick) >= SPIKES_RISE


def dart_path(terrain: Terrain, x: int, y: int) -> tuple[Point, ...]:
    """Return the tiles that a dart hole shoots along, in the direction that has most room."""

    def run(dx: int, dy: int) -> Iterable[Point]:
        for far in range(1, DART_CYCLE // DART_PACE):
            if not terrain.allows(x + dx * far, y + dy * far, FLY):
                return
            yield x + dx * far, y + dy * far

    return max((tuple(run(*side)) for side in SIDES), key=len)


def dart_at(run: DartRun, tick: int) -> Point | None:
    flown = (tick - run.delay) % DART_CYCLE // DART_PACE
    return run.cells[flown] if flown < len(run.cells) else None


def spring_traps(world: World) -> None:
    hero, cavern, tick = world.hero, world.cavern, world.tick
    cell = hero.x, hero.y
    if cell in cavern.spikes and spikes_are_up(cavern, cell, tick):
        hurt_hero(world, SPIKE_DAMAGE, "spikes", (0, 0), world.level.menace)
    for run in cavern.darts:
        if dart_at(run, tick) == cell:
            hurt_hero(world, DART_DAMAGE, "a dart", (0, 0), world.level.menace)
    if world.here.terrain.rows[hero.y][hero.x] == POISON:
        poison(world)
    if (tick - SPIKES_RISE) % SPIKE_DELAY == 0 and cavern.spikes:
        _spike_creatures(world)


def update_poison(world: World) -> None:
    """Let a poisoned hero's poison hurt him, and wear off."""
    world.hero.poison -= 1
    if world.tick % POISON_EVERY == 0:
        lose_health(world, world.element_hp, "poison")


def _spike_creatures(world: World) -> None:
    cavern = world.cavern
    for creature in world.here.creatures.copy():
        cell = creature.x, creature.y
        rising = cell in cavern.spikes and spike_phase(cavern, cell, world.tick) == SPIKES_RISE
        if rising and creature.awake and creature.kind.medium == "walks" and not creature.body:
            hit(world, creature, cell, CREATURE_SPIKES)
