"""The equipment screen, which lists and describes everything that the hero carries."""

from collections.abc import Sequence
from functools import partial

from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import style
from textquest.canvas.text_width import wrap
from textquest.core.geometry import Rect
from textquest.core.limits import TICKS_PER_SECOND
from textquest.core.text import counted
from textquest.games.dungeon.kit import KIT
from textquest.games.dungeon.rules import level
from textquest.games.dungeon.rules.actors import HEART_HP, MAX_CARRIED, PIECES_PER_HEART
from textquest.games.dungeon.rules.damage_dice import TYPES
from textquest.games.dungeon.rules.game import Dungeon
from textquest.games.dungeon.rules.inventory import ARROWS_PER_LEVEL
from textquest.games.dungeon.rules.tables import Weapon
from textquest.games.dungeon.rules.weapons import change_toward
from textquest.games.dungeon.screens import palette
from textquest.games.dungeon.screens.hud import draw_hearts
from textquest.games.dungeon.screens.view import heading
from textquest.play.realtime_scene import RealTimeScene
from textquest.ui import styles
from textquest.ui.decorations import Hints
from textquest.ui.list_with_details import ListWithDetails
from textquest.ui.menu import Item
from textquest.ui.shell import Shell

SUPPLIES = {
    level.ARROWS: f"For a bow. Each new level gives you {ARROWS_PER_LEVEL} more, and you can carry "
    f"{MAX_CARRIED}.",
    level.BOMBS: "Elemental. A blast opens cracked walls, and hurts everyone within two tiles, you "
    "too.",
    level.KEY: "Any key opens any gate on this level, once. There are just enough.",
    level.PIECE: f"Every level hides two, and {PIECES_PER_HEART} make a heart of {HEART_HP} HP.",
}


class EquipmentScene(ListWithDetails):
    overlay = True
    title = "Equipment"
    list_width = 30
    min_height = 19

    def __init__(self, shell: Shell, play: RealTimeScene[Dungeon]) -> None:
        super().__init__(shell)
        self._play, self._world = play, play.session.game.world
        self._names = [*self._world.hero.gear, *SUPPLIES]
        self.menu.index = self._names.index(self._world.hero.weapon)

    def items(self) -> Sequence[Item]:
        hero, resume = self._world.hero, self.shell.pop
        gear = [
            Item(name, partial(self._wield, name), "in hand" * (name == hero.weapon))
            for name in hero.gear
        ]
        return [
            *gear,
            Item("Arrows", resume, str(hero.arrows)),
            Item("Bombs", resume, str(hero.bombs)),
            Item("Keys", resume, str(hero.keys)),
            Item("Pieces of heart", resume, f"{hero.pieces} of {PIECES_PER_HEART}"),
        ]

    def hints(self) -> Hints:
        select, back = super().hints()
        name, world = self._names[self.menu.index], self._world
        other = name in world.level.tables.weapons and name != world.hero.weapon
        return [select, ("Enter", "wield it" if other else "play on"), back]

    def draw_details(self, canvas: Canvas, page: Rect) -> None:
        name, tables = self._names[self.menu.index], self._world.level.tables
        sprite = palette.sprite_of(name, tables)
        glyph_style = style(sprite.fg, styles.PANEL_BACKGROUND, bold=True)
        x = canvas.text(page.x, page.y, sprite.glyphs, glyph_style)
        canvas.text(x + 1, page.y, self.menu.selected.label, styles.TITLE)
        about = SUPPLIES.get(name) or tables.item(name).about
        lines = wrap(about, page.width)
        for y, line in enumerate(lines, page.y + 2):
            canvas.text(page.x, y, line, styles.TEXT)
        figures = _weapon_stats(tables.weapons[name]) if name in tables.weapons else []
        for y, (what, figure) in enumerate(figures, page.y + 3 + len(lines)):
            canvas.text(page.x, y, what, styles.MUTED)
            canvas.text(page.x + 11, y, figure, styles.VALUE)
        self._draw_status(canvas, page)

    def _draw_status(self, canvas: Canvas, page: Rect) -> None:
        game, hero, y = self._play.session.game, self._world.hero, page.bottom - 3
        x = draw_hearts(canvas, page.x, y, hero, styles.PANEL_BACKGROUND, self.shell.appearance)
        canvas.text(x + 1, y, f"{hero.hp}/{hero.full_hp} HP", styles.MUTED)
        canvas.text(page.x, y + 1, wrap(heading(game), page.width)[0], styles.MUTED)
        if password := KIT.password(game.setup):
            canvas.text(page.x, y + 2, f"Password: {password}", styles.VALUE)

    def _wield(self, name: str) -> None:
        """Change weapon by stepping the game with ordinary actions, so that replays record it."""
        game, hero = self._play.session.game, self._world.hero
        is_weapon = name in game.world.level.tables.weapons
        while is_weapon and name != hero.weapon and game.status == "playing":
            self._play.step("lower" if hero.aiming else change_toward(game.world, name))
        self.shell.pop()


def _weapon_stats(weapon: Weapon) -> list[tuple[str, str]]:
    dice = [(kind.title(), str(some)) for kind, some in zip(TYPES, weapon.damage, strict=True)]
    reach = 1 if weapon.shape == "sweep" else weapon.reach
    return [
        *(row for row in dice if row[1]),
        ("Reach", counted(reach, "tile")),
        ("Speed", f"{TICKS_PER_SECOND / weapon.recovery:.1f} blows a second"),
    ]
