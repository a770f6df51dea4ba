"""Who lives in a cavern."""

from textquest.games.dungeon.endless.cavern_grid import Board
from textquest.games.dungeon.endless.config import Crowds
from textquest.games.dungeon.endless.grid_shapes import Patch, any_spot, grown
from textquest.games.dungeon.rules.tables import Kind

GROUP_SPREAD, GROUPS_APART = 2, 5


def populate(
    board: Board, crowds: Crowds, depth: int, armed: bool, posts: list[Patch], away: Patch
) -> None:
    """Groups of two themes: first at the `posts` that want guarding, then wherever is empty."""
    rng, ground = board.rng, board.bare & ~away
    tiles = ground.bit_count()
    doubling = crowds.depths_to_double
    left = tiles * (doubling + depth) // (doubling * crowds.tiles_a_creature)
    left = min(max(left, 3), tiles // crowds.fewest_tiles)
    themes = crowds.met(depth, armed)
    first = rng.below(len(themes))
    pair = themes[first], rng.choice(themes[:first] + themes[first + 1 :] or themes)
    taken, groups = 0, 0
    while left and (ground := ground & board.bare):
        wish = grown(posts[groups], GROUP_SPREAD) if groups < len(posts) else ground
        empty = ground & ~grown(taken, GROUPS_APART)
        camp = grown(board.pick(wish & empty, empty, ground), GROUP_SPREAD)
        for _ in range(min(left, rng.between(1, 2) + min(depth // 4, 3))):
            kind = _recruit(board, crowds, pair[groups % 2], depth)
            place = any_spot(rng, camp & ground & ~grown(taken))
            board.paint(kind.mark, place)
            taken |= place
            left -= 1
        groups += 1


def _recruit(board: Board, crowds: Crowds, kinds: list[Kind], depth: int) -> Kind:
    """The longer that its worst have been about, the more often they are met."""
    most, loners = 1 + depth // crowds.depths_a_loner, crowds.loners
    free = [k for k in kinds if k.name not in loners or board.all(k.mark).bit_count() < most]
    tries = 1 + (depth > free[-1].depth + 3)
    return free[max(board.rng.below(len(free)) for _ in range(tries))]
