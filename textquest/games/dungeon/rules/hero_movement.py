"""The hero's movement: walking, going through doors, pushing on things and fleeing."""

from textquest.core.geometry import Point
from textquest.games.dungeon.rules import bombs, mechanisms
from textquest.games.dungeon.rules.actors import CHILLED, ICE
from textquest.games.dungeon.rules.directions import COMPASS, turned
from textquest.games.dungeon.rules.pursuit import pass_door
from textquest.games.dungeon.rules.terrain import HERO_WALK, POISON, SHALLOWS, SPIKES, WALK, WATER
from textquest.games.dungeon.rules.triggers import trigger
from textquest.games.dungeon.rules.walkable import hero_can_step
from textquest.games.dungeon.rules.world import World

STEP_TICKS = 4  # A tapped key counts as held for this long, so a tap is one step.
DIAGONAL_TICKS = 6
WADING_TICKS = 4  # A step into the shallows takes this much longer.
CHILLED_TICKS = 2
ARRIVAL_TICKS = 8  # The hero pauses after a door, so that the player can find him.
GRACE_TICKS = 20


def step_ticks(dx: int, dy: int, onto: str) -> int:
    return (DIAGONAL_TICKS if dx and dy else STEP_TICKS) + WADING_TICKS * (onto == SHALLOWS)


def walk(world: World, dx: int, dy: int) -> None:
    hero = world.hero
    hero.dx, hero.dy = dx, dy
    if hero.stride:
        return
    door = world.cavern.doors.get((hero.x, hero.y))
    if door and door.side == dx:
        hero.stride, hero.immune = ARRIVAL_TICKS, max(hero.immune, GRACE_TICKS)
        bombs.explode_all(world)
        pass_door(world, door.to)
        hero.lower_weapon()
        world.emit("entered", hero.x, hero.y, world.cavern.name)
        return
    if world.here.terrain.tile(*(ahead := (hero.x + dx, hero.y + dy))) in (WATER, SHALLOWS):
        trigger(world, "wade", ahead)
    for way in ((dx, dy), (dx, 0), (0, dy)) if dx and dy else ((dx, dy),):
        # Only straight pushes count, since a diagonal one could reach round a corner.
        if not all(way) and mechanisms.push(world, (hero.x + way[0], hero.y + way[1])):
            hero.stride = STEP_TICKS
            return
        if _step(world, way):
            return
    if not (dx and dy) and (way_round := _way_round(world, dx, dy)):
        _step(world, way_round)


def flee(world: World) -> None:
    """Move the frightened hero away from the place that frightened him."""
    hero = world.hero

    def gain(way: Point) -> int:
        return (hero.x + way[0] - hero.dread[0]) ** 2 + (hero.y + way[1] - hero.dread[1]) ** 2

    ways = [
        (dx, dy)
        for dx, dy in COMPASS
        if world.is_floor(hero.x + dx, hero.y + dy) and hero_can_step(world, dx, dy)
    ]
    if ways and not hero.stride:
        hero.dx, hero.dy = max(ways, key=gain)
        _step(world, (hero.dx, hero.dy))


def _step(world: World, way: Point) -> bool:
    hero, terrain = world.hero, world.here.terrain
    x, y = hero.x + way[0], hero.y + way[1]
    if (x, y) in world.cavern.tile_groups and not terrain.allows(x, y, WALK):
        return False
    if not hero_can_step(world, *way):
        return False
    trigger(world, "step", (hero.x, hero.y))
    iced = (patch := world.here.ground.get((x, y))) and patch.kind == ICE
    hero.x, hero.y, hero.stride = x, y, step_ticks(*way, "" if iced else terrain.tile(x, y))
    hero.stride += CHILLED_TICKS * (CHILLED in hero.conditions)
    return True


def _way_round(world: World, dx: int, dy: int) -> Point | None:
    """Return the diagonal step along a slanting wall or into a just-missed doorway, if any."""
    hero, terrain = world.hero, world.here.terrain
    ahead = hero.x + dx, hero.y + dy
    if terrain.allows(*ahead, HERO_WALK) or ahead in world.cavern.tile_groups:
        return None
    slants = turned((dx, dy), -1), turned((dx, dy), 1)
    ways = [way for way in slants if hero_can_step(world, *way)]
    if len(ways) != 1 or terrain.tile(hero.x + ways[0][0], hero.y + ways[0][1]) in SPIKES + POISON:
        return None
    return ways[0]
