"""The names of the traps, doors and marks on screen, for the side bar's spare rows."""

from collections.abc import Iterator

from textquest.core.geometry import Rect
from textquest.games.dungeon.rules import terrain as tiles
from textquest.games.dungeon.rules.wards import wards
from textquest.games.dungeon.rules.world import World
from textquest.games.dungeon.screens import palette
from textquest.games.dungeon.screens.in_sight import InSight
from textquest.games.dungeon.screens.palette import Sprite
from textquest.games.dungeon.screens.terrain_drawing import FIXED_TILES

TILE_NAMES = {
    tiles.SPIKES: "Spikes",
    tiles.POISON: "Poison",
    tiles.DART_HOLE: "Dart hole",
    tiles.GATE: "Locked gate",
    tiles.SLAB: "Stone slab",
    tiles.SWITCH: "Switch",
    tiles.DOOR: "Door",
}
SPRITES = {
    **{mark: Sprite(*tile) for mark, tile in FIXED_TILES.items()},
    tiles.SWITCH: Sprite("▪ ", palette.WHITE),
    tiles.DOOR: Sprite("«»", palette.HERO),
}


def map_key(world: World, in_sight: InSight, shown: Rect) -> Iterator[tuple[Sprite, str]]:
    """Yield the sprite and name of each feature in the `shown` tiles, with the dangers first."""
    if any(shown.contains(*cell) for cell in in_sight.eyes):
        yield palette.EYES, "Eyes in the dark"
    for mark, name in TILE_NAMES.items():
        if _is_shown(world, mark, shown):
            yield SPRITES[mark], name
    if wards(world):
        yield Sprite("┌┐", palette.WARD), "Ward: slay guards"
        yield palette.GUARD, "Marks a guard"


def _is_shown(world: World, mark: str, shown: Rect) -> bool:
    rows, left = world.here.terrain.rows, max(shown.x, 0)
    return any(
        tile == mark and world.here.has_seen(x, y)
        for y in range(max(shown.y, 0), min(shown.bottom, len(rows)))
        if mark in rows[y]
        for x, tile in enumerate(rows[y][left : shown.right], left)
    )
