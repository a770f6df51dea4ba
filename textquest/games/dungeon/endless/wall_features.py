"""What is set into a cavern's walls: porches, vaults, switches and lamps."""

from functools import cache

from textquest.games.dungeon import level_loader
from textquest.games.dungeon.endless.cavern_grid import (
    FLOORS,
    GULFS,
    PAVING,
    SIDE_MARGIN,
    SOLID,
    WALL,
    CavernGrid,
    NoRoom,
)
from textquest.games.dungeon.endless.config import PRIZE, SEAL, EndlessConfig
from textquest.games.dungeon.endless.grid_shapes import (
    TileMask,
    box,
    fitting_places,
    grown,
    last_tile,
    moved,
    outline,
    random_half,
    random_tile,
    tile_at,
    with_neighbours,
)
from textquest.games.dungeon.endless.level_layout import LEFT, STAIRS, UNSEALED, Doorway, Vault
from textquest.games.dungeon.rules.terrain import (
    BRAZIER,
    CRACKED,
    FLOOR,
    LITTER,
    ROCK,
    SHALLOWS,
    SLAB,
    SWITCH,
)

LOCK_DEPTH = 3  # Tiles in from the door.
LONGEST_PASSAGE = 6
BRAZIER_SPACING = 7


def add_door(grid: CavernGrid, doorway: Doorway, y: int) -> TileMask:
    """A short passage in from the edge. Returns the corner at which it meets the cavern."""

    def columns(near: int, far: int, half: int = 1) -> TileMask:
        if doorway.side != LEFT:
            near, far = grid.width - 1 - far, grid.width - 1 - near
        return box(near, y - half, far, y + half)

    passage = columns(0, SIDE_MARGIN - 1)
    grid.paint(PAVING, passage)
    grid.paint(WALL, columns(0, SIDE_MARGIN - 2, 2) & ~passage)
    grid.paint(doorway.digit, columns(0, 0))
    if doorway.lock:
        grid.paint(doorway.lock, lock := columns(LOCK_DEPTH, LOCK_DEPTH))
        grid.paint(BRAZIER, columns(LOCK_DEPTH + 2, LOCK_DEPTH + 2, 2) & ~passage)
        if doorway.lock == SLAB:
            grid.label(SLAB, lock, doorway.digit)
    grid.reserved |= columns(0, SIDE_MARGIN - 2, 2)
    return tile_at(SIDE_MARGIN - 1 if doorway.side == LEFT else grid.right, y)


def add_start(grid: CavernGrid, y: int) -> TileMask:
    """Where the stairs from above come out. Returns the corner at which it meets the cavern."""
    floor = box(1, y - 1, SIDE_MARGIN - 1, y + 1)
    grid.paint(FLOOR, floor)
    grid.paint(PAVING, box(1, y - 1, 3, y + 1))
    grid.paint(BRAZIER, tile_at(2, y - 2) | tile_at(2, y + 2))
    grid.paint(level_loader.START, tile_at(2, y))
    grid.reserved |= box(0, y - 2, SIDE_MARGIN - 2, y + 2)
    return tile_at(SIDE_MARGIN - 1, y)


def add_vault(grid: CavernGrid, wanted: Vault, config: EndlessConfig) -> None:
    """Cut a small room in the rock above or below the cavern, as close to it as will fit."""
    rng = grid.rng
    outward = rng.choice((-1, 1))
    marks = _parse_drawing(
        rng.choice(config.shrines if wanted.prize == STAIRS else config.vaults), outward
    )
    shape, seal = sum(marks.values()), marks[SEAL]
    rock = grid.tiles_of(SOLID) & box(SIDE_MARGIN, 0, grid.right, grid.height) & ~grid.reserved
    places, passage = fitting_places(shape, rock), 0
    for length in range(1, LONGEST_PASSAGE + 1):
        step = moved(seal, 0, -outward * length)
        if found := places & fitting_places(step, grid.free_floor):
            break
        passage |= step
        places &= fitting_places(
            step, grid.tiles_of(SOLID + GULFS + FLOORS + SHALLOWS) & ~grid.reserved
        )
    else:
        raise NoRoom
    x, y = last_tile(random_tile(rng, found))
    stand_ins = {SEAL: wanted.seal, PRIZE: wanted.prize}
    for mark, mask in marks.items():
        # Its rock is left as it is, so that a built wall shows no break where a secret lies.
        if mark != ROCK:
            grid.paint(stand_ins.get(mark, mark), moved(mask, x, y))
    if wanted.name:
        grid.label(level_loader.ITEM, moved(marks[PRIZE], x, y), wanted.name)
    passage, step = moved(passage, x, y), moved(step, x, y)
    grid.dig(passage)
    grid.reserved |= moved(shape, x, y) | passage | step
    if wanted.seal != UNSEALED:
        _add_clue(grid, step | passage)
    if wanted.seal == CRACKED:
        grid.place_mark(level_loader.BED, grown(step, 2) & ~grown(step), grown(step, 3))


def add_switch(grid: CavernGrid, name: str, *choices: TileMask) -> None:
    faces = _wall_faces(grid)
    place = grid.choose_tile(*(faces & choice for choice in choices), faces)
    grid.paint(SWITCH, place)
    grid.label(SWITCH, place, name)
    lamp = moved(place, -2, 0) | moved(place, 2, 0)
    grid.paint(BRAZIER, random_tile(grid.rng, lamp & faces))
    grid.reserved |= grown(place)
    _add_clue(grid, with_neighbours(place))


def add_braziers(grid: CavernGrid, most: int) -> None:
    """Braziers in the walls, wherever it is still dark."""
    for _ in range(most):
        dark = _wall_faces(grid) & ~grown(grid.tiles_of(BRAZIER), BRAZIER_SPACING)
        grid.paint(BRAZIER, random_tile(grid.rng, dark))
    grid.paint(
        WALL, grown(grid.tiles_of(BRAZIER) & with_neighbours(grid.tiles_of(WALL))), over=ROCK
    )


def _wall_faces(grid: CavernGrid) -> TileMask:
    """Flat wall, with floor before it and rock behind."""
    solid, bare = grid.tiles_of(SOLID) & ~grid.reserved, grid.free_floor
    flat = solid & moved(solid, 1, 0) & moved(solid, -1, 0)
    north, south = moved(bare, 0, -1) & moved(flat, 0, 1), moved(bare, 0, 1) & moved(flat, 0, -1)
    return flat & (north | south)


def _add_clue(grid: CavernGrid, before: TileMask) -> None:
    litter = with_neighbours(before) | random_half(grid.rng, outline(with_neighbours(before)))
    grid.paint(LITTER, litter, over=FLOOR + PAVING)


@cache
def _parse_drawing(drawing: str, outward: int) -> dict[str, TileMask]:
    """The tiles of each mark, with room above them for a neck."""
    marks: dict[str, TileMask] = {}
    for y, row in enumerate(drawing.split()[::-outward], LONGEST_PASSAGE * (outward > 0)):
        for x, mark in enumerate(row):
            if mark != "_":
                marks[mark] = marks.get(mark, 0) | tile_at(x, y)
    return marks
