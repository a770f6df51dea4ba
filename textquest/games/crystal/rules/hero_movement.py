"""How the hero runs, jumps, climbs and swims. Every number that shapes the feel is here.

A key on most terminals counts as held for four ticks. So the first step of any move comes at once
and the second no sooner than four ticks later, which makes a tap exactly one cell.
"""

from attrs import define

from textquest.core.state import State
from textquest.games.crystal.rules.actions import ParsedAction
from textquest.games.crystal.rules.carrying import carried
from textquest.games.crystal.rules.terrain import (
    BELT,
    BOUNCY,
    CURRENT,
    GRIP,
    LADDER,
    LEDGE,
    SOLID,
    WATER,
    Terrain,
)

FIRST_STEP_TICKS = 4
RUN_TICKS = 2  # A step this often makes 15 cells a second.
SWIM_TICKS = 3
CLIMB_TICKS = 3
TEETER_TICKS = 6  # A running hero wavers this long at a drop, so that he can stop or jump.
COYOTE_TICKS = 5  # A jump still works this long after the hero leaves a ledge.
EARLY_JUMP_TICKS = 5  # A jump pressed this long before landing still works.

RISE_AT = (0, 2, 4, 7)  # The hero gains a row at these ticks of a jump.
APEX = RISE_AT[-1] + 1
JUMP_TICKS = 11  # He hangs at the top until this tick.
BOOST_FROM = RISE_AT[1]  # A Crystal Jump plays the rise again from here: three more rows.
FALL_AT = (3, 6, 8, 10, 11)  # The hero loses a row at these ticks of a fall.
FALL_LOOP = (12, 9)  # A fall's tick wraps from 12 to 9, so top speed is 2 rows in 3 ticks.
SPRING_TICKS = 11  # A spring lifts him three rows in four ticks for this long, and then he jumps.

NOT_JUMPING = -1
BOOST_READY, BOOST_CALLED, BOOST_SPENT = range(3)


@define
class Body(State):
    LAST_ORIGINAL_FIELD = "hanging"

    x: int
    y: int
    dx: int = 0  # `dx` and `dy` are the directions held on the last tick.
    dy: int = 0
    stride: int = 0  # The next step sideways comes after this many ticks.
    rung: int = 0  # The next step up or down comes after this many ticks.
    jump: int = NOT_JUMPING  # The jump has lasted this many ticks.
    fall: int = 0  # The fall has lasted this many ticks.
    boost: int = BOOST_READY
    teeter: int = 0
    coyote: int = 0
    early_jump: int = 0
    climbing: bool = False  # Up has been used on a ladder, and must be let go before it jumps.
    hanging: bool = False  # The hero is on a ladder, and may leap off it sideways.
    launch: int = 0  # A spring lifts him for this many more ticks.
    clock: int = 0  # He has been on this map for this many ticks, if its ground has mechanics.

    @property
    def airborne(self) -> bool:
        return self.jump != NOT_JUMPING or self.fall > 0


def move(body: Body, terrain: Terrain, parsed: ParsedAction, drag: bool, can_boost: bool) -> str:
    """Move the hero for one tick. Return the event `jump`, `boost`, `land`, `sprung` or ""."""
    if terrain.has_mechanics:
        body.clock += 1
        here, below = terrain.flags[body.y][body.x], terrain.flags[body.y + 1][body.x]
        if terrain.platforms or here & CURRENT or below & BELT:
            body.x, body.y = carried(terrain, body.x, body.y, body.airborne, body.clock)
        if terrain.platforms:
            terrain = terrain.with_platforms_near(body.x, body.y, body.clock)
    dx, dy = parsed.dx, parsed.dy
    new_dx, new_dy = dx != body.dx, dy != body.dy
    body.dx, body.dy = dx, dy
    if dy >= 0:
        body.climbing = False
    elif not body.climbing and not body.airborne:
        _reach_for_ladder(body, terrain)
    event_kind = ""
    if dy and _climb(body, terrain, new_dy, drag):
        body.early_jump = 0
    elif dy < 0 and not body.climbing:
        body.early_jump = EARLY_JUMP_TICKS + 1
        rising = body.jump != NOT_JUMPING and body.boost == BOOST_READY
        if can_boost and rising and (new_dy or parsed.crystal_jump):
            body.boost = BOOST_CALLED
    if body.early_jump:
        body.early_jump -= 1
        event_kind = _take_off(body, terrain)
    if dx and not (body.climbing and body.hanging):
        _walk(body, terrain, new_dx, drag)
    else:
        body.stride = body.teeter = 0
    if body.jump != NOT_JUMPING:
        event_kind = _rise(body, terrain) or event_kind
    else:
        event_kind = _fall(body, terrain)
    if terrain.flags[body.y + 1][body.x] & BOUNCY and not body.airborne:
        body.jump, body.launch, body.hanging = 0, SPRING_TICKS, False
        body.coyote = body.early_jump = body.teeter = 0
        return "sprung"
    return event_kind


def _reach_for_ladder(body: Body, terrain: Terrain) -> None:
    """Move the hero onto a ladder beside him, unless he is heading away from it."""
    row, above = terrain.flags[body.y], terrain.flags[body.y - 1]
    for side in (body.dx,) if body.dx else (1, -1):
        x = body.x + side
        if row[x] & above[x] & LADDER and not row[body.x] & LADDER:
            body.x = x


def _climb(body: Body, terrain: Terrain, fresh: bool, drag: bool) -> bool:
    """Climb, swim or drop through a ledge. Return whether any of those was possible."""
    here, there = terrain.flags[body.y][body.x], terrain.flags[body.y + body.dy][body.x]
    if body.dy > 0:
        if body.airborne or there & SOLID:
            return False
    elif here & LADDER:
        leaping = fresh and body.dx and body.hanging
        if leaping or (body.jump != NOT_JUMPING and not fresh):
            return False
        body.climbing = body.hanging = True
        body.jump, body.boost, body.launch = NOT_JUMPING, BOOST_READY, 0
    elif not terrain.is_airless(body.x, body.y):
        return False
    body.rung -= 1
    blocked = there & SOLID or terrain.current(body.x, body.y + body.dy)[1] == -body.dy
    if (fresh or (body.rung <= 0 and not drag)) and not blocked:
        body.y += body.dy
        body.rung = FIRST_STEP_TICKS if fresh else CLIMB_TICKS
        body.hanging = bool(there & LADDER)
        body.coyote = 0
    body.rung = max(body.rung, 0)
    return True


def _take_off(body: Body, terrain: Terrain) -> str:
    if body.jump != NOT_JUMPING or not (body.coyote or terrain.supports(body.x, body.y)):
        return ""
    if terrain.is_airless(body.x, body.y):
        return ""
    body.jump = body.fall = body.coyote = body.early_jump = body.teeter = 0
    body.stride = min(body.stride, RUN_TICKS)
    body.hanging = False
    return "jump"


def _walk(body: Body, terrain: Terrain, fresh: bool, drag: bool) -> None:
    body.stride = body.stride - 1 if body.stride > 0 else 0
    if not fresh and (body.stride or drag):
        return
    x, y = body.x + body.dx, body.y
    flags = terrain.flags
    here, ahead = flags[y][body.x], flags[y][x]
    if ahead & CURRENT and terrain.current(x, y)[0] == -body.dx:
        return  # Nobody swims against a current.
    if ahead & SOLID or (ahead & LEDGE and not here & (LEDGE | WATER) and body.jump == NOT_JUMPING):
        # He takes a one-row step in his stride, and scrambles onto a ledge that he just misses.
        if not (flags[y - 1][x] | flags[y - 1][body.x]) & SOLID:
            y -= 1
        elif ahead & SOLID:
            return
    elif not body.airborne and not terrain.supports(x, y):
        if terrain.supports(x, y + 1):
            y += 1
        elif not fresh and body.teeter < TEETER_TICKS:
            body.teeter += 1
            return
    body.x, body.y, body.teeter = x, y, 0
    if fresh and (body.jump != 0 or body.launch):
        body.stride = FIRST_STEP_TICKS
    else:
        body.stride = SWIM_TICKS if flags[y][x] & WATER else RUN_TICKS


def _rise(body: Body, terrain: Terrain) -> str:
    event_kind = ""
    if body.launch:
        body.launch -= 1
        if body.launch % 4 and not _gain_row(body, terrain):
            body.launch = 0
        return ""
    if body.jump >= APEX and body.boost == BOOST_CALLED:
        body.jump, body.boost, event_kind = BOOST_FROM, BOOST_SPENT, "boost"
    if body.jump in RISE_AT:
        if not _gain_row(body, terrain):
            body.jump, body.boost = RISE_AT[-1], BOOST_SPENT
    elif body.jump >= APEX and terrain.supports(body.x, body.y):
        return _land(body, terrain)
    body.jump += 1
    if body.jump == JUMP_TICKS:
        body.jump, body.fall = NOT_JUMPING, 1
    return event_kind


def _gain_row(body: Body, terrain: Terrain) -> bool:
    clear = not terrain.is_solid(body.x, body.y - 1) or _slide_round_corner(body, terrain)
    body.y -= clear
    return clear


def _slide_round_corner(body: Body, terrain: Terrain) -> bool:
    for side in (body.dx or 1, -(body.dx or 1)):
        x = body.x + side
        if not terrain.is_solid(x, body.y) and not terrain.is_solid(x, body.y - 1):
            body.x = x
            return True
    return False


def _fall(body: Body, terrain: Terrain) -> str:
    flags = terrain.flags
    if terrain.supports(body.x, body.y):
        if body.fall:
            return _land(body, terrain)
        if body.hanging and (not flags[body.y][body.x] & GRIP or flags[body.y + 1][body.x] & SOLID):
            body.hanging = False
        body.coyote = COYOTE_TICKS + 1
        return ""
    body.hanging = False
    body.coyote = body.coyote - 1 if body.coyote > 0 else 0
    body.fall += 1
    if body.fall in FALL_AT:
        body.y += 1
        if terrain.supports(body.x, body.y):
            return _land(body, terrain)
    elif body.fall == FALL_LOOP[0]:
        body.fall = FALL_LOOP[1]
    return ""


def _land(body: Body, terrain: Terrain) -> str:
    body.jump, body.fall, body.boost = NOT_JUMPING, 0, BOOST_READY
    body.hanging = bool(terrain.flags[body.y][body.x] & LADDER)
    body.coyote = COYOTE_TICKS + 1
    return "land"
