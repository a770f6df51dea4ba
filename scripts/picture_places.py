"""Draw Quest Creator's terrain as PNG files: a place's backgrounds, or the field of a quest.

python scripts/picture_places.py forest town my-quest.qst --out pictures

A quest is drawn with its enemies, its token, its portal (@@) and its boxes ($$).
"""

from collections.abc import Iterator, Sequence
from pathlib import Path

import click
from reports.picture_files import ascii_option, colours_option, theme_option, write_pictures

from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import style
from textquest.canvas.colour import BLACK, WHITE
from textquest.canvas.tiles import TILE_WIDTH
from textquest.games.tactics.files.quests import SUFFIX, read_quest
from textquest.games.tactics.pictures import picture
from textquest.games.tactics.places import Place, place_ids, read_place
from textquest.games.tactics.rules.quest import Quest


def whole_field(place: Place, rows: Sequence[str], appearance: Appearance) -> Canvas:
    canvas = Canvas(len(rows[0]) * TILE_WIDTH, len(rows))
    for y, row in enumerate(rows):
        for x, mark in enumerate(row):
            glyphs, fg, bg = place.tiles[mark].tile(x, y, appearance)
            canvas.text(x * TILE_WIDTH, y, glyphs, style(fg, bg))
    return canvas


def whole_quest(quest: Quest, appearance: Appearance) -> Canvas:
    canvas = whole_field(read_place(quest.background), quest.terrain.rows, appearance)
    standing = [(quest.portal, "@@", WHITE), *((box.cell, "$$", WHITE) for box in quest.boxes)]
    pictured = [(placed.cell, placed.enemy.picture) for placed in quest.enemies]
    if quest.goal.cell:
        pictured.append((quest.goal.cell, quest.goal.picture))
    standing += ((cell, picture(id).glyph, picture(id).fg) for cell, id in pictured)
    for (x, y), glyphs, fg in standing:
        canvas.text(x * TILE_WIDTH, y, glyphs, style(fg, BLACK, bold=True))
    return canvas


def canvases(subject: str, appearance: Appearance) -> Iterator[tuple[str, Canvas]]:
    """Draw each map of a place, or a quest file's map, and return them by name."""
    if subject.lower().endswith(SUFFIX):
        yield Path(subject).stem, whole_quest(read_quest(Path(subject)), appearance)
    else:
        place = read_place(subject)
        for version, rows in place.backgrounds.items():
            yield f"{place.id}.{version}", whole_field(place, rows, appearance)


@click.command(help=__doc__)
@click.argument("subjects", nargs=-1)
@click.option("--out", type=click.Path(path_type=Path), default="build/places", show_default=True)
@colours_option
@theme_option
@ascii_option
def main(subjects: tuple[str, ...], out: Path, colours: int, theme: str, plain: bool) -> None:
    appearance = Appearance(theme, colours, unicode=not plain)
    drawn = (each for subject in subjects or place_ids() for each in canvases(subject, appearance))
    write_pictures(((out / f"{name}.png", canvas) for name, canvas in drawn), appearance)


if __name__ == "__main__":
    main()
