"""The status bar and the bar of key hints."""

from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import Style, style
from textquest.canvas.colour import BLACK
from textquest.canvas.text_width import clip, width
from textquest.core.geometry import Rect
from textquest.core.text import clock_time
from textquest.games.crystal.kit import KIT
from textquest.games.crystal.rules.actors import ASLEEP, BREATH_TICKS, HEARTS, Fight, Monster
from textquest.games.crystal.rules.boss_patterns import round_of
from textquest.games.crystal.rules.game import Crystal
from textquest.games.crystal.rules.powers import Power
from textquest.games.crystal.rules.world import World
from textquest.games.crystal.screens import map_key, palette, sprites
from textquest.games.crystal.screens.pattern_drawing import WARD_STYLE
from textquest.input.bindings import Keymap
from textquest.ui import styles
from textquest.ui.decorations import draw_hints
from textquest.ui.hud import draw_meter

AIR_CELLS = 8
BOSS_CELLS = 16


def draw_top_bar(canvas: Canvas, game: Crystal, seen: Rect, appearance: Appearance) -> None:
    hero = game.world.hero
    canvas.fill(Rect(0, 0, canvas.width, 1), styles.BAR)
    heart = "♥" if appearance.unicode else "+"
    x = draw_meter(canvas, 1, hero.hearts, HEARTS, heart + "·", palette.HEART) + 2
    score_and_time = f"{game.score:,}  {clock_time(game.tick):>5} "
    right = canvas.width - len(score_and_time)
    canvas.text(right, 0, score_and_time, styles.BAR_TEXT)
    if hero.drag:
        right -= 8
        canvas.text(right, 0, " DRAG ", styles.SELECTED)
    if hero.breath < BREATH_TICKS:
        x = canvas.text(x, 0, "Air ", styles.BAR_TEXT)
        left = -(-hero.breath * AIR_CELLS // BREATH_TICKS)
        colour = palette.SPRAY if left > 2 else palette.HURT
        x = draw_meter(canvas, x, left, AIR_CELLS, "■·", colour) + 2
    boss, entries = game.world.boss, map_key.entries_on_screen(game.world, seen, appearance)
    if boss and boss.mood != ASLEEP:
        x = _draw_boss_meter(canvas, boss, game.world, x, right)
    else:
        if label := KIT.level_label(game.setup):
            x = canvas.text(x, 0, label + " ", styles.BAR_KEY)
        name = clip(game.world.map.name, right - x - map_key.GAP)
        # The map's name gives way to a key of several entries, if there is no room for both.
        if len(entries) < 2 or x + width(name) + map_key.GAP + map_key.full_width(entries) <= right:
            x = canvas.text(x, 0, name, styles.BAR_TEXT)
    map_key.draw_map_key(canvas, entries, x + map_key.GAP, right)


def _draw_boss_meter(canvas: Canvas, boss: Monster, world: World, x: int, right: int) -> int:
    """Draw a boss's name, its health and whether it can be hurt. Return the next column."""
    fight = world.fight
    label, label_style = _ward_label(fight, world) if fight else ("", styles.BAR_TEXT)
    name, room = boss.kind.name, right - x - BOSS_CELLS - len(label) - 4
    if width(name) > room:
        name = name.removesuffix(" Dracon Lord").removeprefix("Crystal ")
    x = canvas.text(x, 0, clip(name, room) + " ", styles.BAR_KEY)
    left = -(-boss.hp * BOSS_CELLS // boss.kind.full_hp(world.level.stage))
    colour = palette.FURY if fight and fight.phase else palette.HURT
    x = draw_meter(canvas, x, left, BOSS_CELLS, "█░", colour)
    return canvas.text(x + 1, 0, label, label_style) if label else x


def _ward_label(fight: Fight, world: World) -> tuple[str, Style]:
    if fight.exposed:
        return " Strike ", style(BLACK, palette.HERO, bold=True)
    kills = round_of(fight, world).kills
    return f" Slay {kills - fight.kills} " if kills else " Warded ", WARD_STYLE


def draw_bottom_bar(canvas: Canvas, world: World, keymap: Keymap, appearance: Appearance) -> None:
    def keys(*actions: str) -> str:
        return " ".join(keymap.hint(action, appearance.unicode) for action in actions)

    on_pad = keymap.on_pad()  # On a gamepad, a leap is two buttons and a high jump is two jumps.
    high = keys("jump", "jump") if on_pad else keys("crystal_jump")
    hints = [
        *([] if world.powers else [(keys("left", "right"), "move")]),
        (keys("jump"), "jump"),
        *([] if on_pad else [(keys("jump_left", "jump_right"), "leap")]),
        (keys("thrust_left", "thrust_right"), "sword"),
        *([(high, "high")] if Power.CRYSTAL_JUMP in world.powers else []),
        *(
            [(keys("bomb_left", "bomb_right"), f"bomb {sprites.BOMB}")]
            if Power.BOMB in world.powers
            else []
        ),
        (keys("drag"), "drag") if on_pad else (keys("down"), "stop"),
        (keys("pause"), "pause"),
        ("?", "help"),
    ]
    draw_hints(canvas, hints)
