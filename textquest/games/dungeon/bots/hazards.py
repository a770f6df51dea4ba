"""What a bot knows of the elements: which ground does harm, and where fire and lightning spread."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from textquest.core.geometry import Point
from textquest.games.dungeon.bots.walking import Tile, tile_at
from textquest.games.dungeon.rules import elements
from textquest.games.dungeon.rules.directions import COMPASS
from textquest.games.dungeon.rules.terrain import POISON, Terrain
from textquest.games.dungeon.rules.traits import FIRE, GAS, LIGHTNING, OIL, WATER
from textquest.games.dungeon.rules.world import World

HARM_TOLL, RUN_HARM_TOLL = 48, 160  # Wounds count for more in a run, which carries them on.
OFFER_TOLL = 16  # Walking across an offer would open it.
OIL_RANGE = 8  # A bot looks this many tiles ahead of a fire that is spreading through oil.


def harmful_grounds(world: World) -> list[str]:
    harms = {FIRE: "immune fire", GAS: "immune poison"}
    return [ground for ground, immunity in harms.items() if not world.traits.has(immunity)]


def tolls(world: World) -> dict[Tile, int]:
    """Return the ticks of walking that it is worth to avoid each lasting harm, and each offer."""
    harmful = harmful_grounds(world)
    toll = RUN_HARM_TOLL if world.level.roguelike else HARM_TOLL
    found = _poison_tolls(world.here.terrain, toll) if GAS in harmful else {}
    lasting = [c for c, (kind, until) in world.here.ground.items() if not until and kind in harmful]
    others = {tile_at(*cell): toll for cell in lasting}
    for _, (number, x, y), _ in world.level.run.offers:
        if number == world.cavern_index and (x, y) in world.here.things:
            others[tile_at(x, y)] = OFFER_TOLL
    return found | others if others else found


@lru_cache(maxsize=32)
def _poison_tolls(terrain: Terrain, toll: int) -> dict[Tile, int]:
    return {tile_at(*cell): toll for cell in terrain.find(POISON)}


def passing_harms(world: World) -> Iterator[tuple[Point, int]]:
    """Yield each tile that has fire or gas for a while, or soon will, and its ticks until clear."""
    harmful, fires = harmful_grounds(world), []
    for cell, (kind, until) in world.here.ground.items():
        if until and kind in harmful:
            yield cell, until - world.tick
            if kind == FIRE:
                fires.append(cell)
    for cell in _spread(world, fires, _is_fuel, OIL_RANGE):
        yield cell, elements.REACTIONS[FIRE, OIL][1]


def carried_to(world: World, element: str, cells: Iterable[Point]) -> list[Point]:
    """Return the tiles to which water, oil or gas would carry an element's harm from `cells`."""
    reached = []
    if element == LIGHTNING and not world.traits.has("immune lightning"):
        pool = [cell for cell in cells if elements.ground_at(world, cell) == WATER]
        reached += pool + _spread(world, pool, WATER.__eq__, elements.CONDUCTION_RANGE)
    if element in (FIRE, LIGHTNING) and world.here.ground and FIRE in harmful_grounds(world):
        fuel = [cell for cell in cells if _is_fuel(elements.ground_at(world, cell))]
        reached += fuel + _spread(world, fuel, GAS.__eq__, elements.FLARE_RANGE)
    return reached


def _is_fuel(ground: str) -> bool:
    return ground in (OIL, GAS)


def _spread(
    world: World, starts: list[Point], carries: Callable[[str], bool], most: int
) -> list[Point]:
    """Return the other tiles that are joined to `starts` by up to `most` steps over some ground."""
    steps = dict.fromkeys(starts, 0)
    found = list(steps)
    first = len(found)
    for x, y in found:
        for dx, dy in COMPASS if steps[x, y] < most else ():
            if (cell := (x + dx, y + dy)) not in steps and carries(elements.ground_at(world, cell)):
                steps[cell] = steps[x, y] + 1
                found.append(cell)
    return found[first:]
