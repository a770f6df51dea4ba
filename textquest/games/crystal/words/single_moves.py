"""Word mode's plain moves, which do as they are told: a walk, a climb, a jump or a blow."""

from textquest.games.crystal.rules import sword
from textquest.games.crystal.rules.actions import WAIT, join_action
from textquest.games.crystal.rules.level import SPIKE
from textquest.games.crystal.rules.world import World
from textquest.play.words.realtime_narrator import Plan

SIDES = {-1: "left", 0: "", 1: "right"}
STUCK_TICKS = 6  # A move that has got nowhere for this long has met a wall.
AIR_TICKS = 60  # A spring would bounce the hero for ever.
HARM_AHEAD = 3
CLOSING_IN = "Type attack alone to close in."


def walk(world: World, side: int, cells: int) -> Plan:
    """Walk one way. After the first step, stop short of a drop or of anything that wounds."""
    body, start, still = world.hero.body, world.hero.body.x, 0
    ending = ""
    while abs(body.x - start) < cells and world.hero.body is body and not ending:
        x = body.x
        yield SIDES[side]
        still = still + 1 if body.x == x else 0
        ending = "You can go no further that way." * (still > STUCK_TICKS)
        if body.x != start and abs(body.x - start) < cells and not body.airborne:
            ending = ending or _reason_to_halt(world, side)
    yield from _fall(world, 0)
    return ending


def climb(world: World, step: int, rows: int) -> Plan:
    """Climb or swim up or down, or drop through a ledge."""
    body, start, still = world.hero.body, world.hero.body.y, 0
    action = "down" if step > 0 else "jump"
    while abs(body.y - start) < rows and still <= STUCK_TICKS and world.hero.body is body:
        y = body.y
        yield action
        still = still + 1 if body.y == y else 0
        here = body.x, body.y
        is_at_surface = world.terrain.is_water(*here) and not world.terrain.is_airless(*here)
        if body.airborne or (step < 0 and is_at_surface):
            break
    yield from _fall(world, 0)
    return "You can go no further that way." * (body.y == start and world.hero.body is body)


def jump(world: World, side: int, is_high: bool) -> Plan:
    body = world.hero.body
    if body.dy:  # A jump off a ladder needs a fresh press.
        yield WAIT
    for _ in range(4):
        yield join_action(SIDES[side], "crystal_jump" if is_high else "jump")
    yield from _fall(world, side)
    return ""


def strike(world: World, weapon: str, side: int) -> Plan:
    """Thrust or drop a bomb, as soon as the weapon is ready, and wait for it to do its work."""
    hero = world.hero
    while hero.bomb_reload if weapon == "bomb" else hero.thrust:
        yield WAIT
    yield f"{weapon}_{SIDES[side]}"
    has_hit = _has_hit(world)
    for _ in range(sword.THRUST_TICKS if weapon == "thrust" else AIR_TICKS):
        if hero.thrust or world.bombs:
            yield WAIT
            has_hit |= _has_hit(world)
    if has_hit or weapon == "bomb":
        return ""
    return f"You hit nothing: your sword reaches {sword.reach(world.powers)} cells. {CLOSING_IN}"


def _has_hit(world: World) -> bool:
    return any(event.kind in ("hit", "killed", "switched", "blocked") for event in world.events)


def _fall(world: World, side: int) -> Plan:
    for _ in range(AIR_TICKS):
        if world.hero.body.airborne:
            yield SIDES[side] or WAIT
    yield WAIT
    return ""


def _reason_to_halt(world: World, side: int) -> str:
    ground, x, y = world.terrain, world.hero.body.x, world.hero.body.y
    ahead = [(x + side * n, y + dy) for n in range(1, HARM_AHEAD + 1) for dy in (-1, 0, 1)]
    if any(world.things.get(cell) == SPIKE for cell in ahead):
        return "You stop before a spike."
    for monster in world.monsters:
        if any(monster.harms(*cell) for cell in ahead):
            return f"You stop before {monster.kind.name}."
    is_held = ground.is_solid(x + side, y) or ground.supports(x + side, y)
    return "" if is_held or ground.supports(x + side, y + 1) else "You stop at the edge of a drop."
