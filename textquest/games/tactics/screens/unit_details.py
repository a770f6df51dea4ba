"""The popup with all of a hero's or an enemy's stats."""

from collections import Counter
from collections.abc import Iterable

from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.canvas.text_width import clip, wrap
from textquest.core.geometry import Rect
from textquest.games.tactics.pictures import PORTRAIT_HEIGHT, PORTRAIT_WIDTH, draw_portrait, picture
from textquest.games.tactics.rules.battlefield import Ally, Foe
from textquest.games.tactics.rules.items import Thing
from textquest.games.tactics.screens.descriptions import BEHAVIOURS, describe_spell
from textquest.input.events import Input, Key, Mouse, Phase
from textquest.ui import styles
from textquest.ui.decorations import above_hints, draw_hints, draw_panel
from textquest.ui.shell import Scene, Shell

WIDTH = 72
COLUMN = 18


def draw_unit_stats(
    canvas: Canvas, x: int, y: int, unit: Ally | Foe, appearance: Appearance
) -> None:
    sheet = unit.sheet
    stats = unit.hero.boosted if isinstance(unit, Ally) else unit.enemy.stats
    columns = [
        {name.capitalize(): stat for name, stat in stats._asdict().items()},
        {
            "HP": f"{unit.hp}/{sheet.hp}",
            "MP": f"{unit.mp}/{sheet.mp}",
            "Movement": sheet.movement,
            "Defense": sheet.defense,
            "Resist": f"{sheet.resist}%",
        },
        {
            "Attack Power": sheet.ap,
            "Damage": f"{sheet.ap}–{2 * sheet.ap}",
            "Hit": f"{sheet.hit}%",
            "Range": sheet.range,
        },
    ]
    draw_portrait(canvas, x, y, picture(unit.picture), appearance)
    for number, column in enumerate(columns):
        left = x + PORTRAIT_WIDTH + 2 + number * COLUMN
        for row, (name, value) in enumerate(column.items(), y):
            canvas.text(left, row, f"{value:>{COLUMN - 2}}", styles.TEXT)
            canvas.text(left, row, name, styles.MUTED)


def unit_heading(unit: Ally | Foe) -> str:
    if isinstance(unit, Foe):
        return unit.name + ", the boss" * unit.boss
    return ", ".join(filter(None, (unit.name, f"{unit.hero.race} {unit.hero.calling}".strip())))


class UnitDetails(Scene):
    overlay = True

    def __init__(self, shell: Shell, unit: Ally | Foe) -> None:
        super().__init__(shell)
        self._unit = unit

    def handle(self, event: Input) -> None:
        pressed = isinstance(event, Key) and event.phase is Phase.PRESS
        if pressed or (isinstance(event, Mouse) and event.kind == "press"):
            self.shell.pop()

    def draw(self, canvas: Canvas) -> None:
        notes = [
            (name if at == 0 else "", line)
            for name, text in self._notes().items()
            if text
            for at, line in enumerate(wrap(text, WIDTH - 14))
        ]
        box = above_hints(canvas).centred(WIDTH, PORTRAIT_HEIGHT + len(notes) + 5)
        inside: Rect = draw_panel(canvas, box, unit_heading(self._unit)).inset(0, 1)
        draw_unit_stats(canvas, inside.x, inside.y, self._unit, self.shell.appearance)
        for y, (name, line) in enumerate(notes, inside.y + PORTRAIT_HEIGHT + 1):
            canvas.text(inside.x, y, name, styles.MUTED)
            canvas.text(inside.x + 10, y, clip(line, inside.width - 10), styles.TEXT)
        draw_hints(canvas, [("Click or any key", "back")])

    def _notes(self) -> dict[str, str]:
        unit = self._unit
        if isinstance(unit, Ally):
            return {"Wears": _list_items(unit.hero.worn), "Carries": _list_items(unit.hero.pack)}
        spells = [f"{spell.name}. {describe_spell(spell)}" for spell in unit.spells]
        return {
            "Nature": BEHAVIOURS[unit.behaviour],
            "Casts": " ".join(spells),
            "Drops": f"{unit.enemy.gold:,} gold",
        }


def _list_items(things: Iterable[Thing]) -> str:
    counts = Counter(things).items()
    names = (thing.name + f" ×{count}" * (count > 1) for thing, count in counts)
    return ", ".join(names) or "Nothing"
