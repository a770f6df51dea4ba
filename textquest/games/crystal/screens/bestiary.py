"""The bestiary, which fills as monsters are met."""

from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import style
from textquest.canvas.width import wrap
from textquest.core.geometry import Rect
from textquest.core.text import counted
from textquest.games.crystal.bestiary import kinds
from textquest.games.crystal.rules.level import Kind
from textquest.games.crystal.screens import palette
from textquest.games.crystal.screens.figures import FIGURES
from textquest.input.events import Input
from textquest.ui import styles
from textquest.ui.frame import above_hints, draw_backdrop, draw_hints, draw_panel
from textquest.ui.menu import Item, Menu
from textquest.ui.scene import Scene, menu_action
from textquest.ui.shell import Shell

LIST_WIDTH = 27


class BestiaryScene(Scene):
    def __init__(self, shell: Shell, met: frozenset[str]) -> None:
        super().__init__(shell)
        self._kinds = list(kinds().values())
        self._met = met & kinds().keys()
        items = [Item(kind.name if kind.name in met else "· · ·") for kind in self._kinds]
        self.menu = Menu(lambda: items)

    def handle(self, event: Input) -> None:
        if menu_action(event) == "back":
            self.shell.pop()
        else:
            self.menu.handle(event)

    def draw(self, canvas: Canvas) -> None:
        look = self.shell.look
        draw_backdrop(canvas, look)
        room = above_hints(canvas)
        box = room.centred(74, min(len(self._kinds) + 4, room.height - 2))
        title = f"Bestiary: {len(self._met)} of {len(self._kinds)}"
        inside = draw_panel(canvas, box, title).inset(0, 1)
        self.menu.draw(canvas, inside._replace(width=LIST_WIDTH))
        page = Rect(
            inside.x + LIST_WIDTH + 4, inside.y, inside.width - LIST_WIDTH - 6, inside.height
        )
        kind = self._kinds[self.menu.index]
        if kind.name in self._met:
            self._draw_entry(canvas, page, kind)
        else:
            canvas.centre(page, page.y + 4, "You have not met this one yet.", styles.QUIET)
        draw_hints(canvas, [("↑↓" if look.unicode else "Up Down", "select"), ("Esc", "back")])

    def _draw_entry(self, canvas: Canvas, page: Rect, kind: Kind) -> None:
        glyph = kind.shape if self.shell.look.by_shape else kind.glyph
        frame = page.centred(17, 5)._replace(y=page.y)
        canvas.fill(frame, styles.BAR)
        figure = FIGURES[kind.name][0] if kind.boss else ("@",)
        ink = style(palette.MONSTERS[kind.colour], styles.BAR_PAPER, bold=True)
        for y, row in enumerate(figure, frame.y + (frame.height - len(figure)) // 2):
            canvas.centre(frame, y, row.replace("@", glyph), ink)
        canvas.centre(page, page.y + 6, kind.name, styles.TITLE)
        hits = counted(kind.hp, "hit") + (" or more" if kind.hp_per_stage else "")
        canvas.centre(page, page.y + 7, f"{hits} · {kind.score:,} points", styles.VALUE)
        calls = f"\n\nBrings: {', '.join(kind.spawns)}." if kind.spawns else ""
        for y, line in enumerate(wrap(kind.about + calls, page.width), page.y + 9):
            canvas.text(page.x, y, line, styles.TEXT)
