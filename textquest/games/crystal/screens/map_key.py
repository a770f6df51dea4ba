"""The top bar's key to the crystal, switches, portals, mechanics and barriers on screen."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import Style, style
from textquest.canvas.colour import BLACK
from textquest.core.geometry import Rect
from textquest.games.crystal.acts import COMMON_TILE_ART, ascii_glyph
from textquest.games.crystal.rules.level import SWITCH
from textquest.games.crystal.rules.terrain import (
    BELTS,
    CRUMBLING,
    CURRENTS,
    GATE,
    GRATE,
    PLATFORM,
    RUBBLE,
    SPRING,
)
from textquest.games.crystal.rules.world import World
from textquest.games.crystal.screens import palette, sprites
from textquest.ui import styles

GAP = 2
GEM_STYLE, PLATFORM_STYLE = style(palette.CRYSTAL[4], BLACK), style(palette.PLATFORM, BLACK)
MECHANICS = (
    (SPRING, "spring", "land on it"),
    (CURRENTS, "current", "one way"),
    (BELTS, "belt", "carries bombs"),
    (CRUMBLING, "crumbles", "keep moving"),
    (GATE, "gate", "find its switch"),
    (RUBBLE, "rubble", "bomb it"),
    (GRATE, "bars", "no way through"),
)


class KeyEntry(NamedTuple):
    glyph: str
    style: Style
    name: str
    advice: str


PORTAL_ENTRY = KeyEntry("▓", sprites.PORTAL_STYLE, "portal", "walk in")


def entries_on_screen(world: World, seen: Rect, appearance: Appearance) -> tuple[KeyEntry, ...]:
    """Return an entry for each kind of thing in `seen`, with the most useful first."""
    near = seen.inset(-1, 0)  # A portal's frame shows before its middle does.
    terrain, things, unicode = world.terrain, world.things, appearance.unicode
    found = []
    if (crystal := world.crystal) and near.contains(*crystal):
        found.append(KeyEntry("█" if unicode else "+", GEM_STYLE, "crystal", "the goal"))
    has_switch = SWITCH in things.values() and any(
        thing == SWITCH and near.contains(*cell) for cell, thing in things.items()
    )
    if has_switch:
        glyph = sprites.switch_glyph(appearance)
        found.append(KeyEntry(glyph, sprites.SWITCH_STYLE, "switch", "strike it"))
    if near.select(world.map.portals):
        found.append(PORTAL_ENTRY)
    if seen.select([platform.at(world.hero.body.clock) for platform in terrain.platforms]):
        found.append(KeyEntry("▬" if unicode else PLATFORM, PLATFORM_STYLE, "platform", "ride it"))
    if mechanics := _mechanics_in_map(terrain.rows, unicode):
        columns = slice(max(seen.x, 0), seen.right)
        shown = "".join([row[columns] for row in terrain.rows[max(seen.y, 0) : seen.bottom]])
        for tile, entry in mechanics:
            is_listed = found and found[-1].name == entry.name
            # A gate needs no entry while its switch has one.
            if tile in shown and not is_listed and not (has_switch and tile == GATE):
                found.append(entry)
    return tuple(found)


@lru_cache(maxsize=4)
def _mechanics_in_map(rows: tuple[str, ...], unicode: bool) -> list[tuple[str, KeyEntry]]:
    """Return each tile of a map that needs explaining, with its entry."""
    in_map, found = "".join(rows), []
    for tiles, name, advice in MECHANICS:
        for tile in filter(in_map.__contains__, tiles):
            art = COMMON_TILE_ART[tile]
            look = style(art.ink, art.paper[0] if art.paper else BLACK)
            glyph = art.stark if unicode else ascii_glyph(tile)
            found.append((tile, KeyEntry(glyph, look, name, advice)))
    return found


def draw_map_key(canvas: Canvas, entries: Sequence[KeyEntry], left: int, right: int) -> None:
    """Draw as many entries as fit between two columns, with their advice if all of it fits."""
    labels = _full_labels(entries)
    if _columns(labels) > right - left:
        labels = [f" {entry.name}" for entry in entries]
    while labels and _columns(labels) > right - left:
        labels.pop()
    x = right - _columns(labels)
    for entry, label in zip(entries, labels, strict=False):
        x = canvas.text(x, 0, entry.glyph, entry.style)
        x = canvas.text(x, 0, label, styles.BAR_TEXT) + GAP


def full_width(entries: Sequence[KeyEntry]) -> int:
    """Return the columns that the entries need with their advice."""
    return _columns(_full_labels(entries))


def _full_labels(entries: Sequence[KeyEntry]) -> list[str]:
    return [f" {entry.name}: {entry.advice}" for entry in entries]


def _columns(labels: list[str]) -> int:
    return sum(1 + len(label) + GAP for label in labels)
