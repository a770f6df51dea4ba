"""The art of terrain seen from above, in tiles two columns wide so that they look square."""

from typing import NamedTuple

from textquest.canvas.appearance import Appearance
from textquest.canvas.colour import Colour
from textquest.canvas.colour_loader import read_colours
from textquest.canvas.sky_backdrop import noise
from textquest.canvas.text_width import width
from textquest.core.toml_document import TomlTable

TILE_WIDTH = 2


class Tile(NamedTuple):
    glyphs: str  # There is one glyph for each column.
    fg: Colour
    bg: Colour


class TileArt(NamedTuple):
    """How one kind of terrain is drawn. A tile's position decides which variant it gets."""

    name: str
    papers: tuple[Colour, ...]  # The backgrounds. Each field is named as its key in the file is.
    inks: tuple[Colour, ...]  # The foregrounds.
    glyphs: tuple[str, ...]  # Each tile picks one of these pairs of glyphs.
    pattern: tuple[str, ...]  # If given, these rows are repeated instead.
    stark: str  # The pair of glyphs to use where background shades can't be shown.
    flows: bool  # Whether the glyphs change with time.

    def tile(self, x: int, y: int, appearance: Appearance, phase: int = 0) -> Tile:
        chance = noise(x, y)
        if appearance.stark:
            glyphs = self.stark
        elif self.pattern:
            row = self.pattern[y % len(self.pattern)]
            start = x * TILE_WIDTH % len(row)
            glyphs = row[start : start + TILE_WIDTH]
        else:
            glyphs = self.glyphs[(chance + phase * self.flows) % len(self.glyphs)]
        fg = self.inks[(chance >> 6) % len(self.inks)]
        return Tile(glyphs, fg, self.papers[(chance >> 10) % len(self.papers)])


def read_tile_art(table: TomlTable, *other_keys: str) -> TileArt:
    table.allow(*TileArt._fields, *other_keys)
    art = TileArt(
        name=table.get("name", str),
        papers=read_colours(table, "papers"),
        inks=read_colours(table, "inks"),
        glyphs=tuple(table.items("glyphs", str)) or (" " * TILE_WIDTH,),
        pattern=tuple(table.items("pattern", str)),
        stark=table.get("stark", str),
        flows=table.get("flows", bool, False),
    )
    for key, colours in (("papers", art.papers), ("inks", art.inks)):
        if not colours:
            raise table.error(key, f"{key!r} is empty; expected at least one colour")
    for key, pairs in (("glyphs", art.glyphs), ("stark", (art.stark,))):
        if any(not len(pair) == width(pair) == TILE_WIDTH for pair in pairs):
            raise table.error(key, f"{key!r} is the wrong size; expected two narrow characters")
    if any(not row or len(row) % TILE_WIDTH or len(row) != width(row) for row in art.pattern):
        raise table.error("pattern", "a row of 'pattern' is the wrong size; expected whole tiles")
    return art
