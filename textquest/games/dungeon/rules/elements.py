"""What fire, water, frost, lightning, gas and oil do to the ground, and through it to everyone."""

from collections.abc import Collection, Container, Iterable

from textquest.core.geometry import Point
from textquest.core.grid import disc
from textquest.games.dungeon.rules import bombs
from textquest.games.dungeon.rules.actors import BURNING, ICE, WET, AttackTrail, Hero, Patch
from textquest.games.dungeon.rules.conditions import Actor, is_immune, shock, touch
from textquest.games.dungeon.rules.damage_dice import Dice
from textquest.games.dungeon.rules.directions import COMPASS, SIDES
from textquest.games.dungeon.rules.hits import hurt_hero, wound
from textquest.games.dungeon.rules.level import KEG
from textquest.games.dungeon.rules.line_of_sight import unobstructed
from textquest.games.dungeon.rules.terrain import FLY, SHALLOWS, WALK
from textquest.games.dungeon.rules.terrain import WATER as DEEP_WATER
from textquest.games.dungeon.rules.traits import FIRE, FROST, GAS, LIGHTNING, OIL, WATER
from textquest.games.dungeon.rules.world import World

GROUND_EVERY = 4  # The ground acts, and fire spreads by a tile, once in this many ticks.
CONDUCTION_RANGE = 6  # Lightning runs this many tiles through water.
FLARE_RANGE = 12
HERO_FLARE = (Dice(2, 4), Dice(), Dice(), Dice())
FOREVER, BARE = 0, ""
# An element and the ground that it meets give the new ground, and its ticks. Others do nothing.
REACTIONS = {
    (FIRE, BARE): (FIRE, 45),
    (FIRE, OIL): (FIRE, 120),
    (FIRE, ICE): (WATER, 300),
    (LIGHTNING, OIL): (FIRE, 120),
    (WATER, BARE): (WATER, 450),
    (WATER, FIRE): (WATER, 150),
    (WATER, GAS): (WATER, 450),
    (FROST, WATER): (ICE, FOREVER),
    (FROST, FIRE): (WATER, 150),
    (OIL, BARE): (OIL, 600),
    (OIL, WATER): (OIL, 600),
    (OIL, FIRE): (FIRE, 120),
    (GAS, BARE): (GAS, 180),
    (GAS, WATER): (GAS, 180),
    (GAS, ICE): (GAS, 180),
    (GAS, OIL): (GAS, 180),
    (GAS, FIRE): (GAS, 180),
}


def ground_at(world: World, cell: Point) -> str:
    """Return what covers a tile. Shallows and deep water count as water."""
    if patch := world.here.ground.get(cell):
        return patch.kind
    return WATER if world.here.terrain.tile(*cell) in (SHALLOWS, DEEP_WATER) else BARE


def joined(world: World, starts: list[Point], grounds: Container[str], most: int) -> list[Point]:
    """Return `starts`, and then the tiles that are up to `most` steps from them over `grounds`."""
    steps = dict.fromkeys(starts, 0)
    found = list(steps)
    for x, y in found:  # The list grows during the loop.
        for dx, dy in COMPASS if steps[x, y] < most else ():
            if (cell := (x + dx, y + dy)) not in steps and ground_at(world, cell) in grounds:
                steps[cell] = steps[x, y] + 1
                found.append(cell)
    return found


def conducting_water(world: World, cells: Iterable[Point]) -> list[Point]:
    """Return the tiles of water that lightning runs through when it strikes `cells`."""
    wet = [cell for cell in cells if ground_at(world, cell) == WATER]
    return joined(world, wet, [WATER], CONDUCTION_RANGE)


def area(world: World, centre: Point, radius: int) -> list[Point]:
    """Return the open tiles within a radius of a tile, with no wall between."""
    terrain = world.here.terrain
    around = ((centre[0] + dx, centre[1] + dy) for dx, dy in disc(radius))
    return [cell for cell in unobstructed(terrain, centre, around) if terrain.allows(*cell, FLY)]


def spread(world: World, element: str, cells: Collection[Point], passing: bool = False) -> None:
    """Bring an element down on some tiles, and on whoever is there.

    A `passing` element is that of a weapon or a blast, which has done its own damage. It leaves
    nothing on bare ground, and its lightning harms only the wet.
    """
    if not cells:
        return
    if not passing:
        _leave_trail(world, element, cells)
    burning_before = element == GAS and [c for c in cells if ground_at(world, c) == FIRE]
    if element == LIGHTNING:
        _conduct(world, cells, passing)
    else:
        for actor in _actors_on(world, cells):
            touch(world, actor, element)
    react(world, element, cells, passing)
    if burning_before:
        _flare(world, burning_before)


def react(world: World, element: str, cells: Collection[Point], passing: bool = True) -> None:
    """Let an element change the ground of some tiles."""
    state = world.here
    if element in (FIRE, LIGHTNING) and (gas := [c for c in cells if ground_at(world, c) == GAS]):
        _flare(world, gas)
    if element == FROST:
        _bridge(world, cells)
    for cell in cells:
        if element == FIRE and state.things.get(cell) == KEG:
            bombs.light_keg(world, cell, bombs.KEG_FUSE_TICKS)
        old = ground_at(world, cell)
        if (element, old) in REACTIONS and state.terrain.allows(*cell, WALK):
            kind, ticks = REACTIONS[element, old]
            if (old or not passing) and cell not in world.cavern.doors:
                state.ground[cell] = Patch(kind, ticks and world.tick + ticks)


def update_ground(world: World) -> None:
    """Let old patches go, fire spread, and the ground act on those who stand on it."""
    state, tick = world.here, world.tick
    for cell in [cell for cell, patch in state.ground.items() if 0 < patch.until <= tick]:
        del state.ground[cell]
    fires = [cell for cell, patch in state.ground.items() if patch.kind == FIRE]
    fuel = [(x + dx, y + dy) for x, y in fires for dx, dy in SIDES]
    actors: list[Actor] = [world.hero, *state.creatures]
    for actor in actors:
        cell = actor.x, actor.y
        if ground := ground_at(world, cell):
            fuel += [cell] * (BURNING in actor.conditions)
            if ground == GAS or (ground != ICE and _walks(actor)):
                touch(world, actor, ground)
    if caught := [cell for cell in dict.fromkeys(fuel) if ground_at(world, cell) in (OIL, GAS)]:
        react(world, FIRE, caught)


def _walks(actor: Actor) -> bool:
    return isinstance(actor, Hero) or actor.kind.medium == "walks"


def _actors_on(world: World, cells: Iterable[Point]) -> list[Actor]:
    covered, hero = set(cells), world.hero
    found: list[Actor] = [hero] if (hero.x, hero.y) in covered else []
    return found + [
        creature
        for creature in world.here.creatures
        if (creature.x, creature.y) in covered or not covered.isdisjoint(creature.body)
    ]


def _conduct(world: World, cells: Collection[Point], passing: bool) -> None:
    """Shock those on the tiles, and those who stand in any water that joins them."""
    pool = conducting_water(world, cells)
    _leave_trail(world, LIGHTNING, pool)
    struck = [a for a in _actors_on(world, cells) if not passing or WET in a.conditions]
    for actor in _actors_on(world, pool):
        if _walks(actor):
            touch(world, actor, WATER)
            struck += [actor] * all(actor is not other for other in struck)
    for actor in struck:
        shock(world, actor)


def _flare(world: World, cells: Iterable[Point]) -> None:
    """Explode the clouds of gas on some tiles."""
    gas = [cell for cell in cells if ground_at(world, cell) == GAS]
    cloud = joined(world, gas, [GAS], FLARE_RANGE)
    world.emit("flared", *cloud[0])
    for cell in cloud:
        del world.here.ground[cell]
    for actor in _actors_on(world, cloud):
        if is_immune(world, actor, FIRE):
            continue
        if isinstance(actor, Hero):
            hurt_hero(world, HERO_FLARE, "exploding gas", (0, 0), world.element_percent)
        else:
            wound(world, actor, world.tuning.flare_damage)
    spread(world, FIRE, cloud)


def _bridge(world: World, cells: Iterable[Point]) -> None:
    """Make deep water shallow as it freezes, so that nobody drowns or is stranded by a thaw."""
    terrain = world.here.terrain
    inner = (c for c in cells if 0 < c[0] < terrain.width - 1 and 0 < c[1] < terrain.height - 1)
    if deep := tuple(cell for cell in dict.fromkeys(inner) if terrain.tile(*cell) == DEEP_WATER):
        world.here.open(deep)


def _leave_trail(world: World, element: str, cells: Collection[Point]) -> None:
    if cells:
        world.attack_trails.append(AttackTrail(element, next(iter(cells)), tuple(cells), (1, 0)))
