"""Writing the level for a seed and a depth, as a file like any other."""

import json

from textquest.core.rng import Rng
from textquest.games.dungeon import loader
from textquest.games.dungeon.endless.board import Board
from textquest.games.dungeon.endless.buildings import arena, chambers, gauntlet, hall, rotunda
from textquest.games.dungeon.endless.caverns import Style, draw_cavern
from textquest.games.dungeon.endless.deal import share_at, shuffled
from textquest.games.dungeon.endless.hollows import cave, chasm, forest, lake
from textquest.games.dungeon.endless.plan import plan_level
from textquest.games.dungeon.regions import read_region
from textquest.games.dungeon.rules.game import ENDLESS
from textquest.games.dungeon.rules.level import Level
from textquest.games.dungeon.rules.terrain import SLAB, SWITCH

DEPTHS_A_REGION = 3
# In the order in which they are met: the kinds of cavern usual in each, and then the rarer kinds.
REGIONS: dict[str, tuple[tuple[Style, ...], tuple[Style, ...]]] = {
    "caves": ((cave, forest, chasm, chambers), (lake, cave, gauntlet, hall)),
    "crypt": ((hall, chambers, rotunda, cave), (gauntlet, chasm, chambers, forest)),
    "grotto": ((lake, forest, cave, rotunda), (chasm, hall, lake, chambers)),
    "temple": ((gauntlet, hall, chasm, rotunda), (chambers, lake, cave, forest)),
}
MOST_MENACE = 100_000_000  # What a level file allows.
LISTS = {"items": loader.ITEM, "switches": SWITCH, "slabs": SLAB}


def generate(seed: int, depth: int) -> Level:
    return loader.parse_level(ENDLESS, f"depth {depth} of seed {seed}", _write(seed, depth))


def menace(depth: int) -> int:
    """It gathers pace, because the hero's gear improves at first and then has to do."""
    return min(96 + 4 * depth + depth**3 // 80, MOST_MENACE)


def _write(seed: int, depth: int) -> str:
    # Scrambled, or the next seed's levels would be this one's, a depth earlier.
    rng = Rng(Rng.seeded(Rng.seeded(seed).next() + depth).next())
    region_id = list(REGIONS)[(depth - 1) // DEPTHS_A_REGION % len(REGIONS)]
    region, share = read_region(region_id), share_at(seed, depth)
    styles = [style for kinds in REGIONS[region_id] for style in shuffled(rng, kinds)]
    words = zip(shuffled(rng, region.adjectives), shuffled(rng, region.nouns), strict=False)
    names = [f"The {adjective} {noun}" for adjective, noun in words]
    text = _entries(
        format=loader.FORMAT,
        game="dungeon",
        title=f"Depth {depth}: {region.name}",
        region=region_id,
        menace=menace(depth),
    )
    for number, site in enumerate(plan_level(rng, depth, share)):
        style = arena if site.boss else styles[number]
        board = draw_cavern(rng, site, style, depth, share.armed)
        text += _cavern(board, names[number], 12 if site.boss else rng.between(7, 9))
    return text


def _cavern(board: Board, name: str, torch: int) -> str:
    lists = {key: labels for key, mark in LISTS.items() if (labels := board.labels(mark))}
    rows = "\n".join(board.rows())
    return f"\n[[caverns]]\n{_entries(name=name, torch=torch, **lists)}rows = '''\n{rows}\n'''\n"


def _entries(**values: object) -> str:
    """These few kinds of value are spelt in TOML as they are in JSON."""
    return "".join(f"{key} = {json.dumps(value)}\n" for key, value in values.items())
