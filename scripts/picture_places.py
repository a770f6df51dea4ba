"""Draw Quest Creator's terrain as PNG files: a place's backgrounds, or the field of a quest.

python scripts/picture_places.py forest town my-quest.qst --out pictures
"""

from collections.abc import Iterator, Sequence
from pathlib import Path

import click
from pictures import paint

from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import style
from textquest.canvas.look import THEMES, TRUE_COLOUR, Look
from textquest.canvas.tiles import TILE_WIDTH
from textquest.core.document import Table
from textquest.core.errors import TextquestError
from textquest.games.tactics.places import Place, place_ids, read_place, read_terrain
from textquest.store.text import read_text


def whole_field(place: Place, rows: Sequence[str], look: Look) -> Canvas:
    canvas = Canvas(len(rows[0]) * TILE_WIDTH, len(rows))
    for y, row in enumerate(rows):
        for x, mark in enumerate(row):
            glyphs, ink, paper = place.tiles[mark].tile(x, y, look)
            canvas.text(x * TILE_WIDTH, y, glyphs, style(ink, paper))
    return canvas


def fields(subject: str) -> Iterator[tuple[str, Place, Sequence[str]]]:
    """A name, the place and the rows of each field that a place's id or a quest file stands for."""
    if subject.lower().endswith(".qst"):
        quest = Table.parse(subject, read_text(Path(subject)))
        place = read_place(quest.choice("background", place_ids()))
        background = place.backgrounds["dense" if quest.get("dense", bool, False) else "open"]
        rows = read_terrain(quest, "rows") if "rows" in quest else background
        yield Path(subject).stem, place, rows
    else:
        place = read_place(subject)
        for version, rows in place.backgrounds.items():
            yield f"{place.id}.{version}", place, rows


@click.command(help=__doc__)
@click.argument("subjects", nargs=-1)
@click.option("--out", type=click.Path(path_type=Path), default="build/places", show_default=True)
@click.option("--colours", type=click.Choice([256, TRUE_COLOUR]), default=TRUE_COLOUR)
@click.option("--theme", type=click.Choice(THEMES), default=THEMES[0])
@click.option("--ascii", "plain", is_flag=True, help="Use only ASCII characters.")
def main(subjects: tuple[str, ...], out: Path, colours: int, theme: str, plain: bool) -> None:
    out.mkdir(parents=True, exist_ok=True)
    look = Look(theme, colours, unicode=not plain)
    try:
        for subject in subjects or place_ids():
            for name, place, rows in fields(subject):
                path = out / f"{name}.png"
                paint(whole_field(place, rows, look), look).save(path)
                click.echo(path)
    except TextquestError as error:
        raise click.ClickException(str(error)) from None


if __name__ == "__main__":
    main()
