"""Generation of one endless cavern: its ground, doors, vaults, traps, pickups and creatures."""

from contextlib import suppress

from textquest.core.errors import BadFile
from textquest.core.rng import Rng
from textquest.games.dungeon import level_loader
from textquest.games.dungeon.endless import grid_shapes as shapes
from textquest.games.dungeon.endless import wall_features
from textquest.games.dungeon.endless.cavern_grid import SOLID, WALKABLE, CavernGrid, NoRoom
from textquest.games.dungeon.endless.config import FILE_NAME, CavernStyle, EndlessConfig
from textquest.games.dungeon.endless.creature_placement import place_creatures
from textquest.games.dungeon.endless.grid_shapes import TileMask
from textquest.games.dungeon.endless.level_layout import LEFT, POTION, RIGHT, CavernPlan
from textquest.games.dungeon.rules import terrain as tiles

KEY, HEART, ARROWS, KEG = "k", "h", "a", "o"
TREASURES, BAIT, HOARD = "cccddu", "d", "uudd"
ARENA_RADII = 19, 10
SAFE_DISTANCE = 4  # No creature or trap is within this many tiles of an entrance.
GUARDIAN_RANGE = 10  # A guardian is at most this many tiles from the staircase.
SMALLEST_JOINED_AREA = 8  # An isolated area with fewer 2×2 squares than this is filled in.
MOST_ATTEMPTS = 300  # A few are enough, unless a vault in the configuration can't fit.


def generate_cavern(
    rng: Rng, config: EndlessConfig, plan: CavernPlan, style: CavernStyle, depth: int, armed: bool
) -> CavernGrid:
    for _ in range(MOST_ATTEMPTS):
        with suppress(NoRoom):
            return _try_cavern(rng, config, plan, style, depth, armed)
    raise BadFile(FILE_NAME, "no cavern has room for its vaults and shrines")


def _try_cavern(
    rng: Rng, config: EndlessConfig, plan: CavernPlan, style: CavernStyle, depth: int, armed: bool
) -> CavernGrid:
    size = rng.between(14, min(16 + depth, 22)), rng.between(8, 10)
    grid = CavernGrid(rng, *(ARENA_RADII if plan.boss else size))
    style(grid)
    entrances = _add_entrances(grid, plan)
    ground = _connect_floor(grid, entrances)
    for vault in plan.vaults:
        wall_features.add_vault(grid, vault, config)
    if plan.boss:
        _place_boss(grid, plan.guardian, entrances[0])
        return grid
    far = _farthest_floor(grid, sum(entrances), ground)
    for name in plan.switches:
        wall_features.add_switch(grid, name, shapes.grown(far))
    road = _pave_road(grid, entrances, ground)
    if plan.gift:
        _place_gift(grid, plan.gift, road, entrances[0])
    guarded = [_place_key(grid, far) for _ in range(plan.keys)]
    safe_zone = shapes.grown(shapes.squares_at(sum(entrances)), SAFE_DISTANCE)
    if plan.guardian and (stairs := grid.tiles_of(level_loader.STAIRS)):
        _place_guardian(grid, plan.guardian, stairs, safe_zone)
    _place_traps(grid, plan, depth >= config.poison_depth, safe_zone, entrances[0])
    _place_pickups(grid, plan, far, safe_zone)
    wall_features.add_braziers(grid, 4)
    if rng.one_in(3) and (store := shapes.random_tile(rng, grid.open_floor & ~safe_zone)):
        grid.scatter(KEG, 3, shapes.grown(store, 3) & ~safe_zone)
        guarded.append(store)
    place_creatures(grid, config.crowds_at(depth), depth, armed, guarded, safe_zone)
    return grid


def _add_entrances(grid: CavernGrid, plan: CavernPlan) -> list[TileMask]:
    """Add the start and the doors, and return where each meets the cavern, the way in first."""
    rows = {}
    for side in (LEFT, RIGHT):
        count = sum(door.side == side for door in plan.doorways) + (plan.start and side == LEFT)
        apart = grid.radius_y - 2
        alone = 0 if plan.boss else grid.rng.choice((0, 0, -4, 4))
        offsets = ((), (alone,), (-5, 5), (-apart, 0, apart))[count]
        rows[side] = grid.rng.shuffled(grid.y + offset for offset in offsets)
    entrances = [wall_features.add_start(grid, rows[LEFT].pop())] if plan.start else []
    doors = [wall_features.add_door(grid, door, rows[door.side].pop()) for door in plan.doorways]
    return entrances + doors


def _connect_floor(grid: CavernGrid, entrances: list[TileMask]) -> TileMask:
    """Join all the floor by passages two tiles wide, and return its `square_corners`."""
    grid.dig(shapes.squares_at(sum(entrances)))
    small_areas = 0
    while True:
        walkable = grid.tiles_of(WALKABLE) & shapes.grown(grid.interior)
        floor = shapes.square_corners(walkable) & ~small_areas
        ground = shapes.flood_fill(entrances[0], floor)
        if not (rest := floor & ~ground):
            break
        area = shapes.flood_fill(rest & -rest, rest)
        if area & sum(entrances) or area.bit_count() >= SMALLEST_JOINED_AREA:
            grid.dig_passage(area, floor & ~area)
            small_areas = 0  # The new passage may have joined some of them.
        else:
            small_areas |= area
    _fill_in(grid, grid.tiles_of(WALKABLE) & grid.interior & ~shapes.squares_at(ground))
    return ground


def _fill_in(grid: CavernGrid, mask: TileMask) -> None:
    """Fill the masked tiles with the water, pit or wall beside them, or else with rock."""
    for mark in (*tiles.GULFS, tiles.WALL):
        beside = mask & shapes.grown(grid.tiles_of(mark))
        grid.paint(mark, beside)
        mask &= ~beside
    grid.paint(tiles.ROCK, mask)


def _farthest_floor(grid: CavernGrid, entrances: TileMask, ground: TileMask) -> TileMask:
    """Return the third of the floor that is the longest walk from any entrance."""
    steps = list(shapes.distance_rings(entrances, ground))
    return shapes.squares_at(sum(steps[2 * len(steps) // 3 :])) & grid.interior


def _pave_road(grid: CavernGrid, entrances: list[TileMask], ground: TileMask) -> TileMask:
    """Pave a winding road from the first entrance to the second, and return its tiles."""
    goal = entrances[1] if len(entrances) > 1 else shapes.tile_at(grid.x, grid.y) & ground
    path = shapes.shortest_path(grid.rng, entrances[0], goal, ground, winding=True)
    road = shapes.squares_at(path)
    grid.paint(tiles.PAVING, road, over=tiles.FLOOR)
    return road


def _place_gift(grid: CavernGrid, name: str, road: TileMask, entrance: TileMask) -> None:
    """Place a lasting item on the road, within sight of the start."""
    near = shapes.grown(entrance, 3)
    place = grid.place_mark(level_loader.ITEM, road & near & ~shapes.grown(entrance), near)
    grid.label(level_loader.ITEM, place, name)
    grid.paint(tiles.BRIDGE, shapes.with_neighbours(place), over=tiles.FLOORS)


def _place_key(grid: CavernGrid, far: TileMask) -> TileMask:
    place = grid.place_mark(KEY, far & ~shapes.grown(grid.tiles_of(KEY), 8), grid.interior)
    grid.paint(tiles.BRIDGE, shapes.grown(place), over=tiles.FLOORS)
    grid.reserved |= shapes.grown(place)
    return place


def _place_guardian(grid: CavernGrid, mark: str, stairs: TileMask, safe_zone: TileMask) -> None:
    """Place a guardian near the staircase, and nearer to it than to a key or an item."""
    others = grid.tiles_of(KEY + level_loader.ITEM)
    floor = shapes.shrunk(grid.tiles_of(tiles.FLOORS)) & ~safe_zone
    nearness = range(2, GUARDIAN_RANGE + 1)
    choices = (
        floor & shapes.grown(stairs, n) & ~shapes.grown(others, 3 * n // 2) for n in nearness
    )
    grid.place_mark(mark, *choices)


def _place_traps(
    grid: CavernGrid, plan: CavernPlan, poison: bool, safe_zone: TileMask, entrance: TileMask
) -> None:
    """Place a gem among spikes, which the first cavern always has, and any pools of poison."""
    rng = grid.rng
    if plan.start or rng.one_in(3):
        room = shapes.shrunk(grid.free_floor) & ~shapes.grown(safe_zone, 2)
        near = room & shapes.grown(entrance, 12)
        bait = grid.place_mark(BAIT, near & grid.open_floor, near, room)
        grid.paint(tiles.SPIKES, shapes.oval(*shapes.last_tile(bait), 2, 2) & grid.free_floor)
    for _ in range(rng.between(1, 3) if poison and rng.one_in(2) else 0):
        room = grid.open_floor & ~safe_zone
        if middle := shapes.random_tile(rng, room):
            grid.paint(tiles.POISON, shapes.oval(*shapes.last_tile(middle), 2, 1) & room)


def _place_pickups(grid: CavernGrid, plan: CavernPlan, far: TileMask, safe_zone: TileMask) -> None:
    """Place treasure and supplies along the walls, spaced apart."""
    rng = grid.rng
    nooks = grid.interior & shapes.grown(grid.tiles_of(SOLID)) & ~safe_zone
    supplies = HEART + rng.choice(HEART + HEART + ARROWS + POTION)
    treasures = [rng.choice(TREASURES) for _ in range(1 + (len(plan.doorways) == 1))]
    for mark in treasures:
        nooks &= ~shapes.grown(grid.place_mark(mark, nooks & far, nooks, grid.interior), 6)
    for mark in supplies:
        nooks &= ~shapes.grown(grid.place_mark(mark, nooks, grid.interior), 6)


def _place_boss(grid: CavernGrid, boss: str, entrance: TileMask) -> None:
    grid.place_mark(boss, shapes.tile_at(grid.x + 3, grid.y))
    for mark in POTION + ARROWS + ARROWS:
        grid.place_mark(mark, shapes.grown(entrance, 2))
    for mark in HOARD:
        grid.place_mark(mark, grid.tiles_of(tiles.LITTER))
