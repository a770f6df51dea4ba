"""Drawing of the hero and of the creatures, pickups, traps and warnings in a cavern."""

from textquest.canvas.appearance import Appearance
from textquest.canvas.cell import style
from textquest.canvas.contrast import HARM, HARM_BACKING, HARM_HOT
from textquest.canvas.tiles import TILE_WIDTH
from textquest.canvas.world_canvas import WorldCanvas
from textquest.core.geometry import Point
from textquest.games.dungeon.rules import aiming, traps
from textquest.games.dungeon.rules.actors import Creature
from textquest.games.dungeon.rules.bombs import coming_blasts
from textquest.games.dungeon.rules.creatures import SPAWN_WARNING
from textquest.games.dungeon.rules.directions import COMPASS, bearing
from textquest.games.dungeon.rules.level import KEG, DartRun
from textquest.games.dungeon.rules.mechanisms import STAIRS_TICKS
from textquest.games.dungeon.rules.terrain import CLEAR, SECRETS
from textquest.games.dungeon.rules.world import HIDDEN, World
from textquest.games.dungeon.screens import palette
from textquest.games.dungeon.screens.element_sprites import badge_cell, foremost
from textquest.games.dungeon.screens.palette import Sprite
from textquest.games.dungeon.screens.thing_sprites import thing_sprite

IMMINENT_TICKS = 8  # An attack's marks brighten this long before it lands.
FUSE_WARNING, DART_WARNING = 30, 14
HERO_GLYPHS = dict(zip(COMPASS, ("@→", "@↘", "@↓", "↙@", "←@", "↖@", "@↑", "@↗"), strict=True))
SERPENT_HEADS = {(1, 0): ":<", (-1, 0): ">:", (0, -1): "\\/", (0, 1): "/\\"}
DRAUGHTS = ("∼ ", "≈∼", "∼≈", " ∼")


def draw_sprite(surface: WorldCanvas, cell: Point, sprite: Sprite, bold: bool = True) -> None:
    x, y = cell[0] * TILE_WIDTH, cell[1]
    glyphs = palette.glyphs_for(sprite.glyphs, surface.appearance)
    if sprite.bg is None:
        for column, glyph in enumerate(glyphs, x):
            surface.stamp(column, y, glyph, sprite.fg, bold)
    else:
        cell_style = style(sprite.fg, sprite.bg, bold)
        surface.paste(x, y, [cell_style | ord(glyph) for glyph in glyphs])


def draw_things(surface: WorldCanvas, world: World, clock: int) -> None:
    cavern, state = world.cavern, world.here
    sprites = {
        **dict.fromkeys(cavern.bomb_beds, palette.BED),
        **dict.fromkeys(cavern.signs, palette.SIGN),
        **{cell: thing_sprite(world, thing) for cell, thing in state.things.items()},
    }
    for number, x, y in world.level.staircases:
        if number == world.cavern_index:
            sprites[x, y] = _stairs_sprite(world, clock)
    for cell, sprite in sprites.items():
        if (lit := world.sees(*cell)) or state.has_seen(*cell):
            draw_sprite(surface, cell, sprite, bold=bool(lit))
    if world.traits.has("secrets") and clock // 8 % 3 == 0:
        for cell in cavern.tile_groups:
            if state.terrain.tile(*cell) in SECRETS and world.sees(*cell):
                draw_sprite(surface, cell, Sprite("✦ ", palette.WHITE, palette.DARK))


def draw_traps(surface: WorldCanvas, world: World) -> None:
    cavern = world.cavern
    for cell in cavern.spikes:
        phase = traps.spike_phase(cavern, cell, world.tick)
        if phase >= traps.SPIKES_WARN and world.sees(*cell):
            draw_sprite(surface, cell, _spike_sprite(surface, phase >= traps.SPIKES_RISE))
    for lane in cavern.darts:
        dart = traps.dart_at(lane, world.tick)
        if dart and world.in_view(*dart):
            glyphs = palette.DARTS[dart_direction(lane)]
            draw_sprite(surface, dart, danger_sprite(surface.appearance, glyphs))
        elif not dart and traps.dart_at(lane, world.tick + DART_WARNING):
            for cell in (cell for cell in lane.cells[:2] if world.in_view(*cell)):
                draw_sprite(surface, cell, _threat_sprite(surface, DART_WARNING))


def dart_direction(lane: DartRun) -> Point:
    """Return the way that a lane's darts fly. In a lane of one tile, that is taken to be right."""
    (x, y), (last_x, last_y) = lane.cells[0], lane.cells[-1]
    return bearing(last_x - x, last_y - y) if len(lane.cells) > 1 else (1, 0)


def threatened_tiles(world: World) -> dict[Point, int]:
    """Return the tiles that are about to be struck, each with the ticks that are left."""
    timed = [(creature.winding, creature.marks) for creature in world.here.creatures]
    timed += coming_blasts(world)
    terrain = world.here.terrain
    return {
        cell: ticks
        for ticks, cells in sorted(timed, reverse=True)
        for cell in cells
        if terrain.allows(*cell, CLEAR)
    }


def draw_threats(surface: WorldCanvas, world: World, marked: dict[Point, int]) -> None:
    for cell, ticks in marked.items():
        if world.here.things.get(cell) != KEG:
            draw_sprite(surface, cell, _threat_sprite(surface, ticks))
    for bomb in world.bombs:
        left = bomb.bursts_at - world.tick
        lit = left // (3 if left < FUSE_WARNING else 6) % 2
        glyphs = "{}" if bomb.keg else "☼☼" if lit else "☼ "
        colours = (palette.DARK, HARM_HOT) if lit else (palette.WHITE, HARM_BACKING)
        draw_sprite(surface, (bomb.x, bomb.y), Sprite(glyphs, *colours))


def draw_creatures(surface: WorldCanvas, world: World, flashing: set[int], clock: int) -> None:
    for creature in world.here.creatures:
        plain = palette.creature_sprite(creature.kind, surface.appearance)
        head = creature.x, creature.y
        beside = any(world.creature_at(creature.x + dx, creature.y) for dx in (-1, 1))
        if beside and creature.x % 2 and not creature.body and not surface.appearance.stark:
            plain = plain._replace(bg=palette.MARKED)  # Neighbours in a row would run together.
        for number, cell in reversed(list(enumerate(creature.body))):
            if world.in_view(*cell):
                scales = "◊ " if number >= len(creature.body) - 2 else ("◊◊", "◆◆")[number % 2]
                draw_sprite(surface, cell, palette.body_sprite(scales, plain, surface.appearance))
        if creature.winding or world.sees(*head) or (creature.kind.boss and world.in_view(*head)):
            sprite = _creature_sprite(creature, plain, creature.id in flashing, clock)
            draw_sprite(surface, head, sprite)
            if creature.conditions and not creature.winding:
                _draw_badge(surface, head, sprite, creature.conditions)
        elif shows_only_eyes(world, creature):
            draw_sprite(surface, head, palette.EYES)


def shows_only_eyes(world: World, creature: Creature) -> bool:
    head = creature.x, creature.y
    if not creature.awake or creature.winding or creature.kind.boss or world.sees(*head):
        return False
    return bool(world.in_view(*head) and world.here.terrain.allows(*head, CLEAR))


def draw_hero(surface: WorldCanvas, world: World, marked: dict[Point, int], clock: int) -> None:
    hero = world.hero
    cell = hero.x, hero.y
    sprite = Sprite(HERO_GLYPHS[hero.dx, hero.dy], palette.DARK, palette.HERO)
    if hero.hp <= 0:
        sprite = Sprite("†·", palette.WHITE, HARM_BACKING)
    elif hero.fear:
        sprite = Sprite("@?", palette.DARK, palette.FEAR)
    elif cell in marked:
        sprite = Sprite("@!", palette.DARK, palette.HERO)
    elif hero.immune and clock // 3 % 2:
        sprite = Sprite(sprite.glyphs, palette.HERO, palette.DARK)
    elif hero.poison:
        sprite = sprite._replace(bg=palette.VENOM)
    draw_sprite(surface, cell, sprite)
    if hero.conditions and hero.hp > 0 and cell not in marked:
        half = 1 - sprite.glyphs.index("@")
        _draw_badge(surface, cell, sprite, hero.conditions, half)


def _draw_badge(
    surface: WorldCanvas, cell: Point, sprite: Sprite, conditions: dict[str, int], half: int = 1
) -> None:
    """Give one half of a sprite the colour of its foremost condition."""
    badge = badge_cell(foremost(conditions), sprite.glyphs[half], surface.appearance)
    surface.paste(cell[0] * TILE_WIDTH + half, cell[1], [badge])


def draw_cursor(surface: WorldCanvas, world: World) -> None:
    """Draw the line of aim and the cursor, whose brackets leave the target visible."""
    hero, (x, y) = world.hero, aiming.cursor(world)
    if world.weapon.flight:
        cells = aiming.line_of_fire(world)
    else:
        cells = aiming.weapon_cells(world, aiming.best_direction(world))
    for cell in cells:
        if world.here.terrain.allows(*cell, CLEAR) and not world.creature_at(*cell):
            draw_sprite(surface, cell, Sprite("· ", palette.SPARK))
    if world.creature_at(x, y) is None and (x, y) != (hero.x, hero.y):
        draw_sprite(surface, (x, y), Sprite("[]", palette.DARK, palette.SPARK))
        return
    for column, bracket in ((x * TILE_WIDTH - 1, "["), ((x + 1) * TILE_WIDTH, "]")):
        if (column // TILE_WIDTH, y) != (hero.x, hero.y):
            surface.text(column, y, bracket, style(palette.DARK, palette.SPARK, bold=True))


def danger_sprite(appearance: Appearance, glyphs: str, now: bool = True) -> Sprite:
    """Return the sprite of a mark or a dart, on a dark ground so that creatures show among them."""
    if appearance.theme == "colour-blind":  # Dark red is close to black for these players.
        return Sprite(glyphs, palette.DARK, HARM_HOT)
    if appearance.stark:  # Here it is the creatures that have the dark ground.
        return Sprite(glyphs, palette.WHITE, HARM if now else palette.MARKED)
    return Sprite(glyphs, palette.WHITE if now else HARM_HOT, HARM_BACKING)


def _threat_sprite(surface: WorldCanvas, ticks: int) -> Sprite:
    imminent, appearance = ticks <= IMMINENT_TICKS, surface.appearance
    return danger_sprite(
        appearance, "× " if appearance.by_shape and not imminent else "××", imminent
    )


def _spike_sprite(surface: WorldCanvas, risen: bool) -> Sprite:
    """Return spikes on black, so that creatures and marked tiles show among them."""
    if surface.appearance.theme == "colour-blind" or surface.appearance.stark:
        return danger_sprite(surface.appearance, "▲▲" if risen else "▴ ", risen)
    return Sprite("▲▲" if risen else "▴▴", HARM_HOT, palette.DARK)


def _stairs_sprite(world: World, clock: int) -> Sprite:
    if world.stairs == HIDDEN:
        return Sprite(DRAUGHTS[clock // 6 % len(DRAUGHTS)], palette.DRAUGHT)
    if world.stairs:
        glyphs = ("░░", "▒▒", "▓▓")[(world.stairs - 1) * 3 // STAIRS_TICKS]
        return Sprite(glyphs, palette.DRAUGHT, palette.DARK)
    return palette.STAIRS


def signed_glyphs(creature: Creature, glyphs: str) -> str:
    """Return a creature's glyphs, led by a sign while it winds up or is off balance."""
    sign = "!" if creature.winding else "2" if creature.exposed else ""
    return sign + glyphs[0] if sign else glyphs


def _creature_sprite(creature: Creature, plain: Sprite, flashing: bool, clock: int) -> Sprite:
    """Return a creature's sprite for what it is doing, always with its first glyph, on red."""
    kind, glyphs = creature.kind, plain.glyphs
    if creature.body:
        glyphs = SERPENT_HEADS[(creature.dx, 0) if creature.dx else (0, creature.dy)]
    glyphs = signed_glyphs(creature, glyphs)
    if flashing:
        return Sprite(glyphs, palette.HERO, HARM)
    if creature.winding:
        return Sprite(glyphs, palette.ALARM, plain.bg)
    if creature.exposed:
        return Sprite(glyphs, palette.SPARK, plain.bg)
    if kind.spawns and creature.awake and creature.brood < SPAWN_WARNING and clock // 3 % 2:
        return Sprite("!" + plain.glyphs[0], palette.ALARM, plain.bg)
    if creature.body:
        return Sprite(glyphs, palette.WHITE, plain.bg)
    return plain
