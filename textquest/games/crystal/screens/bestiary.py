"""The bestiary, which fills as monsters are met."""

from collections.abc import Sequence

from textquest.canvas.canvas import Canvas
from textquest.canvas.text_width import wrap
from textquest.core.game import Content
from textquest.core.geometry import Rect
from textquest.core.text import counted
from textquest.games.crystal.rules.tables import MonsterKind
from textquest.games.crystal.screens.boss_art import DEFAULT_FIGURE, FIGURES, figure_cells
from textquest.games.crystal.screens.sprite_styles import monster_glyph, monster_style
from textquest.games.crystal.table_loader import kinds
from textquest.ui import styles
from textquest.ui.list_with_details import UNKNOWN_NAME, ListWithDetails
from textquest.ui.menu import Item
from textquest.ui.shell import Shell


class BestiaryScene(ListWithDetails):
    def __init__(self, shell: Shell, met: frozenset[str], content: Content | None = None) -> None:
        super().__init__(shell)
        self._kinds = list(kinds(content).values())
        self._met = met & kinds(content).keys()
        self.title = f"Bestiary: {len(self._met)} of {len(self._kinds)}"
        known = (number for number, kind in enumerate(self._kinds) if kind.name in self._met)
        self.menu.index = next(known, 0)

    def items(self) -> Sequence[Item]:
        return [Item(kind.name if kind.name in self._met else UNKNOWN_NAME) for kind in self._kinds]

    def draw_details(self, canvas: Canvas, page: Rect) -> None:
        kind = self._kinds[self.menu.index]
        if kind.name in self._met:
            self._draw_entry(canvas, page, kind)
        else:
            canvas.centre(page, page.y + 4, "You have not met this one yet.", styles.MUTED)

    def _draw_entry(self, canvas: Canvas, page: Rect, kind: MonsterKind) -> None:
        glyph = monster_glyph(kind, self.shell.appearance)
        frame = page.centred(17, 5)._replace(y=page.y)
        canvas.fill(frame, styles.BAR)
        figure = FIGURES.get(kind.name, DEFAULT_FIGURE)[0] if kind.boss else ("@",)
        rows = [row.replace("@", glyph) for row in figure]
        bottom = frame.y + (frame.height + len(rows)) // 2 - 1
        for x, y, part in figure_cells(frame.x + frame.width // 2, bottom, rows, solid=True):
            canvas.text(x, y, part, monster_style(kind, self.shell.appearance))
        canvas.centre(page, page.y + 6, kind.name, styles.TITLE)
        hits = counted(kind.hp, "hit") + (" or more" if kind.hp_per_stage else "")
        canvas.centre(page, page.y + 7, f"{hits} · {kind.score:,} points", styles.VALUE)
        calls = f"\n\nBrings: {', '.join(kind.spawns)}." if kind.spawns else ""
        for y, line in enumerate(wrap(kind.about + calls, page.width), page.y + 9):
            canvas.text(page.x, y, line, styles.TEXT)
