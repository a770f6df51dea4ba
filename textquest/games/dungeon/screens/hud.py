"""The dungeon's status bar and row of key hints."""

from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import style
from textquest.canvas.colour import Colour
from textquest.canvas.text_width import clip, width
from textquest.core.geometry import Rect
from textquest.games.dungeon.rules import flasks, level
from textquest.games.dungeon.rules.actions import FLASK_COMMANDS
from textquest.games.dungeon.rules.actors import HEART_HP, Hero
from textquest.games.dungeon.rules.aiming import keys_move_cursor
from textquest.games.dungeon.rules.weapons import ARROW, weapons_of
from textquest.games.dungeon.rules.world import World
from textquest.games.dungeon.screens import palette
from textquest.games.dungeon.screens.run_hud import draw_run_status
from textquest.input.bindings import Keymap
from textquest.ui import styles
from textquest.ui.decorations import Hints, draw_hints


def draw_hearts(
    canvas: Canvas, x: int, y: int, hero: Hero, bg: Colour, appearance: Appearance
) -> int:
    """Draw the hero's hearts, hollow if damaged and as dots if lost, and return the next column."""
    whole, rest = divmod(hero.hp, HEART_HP)
    full, hollow = "♥♡" if appearance.unicode else "+-"
    heart_style = style(palette.VENOM if hero.poison else palette.HEART, bg, bold=True)
    x = canvas.text(x, y, full * whole + hollow * bool(rest), heart_style)
    return canvas.text(x, y, "·" * (hero.hearts - whole - bool(rest)), style(styles.SLATE, bg))


def draw_top_bar(canvas: Canvas, world: World, progress: str, appearance: Appearance) -> None:
    """Draw the status bar. `progress` is the level or depth, and is left out if it doesn't fit."""
    hero = world.hero
    canvas.fill(Rect(0, 0, canvas.width, 1), styles.BAR)
    x = draw_hearts(canvas, 1, 0, hero, styles.BAR_BACKGROUND, appearance)
    x = canvas.text(x, 0, "♦" * hero.guard, style(palette.SPARK, styles.BAR_BACKGROUND)) + 2
    x = canvas.text(x, 0, hero.weapon, styles.BAR_KEY) + 2
    supplies = {level.ARROWS: hero.arrows, level.BOMBS: hero.bombs, level.KEY: hero.keys}
    if world.level.roguelike:  # The bar is full here, so it leaves out whatever he has none of.
        weapons = world.level.tables.weapons
        supplies[level.ARROWS] *= any(weapons[name].flight == ARROW for name in weapons_of(world))
        supplies = {thing: count for thing, count in supplies.items() if count}
    for thing, count in supplies.items():
        sprite = palette.THINGS[thing]
        x = canvas.text(x, 0, sprite.glyphs, style(sprite.fg, styles.BAR_BACKGROUND))
        x = canvas.text(x, 0, str(count), style(styles.SILVER, styles.BAR_BACKGROUND)) + 2
    if world.level.roguelike:
        x = canvas.text(x, 0, f"${hero.gold}", style(palette.GOLD, styles.BAR_BACKGROUND)) + 2
        draw_run_status(canvas, x, world, progress)
        return
    score = f"{world.score:,} "
    right = canvas.width - len(score)
    room = max(right - x - 2, 0)
    if hero.poison:
        venom = style(palette.VENOM, styles.BAR_BACKGROUND, bold=True)
        canvas.text(x, 0, clip("Poisoned", room), venom)
    else:
        both = f"{progress} · {world.cavern.name}"
        place = both if progress and width(both) <= room else clip(world.cavern.name, room)
        canvas.text(x, 0, place, styles.BAR_TEXT)
    canvas.text(right, 0, score, styles.BAR_KEY)


def draw_bottom_bar(canvas: Canvas, world: World, keymap: Keymap, appearance: Appearance) -> None:
    def key(action: str) -> str:
        return keymap.hint(action, appearance.unicode)

    if keys_move_cursor(world) and world.hero.cursor:
        arrows = " ".join(map(key, ("left", "up", "down", "right")))
        hints = [(key("attack"), "shoot"), (key("next"), "target"), (key("centre"), "centre")]
        draw_hints(canvas, [*hints, (arrows, "cursor"), (key("stop"), "cancel")])
        return
    hints = [
        *_flask_hints(world, keymap, appearance),
        (key("attack"), "attack"),
        *(
            [(key("bomb"), "throw" if world.traits.has("throw_bombs") else "bomb")]
            if world.hero.bombs
            else []
        ),
        *([(key("next"), "weapon")] if len(weapons_of(world)) > 1 else []),
        *([] if keymap.on_pad() else [(key("stop"), "stop")]),
        (key("map"), "map"),
        (key("start"), "gear"),
        (key("select"), "options"),
        ("?", "help"),
    ]
    draw_hints(canvas, hints)


def _flask_hints(world: World, keymap: Keymap, appearance: Appearance) -> Hints:
    """Return the key of each flask on the belt. A pad has a button for only the first."""
    slots = zip(FLASK_COMMANDS, world.hero.belt, strict=False)
    held = [(action, flasks.shown_name(world, name)) for action, name in slots if name]
    if keymap.on_pad():
        held = [("centre", name) for _, name in held[:1]]
    keys = {action: action if keymap.keys[action] else "start" for action, _ in held}
    return [(keymap.hint(keys[action], appearance.unicode), name) for action, name in held]
