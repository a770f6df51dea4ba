"""The choice and placement of the creatures in an endless cavern."""

from textquest.games.dungeon.endless.cavern_grid import CavernGrid
from textquest.games.dungeon.endless.config import CreatureConfig
from textquest.games.dungeon.endless.grid_shapes import TileMask, grown, random_tile
from textquest.games.dungeon.rules.tables import CreatureKind

GROUP_SPREAD, GROUPS_APART = 2, 5


def place_creatures(
    grid: CavernGrid,
    crowds: CreatureConfig,
    depth: int,
    armed: bool,
    guarded: list[TileMask],
    safe_zone: TileMask,
) -> None:
    """Place groups of creatures of two themes, first at the `guarded` tiles and then elsewhere."""
    rng, ground = grid.rng, grid.free_floor & ~safe_zone
    tiles = ground.bit_count()
    doubling = crowds.depths_to_double
    left = tiles * (doubling + depth) // (doubling * crowds.tiles_a_creature)
    left = min(max(left, 3), tiles // crowds.fewest_tiles)
    themes = crowds.themes_at(depth, armed)
    first = rng.below(len(themes))
    pair = themes[first], rng.choice(themes[:first] + themes[first + 1 :] or themes)
    taken, groups = 0, 0
    while left and (ground := ground & grid.free_floor):
        choice = grown(guarded[groups], GROUP_SPREAD) if groups < len(guarded) else ground
        empty = ground & ~grown(taken, GROUPS_APART)
        camp = grown(grid.choose_tile(choice & empty, empty, ground), GROUP_SPREAD)
        for _ in range(min(left, rng.between(1, 2) + min(depth // 4, 3))):
            kind = _choose_kind(grid, crowds, pair[groups % 2], depth)
            place = random_tile(rng, camp & ground & ~grown(taken))
            grid.paint(kind.mark, place)
            taken |= place
            left -= 1
        groups += 1


def _choose_kind(
    grid: CavernGrid, crowds: CreatureConfig, kinds: list[CreatureKind], depth: int
) -> CreatureKind:
    """Choose a creature of a theme, favouring the stronger ones well below their first depth."""
    most, loners = 1 + depth // crowds.depths_a_loner, crowds.loners
    free = [k for k in kinds if k.name not in loners or grid.tiles_of(k.mark).bit_count() < most]
    tries = 1 + (depth > free[-1].depth + 3)
    return free[max(grid.rng.below(len(free)) for _ in range(tries))]
