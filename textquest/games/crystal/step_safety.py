"""Deciding whether the hero may take a step that the player may not have asked for."""

from collections.abc import Iterator
from typing import NamedTuple

from textquest.games.crystal.rules.actions import ParsedAction
from textquest.games.crystal.rules.crumbling import slab_at
from textquest.games.crystal.rules.game import portal_at
from textquest.games.crystal.rules.hazards import harmful_areas
from textquest.games.crystal.rules.hero_damage import HARMLESS_MOODS
from textquest.games.crystal.rules.hero_movement import SPRING_TICKS, Body, move
from textquest.games.crystal.rules.level import SPIKE
from textquest.games.crystal.rules.powers import Power
from textquest.games.crystal.rules.rain import raindrops
from textquest.games.crystal.rules.spells import PRISON, PSYCH, danger_areas
from textquest.games.crystal.rules.terrain import CURRENT, LADDER
from textquest.games.crystal.rules.world import World

MONSTER_GAP = 3  # The hero stops this many cells short of a monster, where his sword reaches it.
RAIN_ROWS = 3  # He waits for rain that is this close above the next cell.
LONGEST_FLIGHT_TICKS = 60
CARRIED_TICKS = 20  # He keeps this long to react before he is carried to harm.
SMALL_DROP = 2  # A landing this many rows lower is as good, so that he can hop over a low wall.
FIRM, UNSTEADY, CARRIED_TO_HARM = range(3)
NO_KEY = ParsedAction(0, 0, False, "")


class Landing(NamedTuple):
    y: int
    safe: bool
    at_ladder: bool


def after_step(world: World, dx: int, dy: int = 0) -> Body:
    """Return the hero's body as it would be after one tick of a newly pressed direction."""
    body = world.hero.body.copy()
    body.dx = body.dy = body.early_jump = 0
    move(body, world.terrain, ParsedAction(dx, dy, False, ""), drag=False, can_boost=False)
    return body


def at_ladder(world: World, body: Body) -> bool:
    """Return whether the body is on a ladder, or at the top of one."""
    flags = world.terrain.flags
    return bool((flags[body.y][body.x] | flags[body.y + 1][body.x]) & LADDER)


def can_walk(world: World, dx: int, past_ladder: bool) -> bool:
    """Return whether a step leads onto firm ground, and not toward harm or away from a ladder."""
    start, body = world.hero.body, after_step(world, dx)
    if body.x == after_step(world, 0).x or body.airborne or not _is_safe_step(world, body):
        return False
    if _is_on_worse_ground(world, body):
        return False
    if not past_ladder and at_ladder(world, start) and not at_ladder(world, body):
        return False
    # He keeps one cell clear of a monster's aura, or more if his sword reaches it from there.
    x, y = body.x + dx * (MONSTER_GAP - 1), body.y
    in_reach = _is_threatened(world, x, y) and any(m.covers(x, y) for m in world.monsters)
    return not (in_reach or _is_threatened(world, body.x + dx, y))


def can_climb(world: World, dy: int, past_floor: bool) -> bool:
    """Return whether a step up or down is safe, on a ladder or in water, and passes no floor."""
    start, body = world.hero.body, after_step(world, 0, dy)
    if not past_floor and start.hanging and _has_way_off(world, start):
        return False
    gripping = at_ladder(world, body) or world.terrain.is_water(body.x, body.y)
    if _is_on_worse_ground(world, body):
        return False
    return (
        body.y != after_step(world, 0).y
        and not body.airborne
        and gripping
        and _is_safe_step(world, body)
    )


def can_fly(world: World, dx: int) -> bool:
    """Return whether one more step through the air avoids harm and portals."""
    return _is_safe_step(world, after_step(world, dx))


def landing(world: World, body: Body) -> Landing:
    """Return where a body comes down if it goes no further sideways."""
    body, safe = body.copy(), True
    for _ in range(LONGEST_FLIGHT_TICKS):
        if not body.airborne or body.launch == SPRING_TICKS:
            break
        move(body, world.terrain, NO_KEY, drag=False, can_boost=False)
        safe = safe and world.things.get((body.x, body.y)) != SPIKE
    safe = safe and _is_safe(world, body) and _ground_risk(world, body) != CARRIED_TO_HARM
    return Landing(body.y, safe, at_ladder(world, body))


def landings_ahead(world: World, dx: int, boosting: bool = False) -> Iterator[Landing]:
    """Yield where the hero comes down if he flies one more cell, two more, and so on.

    With `boosting`, he uses Crystal Jump if he has it.
    """
    body = world.hero.body.copy()
    boosting = boosting and Power.CRYSTAL_JUMP in world.powers
    for tick in range(LONGEST_FLIGHT_TICKS):
        x, boost = body.x, boosting and not tick
        move(body, world.terrain, ParsedAction(dx, -boost, boost, ""), False, boost)
        body.early_jump = 0
        if world.things.get((body.x, body.y)) == SPIKE:
            return
        if body.x != x:
            yield landing(world, body)
        if not body.airborne or body.launch == SPRING_TICKS:
            return


def _is_on_worse_ground(world: World, body: Body) -> bool:
    """Return whether the ground under `body` is riskier than the ground under the hero."""
    return _ground_risk(world, body) > _ground_risk(world, world.hero.body)


def _ground_risk(world: World, body: Body) -> int:
    """Return what the ground would do to a hero who stayed here and pressed nothing."""
    terrain, idle = world.terrain, body.copy()
    if not terrain.has_mechanics or body.airborne:
        return FIRM
    for _ in range(CARRIED_TICKS):
        place = idle.x, idle.y
        move(idle, terrain, NO_KEY, drag=False, can_boost=False)
        if idle.airborne or ((idle.x, idle.y) != place and not _is_safe(world, idle)):
            return CARRIED_TO_HARM
    in_current = terrain.flags[body.y][body.x] & CURRENT
    return UNSTEADY if in_current or slab_at(terrain, body.x, body.y + 1) else FIRM


def _has_way_off(world: World, body: Body) -> bool:
    """Return whether a body on a ladder could walk off it, onto a floor at either side."""
    terrain = world.terrain
    for side in (-1, 1):
        x = body.x
        while terrain.flags[body.y][x] & LADDER:
            x += side
        if not terrain.is_solid(x, body.y) and terrain.has_floor(x, body.y):
            return True
    return False


def _is_safe_step(world: World, body: Body) -> bool:
    """Return whether a step is safe. The hero may go on through a warning that he is in."""
    here = world.hero.body
    warnings = _is_in_spell, _is_marked, _is_under_rain
    enters = any(is_in(world, body) and not is_in(world, here) for is_in in warnings)
    return _is_safe(world, body) and not enters


def _is_marked(world: World, body: Body) -> bool:
    """Return whether a hazard will strike this cell, unless it comes along the row to be jumped."""
    fight = world.fight
    return fight is not None and any(
        not hazard.dx and hazard.marked <= fight.clock and hazard.path().contains(body.x, body.y)
        for hazard in fight.hazards
    )


def _is_under_rain(world: World, body: Body) -> bool:
    return any(b.x == body.x and 0 <= body.y - b.y <= RAIN_ROWS for b in raindrops(world))


def _is_in_spell(world: World, body: Body) -> bool:
    spell = world.spell
    if spell is None or spell.spent or spell.name in (PSYCH, PRISON):  # These two follow him.
        return False
    return any(area.contains(body.x, body.y) for area in danger_areas(spell, world))


def _is_safe(world: World, body: Body) -> bool:
    cell = body.x, body.y
    if portal_at(world.map, body) and not world.hero.in_portal:
        return False
    if world.things.get(cell) == SPIKE or any((b.x, b.y) == cell for b in world.bullets):
        return False
    if any(area.inset(-1, 0).contains(*cell) for area in harmful_areas(world)):
        return False
    return not _is_threatened(world, *cell)


def _is_threatened(world: World, x: int, y: int) -> bool:
    return any(
        -2 <= monster.y - y <= 2 and monster.harms(x, y) and monster.mood not in HARMLESS_MOODS
        for monster in world.monsters
    )
