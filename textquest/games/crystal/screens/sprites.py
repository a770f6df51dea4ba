"""Drawing the hero, the monsters and everything else that stands on a map."""

from collections.abc import Sequence

from textquest.canvas.cell import Style, style, unpack_style
from textquest.canvas.colour import BLACK, Colour
from textquest.canvas.world_canvas import WorldCanvas
from textquest.core.geometry import clamp
from textquest.games.crystal.rules import sword
from textquest.games.crystal.rules.actors import ASLEEP, Monster
from textquest.games.crystal.rules.hero_damage import HARMLESS_MOODS, IMMUNE_TICKS
from textquest.games.crystal.rules.hero_hits import UNHITTABLE_MOODS
from textquest.games.crystal.rules.level import HEART, SHARD, SWITCH
from textquest.games.crystal.rules.monster_shots import WIND_UP
from textquest.games.crystal.rules.tables import MonsterKind
from textquest.games.crystal.rules.world import World
from textquest.games.crystal.screens import palette
from textquest.games.crystal.screens.boss_art import DEFAULT_FIGURE, FIGURES

HURT_FLASH_TICKS = 6
GEM = (" ▄█▄ ", "█████", " ▀█▀ ")
PLAIN_GEM = (" /^\\ ", "< + >", " \\v/ ")


def draw_static_objects(surface: WorldCanvas, world: World, clock: int) -> None:
    for x, y in world.map.signs:
        surface.text(x, y - 1, "?", style(palette.FLASH, palette.DARK_WOOD, bold=True))
        surface.stamp(x, y, "│", palette.WOOD, bold=False)
    for x, y in world.map.portals:
        _draw_figure(surface, x, y, ("╭─╮", "│ │", "│ │"), palette.PORTAL)
        for row in (0, 1):
            swirl = "░▒"[(clock // 8 + row) % 2]
            surface.text(x, y - row, swirl, style(palette.PORTAL, palette.PORTAL_GLOW))
    if crystal := world.crystal:
        _draw_crystal(surface, *crystal, clock)
    unicode = surface.appearance.unicode
    for (x, y), thing in world.things.items():
        if not surface.seen.contains(x, y):
            continue
        if thing == SHARD:
            surface.stamp(x, y, "♦" if unicode else "$", palette.SHARD, bold=False)
        elif thing == HEART:
            surface.stamp(x, y, "♥" if unicode else "+", palette.HEART)
        elif thing == SWITCH:
            brass = style(palette.BRASS, palette.DARK_WOOD, bold=True)
            surface.text(x, y, "◘" if unicode else "S", brass)
        else:
            kind = world.level.tables.kinds[thing]
            surface.text(x, y, glyph_of(kind, surface), style_of(kind, surface))


def draw_monsters(surface: WorldCanvas, world: World, clock: int) -> None:
    for monster in world.monsters:
        kind = monster.kind
        if kind.boss:
            _draw_boss(surface, monster, clock)
        elif monster.reeling or (kind.shoots and monster.reload <= WIND_UP):
            flash = palette.FLASH if monster.reeling else palette.BULLET
            surface.text(monster.x, monster.y, glyph_of(kind, surface), style(BLACK, flash))
        else:
            surface.text(monster.x, monster.y, glyph_of(kind, surface), style_of(kind, surface))
    for bullet in world.bullets:
        glyph = "•" if surface.appearance.unicode else "-" if bullet.dx else "|"
        surface.stamp(bullet.x, bullet.y, glyph, palette.BULLET)


def draw_hero(surface: WorldCanvas, world: World) -> None:
    hero, body = world.hero, world.hero.body
    for bomb in world.bombs:
        surface.stamp(bomb.x, bomb.y, "¡", palette.CRYSTAL[3])
    for ray in world.rays:
        figure = "-=►" if ray.dx > 0 else "◄=-"
        _draw_figure(surface, ray.x - ray.dx, ray.y, (figure,), palette.CRYSTAL[3])
    blade = sword.blade(world)
    for x in blade:
        tip = "►" if hero.thrust_side > 0 else "◄"
        surface.stamp(x, body.y, tip if x == blade[-1] else "═", palette.BLADE)
    if hero.hearts <= 0:
        surface.stamp(body.x, body.y, "x", palette.HURT)
    elif hero.immune > IMMUNE_TICKS - HURT_FLASH_TICKS:
        surface.text(body.x, body.y, "@", style(BLACK, palette.HURT))
    elif hero.immune // 3 % 2:
        surface.stamp(body.x, body.y, "@", palette.HERO)
    else:
        surface.text(body.x, body.y, "@", style(BLACK, palette.HERO))


def style_of(kind: MonsterKind, surface: WorldCanvas) -> Style:
    bg = BLACK if surface.appearance.by_shape else palette.MONSTER_BACKGROUNDS[kind.colour]
    return style(palette.MONSTERS[kind.colour], bg, bold=True)


def glyph_of(kind: MonsterKind, surface: WorldCanvas) -> str:
    return kind.shape if surface.appearance.by_shape else kind.glyph


def _draw_crystal(surface: WorldCanvas, x: int, y: int, clock: int) -> None:
    for top, row in enumerate(GEM if surface.appearance.unicode else PLAIN_GEM, y - 2):
        for facet, glyph in enumerate(row):
            if glyph != " ":
                colour = palette.CRYSTAL[facet + top - y + 2]
                surface.stamp(x + facet - 2, top, glyph, colour, bold=False)
    dx, dy = ((-4, -1), (3, -3), (4, 0), (-3, -3))[clock // 8 % 4]
    surface.stamp(x + dx, y + dy, "+", palette.FLASH, bold=False)


def _draw_boss(surface: WorldCanvas, boss: Monster, clock: int) -> None:
    kind = boss.kind
    fg = palette.MONSTERS[kind.colour]
    if boss.mood in ("aiming", "diving"):
        fg = palette.HURT
        _draw_figure(surface, boss.goal_x, boss.goal_y, ("▼▼▼",), fg)
    elif boss.reeling:
        fg = palette.FLASH if boss.reeling // 3 % 2 else palette.FADED
    elif kind.shoots and boss.reload <= WIND_UP:
        fg = palette.BULLET
    elif boss.mood == "chanting":
        fg = palette.PORTAL
        _draw_figure(surface, boss.x, boss.y - 2, (("° · °", " ·°· ")[clock // 4 % 2],), fg)
    elif boss.mood == "dazed":
        snore = ("z  ", " z ", "  z")[clock // 6 % 3]
        _draw_figure(surface, boss.x, boss.y - 2, (snore,), palette.HERO)
    elif boss.mood in HARMLESS_MOODS:
        fg = palette.FADED
    frames = FIGURES.get(kind.name, DEFAULT_FIGURE)
    frame = frames[clock // (3 if boss.mood in UNHITTABLE_MOODS else 12) % len(frames)]
    rows = [row.replace("@", glyph_of(kind, surface)) for row in frame]
    bg = None if boss.mood in UNHITTABLE_MOODS else unpack_style(style_of(kind, surface)).bg
    _draw_figure(surface, boss.x, boss.y, rows, fg, bg)


def draw_offscreen_arrow(surface: WorldCanvas, world: World) -> None:
    """On a boss's map, mark the edge of the view with the way to the boss, and then the crystal."""
    boss, crystal = world.boss, world.crystal
    if boss and boss.mood != ASLEEP:
        _point_to(surface, boss.x, boss.y, glyph_of(boss.kind, surface), palette.HURT)
    elif crystal and any(kind.boss for kind, _, _ in world.map.monsters):
        _point_to(surface, *crystal, "♦", palette.CRYSTAL[3])


def _point_to(surface: WorldCanvas, x: int, y: int, glyph: str, colour: Colour) -> None:
    seen = surface.seen
    if not seen.contains(x, y):
        arrow = "◄" if x < seen.x else "►" if x >= seen.right else "▲" if y < seen.y else "▼"
        left, row = clamp(x - 1, seen.x, seen.right - 3), clamp(y, seen.y, seen.bottom - 1)
        surface.text(left, row, arrow + glyph + arrow, style(BLACK, colour))


def _draw_figure(
    surface: WorldCanvas, x: int, y: int, rows: Sequence[str], fg: Colour, bg: Colour | None = None
) -> None:
    """Draw a picture whose bottom row is centred on the cell. Its spaces are see-through."""
    for top, row in enumerate(rows, y - len(rows) + 1):
        for left, glyph in enumerate(row, x - len(row) // 2):
            if glyph == " ":
                continue
            if bg is None:
                surface.stamp(left, top, glyph, fg)
            else:
                surface.text(left, top, glyph, style(fg, bg, bold=True))
