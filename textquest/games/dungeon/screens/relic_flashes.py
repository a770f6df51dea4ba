"""The side bar's last row, which names the relics that have just acted."""

from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import style
from textquest.canvas.text_width import clip
from textquest.core.game import Event
from textquest.games.dungeon.rules.world import World
from textquest.games.dungeon.screens import palette
from textquest.ui import styles

FLASH_TICKS = 36
MOST_SHOWN = 3
GLYPHS = style(palette.DARK, palette.GOLD, bold=True)


class RelicFlashes:
    def __init__(self) -> None:
        self._clock = 0
        self._ends: dict[str, int] = {}  # A relic keeps its place for as long as it keeps acting.

    def update(self, events: list[Event]) -> None:
        self._clock += 1
        self._ends |= {e.what: self._clock + FLASH_TICKS for e in events if e.kind == "triggered"}
        self._ends = {name: end for name, end in self._ends.items() if end > self._clock}

    def draw(self, canvas: Canvas, y: int, width: int, world: World) -> None:
        """Draw the glyphs of the last few relics to act, and the name of the very last."""
        relics, x = world.level.tables.relics, 0
        names = [name for name in self._ends if name in relics][-MOST_SHOWN:]
        for name in names:
            x = canvas.text(x, y, relics[name].glyph, GLYPHS) + 1
        if names:
            canvas.text(x, y, clip(names[-1], width - x), styles.TITLE)
