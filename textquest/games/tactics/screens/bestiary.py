"""The bestiary: each kind of enemy, its spell, and how the party would fare against it."""

from collections.abc import Sequence

from textquest.canvas.canvas import Canvas
from textquest.canvas.text_width import clip, pad
from textquest.core.geometry import Rect
from textquest.games.tactics import table_loader
from textquest.games.tactics.pictures import PORTRAIT_HEIGHT, PORTRAIT_WIDTH, draw_portrait, picture
from textquest.games.tactics.rules.combat import blow_damage, spell_damage
from textquest.games.tactics.rules.items import Spell
from textquest.games.tactics.rules.party import Hero, Party
from textquest.games.tactics.rules.quest import Enemy, Quest
from textquest.games.tactics.rules.stats import CombatStats
from textquest.games.tactics.screens.descriptions import describe_damage, describe_spell
from textquest.games.tactics.screens.effect_words import explain
from textquest.games.tactics.screens.tabbed_screen import TabbedScreen
from textquest.ui import styles
from textquest.ui.decorations import draw_panel
from textquest.ui.list_picker import ListRow
from textquest.ui.panels import below, draw_wrapped, split_columns
from textquest.ui.shell import Shell

LIST_WIDTH = 28
FIGURE_COLUMNS = 15
NAME_COLUMNS, DAMAGE_COLUMNS = 12, 9


class Bestiary(TabbedScreen):
    can_choose = False

    def __init__(self, shell: Shell, quest: Quest, party: Party, at: Enemy | None = None) -> None:
        """Open at the enemy `at`, or else at the first of the quest's enemies."""
        super().__init__(shell)
        self._party = party
        placed = sorted(quest.enemies, key=lambda each: (not each.boss, each.enemy.gold))
        here = list(dict.fromkeys(each.enemy for each in placed))
        presets = sorted(
            table_loader.enemies(content=quest.content).values(), key=lambda enemy: enemy.gold
        )
        self._pages = ({"In this quest": here} if here else {}) | {"Every enemy": presets}
        self.picker.index = here.index(at) if at and at in here else 0

    def tabs(self) -> Sequence[str]:
        return list(self._pages)

    def rows(self) -> Sequence[ListRow]:
        return [ListRow(enemy.name) for enemy in self._page()]

    def draw_content(self, canvas: Canvas, room: Rect) -> None:
        left, right = split_columns(room, LIST_WIDTH)
        self.picker.draw(canvas, draw_panel(canvas, left, "Bestiary"), self.on_top)
        enemy = self._page()[self.picker.index]
        page = draw_panel(canvas, right, enemy.name, details=True)
        draw_portrait(canvas, page.x, page.y, picture(enemy.picture), self.shell.appearance)
        _draw_figures(canvas, split_columns(page, PORTRAIT_WIDTH + 2)[1], enemy)
        heroes = self._party.heroes
        table = below(page, page.height - len(heroes) - 2)
        text = below(page._replace(height=table.y - page.y), PORTRAIT_HEIGHT + 1)
        for spell in enemy.spells:
            text = draw_wrapped(
                canvas, text, f"{spell.name}: {describe_spell(spell)}.", styles.VALUE
            )
            text = draw_wrapped(canvas, text, _advice(spell), styles.MUTED)
        _draw_match_ups(canvas, table, enemy, heroes)

    def _page(self) -> list[Enemy]:
        return list(self._pages.values())[self.tab]


def _advice(spell: Spell) -> str:
    tends = "It tends the friends that it sees." * spell.heals
    minds = "It avoids hitting its own side." * spell.friendly_fire
    return " ".join(filter(None, (tends, minds, explain(spell.effects))))


def _draw_figures(canvas: Canvas, area: Rect, enemy: Enemy) -> None:
    stats = enemy.combat
    columns = (
        {"HP": stats.hp, "MP": stats.mp, "Defense": stats.defense, "Resist": f"{stats.resist}%"},
        {"AP": stats.ap, "Hit": f"{stats.hit}%", "Range": stats.range, "Movement": stats.movement},
    )
    for number, column in enumerate(columns):
        x = area.x + number * (FIGURE_COLUMNS + 2)
        for y, (name, value) in enumerate(column.items(), area.y):
            canvas.text(x, y, f"{value:>{FIGURE_COLUMNS}}", styles.TEXT)
            canvas.text(x, y, name, styles.MUTED)
    canvas.text(area.x, area.y + PORTRAIT_HEIGHT - 1, f"Drops {enemy.gold:,} gold", styles.VALUE)


def _draw_match_ups(canvas: Canvas, area: Rect, enemy: Enemy, heroes: Sequence[Hero]) -> None:
    """Draw the damage that each hero would deal to an enemy, and take from it."""
    sides = "".join(f"{side:^{2 * DAMAGE_COLUMNS}}" for side in ("   Deals by", "   Takes by"))
    means = f"{'weapon':>{DAMAGE_COLUMNS}}{'spell':>{DAMAGE_COLUMNS}}" * 2
    canvas.text(area.x + NAME_COLUMNS, area.y, sides, styles.MUTED)
    canvas.text(area.x + NAME_COLUMNS, area.y + 1, means, styles.MUTED)
    for y, hero in enumerate(heroes, area.y + 2):
        figures = *_damages(hero, enemy.combat), *_damages(enemy, hero.combat)
        name = pad(clip(hero.name, NAME_COLUMNS), NAME_COLUMNS)
        x = canvas.text(area.x, y, name, styles.TITLE)
        canvas.text(x, y, "".join(f"{each:>{DAMAGE_COLUMNS}}" for each in figures), styles.TEXT)


def _damages(attacker: Hero | Enemy, target: CombatStats) -> tuple[str, str]:
    """Return the damage of a blow and of the best spell, which is a dot if there is none."""
    spells = [spell_damage(spell, target) for spell in attacker.spells if not spell.heals]
    blow = describe_damage(*blow_damage(attacker.combat, target.defense))
    return blow, str(max(spells)) if spells else "·"
