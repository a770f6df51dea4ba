"""The list, under the board, of the enemies that could strike a cell and of their damage."""

from collections import Counter
from collections.abc import Mapping, Sequence

from textquest.canvas.canvas import Canvas
from textquest.core.geometry import Point, Rect
from textquest.games.tactics.rules.danger import Strike
from textquest.games.tactics.screens import palette
from textquest.games.tactics.screens.descriptions import describe_damage
from textquest.games.tactics.screens.enemy_legend import (
    LegendEntry,
    draw_legend,
    legend_fits,
    short_name,
)
from textquest.games.tactics.screens.palette import Piece
from textquest.ui import styles


def draw_strike_list(
    canvas: Canvas, area: Rect, strikes: Sequence[Strike], pieces: Mapping[Point, Piece]
) -> None:
    """List the strikes by kind of enemy, the hardest first, with names if there is room."""
    kinds: Counter[tuple[str, str, str]] = Counter()
    shown: dict[str, Piece] = {}
    for foe, least, most in sorted(strikes, key=lambda strike: -strike.most):
        letters = pieces[foe.cell].glyphs.lower()
        shown.setdefault(letters, pieces[foe.cell])
        kinds[letters, short_name(foe), describe_damage(least, most)] += 1
    named, unnamed = [], []
    for (letters, name, damage), count in kinds.items():
        figures = damage + f" ×{count}" * (count > 1)
        named.append(LegendEntry(shown[letters], f"{name} {figures}"))
        unnamed.append(LegendEntry(shown[letters], figures))
    canvas.fill(area, styles.PANEL)
    draw_legend(canvas, area, named if legend_fits(area, named) else unnamed, palette.BAD)
