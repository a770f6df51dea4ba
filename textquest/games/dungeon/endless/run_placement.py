"""Placing offers, pools of oil, water or gas, and a second staircase in finished caverns."""

from textquest.games.dungeon import level_loader
from textquest.games.dungeon.endless import grid_shapes as shapes
from textquest.games.dungeon.endless.cavern_generator import HEART, KEG, SAFE_DISTANCE
from textquest.games.dungeon.endless.cavern_grid import CavernGrid
from textquest.games.dungeon.endless.config import OTHER_STAIRS
from textquest.games.dungeon.endless.grid_shapes import TileMask
from textquest.games.dungeon.endless.level_layout import POTION, STAIRS
from textquest.games.dungeon.endless.run_config import BARE, POWDER
from textquest.games.dungeon.rules import terrain as tiles
from textquest.games.dungeon.rules.level import SHOP, Place
from textquest.games.dungeon.rules.tables import Tables

POOLS = 3
ROAD_DISTANCE = 3


class DepthGrids:
    """The drawn caverns of one depth, to which a run adds its own features."""

    def __init__(self, grids: list[CavernGrid], have_bosses: list[bool], tables: Tables) -> None:
        self._grids, self._kinds = grids, tables.creatures.values()
        self._marks = "".join(kind.mark for kind in self._kinds)
        self._with_stairs = next(n for n, grid in enumerate(grids) if grid.tiles_of(STAIRS))
        # These are the numbers of the caverns that have no boss.
        self.ordinary = [number for number, has_boss in enumerate(have_bosses) if not has_boss]

    def place_offers(self, usual: str, extra: str) -> list[tuple[str, Place]]:
        """Place the depth's usual offer by the road, and its route's extra offer if it has one."""
        # A shop comes just before the stairs' cavern, by when the hero has the depth's gold.
        hosts = (self._with_stairs - 1 if usual == SHOP else 0), self.ordinary[-1]
        spots = []
        for kind, number in zip((usual, extra), hosts, strict=True):
            if kind:
                tile = _offer_tile(self._grids[number], self._marks, by_road=kind == usual)
                spots.append((kind, self._places(number, tile)[0]))
        return spots

    def place_ground(self, ground: str) -> list[Place]:
        """Return the tiles that a route's ground covers."""
        return [
            place
            for number in self.ordinary
            for place in self._places(number, _pools(self._grids[number], ground, self._marks))
        ]

    def thin_healing(self, percent: int) -> None:
        """Leave only about this percentage of the small hearts and potions."""
        for grid in (self._grids[number] for number in self.ordinary):
            for index in shapes.bit_indices(grid.tiles_of(HEART + POTION)):
                if grid.rng.below(100) >= percent:
                    grid.paint(tiles.FLOOR, 1 << index)

    def place_fork(self, hints: list[str]) -> Place:
        """Put a sign beside each of two staircases, and return the second one's place."""
        grid = self._grids[self._with_stairs]
        stairs = grid.tiles_of(level_loader.STAIRS), grid.tiles_of(OTHER_STAIRS)
        for place, outward, hint in zip(stairs, (-1, 1), hints, strict=True):
            grid.paint(level_loader.SIGN, sign := shapes.moved(place, outward, 0))
            grid.label(level_loader.SIGN, sign, hint)
        grid.paint(tiles.PAVING, stairs[1])
        return self._places(self._with_stairs, stairs[1])[0]

    def drain(self) -> None:
        """Take the water out, for a region that would draw it as lava."""
        for grid in self._grids:
            grid.paint(tiles.PIT, -1, over=tiles.WATER)
            grid.paint(tiles.LITTER, -1, over=tiles.SHALLOWS)

    def fighters(self) -> list[Place]:
        """Return the places of the ordinary creatures that have an attack."""
        marks = "".join(kind.mark for kind in self._kinds if kind.depth and kind.attacks)
        return [
            place
            for number in self.ordinary
            for place in self._places(number, self._grids[number].tiles_of(marks))
        ]

    def _places(self, number: int, mask: TileMask) -> list[Place]:
        return [Place(number, *cell) for cell in self._grids[number].cells(mask)]


def _offer_tile(grid: CavernGrid, creature_marks: str, by_road: bool) -> TileMask:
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


def _pools(grid: CavernGrid, ground: str, creature_marks: str) -> TileMask:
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
