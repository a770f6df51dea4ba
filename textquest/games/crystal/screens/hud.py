"""The status bar and the bar of key hints."""

from functools import lru_cache
from typing import NamedTuple

from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import Style, style
from textquest.canvas.colour import BLACK, Colour
from textquest.canvas.text_width import clip, width
from textquest.core.geometry import Rect
from textquest.core.limits import TICKS_PER_SECOND
from textquest.core.text import clock_time
from textquest.games.crystal.kit import KIT
from textquest.games.crystal.level_loader import FIRST_MAP_NAME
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


class BossMeter(NamedTuple):
    name: str
    cells: int  # This many of the meter's cells are full.
    colour: Colour
    label: str
    label_style: Style


class TopBar(NamedTuple):
    """Everything that the top bar shows. It seldom changes, so its picture is cached."""

    hearts: int
    score: int
    seconds: int
    drag: bool
    air_cells: int | None  # It is None while the hero has all his breath.
    boss: BossMeter | None
    level_label: str
    map_name: str
    map_key: tuple[map_key.KeyEntry, ...]


def draw_top_bar(canvas: Canvas, game: Crystal, seen: Rect, appearance: Appearance) -> None:
    world = game.world
    hero, boss = world.hero, world.boss
    bar = TopBar(
        hero.hearts,
        game.score,
        game.tick // TICKS_PER_SECOND,
        hero.drag,
        -(-hero.breath * AIR_CELLS // BREATH_TICKS) if hero.breath < BREATH_TICKS else None,
        _boss_meter(boss, world) if boss and boss.mood != ASLEEP else None,
        _level_label(game),
        _place_name(world),
        map_key.entries_on_screen(world, seen, appearance),
    )
    canvas.copy_row(0, _top_bar_picture(bar, canvas.width, appearance.unicode))


def _level_label(game: Crystal) -> str:
    label, pack = KIT.level_label(game.setup), game.setup.pack
    return f"Level {label}" * (len(pack.levels) > 1) if pack and label else label


def _place_name(world: World) -> str:
    """Return the map's name or, if the level's one map has not been named, the level's title."""
    is_unnamed = len(world.level.maps) == 1 and world.map.name == FIRST_MAP_NAME
    return world.level.title if is_unnamed else world.map.name


@lru_cache(maxsize=4)
def _top_bar_picture(bar: TopBar, columns: int, unicode: bool) -> Canvas:
    canvas = Canvas(columns, 1, styles.BAR)
    x = draw_meter(canvas, 1, bar.hearts, HEARTS, "♥·" if unicode else "+·", palette.HEART) + 2
    score_and_time = f"{bar.score:,}  {clock_time(bar.seconds * TICKS_PER_SECOND):>5} "
    right = columns - len(score_and_time)
    canvas.text(right, 0, score_and_time, styles.BAR_TEXT)
    if bar.drag:
        right -= 8
        canvas.text(right, 0, " DRAG ", styles.SELECTED)
    if bar.air_cells is not None:
        x = canvas.text(x, 0, "Air ", styles.BAR_TEXT)
        colour = palette.SPRAY if bar.air_cells > 2 else palette.HURT
        x = draw_meter(canvas, x, bar.air_cells, AIR_CELLS, "■·", colour) + 2
    entries = bar.map_key
    if bar.boss:
        x = _draw_boss_meter(canvas, bar.boss, x, right)
    else:
        if bar.level_label:
            x = canvas.text(x, 0, bar.level_label + " ", styles.BAR_KEY)
        name = clip(bar.map_name, right - x - map_key.GAP)
        # The map's name gives way to a key of several entries, if there is no room for both.
        if len(entries) < 2 or x + width(name) + map_key.GAP + map_key.full_width(entries) <= right:
            x = canvas.text(x, 0, name, styles.BAR_TEXT)
    map_key.draw_map_key(canvas, entries, x + map_key.GAP, right)
    return canvas


def _boss_meter(boss: Monster, world: World) -> BossMeter:
    fight = world.fight
    return BossMeter(
        boss.kind.name,
        -(-boss.hp * BOSS_CELLS // boss.kind.full_hp(world.level.stage)),
        palette.FURY if fight and fight.phase else palette.HURT,
        *(_ward_label(fight, world) if fight else ("", styles.BAR_TEXT)),
    )


def _draw_boss_meter(canvas: Canvas, boss: BossMeter, x: int, right: int) -> int:
    """Draw a boss's name, its health and whether it can be hurt. Return the next column."""
    name, room = boss.name, right - x - BOSS_CELLS - len(boss.label) - 4
    if width(name) > room:
        name = name.removesuffix(" Dracon Lord").removeprefix("Crystal ")
    x = canvas.text(x, 0, clip(name, room) + " ", styles.BAR_KEY)
    x = draw_meter(canvas, x, boss.cells, BOSS_CELLS, "█░", boss.colour)
    return canvas.text(x + 1, 0, boss.label, boss.label_style) if boss.label else x


def _ward_label(fight: Fight, world: World) -> tuple[str, Style]:
    if fight.exposed:
        return " Strike ", style(BLACK, palette.HERO, bold=True)
    kills = round_of(fight, world).kills
    return f" Slay {kills - fight.kills} " if kills else " Warded ", WARD_STYLE


def draw_bottom_bar(canvas: Canvas, world: World, keymap: Keymap, appearance: Appearance) -> None:
    on_pad, key_names = keymap.on_pad(), tuple(canvas.key_names.items())
    bar = _hints_picture(world.powers, keymap, on_pad, key_names, canvas.width, appearance.unicode)
    canvas.copy_row(canvas.height - 1, bar)


@lru_cache(maxsize=4)
def _hints_picture(
    powers: frozenset[Power],
    keymap: Keymap,
    on_pad: bool,
    key_names: tuple[tuple[str, str], ...],
    columns: int,
    unicode: bool,
) -> Canvas:
    def keys(*actions: str) -> str:
        return " ".join(keymap.hint(action, unicode) for action in actions)

    # On a gamepad, a leap is two buttons and a high jump is two jumps.
    high = keys("jump", "jump") if on_pad else keys("crystal_jump")
    hints = [
        *([] if powers else [(keys("left", "right"), "move")]),
        (keys("jump"), "jump"),
        *([] if on_pad else [(keys("jump_left", "jump_right"), "leap")]),
        (keys("thrust_left", "thrust_right"), "sword"),
        *([(high, "high")] if Power.CRYSTAL_JUMP in powers else []),
        *(
            [(keys("bomb_left", "bomb_right"), f"bomb {sprites.BOMB}")]
            if Power.BOMB in powers
            else []
        ),
        (keys("drag"), "drag") if on_pad else (keys("down"), "stop"),
        (keys("pause"), "pause"),
        ("?", "help"),
    ]
    canvas = Canvas(columns, 1)
    canvas.key_names = dict(key_names)
    draw_hints(canvas, hints)
    return canvas
