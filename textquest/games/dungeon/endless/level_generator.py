"""Writing the level for a seed and a depth, as a file like any other."""

import tomlkit

from textquest.core.game import Content
from textquest.core.rng import Rng
from textquest.games.dungeon import level_loader
from textquest.games.dungeon.endless.built_caverns import arena
from textquest.games.dungeon.endless.cavern_generator import draw_cavern
from textquest.games.dungeon.endless.cavern_grid import Board
from textquest.games.dungeon.endless.config import Recipe, load_recipe
from textquest.games.dungeon.endless.item_schedule import share_at, shuffled
from textquest.games.dungeon.endless.level_layout import plan_level
from textquest.games.dungeon.rules.game import ENDLESS
from textquest.games.dungeon.rules.level import Level
from textquest.games.dungeon.rules.terrain import SLAB, SWITCH

MOST_MENACE = 100_000_000  # What a level file allows.
LISTS = {"items": level_loader.ITEM, "switches": SWITCH, "slabs": SLAB}


def generate(seed: int, depth: int, content: Content | None = None) -> Level:
    source = _write(load_recipe(content=content), seed, depth)
    return level_loader.parse_level(ENDLESS, f"depth {depth} of seed {seed}", source, content)


def _write(recipe: Recipe, seed: int, depth: int) -> str:
    # Scrambled, or the next seed's levels would be this one's, a depth earlier.
    rng = Rng(Rng.seeded(Rng.seeded(seed).next() + depth).next())
    region = recipe.regions[(depth - 1) // recipe.depths_a_region % len(recipe.regions)]
    share = share_at(recipe.deal, seed, depth)
    styles = [*shuffled(rng, region.usual), *shuffled(rng, region.rare)]
    words = zip(shuffled(rng, region.adjectives), shuffled(rng, region.nouns), strict=False)
    names = [f"The {adjective} {noun}" for adjective, noun in words]
    base, each_depth, cube_divisor = recipe.menace
    caverns = []
    for number, site in enumerate(plan_level(rng, recipe, depth, share)):
        style = arena if site.boss else styles[number]
        board = draw_cavern(rng, recipe, site, style, depth, share.armed)
        caverns.append(_cavern(board, names[number], 12 if site.boss else rng.between(7, 9)))
    level = {
        "format": level_loader.FORMAT,
        "game": "dungeon",
        "title": f"Depth {depth}: {region.name}",
        "region": region.id,
        "menace": min(base + each_depth * depth + depth**3 // cube_divisor, MOST_MENACE),
        "caverns": caverns,
    }
    return tomlkit.dumps(level)


def _cavern(board: Board, name: str, torch: int) -> dict[str, object]:
    lists = {key: labels for key, mark in LISTS.items() if (labels := board.labels(mark))}
    drawing = "\n".join(["", *board.rows(), ""])
    rows = tomlkit.string(drawing, literal=True, multiline=True, escape=False)
    return {"name": name, "torch": torch, **lists, "rows": rows}
