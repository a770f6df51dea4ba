"""A made-up side-scrolling world, with the kinds of cell that a real one has."""

import random
from functools import cache

from textquest.canvas.canvas import Canvas, Viewport
from textquest.canvas.cell import Cell, blank, style
from textquest.canvas.colour import BLACK, WHITE

WORLD_WIDTH, WORLD_HEIGHT = 600, 60
SKIES = (0x00005F, 0x000087, 0x005FAF, 0x0087D7, 0x5FAFFF)
EARTH, GRASS = 0x875F00, 0x00AF00
GRIT = (style(0x5F5F00, EARTH) | ord("░"), style(0xAF8700, EARTH) | ord("."))
SPRITE_INKS = (0xFF0000, 0xFFD700, 0xFF87FF)


@cache
def world() -> list[list[Cell]]:
    chance = random.Random(1)
    rows = [[blank(SKIES[y // 4 % len(SKIES)])] * WORLD_WIDTH for y in range(WORLD_HEIGHT)]
    for storey in range(14, WORLD_HEIGHT - 7, 18):
        rise = 0
        for x in range(WORLD_WIDTH):
            if x % 7 == 0:
                rise = chance.randrange(4)
            ground = storey - rise
            rows[ground][x] = style(GRASS, SKIES[ground // 4 % len(SKIES)]) | ord("▄")
            for y in range(ground + 1, storey + 6):
                rows[y][x] = chance.choice(GRIT) if chance.random() < 0.25 else blank(EARTH)
            if chance.random() < 0.2:
                y = storey - chance.randrange(5, 12)
                rows[y][x] = style(WHITE, SKIES[y // 4 % len(SKIES)]) | ord("·")
    return rows


def frame(size: tuple[int, int], x: int, y: int, tick: int = 0, status: str = "") -> Canvas:
    """The world from (`x`, `y`), between a status line and a line of hints."""
    width, height = size
    canvas = Canvas(width, height)
    for row, cells in zip(range(1, height - 1), world()[y:], strict=False):
        canvas.paste(0, row, cells[x : x + width])
    for number in range(180):
        pace = abs((tick + number * 5) // 4 % 12 - 6)
        row = number * 7 % WORLD_HEIGHT - y + 1
        if 0 < row < height - 1:
            column = number * 37 % WORLD_WIDTH + pace - x
            canvas.stamp(column, row, "&%@"[number % 3], SPRITE_INKS[number % 3], bold=True)
    canvas.stamp(width // 2, height // 2, "@", WHITE, bold=True)
    canvas.text(
        0, height - 1, "←→ move  ↑ jump  Esc pause".ljust(width, "."), style(0x808080, BLACK)
    )
    canvas.text(0, 0, status, style(WHITE, BLACK, bold=True))
    canvas.viewport = Viewport(1, height - 1, x, y)
    return canvas
