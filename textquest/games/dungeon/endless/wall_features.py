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
    Board,
    NoRoom,
)
from textquest.games.dungeon.endless.config import PRIZE, SEAL, Recipe
from textquest.games.dungeon.endless.grid_shapes import (
    Patch,
    any_spot,
    box,
    fits,
    grown,
    moved,
    rim,
    speckled,
    spot,
    spread,
    where,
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

LOCK_AT = 3  # Tiles in from the door.
LONGEST_NECK = 6
LAMP_SPACING = 7


def porch(board: Board, doorway: Doorway, y: int) -> Patch:
    """A short passage in from the edge. Returns the corner at which it meets the cavern."""

    def columns(near: int, far: int, half: int = 1) -> Patch:
        if doorway.side != LEFT:
            near, far = board.width - 1 - far, board.width - 1 - near
        return box(near, y - half, far, y + half)

    passage = columns(0, SIDE_MARGIN - 1)
    board.paint(PAVING, passage)
    board.paint(WALL, columns(0, SIDE_MARGIN - 2, 2) & ~passage)
    board.paint(doorway.digit, columns(0, 0))
    if doorway.lock:
        board.paint(doorway.lock, lock := columns(LOCK_AT, LOCK_AT))
        board.paint(BRAZIER, columns(LOCK_AT + 2, LOCK_AT + 2, 2) & ~passage)
        if doorway.lock == SLAB:
            board.label(SLAB, lock, doorway.digit)
    board.kept |= columns(0, SIDE_MARGIN - 2, 2)
    return spot(SIDE_MARGIN - 1 if doorway.side == LEFT else board.right, y)


def landing(board: Board, y: int) -> Patch:
    """Where the stairs from above come out. Returns the corner at which it meets the cavern."""
    floor = box(1, y - 1, SIDE_MARGIN - 1, y + 1)
    board.paint(FLOOR, floor)
    board.paint(PAVING, box(1, y - 1, 3, y + 1))
    board.paint(BRAZIER, spot(2, y - 2) | spot(2, y + 2))
    board.paint(level_loader.START, spot(2, y))
    board.kept |= box(0, y - 2, SIDE_MARGIN - 2, y + 2)
    return spot(SIDE_MARGIN - 1, y)


def vault(board: Board, wanted: Vault, recipe: Recipe) -> None:
    """Cut a small room in the rock above or below the cavern, as close to it as will fit."""
    rng = board.rng
    outward = rng.choice((-1, 1))
    marks = _read(rng.choice(recipe.shrines if wanted.prize == STAIRS else recipe.vaults), outward)
    shape, seal = sum(marks.values()), marks[SEAL]
    rock = board.all(SOLID) & box(SIDE_MARGIN, 0, board.right, board.height) & ~board.kept
    places, neck = fits(shape, rock), 0
    for length in range(1, LONGEST_NECK + 1):
        step = moved(seal, 0, -outward * length)
        if found := places & fits(step, board.bare):
            break
        neck |= step
        places &= fits(step, board.all(SOLID + GULFS + FLOORS + SHALLOWS) & ~board.kept)
    else:
        raise NoRoom
    x, y = where(any_spot(rng, found))
    stand_ins = {SEAL: wanted.seal, PRIZE: wanted.prize}
    for mark, patch in marks.items():
        # Its rock is left as it is, so that a built wall shows no break where a secret lies.
        if mark != ROCK:
            board.paint(stand_ins.get(mark, mark), moved(patch, x, y))
    if wanted.name:
        board.label(level_loader.ITEM, moved(marks[PRIZE], x, y), wanted.name)
    neck, step = moved(neck, x, y), moved(step, x, y)
    board.dig(neck)
    board.kept |= moved(shape, x, y) | neck | step
    if wanted.seal != UNSEALED:
        _leave_clue(board, step | neck)
    if wanted.seal == CRACKED:
        board.put(level_loader.BED, grown(step, 2) & ~grown(step), grown(step, 3))


def switch(board: Board, name: str, *wishes: Patch) -> None:
    faces = _faces(board)
    place = board.pick(*(faces & wish for wish in wishes), faces)
    board.paint(SWITCH, place)
    board.label(SWITCH, place, name)
    lamp = moved(place, -2, 0) | moved(place, 2, 0)
    board.paint(BRAZIER, any_spot(board.rng, lamp & faces))
    board.kept |= grown(place)
    _leave_clue(board, spread(place))


def lamps(board: Board, most: int) -> None:
    """Braziers in the walls, wherever it is still dark."""
    for _ in range(most):
        dark = _faces(board) & ~grown(board.all(BRAZIER), LAMP_SPACING)
        board.paint(BRAZIER, any_spot(board.rng, dark))
    board.paint(WALL, grown(board.all(BRAZIER) & spread(board.all(WALL))), over=ROCK)


def _faces(board: Board) -> Patch:
    """Flat wall, with floor before it and rock behind."""
    solid, bare = board.all(SOLID) & ~board.kept, board.bare
    flat = solid & moved(solid, 1, 0) & moved(solid, -1, 0)
    north, south = moved(bare, 0, -1) & moved(flat, 0, 1), moved(bare, 0, 1) & moved(flat, 0, -1)
    return flat & (north | south)


def _leave_clue(board: Board, before: Patch) -> None:
    litter = spread(before) | speckled(board.rng, rim(spread(before)))
    board.paint(LITTER, litter, over=FLOOR + PAVING)


@cache
def _read(drawing: str, outward: int) -> dict[str, Patch]:
    """The tiles of each mark, with room above them for a neck."""
    marks: dict[str, Patch] = {}
    for y, row in enumerate(drawing.split()[::-outward], LONGEST_NECK * (outward > 0)):
        for x, mark in enumerate(row):
            if mark != "_":
                marks[mark] = marks.get(mark, 0) | spot(x, y)
    return marks
