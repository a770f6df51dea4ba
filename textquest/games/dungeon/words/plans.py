"""The plans behind word mode's commands. Each steps round marked attacks and traps as it goes."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import takewhile

from textquest.core.geometry import Point
from textquest.core.grid import disc
from textquest.games.dungeon.bots.dodging import Forecast, best_step
from textquest.games.dungeon.bots.hazards import tolls
from textquest.games.dungeon.bots.walking import (
    STAY,
    UNREACHABLE,
    DistanceMap,
    Tile,
    distance_map_to,
    point_of,
    tile_at,
)
from textquest.games.dungeon.rules import aiming
from textquest.games.dungeon.rules.actions import action_name
from textquest.games.dungeon.rules.actors import Creature
from textquest.games.dungeon.rules.attack_shapes import covered_cells
from textquest.games.dungeon.rules.directions import COMPASS, SIDES
from textquest.games.dungeon.rules.level import Place
from textquest.games.dungeon.rules.line_of_sight import unobstructed
from textquest.games.dungeon.rules.terrain import HERO_WALK
from textquest.games.dungeon.rules.weapons import change_toward
from textquest.games.dungeon.rules.world import World
from textquest.games.dungeon.words import routes
from textquest.games.dungeon.words.things import drawn_among, is_drawn
from textquest.play.words.realtime_narrator import Plan

DONE, NO_WAY, BLOCKED, LOST = "done", "no way", "blocked", "lost"
WAIT = action_name()
PATIENCE_TICKS = 100  # This outlasts the cycle of any trap.
FIGHT_PATIENCE_TICKS = 180
SHOOTING_RANGE = 4
AVOIDING_TOLL = 60
DODGE_TICKS = 12


def travel(world: World, is_goal: Callable[[Place], bool]) -> Plan:
    """Walk to the nearest goal, which may stop being one on the way. Return how it ended."""
    hero = world.hero
    while route := routes.find_route(world, is_goal):
        if len(route) == 1:
            return DONE
        leg = list(takewhile(lambda place: place.cavern == world.cavern_index, route))
        distances = _distances(world, [leg[-1][1:]])
        best, since = None, world.tick
        while (hero.x, hero.y) != leg[-1][1:] and is_goal(route[-1]):
            left = distances.get(tile_at(hero.x, hero.y))
            if left is None or world.cavern_index != leg[0].cavern:
                break
            if best is None or left < best:
                best, since = left, world.tick
            elif world.tick - since > PATIENCE_TICKS:
                return BLOCKED
            yield action_name(*_safe_step(world, distances))
        else:
            if len(leg) < len(route) and (hero.x, hero.y) == leg[-1][1:]:
                yield from push(world, (world.cavern.doors[leg[-1][1:]].side, 0))
            continue
        yield WAIT
    return NO_WAY


def push(world: World, way: Point) -> Plan:
    """Take one step, or push on whatever is there."""
    while world.hero.stride > 1 or world.hero.fear:
        yield WAIT
    yield action_name(*way)
    return DONE


def act(world: World, action: str) -> Plan:
    """Play one action, as soon as the hero is not fleeing in terror."""
    while world.hero.fear:
        yield WAIT
    yield action
    return ""


def approach(world: World, places: Iterable[Place]) -> Plan:
    """Walk to a tile beside one of `places`."""
    return travel(world, beside(places).__contains__)


def beside(places: Iterable[Place]) -> set[Place]:
    return {Place(at.cavern, at.x + dx, at.y + dy) for at in places for dx, dy in SIDES}


def way_to(world: World, places: Iterable[Place]) -> Point:
    """Return the step from the hero to whichever of `places` is beside him."""
    ways = ((at.x - world.hero.x, at.y - world.hero.y) for at in places)
    return next(way for way in ways if way in SIDES)


def walk(world: World, way: Point, tiles: int) -> Plan:
    """Walk straight on, as told. After the first step, stop short of a trap or a door."""
    hero, cavern = world.hero, world.cavern_index
    for count in range(tiles):
        before, ahead = (hero.x, hero.y), tile_at(hero.x + way[0], hero.y + way[1])
        if count and (ahead in _forecast(world).blows or ahead in tolls(world)):
            return "You stop short of danger."
        if count and not world.here.terrain.allows(*point_of(ahead), HERO_WALK):
            break
        yield from push(world, way)
        if world.cavern_index != cavern or (hero.x, hero.y) == before:
            return "Something is in the way." * (world.cavern_index == cavern and not world.events)
    return ""


def dodge(world: World) -> Plan:
    """Keep out of harm until every attack and blast that is marked now has landed."""
    x, y, harmful = world.hero.x, world.hero.y, routes.cells_to_avoid(world)
    near = ((x + dx, y + dy) for dx, dy in disc(SHOOTING_RANGE))
    clear = (cell for cell in near if cell not in harmful and world.is_floor(*cell))
    home = _distances(world, [next(clear, (x, y))])
    ticks = [c.winding for c in world.here.creatures] + [
        b.bursts_at - world.tick for b in world.bombs
    ]
    for _ in range(max(ticks, default=0) or DODGE_TICKS):
        yield action_name(*_safe_step(world, home))
    while world.bombs:
        yield action_name(*_safe_step(world, home))
    return ""


def fight(world: World, target: Creature) -> Plan:
    """Close with a creature and strike it, until it falls. Return how it ended.

    The hero follows it only to where he last saw it.
    """
    hero, hp, since = world.hero, target.hp, world.tick
    chase: tuple[Point, DistanceMap] | None = None
    while target in world.here.creatures:
        if target.hp < hp:
            hp, since = target.hp, world.tick
        if world.tick - since > FIGHT_PATIENCE_TICKS:
            return BLOCKED
        if not is_drawn(world, target):
            if not chase or not chase[1].get(tile_at(hero.x, hero.y)):
                return LOST
        elif not chase or chase[0] != (target.x, target.y):
            chase = (target.x, target.y), _distances(world, _stands(world, target))
        is_reachable = tile_at(hero.x, hero.y) in chase[1]
        # What cuts the hero off from a walker also cuts it off from him, so waiting is useless.
        may_come = target.awake and (target.kind.boss or target.kind.medium != "walks")
        if not is_reachable and not may_come:
            return NO_WAY
        distances = chase[1] if is_reachable else _distances(world, [(hero.x, hero.y)])
        way = _safe_step(world, distances)
        # The rules move the hero before he strikes, so doing both at once might miss.
        yield action_name(*way, "attack" * (way == STAY and _would_hit(world, target)))
    return DONE


def strike(world: World, way: Point) -> Plan:
    """Strike once, facing `way`. Facing is a step too, unless something is in the way."""
    hero = world.hero
    while hero.recovery > 1:
        yield WAIT
    yield action_name(*way, "attack")
    while world.missiles:
        yield WAIT
    return ""


def wield(world: World, name: str) -> Plan:
    for _ in world.hero.gear:
        if world.hero.weapon != name:
            yield change_toward(world, name)
    return f"You hold the {world.hero.weapon}."


def _would_hit(world: World, target: Creature) -> bool:
    if world.hero.recovery > 1:
        return False
    if aiming.aims_freely(world):
        return bool(aiming.targets(world))
    cells = aiming.weapon_cells(world, aiming.best_direction(world))
    heads = ((c.x, c.y) for c in drawn_among(world, world.here.creatures))
    return any(cell in cells for cell in (*heads, *target.body))


def _stands(world: World, target: Creature) -> list[Point]:
    """Return the tiles from which the weapon in hand would reach a creature."""
    weapon, ground, at = world.weapon, world.here.terrain, (target.x, target.y)
    reach = min(weapon.reach, SHOOTING_RANGE) if weapon.flight else weapon.reach
    around = (cell for way in COMPASS for cell in covered_cells(weapon.shape, *at, way, reach))
    clear = unobstructed(ground, at, around)
    return [cell for cell in clear if world.is_floor(*cell) and cell not in target.body]


def _distances(world: World, goals: Iterable[Point]) -> DistanceMap:
    """Return the ticks to the nearest goal, over the tiles that the hero has seen."""
    state, goals = world.here, list(goals)
    edge = _unseen_edge(state.terrain.width, state.seen)
    hidden_goals = (tile_at(*goal) for goal in goals if not state.has_seen(*goal))
    unseen = dict.fromkeys((*edge, *hidden_goals), UNREACHABLE)
    avoided = {tile_at(*cell): AVOIDING_TOLL for cell in routes.cells_to_avoid(world)}
    found = distance_map_to(world, goals, COMPASS, tolls(world) | avoided | unseen)
    return {tile: ticks for tile, ticks in found.items() if tile not in unseen}


@lru_cache(maxsize=2)
def _unseen_edge(width: int, seen: int) -> list[Tile]:
    """Return the unseen tiles beside those seen. They fence a search in, however large the map."""
    wider = seen | seen << 1 | seen >> 1
    bits = f"{(wider | wider << width | wider >> width) & ~seen:b}"[::-1]
    return [tile_at(*divmod(bit.start(), width)[::-1]) for bit in re.finditer("1", bits)]


def _forecast(world: World) -> Forecast:
    return Forecast(world, (creature for creature in world.here.creatures if creature.winding))


def _safe_step(world: World, distances: DistanceMap) -> Point:
    if world.hero.stride > 1:
        return STAY
    drawn = drawn_among(world, world.here.creatures)
    return best_step(world, distances, _forecast(world), creatures=drawn)
