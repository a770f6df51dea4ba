"""Creatures that follow the hero through doors, in a level with sneaking."""

from textquest.core.geometry import Point
from textquest.core.grid import disc
from textquest.games.dungeon.rules.actors import Creature, Pursuer
from textquest.games.dungeon.rules.alertness import HUNTING, WAKING_TICKS, alertness
from textquest.games.dungeon.rules.level import KEG, Place
from textquest.games.dungeon.rules.walking_distance import MAX_DISTANCE, distances_to
from textquest.games.dungeon.rules.world import World

DOOR_TICKS = 30  # A pursuer takes this long to come through the door, once it has reached it.
ARRIVAL_RANGE = 2  # It comes in on the free tile nearest to the door, within this many tiles.


def pass_door(world: World, place: Place) -> None:
    """Take the hero through a door. If he turns back on his pursuers, he meets them awake."""
    met = {pursuer.id for pursuer in world.pursuers if pursuer.cavern == place.cavern}
    if world.level.sneaking and place.cavern != world.cavern_index:
        world.pursuers = _pursuers_to(world, place)
    if hunter := world.level.run.hunter:  # It has its own way of following.
        world.here.creatures[:] = [c for c in world.here.creatures if c.kind.name != hunter]
    world.enter(place)
    for creature in world.here.creatures:
        if creature.id in met:
            creature.awake, creature.wait = True, WAKING_TICKS


def _pursuers_to(world: World, place: Place) -> tuple[Pursuer, ...]:
    """Return the creatures that will follow the hero from the door under him to `place`."""
    return tuple(
        Pursuer(world.cavern_index, c.id, place[1:], world.tick + DOOR_TICKS + steps * c.kind.pace)
        for c in world.here.creatures
        if alertness(c, world) == HUNTING
        and not (c.kind.guardian or c.kind.boss or c.kind.name == world.level.run.hunter)
        and (steps := _steps_to_hero(world, c)) <= MAX_DISTANCE
    )


def admit_pursuers(world: World) -> None:
    """Bring in each pursuer that is due, if there is room for it by the door."""
    for pursuer in world.pursuers:
        if pursuer.arrives_at <= world.tick and (cell := _free_tile(world, pursuer.door)):
            world.pursuers = tuple(other for other in world.pursuers if other != pursuer)
            behind = world.writable_state(pursuer.cavern).creatures
            creature = next(c for c in behind if c.id == pursuer.id)
            behind.remove(creature)
            (creature.x, creature.y), creature.awake, creature.wait = cell, True, WAKING_TICKS
            world.here.creatures.append(creature)
            world.emit("followed", *cell, creature.kind.name)


def _steps_to_hero(world: World, creature: Creature) -> int:
    hero = world.hero
    if creature.kind.medium != "walks" and world.in_view(creature.x, creature.y):
        return creature.distance(hero.x, hero.y)
    steps = distances_to(world.here.terrain, hero.x, hero.y)
    return steps.get((creature.x, creature.y), MAX_DISTANCE + 1)


def _free_tile(world: World, door: Point) -> Point | None:
    steps = distances_to(world.here.terrain, *door)
    for dx, dy in disc(ARRIVAL_RANGE):
        cell = door[0] + dx, door[1] + dy
        joined = steps.get(cell, MAX_DISTANCE) <= 2 * ARRIVAL_RANGE
        taken = cell == (world.hero.x, world.hero.y) or world.here.things.get(cell) == KEG
        if joined and world.is_floor(*cell) and not (taken or world.creature_at(*cell)):
            return cell
    return None
