"""The hero's aim: the direction of his next blow, his cursor and his target."""

from textquest.core.geometry import Point, clamp
from textquest.core.grid import ray
from textquest.games.dungeon.rules.actors import NOBODY, Creature
from textquest.games.dungeon.rules.attack_shapes import reached_cells
from textquest.games.dungeon.rules.directions import bearing, turned
from textquest.games.dungeon.rules.hero_movement import STEP_TICKS
from textquest.games.dungeon.rules.line_of_sight import up_to_wall
from textquest.games.dungeon.rules.world import World

AIM_DELAY_TICKS = 6  # A tap of Attack is shorter than this, so it never stops a running hero.
CURSOR_START = 3  # The cursor starts this many tiles ahead.
TURNS = (0, -1, 1, -2, 2, -3, 3, 4)


def aims_freely(world: World) -> bool:
    return world.traits.has("free_aim") and bool(world.weapon.flight)


def keys_move_cursor(world: World) -> bool:
    """Return whether free aim is making the direction keys move the cursor and not the hero."""
    return world.hero.aiming > AIM_DELAY_TICKS and world.traits.has("free_aim")


def weapon_cells(world: World, direction: Point) -> tuple[Point, ...]:
    """Return the tiles that the hero's weapon would pass through in a direction."""
    hero, weapon = world.hero, world.weapon
    return reached_cells(world.here.terrain, weapon.shape, hero.x, hero.y, direction, weapon.reach)


def best_direction(world: World) -> Point:
    """Return the way that the hero faces, or the least turn that would strike a creature.

    The turn is automatic because a player with four arrow keys can't face eight ways.
    """
    hero = world.hero
    facing = hero.dx, hero.dy
    reach = world.weapon.reach
    near = []
    for creature in world.here.creatures:
        most = reach + len(creature.body)
        if abs(creature.x - hero.x) <= most and abs(creature.y - hero.y) <= most:
            near.append(creature)
    if not near:
        return facing
    heads = {(c.x, c.y) for c in near if world.sees(c.x, c.y)}
    for cells in (heads, {cell for c in near for cell in c.body}):
        for eighths in TURNS if cells else ():
            if not cells.isdisjoint(weapon_cells(world, turned(facing, eighths))):
                return turned(facing, eighths)
    return facing


def line_of_fire(world: World) -> tuple[Point, ...]:
    """Return the path of a shot. It reaches any tile that the hero can see, even past a corner."""
    hero, terrain = world.hero, world.here.terrain
    aim = hero.cursor
    if aim is None and world.traits.has("auto_aim") and (near := targets(world)):
        target = min(near, key=lambda c: (not any(c.kind.vulnerability), not c.awake))
        aim = target.x, target.y
    if aim is None or aim == (hero.x, hero.y):
        return weapon_cells(world, best_direction(world))
    path = ray((hero.x, hero.y), aim, world.weapon.reach)
    sure = path.index(aim) if aim in path and world.in_view(*aim) else 0
    return (*path[:sure], *up_to_wall(terrain, path[sure:]))


def cursor(world: World) -> Point:
    """Return the tile on which to show the cursor, which stays on the map at an open edge."""
    (x, y), terrain = _aimed_cell(world), world.here.terrain
    return clamp(x, 0, terrain.width - 1), clamp(y, 0, terrain.height - 1)


def _aimed_cell(world: World) -> Point:
    hero = world.hero
    if hero.cursor:
        return hero.cursor
    dx, dy = best_direction(world)
    if not world.weapon.flight:
        return hero.x + dx, hero.y + dy
    path = weapon_cells(world, (dx, dy))
    taken = {cell for c in world.here.creatures for cell in ((c.x, c.y), *c.body)}
    return next(filter(taken.__contains__, path), path[:CURSOR_START][-1])


def targets(world: World) -> list[Creature]:
    """Return the creatures that are in sight and in range, nearest first."""
    hero, reach = world.hero, world.weapon.reach
    seen = [c for c in world.creatures_in_sight() if c.distance(hero.x, hero.y) <= reach]
    return sorted(seen, key=lambda c: (c.x - hero.x) ** 2 + (c.y - hero.y) ** 2)


def take_aim(world: World) -> None:
    world.hero.aiming = 1
    centre_cursor(world)
    change_target(world, 0)


def centre_cursor(world: World) -> None:
    hero = world.hero
    if aims_freely(world):
        hero.cursor, hero.target = (
            weapon_cells(world, (hero.dx, hero.dy))[:CURSOR_START][-1],
            NOBODY,
        )


def change_target(world: World, step: int) -> None:
    hero = world.hero
    if not (choices := targets(world)):
        return
    ids = [creature.id for creature in choices]
    chosen = choices[(ids.index(hero.target) + step) % len(ids) if hero.target in ids else 0]
    hero.target = chosen.id
    if aims_freely(world):
        hero.cursor = chosen.x, chosen.y
    elif step and (chosen.x, chosen.y) != (hero.x, hero.y):
        hero.dx, hero.dy = bearing(chosen.x - hero.x, chosen.y - hero.y)


def move_cursor(world: World, dx: int, dy: int) -> None:
    """Move the cursor one tile or, with a hand weapon, turn the hero to face that way."""
    hero = world.hero
    if hero.cursor is None:
        hero.dx, hero.dy = dx, dy
    elif not hero.stride:
        x, y = hero.cursor[0] + dx, hero.cursor[1] + dy
        in_range = max(abs(x - hero.x), abs(y - hero.y)) <= world.weapon.reach
        if in_range and world.here.terrain.contains(x, y):
            hero.cursor, hero.target, hero.stride = (x, y), NOBODY, STEP_TICKS


def hold_aim(world: World) -> None:
    hero = world.hero
    hero.aiming += 1
    if hero.cursor and hero.target != NOBODY:
        change_target(world, 0)
