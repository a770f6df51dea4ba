"""Drawing of the markers of sleepers, guards, elites, bosses, offers, forks and pursuers."""

from textquest.canvas.cell import style
from textquest.canvas.contrast import HARM_BACKING
from textquest.canvas.tiles import TILE_WIDTH
from textquest.canvas.world_canvas import WorldCanvas
from textquest.games.dungeon.rules.actors import Creature
from textquest.games.dungeon.rules.alertness import ASLEEP, STIRRING, alertness
from textquest.games.dungeon.rules.level import OFFERS
from textquest.games.dungeon.rules.terrain import HERO_WALK
from textquest.games.dungeon.rules.wards import wards
from textquest.games.dungeon.rules.world import HIDDEN, World
from textquest.games.dungeon.screens import palette
from textquest.games.dungeon.screens.palette import Sprite
from textquest.games.dungeon.screens.sprites import draw_sprite

CAGE = ("┌──┐", "│  │", "└──┘")
OFFER_LABEL = style(palette.SPARK, palette.DARK, bold=True)
ROUTE_LABEL = style(palette.STAIRS.fg, palette.DRAUGHT)
RANK = style(palette.ELITE.fg, palette.DARK, bold=True)


def sleep_marker(creature: Creature, world: World) -> Sprite | None:
    """Return the marker of a sleeper that the hero sees, or is near enough to hear in the dark."""
    if not world.level.sneaking or creature.awake:
        return None
    state = alertness(creature, world)
    if state == STIRRING:
        return palette.STIRRING
    return palette.SLEEPING if state == ASLEEP and world.sees(creature.x, creature.y) else None


def draw_markers(surface: WorldCanvas, world: World) -> None:
    """Draw the markers. They go under things and dangers, so that they never hide one."""
    for (x, y), thing in world.here.things.items():
        if thing in OFFERS and world.here.has_seen(x, y):
            surface.text(x * TILE_WIDTH + 1 - len(thing) // 2, y - 1, thing.title(), OFFER_LABEL)
    if world.level.run.other_stairs and world.stairs != HIDDEN:
        _draw_routes(surface, world)
    for creature in world.here.creatures:
        if creature.elite or (creature.kind.boss and not creature.body):
            _draw_rank(surface, world, creature)
        if marker := sleep_marker(creature, world):
            draw_sprite(surface, (creature.x, creature.y - 1), marker)
            if not world.sees(creature.x, creature.y):  # The eyes show what it marks.
                draw_sprite(surface, (creature.x, creature.y), palette.EYES)
    _draw_wards(surface, world)
    for x, y in {pursuer.door for pursuer in world.pursuers}:
        inward = -world.cavern.doors[x, y].side
        inside = world.here.terrain.allows(x + inward, y, HERO_WALK)
        draw_sprite(surface, (x + inward * inside, y), palette.PURSUIT)


def _draw_routes(surface: WorldCanvas, world: World) -> None:
    """Label each staircase of a fork with the offer and the ground that it leads to."""
    for (number, x, y), route in zip(world.level.staircases, world.level.run.routes, strict=True):
        if number == world.cavern_index and world.here.has_seen(x, y):
            top = y - 3 if y - 3 >= surface.seen.y else y + 2  # The hero comes by the row between.
            for row, word in enumerate(reversed(route.title().split()), top):
                surface.text(x * TILE_WIDTH + 1 - len(word) // 2, row, word, ROUTE_LABEL)


def _draw_rank(surface: WorldCanvas, world: World, creature: Creature) -> None:
    """Draw a boss wider than its tile and an elite with a star, beside any other marker."""
    x, y = creature.x * TILE_WIDTH, creature.y
    if creature.kind.boss and world.in_view(creature.x, y):
        surface.text(x - 1, y - 1, "★" * 4, RANK)
        surface.stamp(x - 1, y, "▐", palette.CREATURE_BACKGROUND)
        surface.stamp(x + TILE_WIDTH, y, "▌", palette.CREATURE_BACKGROUND)
    elif world.sees(creature.x, y):
        surface.text(x + 1 + (not creature.awake), y - 1, palette.ELITE.glyphs, RANK)


def _draw_wards(surface: WorldCanvas, world: World) -> None:
    """Draw a cage round each warded thing, and a pointer over each guard, even behind walls."""
    for (x, y), on_guard in wards(world).items():
        for row, bars in enumerate(CAGE if world.here.has_seen(x, y) else (), y - 1):
            for column, bar in enumerate(bars, x * TILE_WIDTH - 1):
                surface.stamp(column, row, bar, palette.WARD, bold=False)
        for guard in on_guard:
            draw_sprite(surface, (guard.x, guard.y - 1), palette.GUARD)
            if not world.sees(guard.x, guard.y):
                sensed = Sprite(guard.kind.glyph, palette.WARD, HARM_BACKING)
                draw_sprite(surface, (guard.x, guard.y), sensed)
