"""Drawing a map that is being edited, with the game's own art."""

import re
from functools import lru_cache

from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import GLYPH_MASK, SPACE, Cell, style
from textquest.canvas.colour import BLACK
from textquest.canvas.world_canvas import WorldCanvas
from textquest.core.game import Content, Setup
from textquest.core.geometry import Point, Rect
from textquest.editor.levels.level_document import LevelMap, value_or
from textquest.games.crystal.acts import read_act
from textquest.games.crystal.level_loader import (
    CRYSTAL,
    PERCH,
    PORTALS,
    SIGN,
    START,
    THINGS,
    terrain_without_marks,
)
from textquest.games.crystal.rules.game import Crystal
from textquest.games.crystal.rules.level import Level, Map, Place
from textquest.games.crystal.rules.terrain import BALLOON, HUB, PLATFORM, SKY, STOP, TILES, Terrain
from textquest.games.crystal.rules.world import World
from textquest.games.crystal.screens import ground_drawing, palette, sprites
from textquest.games.crystal.screens.sprite_styles import (
    monster_glyph,
    monster_style,
    stamp_legibly,
)
from textquest.games.crystal.screens.terrain_drawing import FAINT, TerrainPainter
from textquest.games.crystal.table_loader import kinds, load_tables

MARK_PATTERN = re.compile(f"[^{re.escape(''.join(TILES))}]")
OVERHANG = (7, 3)  # A sprite reaches at most this many columns and rows from its cell.
NOWHERE = Place(-1, 0, 0)


def sky_of(level_map: LevelMap, act: int) -> str:
    skies, sky = read_act(act).skies, value_or(level_map.keys, "sky", "").casefold()
    return sky if sky in skies else next(iter(skies))


def portal_letter(digit: str) -> str:
    return chr(ord("A") + PORTALS.index(digit))


def draw_map(
    canvas: Canvas,
    seen: Rect,
    level_map: LevelMap,
    act: int,
    appearance: Appearance,
    content: Content | None,
) -> None:
    columns = range(seen.x, seen.right)
    sky = sky_of(level_map, act)
    painter = _painter(level_map.rows, level_map.name, sky, act, appearance, columns)
    for row, y in enumerate(range(seen.y, seen.bottom)):
        canvas.paste(0, row, painter.row(y))
    near = seen.inset(-OVERHANG[0], -OVERHANG[1])
    marks = {
        (found.start(), y): found[0]
        for y in range(max(near.y, 0), min(near.bottom, len(level_map.rows)))
        for found in MARK_PATTERN.finditer(level_map.rows[y], max(near.x, 0), near.right)
    }
    surface = WorldCanvas(canvas, seen, 0, appearance)
    ground_drawing.draw_platforms(surface, terrain_without_marks(level_map.rows), 0)
    _draw_marks(surface, marks, act, content)


def draw_hidden_tiles(canvas: Canvas, seen: Rect, level_map: LevelMap, tile: str) -> None:
    """Show where a tile is, for the stark appearances that leave some scenery undrawn."""
    for row, line in enumerate(level_map.rows[seen.y : seen.bottom]):
        for column, found in enumerate(line[seen.x : seen.right]):
            if found == tile and canvas.rows[row][column] & GLYPH_MASK == SPACE:
                canvas.stamp(column, row, tile, FAINT)


@lru_cache(maxsize=512)
def swatch(mark: str, act: int, appearance: Appearance, content: Content | None) -> list[Cell]:
    """Return three cells that show a mark in the brush palette, as the game would draw it."""
    middle = mark * 3 if mark in (*TILES, PLATFORM, BALLOON) else f" {mark} "
    canvas = Canvas(3, 3)
    level_map = LevelMap({}, ("   ", middle, middle if mark in TILES else "   "), {})
    draw_map(canvas, canvas.area, level_map, act, appearance, content)
    if appearance.stark:
        draw_hidden_tiles(canvas, canvas.area, level_map, mark)
    for boss in (kind for kind in kinds(content).values() if kind.boss and kind.mark == mark):
        canvas.text(0, 1, f"({monster_glyph(boss, appearance)})", monster_style(boss, appearance))
    return canvas.rows[0 if mark == SIGN else 1]


@lru_cache(maxsize=2)
def _painter(
    rows: tuple[str, ...], name: str, sky: str, act: int, appearance: Appearance, columns: range
) -> TerrainPainter:
    level_map = _empty_map()._replace(name=name, sky=sky, terrain=terrain_without_marks(rows))
    return TerrainPainter(level_map, read_act(act), appearance, columns=columns)


def _draw_marks(
    surface: WorldCanvas, marks: dict[Point, str], act: int, content: Content | None
) -> None:
    kinds_by_mark = {kind.mark: kind for kind in kinds(content).values() if kind.mark not in THINGS}
    objects = _empty_map()._replace(
        things={cell: THINGS[m] for cell, m in marks.items() if m in THINGS},
        portals={cell: NOWHERE for cell, mark in marks.items() if mark in PORTALS},
        signs={cell: "" for cell, mark in marks.items() if mark == SIGN},
    )
    for cell in (cell for cell, mark in marks.items() if mark == CRYSTAL):
        sprites.draw_static_objects(surface, _world(_empty_map(), act, Place(0, *cell)), 0)
    sprites.draw_static_objects(surface, _world(objects, act), 0)
    monsters = tuple((kinds_by_mark[m], *at) for at, m in marks.items() if m in kinds_by_mark)
    peopled = _empty_map()._replace(monsters=monsters)
    sprites.draw_monsters(surface, _world(peopled, act, content=content), 0)
    for (x, y), mark in marks.items():
        if mark == START:
            surface.text(x, y, "@", style(BLACK, palette.HERO))
        elif mark == PERCH:
            stamp_legibly(surface, x, y, "┴", palette.BRASS)
        elif mark in (PLATFORM, BALLOON):
            deck = ground_drawing.deck(1, surface.appearance.unicode)
            stamp_legibly(surface, x, y, deck, palette.PLATFORM)
        elif mark in (STOP, HUB):
            stamp_legibly(surface, x, y, mark, palette.PLATFORM)
        elif mark in PORTALS:
            stamp_legibly(surface, x, y - 2, portal_letter(mark), palette.FLASH)
        elif mark not in (*kinds_by_mark, *THINGS, SIGN, CRYSTAL):
            surface.text(x, y, "!", style(BLACK, palette.HURT))


def _empty_map() -> Map:
    return Map("", "", "", Terrain.from_rows((SKY,)), (), {}, {}, {}, (), (), {})


def _world(
    level_map: Map, act: int, crystal: Place = NOWHERE, content: Content | None = None
) -> World:
    tables = load_tables(content=content)
    level = Level("", "", act, 1, 0, (level_map,), Place(0, 0, 0), crystal, tables, "")
    return Crystal.begin(level, Setup("", "")).world
