"""Placing offers, pools of oil, water or gas, and a second staircase in a finished cavern."""

from textquest.games.dungeon import level_loader
from textquest.games.dungeon.endless import grid_shapes as shapes
from textquest.games.dungeon.endless.cavern_generator import HEART, KEG, SAFE_DISTANCE
from textquest.games.dungeon.endless.cavern_grid import CavernGrid
from textquest.games.dungeon.endless.config import OTHER_STAIRS
from textquest.games.dungeon.endless.grid_shapes import TileMask
from textquest.games.dungeon.endless.level_layout import POTION
from textquest.games.dungeon.endless.run_config import BARE, POWDER
from textquest.games.dungeon.rules import terrain as tiles

POOLS = 3
ROAD_DISTANCE = 3


def place_offer(grid: CavernGrid, creature_marks: str, by_road: bool) -> TileMask:
    """Choose a tile for an offer, in the open and away from creatures, and pave round it."""
    floor = grid.open_floor or grid.free_floor
    quiet = floor & ~shapes.grown(grid.tiles_of(creature_marks), 5)
    road = grid.tiles_of(tiles.PAVING)
    beside = shapes.grown(road, ROAD_DISTANCE) & ~road if by_road else -1
    place = grid.choose_tile(
        quiet & beside, floor & beside, quiet, floor, grid.tiles_of(tiles.FLOORS)
    )
    grid.paint(tiles.BRIDGE, shapes.grown(place), over=tiles.FLOORS)
    grid.reserved |= shapes.grown(place)
    return place


def place_ground(grid: CavernGrid, ground: str, creature_marks: str) -> TileMask:
    """Return the pools of a route's ground. Oil, water and kegs are put where creatures camp."""
    if ground == BARE:
        return 0
    creatures = grid.tiles_of(creature_marks)
    ways_in = grid.tiles_of(level_loader.DOORS + level_loader.START)
    allowed = ~shapes.grown(ways_in, 2 * SAFE_DISTANCE)
    if ground == "gas":  # It mustn't poison sleepers, or block the way.
        room = grid.open_floor & allowed & ~shapes.grown(creatures, 2)
        middles = room & shapes.grown(creatures, 6)
    else:
        room, middles = (grid.free_floor | creatures) & allowed, creatures & allowed
    pools = 0
    for _ in range(POOLS):
        if middle := shapes.random_tile(grid.rng, middles & ~shapes.grown(pools, 2)):
            pool = shapes.roughened(grid.rng, shapes.oval(*shapes.last_tile(middle), 3, 2)) & room
            pools |= pool
            if ground == POWDER:
                grid.scatter(KEG, 2, shapes.grown(pool, 2) & allowed)
    return 0 if ground == POWDER else pools


def place_fork(grid: CavernGrid, hints: list[str]) -> TileMask:
    """Put a sign beside each of two staircases, and return the second one's tile."""
    stairs = grid.tiles_of(level_loader.STAIRS), grid.tiles_of(OTHER_STAIRS)
    for place, outward, hint in zip(stairs, (-1, 1), hints, strict=True):
        grid.paint(level_loader.SIGN, sign := shapes.moved(place, outward, 0))
        grid.label(level_loader.SIGN, sign, hint)
    grid.paint(tiles.PAVING, stairs[1])
    return stairs[1]


def thin_healing(grid: CavernGrid, percent: int) -> None:
    """Leave only about this percentage of a cavern's small hearts and potions."""
    for index in shapes.bit_indices(grid.tiles_of(HEART + POTION)):
        if grid.rng.below(100) >= percent:
            grid.paint(tiles.FLOOR, 1 << index)


def drain(grid: CavernGrid) -> None:
    """Take the water out of a cavern whose region would draw it as lava."""
    grid.paint(tiles.PIT, -1, over=tiles.WATER)
    grid.paint(tiles.LITTER, -1, over=tiles.SHALLOWS)
