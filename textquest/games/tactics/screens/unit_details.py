"""The popup with all of a hero's or an enemy's stats."""

from collections import Counter
from collections.abc import Iterable

from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.canvas.text_width import clip, wrap
from textquest.core.geometry import Rect
from textquest.games.tactics.pictures import PORTRAIT_HEIGHT, PORTRAIT_WIDTH, draw_portrait, picture
from textquest.games.tactics.rules.battlefield import EnemyUnit, HeroUnit
from textquest.games.tactics.rules.items import Item
from textquest.games.tactics.screens.battle_controller import BattleController
from textquest.games.tactics.screens.battle_popups import make_room_below_board
from textquest.games.tactics.screens.descriptions import (
    BEHAVIOURS,
    describe_duties,
    describe_role,
    describe_spell,
)
from textquest.games.tactics.screens.effect_words import describe_condition
from textquest.input.events import Input
from textquest.ui import styles
from textquest.ui.decorations import draw_hints, draw_panel
from textquest.ui.menu_input import is_press
from textquest.ui.outline import Outline
from textquest.ui.shell import Scene

WIDTH = 72
COLUMN = 18


def draw_unit_stats(
    canvas: Canvas, x: int, y: int, unit: HeroUnit | EnemyUnit, appearance: Appearance
) -> None:
    stats = unit.combat
    base = unit.hero.boosted_stats if isinstance(unit, HeroUnit) else unit.enemy.stats
    columns = [
        {name.capitalize(): stat for name, stat in base._asdict().items()},
        {
            "HP": f"{unit.hp}/{stats.hp}",
            "MP": f"{unit.mp}/{stats.mp}",
            "Movement": stats.movement,
            "Defense": stats.defense,
            "Resist": f"{stats.resist}%",
        },
        {
            "Attack Power": stats.ap,
            "Damage": f"{stats.ap}–{2 * stats.ap}",
            "Hit": f"{stats.hit}%",
            "Range": stats.range,
        },
    ]
    draw_portrait(canvas, x, y, picture(unit.picture), appearance)
    for number, column in enumerate(columns):
        left = x + PORTRAIT_WIDTH + 2 + number * COLUMN
        for row, (name, value) in enumerate(column.items(), y):
            canvas.text(left, row, f"{value:>{COLUMN - 2}}", styles.TEXT)
            canvas.text(left, row, name, styles.MUTED)


def unit_heading(unit: HeroUnit | EnemyUnit) -> str:
    if isinstance(unit, EnemyUnit):
        return unit.name + ", the boss" * unit.boss
    return ", ".join(filter(None, (unit.name, f"{unit.hero.race} {unit.hero.hero_class}".strip())))


class UnitDetails(Scene):
    overlay = True

    def __init__(self, controller: BattleController, unit: HeroUnit | EnemyUnit) -> None:
        super().__init__(controller.shell)
        self._controller = controller
        self._unit = unit

    def settle(self) -> None:
        """Read the details out and close, as any key would close them."""
        outline = Outline()
        outline.say(unit_heading(self._unit))
        draw_unit_stats(outline, 0, 0, self._unit, self.shell.appearance)
        outline.say(*(f"{name}: {text}" for name, text in self._notes().items() if text))
        self.shell.announce("\n".join(line for section in outline.read() for line in section))
        self.shell.pop()

    def handle(self, event: Input) -> None:
        if is_press(event):
            self.shell.pop()

    def draw(self, canvas: Canvas) -> None:
        notes = [
            (name if at == 0 else "", line)
            for name, text in self._notes().items()
            if text
            for at, line in enumerate(wrap(text, WIDTH - 14))
        ]
        height = PORTRAIT_HEIGHT + len(notes) + 3
        room = make_room_below_board(canvas, self._controller, self._unit, height)
        inside: Rect = draw_panel(canvas, room.centred(WIDTH, height), unit_heading(self._unit))
        draw_unit_stats(canvas, inside.x, inside.y, self._unit, self.shell.appearance)
        for y, (name, line) in enumerate(notes, inside.y + PORTRAIT_HEIGHT + 1):
            canvas.text(inside.x, y, name, styles.MUTED)
            canvas.text(inside.x + 10, y, clip(line, inside.width - 10), styles.TEXT)
        draw_hints(canvas, [("Click or any key", "back")])

    def _notes(self) -> dict[str, str]:
        unit = self._unit
        conditions = " ".join(map(describe_condition, unit.conditions))
        if isinstance(unit, HeroUnit):
            worn, pack = _list_items(unit.hero.worn), _list_items(unit.hero.pack)
            return {"Is": conditions, "Ally": describe_role(unit), "Wears": worn, "Carries": pack}
        spells = [f"{spell.name}. {describe_spell(spell)}" for spell in unit.spells]
        return {
            "Is": conditions,
            "Nature": BEHAVIOURS[unit.behaviour],
            "Casts": " ".join(spells),
            "Drops": "Nothing more, until the quest is won."
            if unit.has_paid
            else f"{unit.gold:,} gold",
            **describe_duties(self._controller.field, unit),
        }


def _list_items(items: Iterable[Item]) -> str:
    counts = Counter(items).items()
    names = (item.name + f" ×{count}" * (count > 1) for item, count in counts)
    return ", ".join(names) or "Nothing"
