"""Drawing a screen's sky backdrop, its bordered panels and its bar of key hints."""

from collections.abc import Sequence
from functools import lru_cache

from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import Cell
from textquest.canvas.colour import parse, parse_each
from textquest.canvas.sky_backdrop import Sky, SkyBackdrop
from textquest.canvas.text_width import clip, width
from textquest.core.geometry import Rect
from textquest.ui import styles
from textquest.ui.outline import Outline

Hints = Sequence[tuple[str, str]]  # Each hint is a key's name and what the key does.

# A menu's sky has a band for each row above the horizon at 80×24. At 256 colours it is flat and
# dark behind the logo, and then brightens by one small step of the palette to a row.
TWILIGHT = Sky(
    bands=parse_each(
        "#0b0e26/17 #0e112d/17 #121434/17 #16173a/17 #191a41/17 #1c1d48/17 "
        "#20204f/17 #2d2355/18 #3b275c/54 #482a62/54 #623360/90 #7c3b5e/126 "
        "#96445c/168 #b0625c/210 #d07850/216 #e8985c/223"
    ),
    hills=parse_each("#3a2450/54 #241a3c/17 #0c0b1a/16"),
    stars=parse("#b0b4e0/146"),
    ruggedness=2,
)


def draw_backdrop(canvas: Canvas, appearance: Appearance, sky: Sky) -> None:
    if not appearance.stark:
        for y, row in enumerate(_backdrop(sky, canvas.width, canvas.height, appearance.unicode)):
            canvas.paste(0, y, row)


def draw_panel(canvas: Canvas, area: Rect, title: str = "", details: bool = False) -> Rect:
    """Draw a bordered box, and return the area inside it.

    Word mode reads a box of the selected row's `details` only when it is asked to look at the row.
    """
    if isinstance(canvas, Outline):
        canvas.begin_panel(area, title, details)
        return area.inset(2, 1)
    canvas.fill(area, styles.PANEL)
    rule = "─" * (area.width - 2)
    canvas.text(area.x, area.y, f"╭{rule}╮", styles.BORDER)
    canvas.text(area.x, area.bottom - 1, f"╰{rule}╯", styles.BORDER)
    for y in range(area.y + 1, area.bottom - 1):
        canvas.text(area.x, y, "│", styles.BORDER)
        canvas.text(area.right - 1, y, "│", styles.BORDER)
    if title:
        canvas.centre(area, area.y, f" {clip(title, area.width - 6)} ", styles.TITLE)
    return area.inset(2, 1)


def draw_hints(canvas: Canvas, hints: Hints) -> None:
    """Draw key hints on the bottom row, dropping the last but one until they fit."""
    if isinstance(canvas, Outline):
        canvas.hints += hints
        return
    shown = [(canvas.key_names.get(keys, keys), meaning) for keys, meaning in hints]
    while len(shown) > 1 and hints_width(shown, gap=2) > canvas.width - 2:
        del shown[-2]
    gap = 3 if hints_width(shown, gap=3) <= canvas.width - 2 else 2
    canvas.fill(Rect(0, canvas.height - 1, canvas.width, 1), styles.BAR)
    draw_hints_at(canvas, (canvas.width - hints_width(shown, gap)) // 2, shown, gap)


def draw_hints_at(canvas: Canvas, x: int, hints: Hints, gap: int) -> None:
    """Draw key hints on the bottom row, starting at column `x`."""
    y = canvas.height - 1
    for keys, meaning in hints:
        x = canvas.text(x, y, keys, styles.BAR_KEY)
        x = canvas.text(x + 1, y, meaning, styles.BAR_TEXT) + gap


def above_hints(canvas: Canvas) -> Rect:
    return Rect(0, 0, canvas.width, canvas.height - 1)


def hints_width(hints: Hints, gap: int) -> int:
    return sum(width(keys) + 1 + width(meaning) + gap for keys, meaning in hints) - gap


@lru_cache(maxsize=8)
def _backdrop(sky: Sky, columns: int, rows: int, smooth: bool) -> list[list[Cell]]:
    landscape = SkyBackdrop(sky, range(columns), rows * 3 // 4 - 2, smooth)
    return [landscape.row(y) for y in range(rows)]
