"""Who lives in a cavern."""

from textquest.games.dungeon.endless.board import Board
from textquest.games.dungeon.endless.patches import Patch, any_spot, grown
from textquest.games.dungeon.rules.lore import Kind
from textquest.games.dungeon.tables import lore

THEMES = (
    ("Cave Bat", "Vampire Bat", "Werebat"),
    ("Zombie", "Club Zombie", "Mace Zombie"),
    ("Skeleton", "Sword Skeleton", "Spear Skeleton", "Skeleton Archer", "Possessed Skeleton"),
    ("Ghost", "Ghoul", "Spawner"),
    ("Adder", "Skeleton Archer", "Vampire Bat"),
    ("Club Zombie", "Ghoul", "Skeleton Archer"),
    ("Ghost", "Possessed Skeleton", "Grim Reaper"),
)
UNEARTHLY = ("Ghost", "Spawner", "Grim Reaper")  # They wait until the hero has fire to meet them.
LONERS = ("Spawner", "Grim Reaper")
DEPTHS_A_LONER = 16  # A cavern may have one more of each, this much further down.
TILES_A_CREATURE = 90  # At the top.
DEPTHS_TO_DOUBLE = 12  # The same floor gains a creature every so many depths,
FEWEST_TILES = 10  # until there is hardly room to swing.
GROUP_SPREAD, GROUPS_APART = 2, 5


def populate(board: Board, depth: int, armed: bool, posts: list[Patch], away: Patch) -> None:
    """Groups of two themes: first at the `posts` that want guarding, then wherever is empty."""
    rng, ground = board.rng, board.bare & ~away
    tiles = ground.bit_count()
    left = tiles * (DEPTHS_TO_DOUBLE + depth) // (DEPTHS_TO_DOUBLE * TILES_A_CREATURE)
    left = min(max(left, 3), tiles // FEWEST_TILES)
    themes = [kinds for theme in THEMES if (kinds := _met(theme, depth, armed))]
    first = rng.below(len(themes))
    pair = themes[first], rng.choice(themes[:first] + themes[first + 1 :] or themes)
    taken, groups = 0, 0
    while left and (ground := ground & board.bare):
        wish = grown(posts[groups], GROUP_SPREAD) if groups < len(posts) else ground
        empty = ground & ~grown(taken, GROUPS_APART)
        camp = grown(board.pick(wish & empty, empty, ground), GROUP_SPREAD)
        for _ in range(min(left, rng.between(1, 2) + min(depth // 4, 3))):
            kind = _recruit(board, pair[groups % 2], depth)
            place = any_spot(rng, camp & ground & ~grown(taken))
            board.paint(kind.mark, place)
            taken |= place
            left -= 1
        groups += 1


def _met(theme: tuple[str, ...], depth: int, armed: bool) -> list[Kind]:
    kinds = (lore().kinds[name] for name in theme if armed or name not in UNEARTHLY)
    met = sorted((kind for kind in kinds if 0 < kind.depth <= depth), key=lambda kind: kind.depth)
    return met if any(kind.name not in LONERS for kind in met) else []


def _recruit(board: Board, kinds: list[Kind], depth: int) -> Kind:
    """The longer that its worst have been about, the more often they are met."""
    most = 1 + depth // DEPTHS_A_LONER
    free = [k for k in kinds if k.name not in LONERS or board.all(k.mark).bit_count() < most]
    tries = 1 + (depth > free[-1].depth + 3)
    return free[max(board.rng.below(len(free)) for _ in range(tries))]
