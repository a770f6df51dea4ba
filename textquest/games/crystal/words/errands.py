"""The errands that word mode's commands send the hero on: where each leads, and when it is done."""

from collections.abc import Callable, Iterable

from textquest.core.geometry import Point
from textquest.games.crystal.bots import expert
from textquest.games.crystal.bots.distance_maps import DistanceMap
from textquest.games.crystal.bots.goals import distances_to_boss
from textquest.games.crystal.bots.move_graph import BEAT_COST
from textquest.games.crystal.rules import sword
from textquest.games.crystal.rules.actors import BREATH_TICKS, Monster
from textquest.games.crystal.rules.barriers import barriers_hit
from textquest.games.crystal.rules.hazards import harmful_areas, marked_areas
from textquest.games.crystal.rules.level import HEART, SHARD, Place
from textquest.games.crystal.rules.world import World
from textquest.games.crystal.words import description as kinds
from textquest.games.crystal.words.memory import hero_cell, view_of
from textquest.games.crystal.words.pilot import Errand
from textquest.games.crystal.words.routes import Routes, can_follow
from textquest.play.words.realtime_narrator import CREATURE, MOST_TICKS
from textquest.play.words.things import Thing

FIGHT_PATIENCE_BEATS = 45
EXPLORING_STRIDE = 20  # The way is found afresh each time the hero has gone this many columns.
GRID = 3  # A monster's column is rounded to this, so that one distance map lasts a few moves.


def go_to(thing: Thing, routes: Routes, world: World) -> Errand:
    (x, y), number = thing.cell, world.map_number
    if thing.kind == kinds.CRYSTAL:
        distances = routes.area(world).to_crystal
        return _follow(distances if can_follow(distances, world) else None, lambda _: False)
    if thing.kind == kinds.PORTAL:
        distances_in = routes.to(world, thing.key, [Place(routes.graph.beyond, x, y)])
        return _follow(distances_in, lambda _: False)._replace(portal=thing.cell)
    if thing.kind == kinds.AIR:
        airy = (at for at in routes.area(world).places if not world.terrain.is_airless(at.x, at.y))
        air = routes.to(world, kinds.AIR, (at for at in airy if at.map == number))
        return _follow(air, lambda now: now.hero.breath == BREATH_TICKS)
    if thing.kind in (SHARD, HEART):
        spots = routes.to(world, thing.key, _around(number, thing.cell, range(-1, 2), (0, 1)))
        return _follow(spots, lambda now: thing.cell not in now.things)
    if thing.kind == kinds.PLATFORM:
        return _board(thing, routes, world)
    is_harmful = thing.kind in (CREATURE, kinds.SPIKES)
    on_top = (
        thing.kind == kinds.GROUND and world.terrain.has_floor(x, y - 1) and thing.name != "Ladder"
    )
    across = (-4, -3, 3, 4) if is_harmful else range(-1, 2)
    return go_near((x, y - on_top), across, routes, world)


def go_near(cell: Point, across: Iterable[int], routes: Routes, world: World) -> Errand:
    """Return the errand of standing at a cell, or else as near it as the hero knows how to."""
    for columns, rows in ((across, (0,)), (range(-5, 6), range(-2, 6))):
        spots = _around(world.map_number, cell, columns, rows)
        cells = frozenset(at[1:] for at in spots if _can_rest(world, *at[1:]))
        places = (Place(world.map_number, *each) for each in cells)
        if distances := routes.to(world, cells, places):
            break
    return _follow(distances, lambda now: hero_cell(now) in cells)


def explore(routes: Routes, world: World, edge: frozenset[Place]) -> Errand:
    """Return the errand of going some way toward the nearest place on an edge of what is seen."""
    start = hero_cell(world)
    distances = routes.to(world, edge, edge)
    enough = distances.cost(world.map_number, world.hero.body) if distances else 0
    enough = max(enough - EXPLORING_STRIDE * BEAT_COST // 2, 3 * BEAT_COST)

    def has_come_far(now: World) -> bool:
        body = now.hero.body
        has_moved = (body.x, body.y) != start
        return has_moved and bool(distances and distances.cost(now.map_number, body) <= enough)

    return _follow(distances, has_come_far)


def attack(thing: Thing, routes: Routes, world: World) -> Errand:
    """Return the errand of slaying a creature, wounding a boss, or opening a barrier."""
    if thing.kind == CREATURE:
        return _fight(next(each for each in world.monsters if each.id == thing.key), routes, world)
    if thing.kind == kinds.SPIKES:
        spots = routes.to(world, thing.key, _sword_spots(world, thing.cell))
        return _follow(spots, lambda now: thing.cell not in now.things)._replace(fights=True)
    bits = barriers_hit(world.map, [thing.cell])
    places = (at for at, opens in routes.area(world).opening_places.items() if opens & bits)
    errand = _follow(routes.to(world, thing.key, places), lambda now: bool(now.opened & bits))
    # A bomb takes a while to fall, or to ride a belt.
    return errand._replace(
        fights=True, patience=FIGHT_PATIENCE_BEATS, cost=lambda now: -BEAT_COST * len(now.bombs)
    )


def keep_safe() -> Errand:
    """Return the errand of keeping out of harm, which lasts for as long as it is played."""
    return Errand(None, lambda _: False, patience=MOST_TICKS)


def land() -> Errand:
    return Errand(None, lambda now: not now.hero.body.airborne)


def is_under_attack(world: World) -> bool:
    return bool(marked_areas(world) or harmful_areas(world) or world.spell)


def _follow(distances: DistanceMap | None, is_done: Callable[[World], bool]) -> Errand:
    return Errand(lambda _: distances, is_done)


def _board(thing: Thing, routes: Routes, world: World) -> Errand:
    area, graph = routes.area(world), routes.graph
    platform = next(
        p
        for p in world.terrain.platforms
        if p.holds(thing.cell[0], thing.cell[1] - 1, world.hero.body.clock)
    )
    seats = (graph.places[node] for node in graph.riding)
    decks = {(left + dx, row - 1) for left, row in platform.path for dx in range(platform.width)}
    places = [
        at
        for at in seats
        if at[1:] in decks and at in area.places and not world.terrain.supports(at.x, at.y)
    ]

    def is_aboard(now: World) -> bool:
        body = now.hero.body
        return not body.airborne and now.terrain.is_on_platform(body.x, body.y, body.clock)

    return _follow(routes.to(world, thing.key, places), is_aboard)


def _fight(monster: Monster, routes: Routes, world: World) -> Errand:
    number, last_hp = monster.id, monster.hp - 1 if monster.kind.boss else 0

    def find(now: World) -> Monster | None:
        return next((each for each in now.monsters if each.id == number), None)

    def hp_left(now: World) -> int:
        return max(target.hp - last_hp, 0) if (target := find(now)) else 0

    def distances(now: World) -> DistanceMap | None:
        if not (target := find(now)):
            return None
        if target.kind.boss:
            return distances_to_boss(routes.area(now), now)
        if not view_of(now).contains(target.x, target.y):
            return None
        cell = target.x - target.x % GRID + GRID // 2, target.y
        near = _around(now.map_number, cell, range(-6, 7), range(-1, 4))
        return routes.to(now, cell, _sword_spots(now, cell)) or routes.to(now, (cell,), near)

    return Errand(
        distances,
        lambda now: not hp_left(now),
        lambda now: expert.BOSS_HP_COST * hp_left(now),
        fights=True,
        patience=FIGHT_PATIENCE_BEATS,
    )


def _sword_spots(world: World, cell: Point) -> list[Place]:
    reach = sword.reach(world.powers)
    blades = (sword.blade_columns(world.terrain, *cell, side, reach + 1) for side in (-1, 1))
    return [
        Place(world.map_number, x, cell[1]) for blade in blades for x in blade[reach - 2 :] or blade
    ]


def _around(number: int, cell: Point, across: Iterable[int], rows: Iterable[int]) -> list[Place]:
    return [Place(number, cell[0] + dx, cell[1] + dy) for dx in across for dy in rows]


def _can_rest(world: World, x: int, y: int) -> bool:
    return world.terrain.contains(x, y) and world.terrain.supports(x, y)
