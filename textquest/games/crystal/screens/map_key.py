"""The top bar's key to the crystal, switches, portals, mechanics and barriers on screen."""

from collections.abc import Iterator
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


def entries_on_screen(world: World, seen: Rect, appearance: Appearance) -> list[KeyEntry]:
    """Return an entry for each kind of thing in `seen`, with the most useful first."""
    gem = style(palette.CRYSTAL[4], BLACK)
    places = {
        KeyEntry("█" if appearance.unicode else "+", gem, "crystal", "the goal"): (
            [world.crystal] if world.crystal else []
        ),
        KeyEntry(sprites.switch_glyph(appearance), sprites.SWITCH_STYLE, "switch", "strike it"): [
            cell for cell, thing in world.things.items() if thing == SWITCH
        ],
        KeyEntry("▓", sprites.PORTAL_STYLE, "portal", "walk in"): list(world.map.portals),
    }
    near = seen.inset(-1, 0)  # A portal's frame shows before its middle does.
    found = [entry for entry, cells in places.items() if any(near.contains(*at) for at in cells)]
    found += _mechanics_on_screen(world, seen, appearance)
    has_switch = any(entry.name == "switch" for entry in found)  # Its gate needs no entry then.
    return [entry for entry in found if not (has_switch and entry.name == "gate")]


def _mechanics_on_screen(world: World, seen: Rect, appearance: Appearance) -> Iterator[KeyEntry]:
    terrain, clock = world.map.terrain, world.hero.body.clock
    if any(seen.contains(*platform.at(clock)) for platform in terrain.platforms):
        glyph = "▬" if appearance.unicode else PLATFORM
        yield KeyEntry(glyph, style(palette.PLATFORM, BLACK), "platform", "ride it")
    rows = world.terrain.rows[max(seen.y, 0) : seen.bottom]
    shown = "".join(row[max(seen.x, 0) : seen.right] for row in rows)
    for tiles, name, advice in MECHANICS:
        if tile := next((tile for tile in tiles if tile in shown), ""):
            art = COMMON_TILE_ART[tile]
            glyph = art.stark if appearance.unicode else ascii_glyph(tile)
            yield KeyEntry(
                glyph, style(art.ink, art.paper[0] if art.paper else BLACK), name, advice
            )


def draw_map_key(canvas: Canvas, entries: list[KeyEntry], left: int, right: int) -> None:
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


def full_width(entries: list[KeyEntry]) -> int:
    """Return the columns that the entries need with their advice."""
    return _columns(_full_labels(entries))


def _full_labels(entries: list[KeyEntry]) -> list[str]:
    return [f" {entry.name}: {entry.advice}" for entry in entries]


def _columns(labels: list[str]) -> int:
    return sum(1 + len(label) + GAP for label in labels)
