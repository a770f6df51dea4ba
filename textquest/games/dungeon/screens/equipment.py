"""The equipment screen, which lists and describes everything that the hero carries."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import style
from textquest.canvas.text_width import wrap
from textquest.core.geometry import Rect
from textquest.core.limits import TICKS_PER_SECOND
from textquest.core.text import counted
from textquest.games.dungeon.kit import KIT
from textquest.games.dungeon.rules import flasks, level
from textquest.games.dungeon.rules.actions import FLASK_COMMANDS, LEAVE
from textquest.games.dungeon.rules.actors import HEART_HP, MAX_CARRIED, PIECES_PER_HEART
from textquest.games.dungeon.rules.damage_dice import TYPES
from textquest.games.dungeon.rules.game import Dungeon
from textquest.games.dungeon.rules.inventory import ARROWS_PER_LEVEL
from textquest.games.dungeon.rules.tables import Weapon
from textquest.games.dungeon.rules.weapons import change_toward, weapons_of
from textquest.games.dungeon.screens.hud import draw_hearts
from textquest.games.dungeon.screens.run_summary import hero_title
from textquest.games.dungeon.screens.thing_sprites import thing_sprite
from textquest.games.dungeon.screens.view import heading
from textquest.play.realtime_scene import RealTimeScene
from textquest.ui import styles
from textquest.ui.decorations import Hints
from textquest.ui.list_with_details import ListWithDetails
from textquest.ui.menu import Item
from textquest.ui.shell import Shell

PLAY_ON = "play on"
UNKNOWN_FLASK = "You don't know what this flask does. Use it to find out."
SUPPLIES = {
    level.ARROWS: f"For a bow. Each new level gives you {ARROWS_PER_LEVEL} more, and you can carry "
    f"{MAX_CARRIED}.",
    level.BOMBS: "Elemental. A blast opens cracked walls, and hurts everyone within two tiles, you "
    "too.",
    level.KEY: "Any key opens any gate on this level, once. There are just enough.",
    level.PIECE: f"Every level hides two, and {PIECES_PER_HEART} make a heart of {HEART_HP} HP.",
}


class Row(NamedTuple):
    thing: str
    item: Item
    about: str
    verb: str = PLAY_ON  # This says what Enter does.


class EquipmentScene(ListWithDetails):
    overlay = True
    title = "Equipment"
    list_width = 30
    min_height = 19

    def __init__(self, shell: Shell, play: RealTimeScene[Dungeon]) -> None:
        super().__init__(shell)
        self._play, self._world = play, play.session.game.world
        self._rows = [*self._weapon_rows(), *self._flask_rows(), *self._other_rows()]
        self.menu.index = [row.thing for row in self._rows].index(self._world.hero.weapon)

    def items(self) -> Sequence[Item]:
        return [row.item for row in self._rows]

    def hints(self) -> Hints:
        select, back = super().hints()
        return [select, ("Enter", self._rows[self.menu.index].verb), back]

    def draw_details(self, canvas: Canvas, page: Rect) -> None:
        (name, item, about, _), tables = self._rows[self.menu.index], self._world.level.tables
        sprite = thing_sprite(self._world, name)
        glyph_style = style(sprite.fg, styles.PANEL_BACKGROUND, bold=True)
        x = canvas.text(page.x, page.y, sprite.glyphs, glyph_style)
        canvas.text(x + 1, page.y, item.label, styles.TITLE)
        lines = wrap(about, page.width)
        for y, line in enumerate(lines, page.y + 2):
            canvas.text(page.x, y, line, styles.TEXT)
        figures = _weapon_stats(tables.weapons[name]) if name in tables.weapons else []
        for y, (what, figure) in enumerate(figures, page.y + 3 + len(lines)):
            canvas.text(page.x, y, what, styles.MUTED)
            canvas.text(page.x + 11, y, figure, styles.VALUE)
        self._draw_status(canvas, page)

    def _weapon_rows(self) -> Iterator[Row]:
        hero, weapons = self._world.hero, self._world.level.tables.weapons
        for name in weapons_of(self._world):
            item = Item(name, partial(self._wield, name), "in hand" * (name == hero.weapon))
            yield Row(name, item, weapons[name].about, PLAY_ON if item.value else "wield it")

    def _flask_rows(self) -> Iterator[Row]:
        world, keymap = self._world, self.shell.keymap(KIT.name)
        for action, name in zip(FLASK_COMMANDS, world.hero.belt, strict=False):
            if name:
                known = flasks.is_known(world, name)
                about = world.level.tables.consumables[name].about if known else UNKNOWN_FLASK
                label = name if known else flasks.shown_name(world, name).capitalize()
                key = (
                    "belt" if self.shell.on_pad or not keymap.keys[action] else keymap.hint(action)
                )
                yield Row(name, Item(label, partial(self._use, action), key), about, "use it")

    def _other_rows(self) -> Iterator[Row]:
        hero, relics, resume = self._world.hero, self._world.level.tables.relics, self.shell.pop
        yield from (Row(n, Item(n, resume), relics[n].about) for n in hero.gear if n in relics)
        counts = {
            level.ARROWS: ("Arrows", str(hero.arrows)),
            level.BOMBS: ("Bombs", str(hero.bombs)),
            level.KEY: ("Keys", str(hero.keys)),
            level.PIECE: ("Pieces of heart", f"{hero.pieces} of {PIECES_PER_HEART}"),
        }
        for name, (label, count) in counts.items():
            yield Row(name, Item(label, resume, count), SUPPLIES[name])
        if self._world.level.roguelike:
            gold = Item("Gold", resume, str(hero.gold))
            yield Row(level.SHOP, gold, "Treasure gives it, and shops take it.")

    def _use(self, action: str) -> None:
        self.shell.pop()
        if self._world.choosing:  # The game was paused just as an offer opened.
            self._play.step(LEAVE)
        if self._play.session.game.status == "playing":
            self._play.step(action)

    def _draw_status(self, canvas: Canvas, page: Rect) -> None:
        game, hero, y = self._play.session.game, self._world.hero, page.bottom - 3
        x = draw_hearts(canvas, page.x, y, hero, styles.PANEL_BACKGROUND, self.shell.appearance)
        canvas.text(x + 1, y, f"{hero.hp}/{hero.full_hp} HP", styles.MUTED)
        canvas.text(page.x, y + 1, wrap(heading(game), page.width)[0], styles.MUTED)
        if password := KIT.password(game.setup):
            canvas.text(page.x, y + 2, f"Password: {password}", styles.VALUE)
        elif game.endless:
            canvas.text(page.x, y + 2, hero_title(game), styles.VALUE)

    def _wield(self, name: str) -> None:
        """Change weapon by stepping the game with ordinary actions, so that replays record it."""
        game, hero = self._play.session.game, self._world.hero
        while name != hero.weapon and game.status == "playing":
            change = "lower" if hero.aiming else change_toward(game.world, name)
            self._play.step(LEAVE if game.world.choosing else change)
        self.shell.pop()


def _weapon_stats(weapon: Weapon) -> list[tuple[str, str]]:
    dice = [(kind.title(), str(some)) for kind, some in zip(TYPES, weapon.damage, strict=True)]
    reach = 1 if weapon.shape == "sweep" else weapon.reach
    return [
        *(row for row in dice if row[1]),
        ("Reach", counted(reach, "tile")),
        ("Speed", f"{TICKS_PER_SECOND / weapon.recovery:.1f} blows a second"),
    ]
