"""Going to a thing and doing what it is for, and exploring. Each is made of simpler plans."""

from textquest.games.dungeon.rules.level import Place
from textquest.games.dungeon.rules.world import HIDDEN, World
from textquest.games.dungeon.words import plans, routes
from textquest.games.dungeon.words import things as kinds
from textquest.games.dungeon.words.description import steps
from textquest.play.words.realtime_narrator import CREATURE, Plan
from textquest.play.words.things import Thing

PROBING_RANGE = 14  # With no known way to a thing, the hero looks for one this near to it.


def places_of(world: World, thing: Thing) -> list[Place]:
    if not isinstance(thing.key, Place):
        return [Place(world.cavern_index, *thing.cell)]
    number = thing.key.cavern
    group = world.level.caverns[number].tile_groups.get(thing.cell, [thing.cell])
    return [Place(number, *cell) for cell in group]


def go_to(world: World, thing: Thing) -> Plan:
    places = places_of(world, thing)
    if thing.kind == kinds.OFFER and thing.cell == (world.hero.x, world.hero.y):
        yield from plans.approach(world, places)  # An offer opens as it is stepped on.
    is_solid = thing.kind in (kinds.FIXTURE, kinds.STAIRS, kinds.KEG, CREATURE)
    goals = plans.beside(places) if is_solid else set(places)
    while (ending := (yield from plans.travel(world, goals.__contains__))) == plans.NO_WAY:
        if obstacle_before(world, thing) or not (edge := _edge_toward(world, places[0])):
            break
        if (ending := (yield from plans.travel(world, edge.__eq__))) != plans.DONE:
            return ending
        if routes.borders_unseen(world, edge):
            return plans.NO_WAY
    if ending != plans.DONE:
        return ending
    if thing.kind == kinds.DOOR:
        yield from plans.push(world, (world.cavern.doors[thing.cell].side, 0))
    elif thing.kind == kinds.STAIRS:
        yield plans.WAIT
        while world.stairs > 0:
            yield plans.WAIT
        if world.stairs == HIDDEN:
            return "The stairs stay shut until their guard is slain."
    elif thing.name == "Cracked wall":
        return "You are beside it. A bomb would break it."
    if thing.kind in (kinds.FIXTURE, kinds.STAIRS):
        yield from plans.push(world, plans.way_to(world, places))
    return ""


def explore(world: World, given_up: set[Place], may_leave: bool) -> Plan:
    """See this cavern, and others if the hero `may_leave`. Fruitless places join `given_up`."""
    hero = world.hero

    def is_new(place: Place) -> bool:
        return place not in given_up and routes.borders_unseen(world, place)

    def is_new_here(place: Place) -> bool:
        return place.cavern == world.cavern_index and is_new(place)

    def leads_on(place: Place) -> bool:
        return is_new(place) or routes.is_untried_door(world, place)

    while True:
        ending = yield from plans.travel(world, is_new_here)
        if ending == plans.NO_WAY and may_leave:
            ending = yield from plans.travel(world, leads_on)
        if ending != plans.DONE:
            return ending
        given_up.add(here := Place(world.cavern_index, hero.x, hero.y))
        if may_leave and routes.is_untried_door(world, here):
            yield from plans.push(world, (world.cavern.doors[here[1:]].side, 0))


def light(world: World, keg: Thing) -> Plan:
    places = places_of(world, keg)
    if (ending := (yield from plans.approach(world, places))) != plans.DONE:
        return ending
    yield from plans.strike(world, plans.way_to(world, places))
    return (yield from plans.dodge(world))


def bomb(world: World, thing: Thing | None) -> Plan:
    if not world.hero.bombs:
        return "You have no bombs. If map lists any, go to them."
    if thing:
        ending = yield from plans.approach(world, places_of(world, thing))
        if ending != plans.DONE:
            return ending
    yield from plans.act(world, "bomb")
    return (yield from plans.dodge(world))


def obstacle_before(world: World, thing: Thing) -> Thing | None:
    """Return the first gate, slab, keg or weak wall that is seen to bar the way to a thing."""
    places = places_of(world, thing)
    route = routes.find_route(world, plans.beside(places).__contains__, forcing=True)
    for place in route:
        if routes.is_obstacle(world, place):
            known = kinds.fixed_things(world, place.cavern)
            return next((each for each in known if place in places_of(world, each)), None)
    return None


def _edge_toward(world: World, goal: Place) -> Place | None:
    """Return the edge of the seen ground that is nearest to a goal, if it could lead there."""
    edges: list[Place] = []

    def note(place: Place) -> bool:
        if place.cavern == goal.cavern and routes.borders_unseen(world, place):
            edges.append(place)
        return False

    routes.find_route(world, note)
    near = (edge for edge in edges if steps(edge[1:], goal[1:]) <= PROBING_RANGE)
    return min(near, key=lambda edge: steps(edge[1:], goal[1:]), default=None)
