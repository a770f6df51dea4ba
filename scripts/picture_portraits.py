"""Draw Quest Creator's pictures on one sheet, as a PNG file: all, or those of some kinds.

python scripts/picture_portraits.py hero token --out sheet.png
"""

from pathlib import Path

import click
from reports.picture_files import ascii_option, colours_option, theme_option, write_pictures

from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import style
from textquest.canvas.colour import BLACK, WHITE
from textquest.games.tactics.pictures import (
    BACKDROPS,
    PORTRAIT_HEIGHT,
    PORTRAIT_WIDTH,
    Picture,
    draw_portrait,
    pictures,
)

ACROSS = 10
STEP_X, STEP_Y = PORTRAIT_WIDTH + 2, PORTRAIT_HEIGHT + 2


def contact_sheet(shown: list[Picture], appearance: Appearance) -> Canvas:
    canvas = Canvas(ACROSS * STEP_X, -(-len(shown) // ACROSS) * STEP_Y)
    for number, picture in enumerate(shown):
        x, y = number % ACROSS * STEP_X, number // ACROSS * STEP_Y
        draw_portrait(canvas, x, y, picture, appearance)
        y += PORTRAIT_HEIGHT
        x = canvas.text(x, y, picture.glyph, style(picture.fg, BACKDROPS[picture.kind], True))
        canvas.text(x + 1, y, picture.id[: PORTRAIT_WIDTH - 2], style(WHITE, BLACK))
    return canvas


@click.command(help=__doc__)
@click.argument("kinds", nargs=-1, type=click.Choice(list(BACKDROPS)))
@click.option(
    "--out", type=click.Path(path_type=Path), default="build/portraits.png", show_default=True
)
@colours_option
@theme_option
@ascii_option
def main(kinds: tuple[str, ...], out: Path, colours: int, theme: str, plain: bool) -> None:
    appearance = Appearance(theme, colours, unicode=not plain)
    shown = [picture for picture in pictures().values() if picture.kind in (kinds or BACKDROPS)]
    write_pictures([(out, contact_sheet(shown, appearance))], appearance)


if __name__ == "__main__":
    main()
