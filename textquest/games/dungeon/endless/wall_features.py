"""The features cut into an endless cavern's walls: doors, vaults, switches and braziers."""

from functools import cache

from textquest.games.dungeon import level_loader
from textquest.games.dungeon.endless import grid_shapes as shapes
from textquest.games.dungeon.endless.cavern_grid import SIDE_MARGIN, SOLID, CavernGrid, NoRoom
from textquest.games.dungeon.endless.config import PRIZE, SEAL, EndlessConfig
from textquest.games.dungeon.endless.grid_shapes import TileMask
from textquest.games.dungeon.endless.level_layout import LEFT, STAIRS, UNSEALED, Doorway, Vault
from textquest.games.dungeon.rules import terrain as tiles

LOCK_DEPTH = 3  # A gate or slab stands this many tiles in from its door.
LONGEST_PASSAGE = 6
BRAZIER_SPACING = 7


def add_door(grid: CavernGrid, doorway: Doorway, y: int) -> TileMask:
    """Add a door with a short passage, and return the tile at which that meets the cavern."""

    def columns(near: int, far: int, half: int = 1) -> TileMask:
        if doorway.side != LEFT:
            near, far = grid.width - 1 - far, grid.width - 1 - near
        return shapes.box(near, y - half, far, y + half)

    passage = columns(0, SIDE_MARGIN - 1)
    grid.paint(tiles.PAVING, passage)
    grid.paint(tiles.WALL, columns(0, SIDE_MARGIN - 2, 2) & ~passage)
    grid.paint(doorway.digit, columns(0, 0))
    if doorway.lock:
        grid.paint(doorway.lock, lock := columns(LOCK_DEPTH, LOCK_DEPTH))
        grid.paint(tiles.BRAZIER, columns(LOCK_DEPTH + 2, LOCK_DEPTH + 2, 2) & ~passage)
        if doorway.lock == tiles.SLAB:
            grid.label(tiles.SLAB, lock, doorway.digit)
    grid.reserved |= columns(0, SIDE_MARGIN - 2, 2)
    return shapes.tile_at(SIDE_MARGIN - 1 if doorway.side == LEFT else grid.right, y)


def add_start(grid: CavernGrid, y: int) -> TileMask:
    """Add the alcove in which the hero starts, and return the tile at which it meets the cavern."""
    floor = shapes.box(1, y - 1, SIDE_MARGIN - 1, y + 1)
    grid.paint(tiles.FLOOR, floor)
    grid.paint(tiles.PAVING, shapes.box(1, y - 1, 3, y + 1))
    grid.paint(tiles.BRAZIER, shapes.tile_at(2, y - 2) | shapes.tile_at(2, y + 2))
    grid.paint(level_loader.START, shapes.tile_at(2, y))
    grid.reserved |= shapes.box(0, y - 2, SIDE_MARGIN - 2, y + 2)
    return shapes.tile_at(SIDE_MARGIN - 1, y)


def add_vault(grid: CavernGrid, wanted: Vault, config: EndlessConfig) -> None:
    """Cut a small room in the rock above or below the cavern, as close to it as will fit."""
    rng = grid.rng
    outward = rng.choice((-1, 1))
    shrines = config.forks if wanted.fork else config.shrines
    drawings = shrines if wanted.prize == STAIRS else config.vaults
    marks = _parse_drawing(rng.choice(drawings), outward)
    shape, seal = sum(marks.values()), marks[SEAL]
    unreserved = ~grid.reserved
    rock = grid.tiles_of(SOLID) & shapes.box(SIDE_MARGIN, 0, grid.right, grid.height) & unreserved
    diggable = grid.tiles_of(SOLID + tiles.GULFS + tiles.FLOORS + tiles.SHALLOWS) & unreserved
    places, passage = shapes.fitting_places(shape, rock), 0
    for length in range(1, LONGEST_PASSAGE + 1):
        step = shapes.moved(seal, 0, -outward * length)
        if found := places & shapes.fitting_places(step, grid.free_floor):
            break
        passage |= step
        places &= shapes.fitting_places(step, diggable)
    else:
        raise NoRoom
    x, y = shapes.last_tile(shapes.random_tile(rng, found))
    stand_ins = {SEAL: wanted.seal, PRIZE: wanted.prize}
    for mark, mask in marks.items():
        # The vault's rock isn't painted, so that no break in a built wall gives the secret away.
        if mark != tiles.ROCK:
            grid.paint(stand_ins.get(mark, mark), shapes.moved(mask, x, y))
    if wanted.name:
        grid.label(level_loader.ITEM, shapes.moved(marks[PRIZE], x, y), wanted.name)
    passage, step = shapes.moved(passage, x, y), shapes.moved(step, x, y)
    grid.dig(passage)
    grid.reserved |= shapes.moved(shape, x, y) | passage | step
    if wanted.seal != UNSEALED:
        _add_clue(grid, step | passage)
    if wanted.seal == tiles.CRACKED:
        nearby = shapes.grown(step, 2) & ~shapes.grown(step)
        grid.place_mark(level_loader.BED, nearby, shapes.grown(step, 3))


def add_switch(grid: CavernGrid, name: str, *choices: TileMask) -> None:
    faces = _wall_faces(grid)
    place = grid.choose_tile(*(faces & choice for choice in choices), faces)
    grid.paint(tiles.SWITCH, place)
    grid.label(tiles.SWITCH, place, name)
    lamp = shapes.moved(place, -2, 0) | shapes.moved(place, 2, 0)
    grid.paint(tiles.BRAZIER, shapes.random_tile(grid.rng, lamp & faces))
    grid.reserved |= shapes.grown(place)
    _add_clue(grid, shapes.with_neighbours(place))


def add_braziers(grid: CavernGrid, most: int) -> None:
    """Set up to `most` braziers into the walls, away from other braziers."""
    for _ in range(most):
        dark = _wall_faces(grid) & ~shapes.grown(grid.tiles_of(tiles.BRAZIER), BRAZIER_SPACING)
        grid.paint(tiles.BRAZIER, shapes.random_tile(grid.rng, dark))
    in_masonry = grid.tiles_of(tiles.BRAZIER) & shapes.with_neighbours(grid.tiles_of(tiles.WALL))
    grid.paint(tiles.WALL, shapes.grown(in_masonry), over=tiles.ROCK)


def _wall_faces(grid: CavernGrid) -> TileMask:
    """Return the tiles of straight wall that have floor in front and rock behind."""
    solid, bare = grid.tiles_of(SOLID) & ~grid.reserved, grid.free_floor
    flat = solid & shapes.moved(solid, 1, 0) & shapes.moved(solid, -1, 0)
    north = shapes.moved(bare, 0, -1) & shapes.moved(flat, 0, 1)
    south = shapes.moved(bare, 0, 1) & shapes.moved(flat, 0, -1)
    return flat & (north | south)


def _add_clue(grid: CavernGrid, before: TileMask) -> None:
    litter = shapes.with_neighbours(before)
    litter |= shapes.random_half(grid.rng, shapes.outline(litter))
    grid.paint(tiles.LITTER, litter, over=tiles.FLOOR + tiles.PAVING)


@cache
def _parse_drawing(drawing: str, outward: int) -> dict[str, TileMask]:
    """Return the tiles of each mark in a vault's drawing, leaving room above for a passage."""
    marks: dict[str, TileMask] = {}
    for y, row in enumerate(drawing.split()[::-outward], LONGEST_PASSAGE * (outward > 0)):
        for x, mark in enumerate(row):
            if mark != "_":
                marks[mark] = marks.get(mark, 0) | shapes.tile_at(x, y)
    return marks
