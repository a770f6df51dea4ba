"""Drawing the hero, the monsters and everything else that stands on a map."""

from textquest.canvas.cell import Style, paint_of, style
from textquest.canvas.colour import BLACK, Colour
from textquest.canvas.world_canvas import Stage
from textquest.core.geometry import clamp
from textquest.games.crystal.rules import sword
from textquest.games.crystal.rules.actors import ASLEEP, Monster
from textquest.games.crystal.rules.hero_damage import HARMLESS, IMMUNE_TICKS
from textquest.games.crystal.rules.hero_hits import OUT_OF_REACH
from textquest.games.crystal.rules.level import HEART, SHARD, SWITCH
from textquest.games.crystal.rules.monster_shots import WIND_UP
from textquest.games.crystal.rules.tables import Kind
from textquest.games.crystal.rules.world import World
from textquest.games.crystal.screens import palette
from textquest.games.crystal.screens.boss_art import FIGURES

WINCE_TICKS = 6
GEM = (" ▄█▄ ", "█████", " ▀█▀ ")
PLAIN_GEM = (" /^\\ ", "< + >", " \\v/ ")


def draw_fixtures(stage: Stage, world: World, clock: int) -> None:
    for x, y in world.map.signs:
        stage.text(x, y - 1, "?", style(palette.FLASH, palette.DARK_WOOD, bold=True))
        stage.stamp(x, y, "│", palette.WOOD, bold=False)
    for x, y in world.map.portals:
        stage.figure(x, y, ("╭─╮", "│ │", "│ │"), palette.PORTAL)
        for row in (0, 1):
            swirl = "░▒"[(clock // 8 + row) % 2]
            stage.text(x, y - row, swirl, style(palette.PORTAL, palette.PORTAL_GLOW))
    if crystal := world.crystal:
        _draw_crystal(stage, *crystal, clock)
    for (x, y), thing in world.things.items():
        if not stage.seen.contains(x, y):
            continue
        if thing == SHARD:
            stage.stamp(x, y, "♦" if stage.look.unicode else "$", palette.SHARD, bold=False)
        elif thing == HEART:
            stage.stamp(x, y, "♥" if stage.look.unicode else "+", palette.HEART)
        elif thing == SWITCH:
            stage.text(
                x,
                y,
                "◘" if stage.look.unicode else "S",
                style(palette.BRASS, palette.DARK_WOOD, bold=True),
            )
        else:
            kind = world.level.tables.kinds[thing]
            stage.text(x, y, glyph_of(kind, stage), style_of(kind, stage))


def draw_monsters(stage: Stage, world: World, clock: int) -> None:
    for monster in world.monsters:
        kind = monster.kind
        if kind.boss:
            _draw_boss(stage, monster, clock)
        elif monster.reeling or (kind.shoots and monster.reload <= WIND_UP):
            flash = palette.FLASH if monster.reeling else palette.BULLET
            stage.text(monster.x, monster.y, glyph_of(kind, stage), style(BLACK, flash))
        else:
            stage.text(monster.x, monster.y, glyph_of(kind, stage), style_of(kind, stage))
    for bullet in world.bullets:
        glyph = "•" if stage.look.unicode else "-" if bullet.dx else "|"
        stage.stamp(bullet.x, bullet.y, glyph, palette.BULLET)


def draw_hero(stage: Stage, world: World) -> None:
    hero, body = world.hero, world.hero.body
    for bomb in world.bombs:
        stage.stamp(bomb.x, bomb.y, "¡", palette.CRYSTAL[3])
    for ray in world.rays:
        stage.figure(ray.x - ray.dx, ray.y, ("-=►" if ray.dx > 0 else "◄=-",), palette.CRYSTAL[3])
    blade = sword.blade(world)
    for x in blade:
        tip = "►" if hero.thrust_side > 0 else "◄"
        stage.stamp(x, body.y, tip if x == blade[-1] else "═", palette.BLADE)
    if hero.hearts <= 0:
        stage.stamp(body.x, body.y, "x", palette.HURT)
    elif hero.immune > IMMUNE_TICKS - WINCE_TICKS:
        stage.text(body.x, body.y, "@", style(BLACK, palette.HURT))
    elif hero.immune // 3 % 2:
        stage.stamp(body.x, body.y, "@", palette.HERO)
    else:
        stage.text(body.x, body.y, "@", style(BLACK, palette.HERO))


def style_of(kind: Kind, stage: Stage) -> Style:
    paper = BLACK if stage.look.by_shape else palette.MONSTER_PAPERS[kind.colour]
    return style(palette.MONSTERS[kind.colour], paper, bold=True)


def glyph_of(kind: Kind, stage: Stage) -> str:
    return kind.shape if stage.look.by_shape else kind.glyph


def _draw_crystal(stage: Stage, x: int, y: int, clock: int) -> None:
    for top, row in enumerate(GEM if stage.look.unicode else PLAIN_GEM, y - 2):
        for facet, glyph in enumerate(row):
            if glyph != " ":
                stage.stamp(x + facet - 2, top, glyph, palette.CRYSTAL[facet + top - y + 2], False)
    dx, dy = ((-4, -1), (3, -3), (4, 0), (-3, -3))[clock // 8 % 4]
    stage.stamp(x + dx, y + dy, "+", palette.FLASH, bold=False)


def _draw_boss(stage: Stage, boss: Monster, clock: int) -> None:
    kind = boss.kind
    ink = palette.MONSTERS[kind.colour]
    if boss.mood in ("aiming", "diving"):
        ink = palette.HURT
        stage.figure(boss.goal_x, boss.goal_y, ("▼▼▼",), ink)
    elif boss.reeling:
        ink = palette.FLASH if boss.reeling // 3 % 2 else palette.FADED
    elif kind.shoots and boss.reload <= WIND_UP:
        ink = palette.BULLET
    elif boss.mood == "chanting":
        ink = palette.PORTAL
        stage.figure(boss.x, boss.y - 2, (("° · °", " ·°· ")[clock // 4 % 2],), ink)
    elif boss.mood == "dazed":
        stage.figure(boss.x, boss.y - 2, (("z  ", " z ", "  z")[clock // 6 % 3],), palette.HERO)
    elif boss.mood in HARMLESS:
        ink = palette.FADED
    frames = FIGURES[kind.name]
    frame = frames[clock // (3 if boss.mood in OUT_OF_REACH else 12) % len(frames)]
    rows = [row.replace("@", glyph_of(kind, stage)) for row in frame]
    paper = None if boss.mood in OUT_OF_REACH else paint_of(style_of(kind, stage)).paper
    stage.figure(boss.x, boss.y, rows, ink, paper)


def draw_pointer(stage: Stage, world: World) -> None:
    """On a boss's map, mark the edge of the view with the way to the boss, and then the crystal."""
    boss, crystal = world.boss, world.crystal
    if boss and boss.mood != ASLEEP:
        _point_to(stage, boss.x, boss.y, glyph_of(boss.kind, stage), palette.HURT)
    elif crystal and any(kind.boss for kind, _, _ in world.map.monsters):
        _point_to(stage, *crystal, "♦", palette.CRYSTAL[3])


def _point_to(stage: Stage, x: int, y: int, glyph: str, colour: Colour) -> None:
    seen = stage.seen
    if not seen.contains(x, y):
        arrow = "◄" if x < seen.x else "►" if x >= seen.right else "▲" if y < seen.y else "▼"
        left, row = clamp(x - 1, seen.x, seen.right - 3), clamp(y, seen.y, seen.bottom - 1)
        stage.text(left, row, arrow + glyph + arrow, style(BLACK, colour))
