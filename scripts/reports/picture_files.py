"""The options of the scripts that draw content, and writing their pictures as PNG files."""

from collections.abc import Iterable
from pathlib import Path

import click

from textquest.canvas.appearance import THEMES, TRUE_COLOUR, Appearance
from textquest.canvas.canvas import Canvas
from textquest.canvas.image import paint
from textquest.core.errors import TextquestError

colours_option = click.option(
    "--colours", type=click.Choice([256, TRUE_COLOUR]), default=TRUE_COLOUR
)
theme_option = click.option("--theme", type=click.Choice(THEMES), default=THEMES[0])
ascii_option = click.option("--ascii", "plain", is_flag=True, help="Use only ASCII characters.")


def write_pictures(pictures: Iterable[tuple[Path, Canvas]], appearance: Appearance) -> None:
    """Write each canvas and print its path. A bad level or name ends the script with its error."""
    try:
        for path, canvas in pictures:
            path.parent.mkdir(parents=True, exist_ok=True)
            paint(canvas, appearance).save(path)
            click.echo(path)
    except TextquestError as error:
        raise click.ClickException(str(error)) from None
