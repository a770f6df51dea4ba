"""The part of the status bar that only an endless run has: conditions, and the hunter's clock."""

from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import Style, style
from textquest.canvas.contrast import HARM_BACKING
from textquest.canvas.text_width import width
from textquest.core.limits import TICKS_PER_SECOND
from textquest.core.text import clock_time
from textquest.games.dungeon.rules import actors, pressure
from textquest.games.dungeon.rules.actors import Hero
from textquest.games.dungeon.rules.world import World
from textquest.games.dungeon.screens import palette
from textquest.games.dungeon.screens.element_sprites import BADGES
from textquest.ui import styles

URGENT = style(palette.ALARM, HARM_BACKING, bold=True)
CHARGED = "charged"
LABELS = {**BADGES, CHARGED: ("+", palette.HERO)}
NAMED_CLOCK_ROOM = 24  # With fewer columns than this to spare, the clock leaves out the name.


def hero_conditions(hero: Hero) -> list[str]:
    """Return the hero's conditions, the most pressing first."""
    others = {actors.POISONED: hero.poison, actors.AFRAID: hero.fear, CHARGED: hero.charge}
    return [name for name in LABELS if name in hero.conditions or others.get(name)]


def draw_run_status(canvas: Canvas, x: int, world: World, depth: str) -> None:
    """Fill the bar from column `x` with the hero's conditions or else his place, and the clock."""
    clock, paint = _hunter_clock(world, canvas.width - x >= NAMED_CLOCK_ROOM)
    right = canvas.width - width(clock)
    room, names = right - x - 1, hero_conditions(world.hero)
    spelled = sum(len(name) + 1 for name in names) <= room + 1
    for name in names:
        glyph, backing = LABELS[name]
        label = name.title() if spelled else glyph
        x = canvas.text(x, 0, label, style(palette.DARK, backing)) + spelled
    places = f"{depth} · {world.cavern.name}", depth
    canvas.text(x, 0, next((p for p in places if x + width(p) < right), ""), styles.BAR_TEXT)
    canvas.text(right, 0, clock, paint)


def _hunter_clock(world: World, named: bool) -> tuple[str, Style]:
    ticks, hunter = pressure.ticks_left(world), world.level.run.hunter
    if ticks is None or pressure.is_paused(world):
        return "", styles.BAR_TEXT
    if not ticks:
        return " Hunted! ", URGENT
    time = clock_time(ticks + TICKS_PER_SECOND - 1)
    is_near = ticks <= max(pressure.WARNING_SECONDS) * TICKS_PER_SECOND
    return f" {hunter} {time} " if named else f" {time} ", URGENT if is_near else styles.BAR_TEXT
