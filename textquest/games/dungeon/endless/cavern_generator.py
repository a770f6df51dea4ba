"""Drawing one cavern: its ground, its doors, and then all that its site must hold."""

from contextlib import suppress

from textquest.core.errors import BadFile
from textquest.core.rng import Rng
from textquest.games.dungeon import level_loader
from textquest.games.dungeon.endless import wall_features
from textquest.games.dungeon.endless.cavern_grid import (
    BRIDGE,
    FLOORS,
    FOOTING,
    GULFS,
    PAVING,
    WALL,
    Board,
    NoRoom,
)
from textquest.games.dungeon.endless.config import FILE_NAME, Recipe, Style
from textquest.games.dungeon.endless.creature_placement import populate
from textquest.games.dungeon.endless.grid_shapes import (
    Patch,
    any_spot,
    corners,
    flood,
    grown,
    oval,
    route,
    shrunk,
    spot,
    spread,
    squares,
    waves,
    where,
)
from textquest.games.dungeon.endless.item_schedule import shuffled
from textquest.games.dungeon.endless.level_layout import LEFT, POTION, RIGHT, Site
from textquest.games.dungeon.rules.terrain import FLOOR, LITTER, POISON, ROCK, SPIKES

KEY, HEART, ARROWS, KEG, SERPENTILE = "k", "h", "a", "o", "$"
TREASURES, BAIT, HOARD = "cccddu", "d", "uudd"
ARENA = 19, 10  # Tiles each way from its middle.
PEACE = 4  # No creature or trap is this near the inner end of a porch.
WORTH_A_ROAD = 8  # The corners in the least scrap of floor that is joined to the rest.
MOST_ATTEMPTS = 300  # A few are enough, unless a drawing in the recipe can't fit.


def draw_cavern(
    rng: Rng, recipe: Recipe, site: Site, style: Style, depth: int, armed: bool
) -> Board:
    for _ in range(MOST_ATTEMPTS):
        with suppress(NoRoom):
            return _attempt(rng, recipe, site, style, depth, armed)
    raise BadFile(FILE_NAME, "no cavern has room for its vaults and shrines")


def _attempt(rng: Rng, recipe: Recipe, site: Site, style: Style, depth: int, armed: bool) -> Board:
    size = rng.between(14, min(16 + depth, 22)), rng.between(8, 10)
    board = Board(rng, *(ARENA if site.boss else size))
    style(board)
    mouths = _open_doors(board, site)
    ground = _join_up(board, mouths)
    for vault in site.vaults:
        wall_features.vault(board, vault, recipe)
    if site.boss:
        _stage_fight(board, mouths[0])
        return board
    far = _far_from(board, sum(mouths), ground)
    for name in site.switches:
        wall_features.switch(board, name, grown(far))
    road = _tread_road(board, mouths, ground)
    if site.gift:
        _lay_gift(board, site.gift, road, mouths[0])
    posts = [_lay_key(board, far) for _ in range(site.keys)]
    away = grown(squares(sum(mouths)), PEACE)
    _set_traps(board, site, depth >= recipe.poison_depth, away, mouths[0])
    _strew(board, site, far, away)
    wall_features.lamps(board, 4)
    if rng.one_in(3) and (store := any_spot(rng, board.roomy & ~away)):
        board.scatter(KEG, 3, grown(store, 3) & ~away)
        posts.append(store)
    populate(board, recipe.crowds, depth, armed, posts, away)
    return board


def _open_doors(board: Board, site: Site) -> list[Patch]:
    """Returns where each porch meets the cavern: first the way in, then the way on."""
    rows = {}
    for side in (LEFT, RIGHT):
        count = sum(door.side == side for door in site.doorways) + (site.start and side == LEFT)
        apart = board.down - 2
        alone = 0 if site.boss else board.rng.choice((0, 0, -4, 4))
        offsets = ((), (alone,), (-5, 5), (-apart, 0, apart))[count]
        rows[side] = shuffled(board.rng, (board.y + offset for offset in offsets))
    mouths = [wall_features.landing(board, rows[LEFT].pop())] if site.start else []
    return mouths + [
        wall_features.porch(board, door, rows[door.side].pop()) for door in site.doorways
    ]


def _join_up(board: Board, mouths: list[Patch]) -> Patch:
    """Make all the floor one, by ways two tiles wide, and return its corners."""
    board.dig(squares(sum(mouths)))
    scraps = 0
    while True:
        floor = corners(board.all(FOOTING) & grown(board.core)) & ~scraps
        ground = flood(mouths[0], floor)
        if not (rest := floor & ~ground):
            break
        scrap = flood(rest & -rest, rest)
        if scrap & sum(mouths) or scrap.bit_count() >= WORTH_A_ROAD:
            board.join(scrap, floor & ~scrap)
            scraps = 0  # The new way may have taken some in.
        else:
            scraps |= scrap
    _fill(board, board.all(FOOTING) & board.core & ~squares(ground))
    return ground


def _fill(board: Board, patch: Patch) -> None:
    """With whatever lies beside it."""
    for mark in (*GULFS, WALL):
        beside = patch & grown(board.all(mark))
        board.paint(mark, beside)
        patch &= ~beside
    board.paint(ROCK, patch)


def _far_from(board: Board, mouths: Patch, ground: Patch) -> Patch:
    """The third of the floor that is the longest walk from any door."""
    steps = list(waves(mouths, ground))
    return squares(sum(steps[2 * len(steps) // 3 :])) & board.core


def _tread_road(board: Board, mouths: list[Patch], ground: Patch) -> Patch:
    """Earlier feet have worn a way from the first door to the next."""
    goal = mouths[1] if len(mouths) > 1 else spot(board.x, board.y) & ground
    road = squares(route(board.rng, mouths[0], goal, ground, winding=True))
    board.paint(PAVING, road, over=FLOOR)
    return road


def _lay_gift(board: Board, name: str, road: Patch, entrance: Patch) -> None:
    """On the road, and in sight of the start."""
    place = board.put(
        level_loader.ITEM, road & grown(entrance, 3) & ~grown(entrance), grown(entrance, 3)
    )
    board.label(level_loader.ITEM, place, name)
    board.paint(BRIDGE, spread(place), over=FLOOR + PAVING + LITTER)


def _lay_key(board: Board, far: Patch) -> Patch:
    place = board.put(KEY, far & ~grown(board.all(KEY), 8), board.core)
    board.paint(BRIDGE, grown(place), over=FLOORS)
    board.kept |= grown(place)
    return place


def _set_traps(board: Board, site: Site, poison: bool, away: Patch, entrance: Patch) -> None:
    """A treasure in a bed of spikes, always near the start, and pools of poison further down."""
    rng = board.rng
    if site.start or rng.one_in(3):
        room = shrunk(board.bare) & ~grown(away, 2)
        near = room & grown(entrance, 12)
        bait = board.put(BAIT, near & board.roomy, near, room)
        board.paint(SPIKES, oval(*where(bait), 2, 2) & board.bare)
    for _ in range(rng.between(1, 3) if poison and rng.one_in(2) else 0):
        room = board.roomy & ~away
        if middle := any_spot(rng, room):
            board.paint(POISON, oval(*where(middle), 2, 1) & room)


def _strew(board: Board, site: Site, far: Patch, away: Patch) -> None:
    """Treasure in the corners, and what the last visitors had no more use for."""
    rng = board.rng
    nooks = board.core & grown(board.all(ROCK + WALL)) & ~away
    supplies = HEART + rng.choice(HEART + HEART + ARROWS + POTION)
    treasures = [rng.choice(TREASURES) for _ in range(1 + (len(site.doorways) == 1))]
    for mark in treasures:
        nooks &= ~grown(board.put(mark, nooks & far, nooks, board.core), 6)
    for mark in supplies:
        nooks &= ~grown(board.put(mark, nooks, board.core), 6)


def _stage_fight(board: Board, entrance: Patch) -> None:
    board.put(SERPENTILE, spot(board.x + 3, board.y))
    for mark in POTION + ARROWS + ARROWS:
        board.put(mark, grown(entrance, 2))
    for mark in HOARD:
        board.put(mark, board.all(LITTER))
