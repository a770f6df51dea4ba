"""Steering the hero on an errand, by searching a second ahead for moves that avoid harm.

The search can't foresee random events, or monsters that are off the screen.
"""

import heapq
from collections.abc import Callable, Hashable
from typing import NamedTuple

from textquest.core.geometry import Point
from textquest.core.rng import Rng
from textquest.games.crystal.bots import expert
from textquest.games.crystal.bots.distance_maps import DistanceMap
from textquest.games.crystal.bots.move_graph import BEAT_COST, BEAT_TICKS, Pose, moves, pose
from textquest.games.crystal.rules.actions import WAIT
from textquest.games.crystal.rules.game import Crystal
from textquest.games.crystal.rules.world import World
from textquest.games.crystal.words.memory import hero_cell, view_of
from textquest.play.words.realtime_narrator import Plan

PLAN_BEATS, REPLAN_BEATS = 8, 4
MAX_EXPANSIONS = 80
DONE_REWARD = 30 * BEAT_COST
PATIENCE_BEATS = 16  # The errand is given up after this long without progress.
PLATFORM_PATIENCE_BEATS = 130  # This outlasts the wait for any platform.
NO_WAY, BLOCKED, DONE = "no way", "blocked", "done"


class Errand(NamedTuple):
    distances: Callable[[World], DistanceMap | None] | None  # With None, any safe place will do.
    is_done: Callable[[World], bool]
    cost: Callable[[World], int] = lambda world: 0  # This falls as the errand's target is hurt.
    fights: bool = False
    portal: Point | None = None  # This is the only portal that may be entered.
    patience: int = PATIENCE_BEATS
    heart_cost: int = expert.HEART_COST


class SearchNode(NamedTuple):
    cost: int
    order: int
    plan: tuple[tuple[Pose, str], ...]  # Each action has the pose that it is played from.
    game: Crystal
    has_ended: bool = False


def steer(game: Crystal, errand: Errand) -> Plan:
    """Yield the actions of an errand, and return `DONE`, `NO_WAY` or `BLOCKED`."""
    rng, world = Rng.seeded(game.tick), game.world
    plan: list[tuple[Pose, str]] = []
    distances, best, stalled, hearts = None, None, 0, 0
    while not errand.is_done(world):
        if world.hero.drag:  # A spell has turned it on.
            yield WAIT if world.hero.drag_held else "drag"
            continue
        is_due = len(plan) <= PLAN_BEATS - REPLAN_BEATS
        if is_due or not _holds(as_seen(game, rng), plan, hearts):
            latest = errand.distances(world) if errand.distances else None
            if errand.distances and not latest and not (distances and world.hero.body.airborne):
                return NO_WAY
            if latest and latest is not distances:
                distances, best = latest, best if errand.fights else None
            found = _search(as_seen(game, rng), errand, distances)
            plan, hearts = list(found.plan), found.game.world.hero.hearts
        left = _distance(world, distances) + errand.cost(world)
        best, stalled = (left, 0) if best is None or left < best else (best, stalled + 1)
        patience = PLATFORM_PATIENCE_BEATS if _needs_platform(world) else errand.patience
        if stalled > max(patience, errand.patience) and not world.hero.body.airborne:
            return BLOCKED
        action = plan.pop(0)[1] if plan else WAIT
        for _ in range(BEAT_TICKS):
            yield action
            if _has_entered_portal(game):
                return DONE
    return DONE


def as_seen(game: Crystal, rng: Rng) -> Crystal:
    """Return a reseeded clone without the bullets and common monsters that are off the screen."""
    trial = game.clone(rng.next())
    world, view = trial.world, view_of(game.world)
    world.monsters = [m for m in world.monsters if m.kind.boss or view.contains(m.x, m.y)]
    world.bullets = [bullet for bullet in world.bullets if view.contains(bullet.x, bullet.y)]
    return trial


def _needs_platform(world: World) -> bool:
    """Return whether the hero is near a platform's track, and so may be waiting for it."""
    x, y = hero_cell(world)
    return any(
        -14 <= x - left <= platform.width + 14 and abs(y - row) <= 14
        for platform in world.terrain.platforms
        for left, row in platform.path[::24]
    )


def _holds(trial: Crystal, plan: list[tuple[Pose, str]], hearts: int) -> bool:
    """Return whether the hero is on course, and other luck would cost no more hearts."""
    if _pose(trial) != plan[0][0]:
        return False
    for _, action in plan:
        _hold(trial, action)
    return trial.world.hero.hearts >= hearts


def _search(start: Crystal, errand: Errand, distances: DistanceMap | None) -> SearchNode:
    queue = [deepest := SearchNode(0, 0, (), start)]
    seen: set[Hashable] = set()
    # With nowhere to go or nothing to gain, the search takes the first safe plan.
    is_warded = start.world.fight and not start.world.fight.exposed
    time_cost = -1 if is_warded or not distances else expert.TIME_COST
    for _ in range(MAX_EXPANSIONS):
        step = heapq.heappop(queue)
        if len(step.plan) == PLAN_BEATS or step.has_ended:
            return step
        deepest = max(deepest, step, key=lambda node: len(node.plan))
        world = step.game.world
        is_done = errand.is_done(world)
        fights = errand.fights and not is_done
        options = (
            expert.candidate_actions(world)
            if fights
            else moves(world.powers, world.hero.body, world.terrain)
        )
        for action in options:
            trial = step.game.clone()
            portal = _hold(trial, action)
            key = expert.state_key(trial)
            if key in seen or trial.status == "lost" or portal not in (None, errand.portal):
                continue
            seen.add(key)
            has_ended = bool(portal) or trial.status == "won"
            cost = _cost(trial.world, errand, distances, has_ended) + time_cost * len(step.plan)
            plan = (*step.plan, (_pose(step.game), action))
            heapq.heappush(queue, SearchNode(cost, len(seen), plan, trial, has_ended))
        if not queue:
            break
    return deepest


def _cost(world: World, errand: Errand, distances: DistanceMap | None, has_ended: bool) -> int:
    cost = -errand.heart_cost * world.hero.hearts
    if world.fight:
        cost += expert.pattern_cost(world.fight, world, errand.heart_cost // expert.MARKS_PER_HEART)
    if has_ended or errand.is_done(world):
        return cost - DONE_REWARD
    return cost + _distance(world, distances) + errand.cost(world)


def _distance(world: World, distances: DistanceMap | None) -> int:
    return distances.cost(world.map_number, world.hero.body) if distances else 0


def _hold(game: Crystal, action: str) -> Point | None:
    """Play a beat, and return the cell of the portal that it enters, if it enters one."""
    portals, body = game.world.map.portals, game.world.hero.body
    for _ in range(BEAT_TICKS):
        if game.status == "playing":
            game.step(action)
            if game.world.hero.body is not body:  # A portal gives the hero a new body.
                return (body.x, body.y) if (body.x, body.y) in portals else (body.x, body.y + 1)
    return None


def _has_entered_portal(game: Crystal) -> bool:
    return any(event.kind == "portal" for event in game.world.events)


def _pose(game: Crystal) -> Pose:
    return pose(game.world.map_number, game.world.hero.body)
