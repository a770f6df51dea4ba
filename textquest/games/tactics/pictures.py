"""The pictures of heroes, enemies and tokens: a glyph for the map, and a portrait in pixels."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import Cell, blank, glyph, style
from textquest.canvas.colour import BLACK, Colour, brightness, parse
from textquest.canvas.colour_loader import read_colour, read_colours
from textquest.canvas.text_width import width
from textquest.canvas.tiles import TILE_WIDTH
from textquest.core.errors import unknown
from textquest.core.lazy_dict import LazyDict
from textquest.core.text_map import TextMap
from textquest.core.toml_document import TomlTable
from textquest.core.toml_lines import normalise_key
from textquest.store.built_in_content import list_built_in, read_built_in

FOLDER = ("tactics", "art")
KEYS = ("ramps", "letters", "parts", "pictures")
PIXELS = 12  # A portrait is this many pixels each way. A cell holds two, one above the other.
PORTRAIT_WIDTH, PORTRAIT_HEIGHT = PIXELS, PIXELS // 2
TRANSPARENT = "."
DEFAULT_PICTURE = "stranger"  # This stands in for any unknown picture.
GENDERS = ("male", "female")
BACKDROPS = {
    "hero": parse("#222c44/236"),
    "enemy": parse("#38242a/236"),
    "token": parse("#2c2c32/236"),
}
MIN_BRIGHTNESS = 0.2  # In a one-colour cell, a pixel darker than this is left blank.
MIN_CONTRAST = 0.33  # A pixel this much darker than its cell's other one is blank, like an eye.
SHADES = ((0.62, "█"), (0.42, "▓"), (0.0, "▒"))  # Each shade has a least brightness.

Pixel = Colour | None
Ramp = tuple[Colour, ...]  # A small letter draws the first colour, and a capital the second.


class Picture(NamedTuple):
    id: str
    kind: str  # This is "hero", "enemy" or "token".
    gender: str  # This is "male", "female", or "" if the picture suits either.
    glyph: str  # The glyph fills two columns of the map.
    fg: Colour
    portrait: tuple[tuple[Pixel, ...], ...]  # A pixel of None is transparent.


@cache
def pictures() -> dict[str, Picture]:
    return {id: picture(id) for id in _built_in_art().entries}


def picture(id: str) -> Picture:
    art = _built_in_art()
    return art.pictures[id if id in art.entries else DEFAULT_PICTURE]


@cache
def _built_in_art() -> "_Art":
    stems = list_built_in(*FOLDER, suffix=".toml")
    return _Art(read_built_in(*FOLDER, f"{stem}.toml") for stem in stems)


def draw_portrait(canvas: Canvas, x: int, y: int, picture: Picture, appearance: Appearance) -> None:
    """Draw a portrait of PORTRAIT_WIDTH by PORTRAIT_HEIGHT cells with its top left at x, y."""
    backdrop = BACKDROPS[picture.kind]
    cell = _two_colour_cell if appearance.unicode and not appearance.stark else _one_colour_cell
    rows = picture.portrait
    for line, (tops, bottoms) in enumerate(zip(rows[::2], rows[1::2], strict=True), y):
        pairs = zip(tops, bottoms, strict=True)
        canvas.paste(x, line, [cell(top, bottom, backdrop) for top, bottom in pairs])


def _two_colour_cell(top: Pixel, bottom: Pixel, backdrop: Colour) -> Cell:
    """Return a cell that shows two pixels, as its foreground and background colours."""
    top, bottom = (backdrop if pixel is None else pixel for pixel in (top, bottom))
    return blank(top) if top == bottom else style(bottom, top) | glyph("▄")


def _one_colour_cell(top: Pixel, bottom: Pixel, backdrop: Colour) -> Cell:
    """Return a cell that shows two pixels in one colour, by its character's shape and shade."""
    top, bottom = top or BLACK, bottom or BLACK
    fg = max(top, bottom, key=brightness)
    if brightness(fg) < MIN_BRIGHTNESS:
        return blank(backdrop)
    lit = max(MIN_BRIGHTNESS, brightness(fg) - MIN_CONTRAST)
    if brightness(top) < lit:
        shape = "▄"
    elif brightness(bottom) < lit:
        shape = "▀"
    else:
        mean = (brightness(top) + brightness(bottom)) / 2
        shape = next(shade for least, shade in SHADES if mean >= least)
    return style(fg, backdrop) | glyph(shape)


def parse_pictures(files: Iterable[tuple[str, str]]) -> dict[str, Picture]:
    """Parse art files, given as names and texts. Colours and parts are shared among the files."""
    art = _Art(files)
    return {id: art.pictures[id] for id in art.entries}


class _Art:
    """The pictures in some art files. Each is built when first wanted, as a battle shows few."""

    def __init__(self, files: Iterable[tuple[str, str]]) -> None:
        tables = [TomlTable.parse(*file) for file in files]
        builder = _PortraitBuilder(tables)
        self.entries: dict[str, TomlTable] = {}
        for table in tables:
            table.allow(*KEYS)
            for entry in table.tables("pictures"):
                entry.allow("id", "kind", "gender", "glyph", "ink", "parts", "dyes", "rows")
                if self.entries.setdefault(id := entry.name("id"), entry) is not entry:
                    raise entry.error("id", f"there is already a picture called {id!r}")
        self.pictures = LazyDict[str, Picture](lambda id: _read_picture(self.entries[id], builder))


class _PortraitBuilder:
    """The colours and parts from all the art files, and the code that layers them."""

    def __init__(self, tables: list[TomlTable]) -> None:
        self._ramps = {name: _read_ramp(table, name) for table, name in _entries(tables, "ramps")}
        self._letters = {
            letter: self._ramp(table, letter) for table, letter in _entries(tables, "letters")
        }
        self._parts = {name: self._layer(table, name) for table, name in _entries(tables, "parts")}

    def portrait(self, entry: TomlTable) -> tuple[tuple[Pixel, ...], ...]:
        """Return a picture's pixels: its parts laid over each other, and then its own rows."""
        layers = [self._part(entry, name) for name in entry.items("parts", str)]
        if "rows" in entry or not layers:
            layers.append(self._layer(entry, "rows"))
        dyes = entry.table("dyes")
        dyes.allow(*self._letters)
        ramps = self._letters | {letter: self._ramp(dyes, letter) for letter in dyes.names()}
        pixels: list[list[Pixel]] = [[None] * PIXELS for _ in range(PIXELS)]
        for layer in layers:
            for y, row in enumerate(layer):
                for x, letter in enumerate(row):
                    if letter != TRANSPARENT:
                        pixels[y][x] = ramps[letter.lower()][letter.isupper()]
        return tuple(map(tuple, pixels))

    def _ramp(self, table: TomlTable, letter: str) -> Ramp:
        return self._ramps[table.choice(letter, self._ramps)]

    def _part(self, entry: TomlTable, name: str) -> tuple[str, ...]:
        if normalise_key(name) not in self._parts:
            raise entry.error("parts", unknown("part", name, self._parts))
        return self._parts[normalise_key(name)]

    def _layer(self, table: TomlTable, key: str) -> tuple[str, ...]:
        drawing = TextMap.read(table, key)
        columns, rows = len(drawing.rows[0]), len(drawing.rows)
        if columns != PIXELS or rows > PIXELS:
            problem = f"{key!r} is {columns} × {rows}; expected {PIXELS} wide and at most as tall"
            raise table.error(key, problem)
        drawing.marks({TRANSPARENT, *self._letters, *map(str.upper, self._letters)})
        return drawing.rows


def _entries(files: list[TomlTable], key: str) -> list[tuple[TomlTable, str]]:
    """Return each name under the heading `key` in any file, with the table that holds it."""
    tables = [file.table(key) for file in files]
    return [(table, name) for table in tables for name in table.names()]


def _read_ramp(table: TomlTable, name: str) -> Ramp:
    ramp = read_colours(table, name)
    if len(ramp) != 2:
        raise table.error(name, f"{name!r} is the wrong length; expected a colour and its shade")
    return ramp


def _read_picture(entry: TomlTable, builder: _PortraitBuilder) -> Picture:
    pair = entry.get("glyph", str)
    if not len(pair) == width(pair) == TILE_WIDTH:
        raise entry.error("glyph", "'glyph' is the wrong size; expected two narrow characters")
    if (fg := read_colour(entry, "ink")) is None:
        raise entry.error("ink", "'ink' is missing; expected ink = \"#rrggbb\"")
    return Picture(
        id=entry.name("id"),
        kind=entry.choice("kind", BACKDROPS),
        gender=entry.choice("gender", GENDERS) if "gender" in entry else "",
        glyph=pair,
        fg=fg,
        portrait=builder.portrait(entry),
    )
