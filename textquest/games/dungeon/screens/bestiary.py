"""The bestiary screen, which fills as the player meets creatures and tries weapons on them."""

from collections.abc import Sequence

from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import style
from textquest.canvas.text_width import wrap
from textquest.core.game import Content
from textquest.core.geometry import Rect
from textquest.games.dungeon.player_records import BESTIARY_FILE, MET, BestiaryFacts
from textquest.games.dungeon.rules.damage_dice import IMMUNE, RESISTS, TYPES, WEAK, effectiveness_of
from textquest.games.dungeon.screens import palette
from textquest.games.dungeon.screens.story import CAVE
from textquest.games.dungeon.table_loader import load_tables
from textquest.play.session import load_records
from textquest.ui import styles
from textquest.ui.decorations import draw_backdrop
from textquest.ui.list_with_details import UNKNOWN_NAME, ListWithDetails
from textquest.ui.menu import Item
from textquest.ui.shell import Shell

CAMPAIGN_CREATURES = 24  # The campaign has the table's first rows, and the rest are endless ones.
EFFECTIVENESS_STYLES = {
    WEAK: styles.TITLE,
    RESISTS: styles.ALARM,
    IMMUNE: styles.ALARM,
    "": styles.TEXT,
}


class BestiaryScene(ListWithDetails):
    list_width = 23

    def __init__(
        self,
        shell: Shell,
        learnt: BestiaryFacts | None = None,
        content: Content | None = None,
        endless: bool = False,
    ) -> None:
        """Show the `learnt` facts of a run in progress, or else the facts that are saved."""
        super().__init__(shell)
        self._learnt = load_records(shell, BESTIARY_FILE) if learnt is None else learnt
        left_out = set() if endless else _outside_campaign(self._learnt, content)
        kinds = load_tables(content=content).creatures.values()
        self._kinds = [kind for kind in kinds if kind.name not in left_out]
        met = [n for n, kind in enumerate(self._kinds) if (kind.name, MET) in self._learnt]
        self.title = f"Bestiary: {len(met)} of {len(self._kinds)}"
        self.menu.index = min(met, default=0)

    def items(self) -> Sequence[Item]:
        names = (kind.name for kind in self._kinds)
        return [Item(name if (name, MET) in self._learnt else UNKNOWN_NAME) for name in names]

    def draw_behind(self, canvas: Canvas) -> None:
        draw_backdrop(canvas, self.shell.appearance, CAVE)

    def draw_details(self, canvas: Canvas, page: Rect) -> None:
        kind = self._kinds[self.menu.index]
        if (kind.name, MET) not in self._learnt:
            canvas.centre(page, page.y + 4, "You have not met this one yet.", styles.MUTED)
            return
        glyph_style = style(palette.creature_colour(kind), palette.CREATURE_BACKGROUND, bold=True)
        canvas.fill(Rect(page.x, page.y, 8, 3), styles.BAR)
        canvas.text(page.x + 3, page.y + 1, kind.glyph, glyph_style)
        canvas.text(page.x + 10, page.y, kind.name, styles.TITLE)
        canvas.text(page.x + 10, page.y + 1, f"{kind.hp}+ HP · {kind.score:,} points", styles.VALUE)
        canvas.text(page.x + 10, page.y + 2, "▼ A guardian" * kind.guardian, styles.MUTED)
        for y, line in enumerate(wrap(kind.about, page.width), page.y + 4):
            canvas.text(page.x, y, line, styles.TEXT)
        for y, (name, share) in enumerate(zip(TYPES, kind.vulnerability, strict=True), page.y + 10):
            canvas.text(page.x, y, name.title(), styles.MUTED)
            if (kind.name, name) in self._learnt:
                effectiveness = effectiveness_of(share)
                words = f"{share:>3}%  {effectiveness}"
                canvas.text(page.x + 11, y, words, EFFECTIVENESS_STYLES[effectiveness])
            else:
                canvas.text(page.x + 11, y, "   ?  not yet tried", styles.BORDER)


def _outside_campaign(learnt: BestiaryFacts, content: Content | None) -> set[str]:
    """Return the endless caverns' own creatures. A pack may use those, so it lists any once met."""
    names = list(load_tables().creatures)[CAMPAIGN_CREATURES:]
    return {name for name in names if not (content and content.pack and (name, MET) in learnt)}
