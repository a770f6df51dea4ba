"""What a bot knows of the elements: which ground does harm, and where fire and lightning spread."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from textquest.core.geometry import Point
from textquest.games.dungeon.bots.walking import Tile, tile_at
from textquest.games.dungeon.rules import elements
from textquest.games.dungeon.rules.terrain import POISON, Terrain
from textquest.games.dungeon.rules.traits import FIRE, GAS, LIGHTNING, OIL
from textquest.games.dungeon.rules.world import World

HARM_TOLL, RUN_HARM_TOLL = 48, 160  # Wounds count for more in a run, which carries them on.
OFFER_TOLL = 16  # Walking across an offer would open it.
FUELS = (OIL, GAS)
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


@lru_cache(maxsize=8)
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
    for cell in elements.joined(world, fires, FUELS, OIL_RANGE)[len(fires) :]:
        yield cell, elements.REACTIONS[FIRE, OIL][1]


def carried_to(world: World, element: str, cells: Iterable[Point]) -> list[Point]:
    """Return the tiles to which water, oil or gas would carry an element's harm from `cells`."""
    reached = []
    if element == LIGHTNING and not world.traits.has("immune lightning"):
        reached += elements.conducting_water(world, cells)
    if element in (FIRE, LIGHTNING) and world.here.ground and FIRE in harmful_grounds(world):
        fuel = [cell for cell in cells if elements.ground_at(world, cell) in FUELS]
        reached += elements.joined(world, fuel, [GAS], elements.FLARE_RANGE)
    return reached
