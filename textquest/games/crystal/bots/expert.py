"""A bot that plays well: it looks a second or so ahead, downhill on the atlas.

It plans on reseeded clones, so it never sees the dice. It changes action only on the beat, so all
that it does can be typed on a terminal that sends no key releases.
"""

import heapq
from collections.abc import Hashable
from typing import NamedTuple

from textquest.core.rng import Rng
from textquest.core.search import UNREACHABLE
from textquest.games.crystal.bots.atlas import BEAT, BEAT_COST, Field, atlas_of, moves, pose
from textquest.games.crystal.rules import sword
from textquest.games.crystal.rules.actions import WAIT, spell
from textquest.games.crystal.rules.actors import BREATH_TICKS
from textquest.games.crystal.rules.game import Crystal
from textquest.games.crystal.rules.level import SPIKE, Place
from textquest.games.crystal.rules.world import World

HORIZON = 8  # Beats.
KEPT_BEATS = 3  # How much of a plan is played before making another.
EXPANSIONS = 120
TIME_COST = 3  # A beat, in the atlas's units. Below BEAT_COST, so that the search runs ahead.
HEART_COST = 60 * BEAT_COST
BOSS_HP_COST = 40 * BEAT_COST
PATIENCE = 40  # Beats without progress that halve the cost of a heart.
SPARE_BREATH = 40  # Ticks.


class Step(NamedTuple):
    """A point in the search."""

    cost: int
    order: int
    plan: tuple[str, ...]
    game: Crystal


class Expert:
    def __init__(self, seed: int = 0) -> None:
        self._rng = Rng.seeded(~seed)
        self._plan: list[str] = []
        self._action = WAIT
        self._hearts_planned = 0
        self._surfacing = False
        self._best: tuple[Hashable, int] = (None, UNREACHABLE)
        self._stalled = 0

    def act(self, game: Crystal) -> str:
        if game.tick % BEAT == 0:
            self._action = self._choose(game)
        return self._action

    def _choose(self, game: Crystal) -> str:
        field = self._field(game.world)
        self._note_progress(game.world, field)
        if len(self._plan) <= HORIZON - KEPT_BEATS or not self._plan_holds(game):
            best = self._search(game, field)
            self._plan, self._hearts_planned = list(best.plan), best.game.world.hero.hearts
        return self._plan.pop(0) if self._plan else WAIT

    def _plan_holds(self, game: Crystal) -> bool:
        """Whether the rest of the plan still costs no more hearts, with other luck."""
        trial = game.clone(self._rng.next())
        for action in self._plan:
            _hold(trial, action)
        return trial.world.hero.hearts >= self._hearts_planned

    def _search(self, game: Crystal, field: Field) -> Step:
        heart_cost = HEART_COST >> min(self._stalled // PATIENCE, 6)
        queue = [Step(0, 0, (), game.clone(self._rng.next()))]
        seen: set[Hashable] = set()
        deepest = queue[0]
        for _ in range(EXPANSIONS):
            step = heapq.heappop(queue)
            if len(step.plan) == HORIZON or step.game.status == "won":
                return step
            if len(step.plan) > len(deepest.plan):
                deepest = step
            for action in _options(step.game.world):
                trial = step.game.clone()
                _hold(trial, action)
                if (key := _essence(trial)) not in seen and trial.status != "lost":
                    seen.add(key)
                    cost = _cost(trial, field, heart_cost) + TIME_COST * len(step.plan)
                    heapq.heappush(queue, Step(cost, len(seen), (*step.plan, action), trial))
            if not queue:
                break
        return deepest

    def _field(self, world: World) -> Field:
        """The way to what he wants now: air, a spot to strike the boss from, or the crystal."""
        atlas = atlas_of(world.level, world.powers)
        hero, number = world.hero, world.map_number
        if hero.breath < BREATH_TICKS:
            maps = world.level.maps
            air = atlas.field("air", lambda at: not maps[at.map].terrain.is_airless(at.x, at.y))
            needed = air.cost(number, hero.body) * BEAT // BEAT_COST
            self._surfacing |= hero.breath < needed + SPARE_BREATH
            if self._surfacing:
                return air
        self._surfacing = False
        if boss := world.boss:
            away = boss.mood in sword.OUT_OF_REACH
            x, y = (boss.goal_x, boss.goal_y) if away else (boss.x, boss.y)

            def in_reach(at: Place) -> bool:
                return at.map == number and 0 <= y - at.y <= 1 and 3 <= abs(at.x - x) <= 4

            return atlas.field((number, x, y), in_reach)
        return atlas.to_crystal

    def _note_progress(self, world: World, field: Field) -> None:
        boss = world.boss
        stage = world.map_number, boss.hp if boss else None
        cost = field.cost(world.map_number, world.hero.body)
        if self._surfacing or boss or stage != self._best[0] or cost < self._best[1]:
            self._best, self._stalled = (stage, self._best[1] if self._surfacing else cost), 0
        else:
            self._stalled += 1


def _hold(game: Crystal, action: str) -> None:
    for _ in range(BEAT):
        if game.status == "playing":
            game.step(action)


def _options(world: World) -> list[str]:
    options = moves(world.powers)
    body = world.hero.body
    spikes = [cell for cell, thing in world.things.items() if thing == SPIKE]
    targets = [(monster.x, monster.y) for monster in world.monsters] + spikes
    near = [x - body.x for x, y in targets if abs(x - body.x) <= 8 and abs(y - body.y) <= 3]
    for side, name in ((1, "right"), (-1, "left")):
        if any(offset * side >= 0 for offset in near):
            options += (f"thrust_{name}", spell(name, f"thrust_{name}"))
    return options


def _essence(game: Crystal) -> Hashable:
    """Two trials that agree on this are too alike to follow both."""
    world, hero = game.world, game.world.hero
    foes = len(world.things) + sum(monster.hp for monster in world.monsters)
    return game.tick, pose(world.map_number, hero.body), hero.hearts, hero.thrust > BEAT, foes


def _cost(game: Crystal, field: Field, heart_cost: int) -> int:
    world = game.world
    if game.status == "won":
        return -UNREACHABLE
    cost = field.cost(world.map_number, world.hero.body) - heart_cost * world.hero.hearts
    rooms = [room.monsters for room in world.rooms]
    rooms[world.map_number] = tuple(world.monsters)
    return cost + BOSS_HP_COST * sum(m.hp for room in rooms for m in room if m.kind.boss)
