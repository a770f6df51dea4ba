"""Drawing of a cavern in the editor, fully lit and with the game's own art."""

import re
from functools import lru_cache

from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import Cell
from textquest.canvas.tiles import TILE_WIDTH
from textquest.canvas.world_canvas import WorldCanvas
from textquest.core.errors import UnknownName, match_name
from textquest.core.game import Content
from textquest.core.geometry import Rect
from textquest.editor.levels.level_document import LevelMap
from textquest.games.dungeon import level_loader
from textquest.games.dungeon.editor.brushes import lasting_items
from textquest.games.dungeon.regions import read_region
from textquest.games.dungeon.rules.terrain import DOOR, FLOOR, ROCK, SWITCH, Terrain
from textquest.games.dungeon.screens import palette
from textquest.games.dungeon.screens.palette import Sprite
from textquest.games.dungeon.screens.sprites import draw_sprite
from textquest.games.dungeon.screens.terrain_drawing import BRIGHT, TerrainRenderer
from textquest.games.dungeon.table_loader import load_tables

MARK = re.compile(f"[^{re.escape(''.join(sorted(level_loader.TERRAIN_MARKS)))}]")
UNKNOWN = Sprite("!!", palette.DARK, palette.FIRE)


def door_letter(digit: str) -> str:
    return chr(ord("A") + level_loader.DOORS.index(digit))


def item_named(label: str | None, content: Content | None) -> str | None:
    try:
        return match_name("item", (label or "").replace("’", "'"), lasting_items(content))
    except UnknownName:
        return None


def draw_cavern(
    canvas: Canvas,
    seen: Rect,
    cavern: LevelMap,
    region: str,
    appearance: Appearance,
    content: Content | None,
) -> None:
    visible_rows = range(max(seen.y - 1, 0), seen.bottom + 1)
    renderer = _terrain_renderer(cavern.rows, visible_rows, region, appearance, content)
    place = Rect(seen.x * TILE_WIDTH, seen.y, seen.width * TILE_WIDTH, seen.height)
    surface = WorldCanvas(canvas, place, 0, appearance)
    for y in range(seen.y, seen.bottom):
        pairs = (renderer.cells(x, y, BRIGHT) for x in range(seen.x, seen.right))
        surface.paste(place.x, y, [cell for pair in pairs for cell in pair])
        for found in MARK.finditer(cavern.rows[y], seen.x, seen.right):
            x, mark = found.start(), found[0]
            if mark in level_loader.DOORS:
                surface.stamp(x * TILE_WIDTH, y, door_letter(mark), palette.WHITE)
            else:
                sprite = _sprite(mark, cavern.labels.get((x, y)), appearance, content)
                draw_sprite(surface, (x, y), sprite)


@lru_cache(maxsize=512)
def swatch(
    mark: str, label: str | None, region: str, appearance: Appearance, content: Content | None
) -> list[Cell]:
    about = ROCK if mark in (SWITCH, ROCK) else FLOOR
    canvas = Canvas(TILE_WIDTH, 1)
    cavern = LevelMap({}, (about * 3,) * 3, {}).put([(1, 1)], mark, label)
    draw_cavern(canvas, Rect(1, 1, 1, 1), cavern, region, appearance, content)
    return canvas.rows[0]


@lru_cache(maxsize=2)
def _terrain_renderer(
    rows: tuple[str, ...],
    wanted: range,
    region: str,
    appearance: Appearance,
    content: Content | None,
) -> TerrainRenderer:
    """Return a renderer for a cavern. For speed, only the `wanted` rows are cleared of marks."""

    def cleared(y: int) -> str:
        def under(found: re.Match[str]) -> str:
            is_door = found[0] in level_loader.DOORS
            return DOOR if is_door else level_loader.ground_under(rows, found.start(), y, content)

        return MARK.sub(under, rows[y])

    terrain = Terrain(tuple(cleared(y) if y in wanted else row for y, row in enumerate(rows)))
    return TerrainRenderer(terrain, read_region(region), appearance)


@lru_cache(maxsize=256)
def _sprite(
    mark: str, label: str | None, appearance: Appearance, content: Content | None
) -> Sprite:
    tables = load_tables(content=content)
    if mark == level_loader.ITEM:
        return palette.sprite_of(name, tables) if (name := item_named(label, content)) else UNKNOWN
    for kind in tables.creatures.values():
        if kind.mark == mark:
            return palette.creature_sprite(kind, appearance)
    sprites = {
        **{other: palette.sprite_of(thing) for other, thing in level_loader.THINGS.items()},
        level_loader.BED: palette.THINGS["bombs"]._replace(glyphs="●,"),
        level_loader.SIGN: palette.SIGN,
        level_loader.START: Sprite("@→", palette.DARK, palette.HERO),
        level_loader.STAIRS: palette.STAIRS,
    }
    return sprites.get(mark, UNKNOWN)
