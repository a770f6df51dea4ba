"""Drawing the hero, the monsters and everything else that stands on a map."""

from collections.abc import Sequence

from textquest.canvas.appearance import Appearance
from textquest.canvas.cell import Style, style
from textquest.canvas.colour import BLACK, Colour
from textquest.canvas.world_canvas import WorldCanvas
from textquest.core.geometry import Point, clamp
from textquest.games.crystal.rules import sword
from textquest.games.crystal.rules.actors import (
    ASLEEP,
    REELING_TICKS,
    UNHITTABLE_MOODS,
    Monster,
)
from textquest.games.crystal.rules.hero_damage import HARMLESS_MOODS, IMMUNE_TICKS
from textquest.games.crystal.rules.level import HEART, SHARD, SPIKE, SWITCH
from textquest.games.crystal.rules.monster_shots import WIND_UP
from textquest.games.crystal.rules.world import World
from textquest.games.crystal.screens import palette
from textquest.games.crystal.screens.boss_art import DEFAULT_FIGURE, FIGURES, figure_cells
from textquest.games.crystal.screens.outlines import draw_outline
from textquest.games.crystal.screens.pattern_drawing import draw_fury, draw_ward
from textquest.games.crystal.screens.spell_drawing import warning_style
from textquest.games.crystal.screens.sprite_styles import (
    boss_style,
    draw_pickup,
    draw_threat,
    firing_style,
    flash_style,
    monster_glyph,
    monster_style,
    stamp_legibly,
    struck_style,
)

HURT_FLASH_TICKS = 6
BOMB = "δ"
SWITCH_STYLE = style(palette.BRASS, BLACK, bold=True)
PORTAL_STYLE = style(palette.PORTAL, palette.PORTAL_GLOW)
SIGN_STYLE = style(palette.FLASH, palette.DARK_WOOD)
FIGURE_REACH = (-4, -3)  # A sign, a portal or the crystal may show from this far outside the view.
GEM = (" ▄█▄ ", "█████", " ▀█▀ ")
PLAIN_GEM = (" /^\\ ", "< + >", " \\v/ ")


def draw_static_objects(surface: WorldCanvas, world: World, clock: int) -> None:
    appearance, near = surface.appearance, surface.seen.inset(*FIGURE_REACH)
    for x, y in near.select(world.map.signs):
        surface.text(x, y - 1, "?", SIGN_STYLE)
        surface.stamp(x, y, "│", palette.WOOD, bold=False)
    for x, y in near.select(world.map.portals):
        _draw_figure(surface, x, y, ("╭─╮", "│ │", "│ │"), palette.PORTAL)
        for row in (0, 1):
            swirl = "▒▓"[(clock // 8 + row) % 2]
            surface.text(x, y - row, swirl, PORTAL_STYLE)
    if (crystal := world.crystal) and near.contains(*crystal):
        _draw_crystal(surface, *crystal, clock)
    for x, y in surface.seen.select(world.things):
        thing = world.things[x, y]
        if thing == SHARD:
            draw_pickup(surface, x, y, _shard_glyph(surface), palette.SHARD)
        elif thing == HEART:
            draw_pickup(surface, x, y, "♥" if appearance.unicode else "+", palette.HEART)
        elif thing == SWITCH:
            surface.text(x, y, switch_glyph(appearance), SWITCH_STYLE)
        else:
            kind = world.level.tables.kinds[thing]
            draw_threat(
                surface, x, y, monster_glyph(kind, appearance), palette.MONSTERS[kind.colour]
            )


def draw_monsters(surface: WorldCanvas, world: World, clock: int) -> None:
    """Draw the bosses, then the other monsters over them, and the shots over both."""
    appearance, near = surface.appearance, surface.seen.inset(0, -1)  # A `!` is a row above.
    small = [monster for monster in world.monsters if not monster.kind.boss]
    bosses = [monster for monster in world.monsters if monster.kind.boss]
    threats = {(each.x, each.y) for each in small} | {(each.x, each.y) for each in world.bullets}
    threats.update([cell for cell, thing in world.things.items() if thing == SPIKE])
    if not (bosses or near.select(threats)):
        return
    for boss in bosses:
        _draw_boss(surface, boss, world, threats, clock)
    draw_outline(surface, threats, spared={(boss.x, boss.y) for boss in bosses})
    for monster in filter(_is_firing, small):
        if (monster.x, monster.y - 1) not in threats:
            surface.text(monster.x, monster.y - 1, "!", warning_style(palette.FLASH, 0))
    for monster in small:
        glyph = monster_glyph(monster.kind, appearance)
        if flash := _flash(monster, monster.reeling > 0, appearance):
            surface.text(monster.x, monster.y, glyph, flash)
        else:
            draw_threat(surface, monster.x, monster.y, glyph, palette.MONSTERS[monster.kind.colour])
    glyph = "•" if appearance.unicode else "0"
    for bullet in world.bullets:
        draw_threat(surface, bullet.x, bullet.y, glyph, palette.FLASH)


def draw_hero(surface: WorldCanvas, world: World) -> None:
    hero, body = world.hero, world.hero.body
    for bomb in world.bombs:
        stamp_legibly(surface, bomb.x, bomb.y, BOMB, palette.WEAPON)
    for ray in world.rays:
        figure = "-=►" if ray.dx > 0 else "◄=-"
        _draw_figure(surface, ray.x - ray.dx, ray.y, (figure,), palette.WEAPON)
    blade = sword.blade(world)
    for x in blade:
        tip = "►" if hero.thrust_side > 0 else "◄"
        stamp_legibly(surface, x, body.y, tip if x == blade[-1] else "═", palette.WEAPON)
    if hero.hearts <= 0:
        stamp_legibly(surface, body.x, body.y, "†", palette.HERO)
    elif hero.immune > IMMUNE_TICKS - HURT_FLASH_TICKS:
        surface.text(body.x, body.y, "@", flash_style(palette.THREAT, surface.appearance))
    elif hero.immune // 3 % 2 and surface.appearance.stark:
        stamp_legibly(surface, body.x, body.y, "@", palette.HERO)
    elif hero.immune // 3 % 2:
        surface.text(body.x, body.y, "@", style(BLACK, palette.HERO_BLINK))
    else:
        surface.text(body.x, body.y, "@", style(BLACK, palette.HERO))


def draw_offscreen_arrow(surface: WorldCanvas, world: World) -> None:
    """On a boss's map, mark the edge of the view with the way to the boss, and then the crystal."""
    boss, crystal, appearance = world.boss, world.crystal, surface.appearance
    if boss and boss.mood != ASLEEP:
        glyph = monster_glyph(boss.kind, appearance)
        _point_to(surface, boss.x, boss.y, glyph, monster_style(boss.kind, appearance))
    elif crystal and any(kind.boss for kind, _, _ in world.map.monsters):
        _point_to(surface, *crystal, _shard_glyph(surface), style(BLACK, palette.CRYSTAL[3]))


def switch_glyph(appearance: Appearance) -> str:
    return "◘" if appearance.unicode else "S"


def _shard_glyph(surface: WorldCanvas) -> str:
    return "♦" if surface.appearance.unicode else "$"


def _is_firing(monster: Monster) -> bool:
    return bool(monster.kind.shoots) and monster.reload <= WIND_UP and not monster.reeling


def _flash(monster: Monster, struck: bool, appearance: Appearance) -> Style | None:
    """Return the style of a monster that was just hit or is about to shoot, or else None."""
    if struck:
        return struck_style(appearance)
    return firing_style(appearance) if _is_firing(monster) else None


def _draw_crystal(surface: WorldCanvas, x: int, y: int, clock: int) -> None:
    for top, row in enumerate(GEM if surface.appearance.unicode else PLAIN_GEM, y - 2):
        for facet, glyph in enumerate(row):
            if glyph != " ":
                colour = palette.CRYSTAL[facet + top - y + 2]
                stamp_legibly(surface, x + facet - 2, top, glyph, colour, bold=False)
    dx, dy = ((-4, -1), (3, -3), (4, 0), (-3, -3))[clock // 8 % 4]
    stamp_legibly(surface, x + dx, y + dy, "+", palette.FLASH, bold=False)


def _draw_boss(
    surface: WorldCanvas, boss: Monster, world: World, threats: set[Point], clock: int
) -> None:
    """Draw a boss round the smaller `threats`. Its red is darkest while its touch is harmless."""
    kind, fight, appearance = boss.kind, world.fight, surface.appearance
    if boss.mood in ("aiming", "diving"):
        mark = warning_style(palette.ATTACK_NOTICE, clock)
        surface.text(boss.goal_x - 1, boss.goal_y, "!!!", mark)
    elif boss.mood == "chanting":
        chant = ("˙ · ˙", " ·˙· ")[clock // 4 % 2]
        _draw_figure(surface, boss.x, boss.y - 2, (chant,), palette.PORTAL)
    elif boss.mood == "dazed":
        snore = ("z  ", " z ", "  z")[clock // 6 % 3]
        _draw_figure(surface, boss.x, boss.y - 2, (snore,), palette.HERO)
    frames = FIGURES.get(kind.name, DEFAULT_FIGURE)
    frame = frames[clock // (4 if boss.mood in UNHITTABLE_MOODS else 20) % len(frames)]
    rows = [row.replace("@", monster_glyph(kind, appearance)) for row in frame]
    colour = palette.MONSTERS[kind.colour]
    if fight and fight.phase:
        colour = palette.FURY
        draw_fury(surface, boss, rows, clock)
    figure = {(x, y): glyph for x, y, glyph in figure_cells(boss.x, boss.y, rows, solid=True)}
    draw_outline(surface, figure, spared=threats)
    if fight and not fight.exposed:
        draw_ward(surface, boss, rows)
    # A blow on the ward makes a boss reel briefly, and must not look like a wound.
    struck = boss.reeling > (REELING_TICKS if fight else 0) and boss.reeling // 3 % 2 == 1
    in_front = set() if appearance.stark else threats.intersection(figure)
    flash, wounds = _flash(boss, struck, appearance), boss.mood not in HARMLESS_MOODS
    if flash and in_front:  # A flash has the same red as a threat, and would hide it.
        flash, colour = None, palette.AREA_INK
    elif in_front.difference((bullet.x, bullet.y) for bullet in world.bullets):
        colour = palette.HURT  # The figure fades behind a monster. A shot passes too soon for that.
    for (x, y), glyph in figure.items():
        if surface.seen.contains(x, y) and (x, y) not in threats:
            look = flash or boss_style(colour, appearance, surface.background(x, y), wounds)
            surface.text(x, y, glyph, look)


def _point_to(surface: WorldCanvas, x: int, y: int, glyph: str, arrow_style: Style) -> None:
    seen = surface.seen
    if not seen.contains(x, y):
        arrow = "◄" if x < seen.x else "►" if x >= seen.right else "↑" if y < seen.y else "↓"
        left, row = clamp(x - 1, seen.x, seen.right - 3), clamp(y, seen.y, seen.bottom - 1)
        surface.text(left, row, arrow + glyph + arrow, arrow_style)


def _draw_figure(surface: WorldCanvas, x: int, y: int, rows: Sequence[str], fg: Colour) -> None:
    for left, top, glyph in figure_cells(x, y, rows):
        stamp_legibly(surface, left, top, glyph, fg)
