"""The expert bot, which searches about a second ahead for moves that near its goal.

It plans on reseeded clones, so it can't foresee random events. It changes action only once a beat
(four ticks), so all that it does can be typed on a terminal that sends no key releases.
"""

import heapq
from collections.abc import Hashable, Sequence
from itertools import pairwise
from typing import NamedTuple

from textquest.core.geometry import clamp
from textquest.core.rng import Rng
from textquest.games.crystal.bots.belt_bombs import belt_carries_to_barrier
from textquest.games.crystal.bots.distance_maps import MAX_BOMB_DROP_ROWS, DistanceMap
from textquest.games.crystal.bots.goals import GoalChooser
from textquest.games.crystal.bots.move_graph import BEAT_COST, BEAT_TICKS, Pose, moves, pose
from textquest.games.crystal.bots.shortest_paths import UNREACHABLE
from textquest.games.crystal.rules import sword
from textquest.games.crystal.rules.actions import WAIT, join_action
from textquest.games.crystal.rules.actors import Fight
from textquest.games.crystal.rules.boss_patterns import round_of
from textquest.games.crystal.rules.game import Crystal
from textquest.games.crystal.rules.level import SPIKE, SWITCH
from textquest.games.crystal.rules.powers import Power
from textquest.games.crystal.rules.spells import FIRE, danger_areas
from textquest.games.crystal.rules.world import World

PLAN_BEATS = 8
REPLAN_BEATS = 3  # This much of a plan is played before the next is made.
BEAT_COLUMNS = 3  # The hero goes no further than this in a beat.
MAX_EXPANSIONS = 100
TIME_COST = 3  # A beat costs less here than BEAT_COST, so that the search prefers longer plans.
HEART_COST = 60 * BEAT_COST
BOSS_HP_COST = 40 * BEAT_COST
BARRIER_REWARD = 40 * BEAT_COST
PURSUER_HP_COST = 2 * BEAT_COST  # Pursuers pile up unless the hero stops to fight them.
MARKS_PER_HEART = 60  # Each column between the hero and a warning's edge costs this part of one.
PATIENCE_BEATS = 30  # The cost of a heart halves after this long without progress.
STUCK_BEATS = 120  # After this long without progress, the bot doubts its map of moves.
BOSS_PATIENCE_BEATS = 60  # A boss fight allows this much longer, since only a hit is progress.


class SearchNode(NamedTuple):
    """A plan under consideration, and the game as it would be after the plan."""

    cost: int
    order: int
    plan: tuple[tuple[Pose, str], ...]  # Each action has the pose that it is played from.
    game: Crystal


class Expert:
    press_cost = 0  # Each new press of a sideways key adds this to a plan's cost.
    heart_cost = HEART_COST
    closeness_cost = 0  # Being a step or two from a boss's body adds this.

    def __init__(self, seed: int = 0) -> None:
        self._rng = Rng.seeded(~seed)
        self._goals = GoalChooser()
        self._plan: list[tuple[Pose, str]] = []
        self._action = WAIT
        self._hearts_planned = 0
        self._best: tuple[Hashable, int] = (None, UNREACHABLE)
        self._stalled_beats = 0

    def act(self, game: Crystal) -> str:
        if game.tick % BEAT_TICKS == 0:
            self._action = self._choose(game)
        return self._action

    def next_planned(self) -> str:
        """Return the action that the bot expects to play on its next beat."""
        return self._plan[0][1] if self._plan else WAIT

    def _choose(self, game: Crystal) -> str:
        if game.world.hero.drag:
            self._plan = []
            return WAIT if game.world.hero.drag_held else "drag"
        distance_map = self._goals.distance_map(game.world)
        self._note_progress(game.world, distance_map)
        if not game.world.boss and self._stalled_beats % STUCK_BEATS == STUCK_BEATS - 1:
            self._goals.explore_afresh(game.world)
        if len(self._plan) <= PLAN_BEATS - REPLAN_BEATS or not self._plan_holds(game):
            best = self._search(game, distance_map)
            self._plan, self._hearts_planned = list(best.plan), best.game.world.hero.hearts
        return self._plan.pop(0)[1] if self._plan else WAIT

    def _plan_holds(self, game: Crystal) -> bool:
        """Return whether the hero is on course, and other luck would cost no more hearts."""
        if _pose(game) != self._plan[0][0]:
            return False
        trial = game.clone(self._rng.next())
        for _, action in self._plan:
            _hold(trial, action)
        return trial.world.hero.hearts >= self._hearts_planned

    def _search(self, game: Crystal, distance_map: DistanceMap) -> SearchNode:
        heart_cost = self.heart_cost >> clamp(self._stalled_beats // PATIENCE_BEATS, 0, 6)
        queue = [SearchNode(0, 0, (), game.clone(self._rng.next()))]
        # Against a ward there is nothing to gain, so the search takes the first safe plan.
        fight = game.world.fight
        time_cost = -1 if fight and not fight.exposed else TIME_COST
        seen: set[Hashable] = set()
        deepest = queue[0]
        for _ in range(MAX_EXPANSIONS):
            step = heapq.heappop(queue)
            if len(step.plan) == PLAN_BEATS or step.game.status == "won":
                return step
            if len(step.plan) > len(deepest.plan):
                deepest = step
            _forget_far_bullets(step.game.world, PLAN_BEATS - len(step.plan))
            for action in candidate_actions(step.game.world):
                trial = step.game.clone()
                _hold(trial, action)
                if (key := state_key(trial)) not in seen and trial.status != "lost":
                    seen.add(key)
                    cost = _cost(trial, distance_map, heart_cost) + time_cost * len(step.plan)
                    plan = (*step.plan, (_pose(step.game), action))
                    cost += self.press_cost and self.press_cost * self._presses(plan)
                    cost += self.closeness_cost and self.closeness_cost * _is_by_boss(trial.world)
                    heapq.heappush(queue, SearchNode(cost, len(seen), plan, trial))
            if not queue:
                break
        return deepest

    def _presses(self, plan: Sequence[tuple[Pose, str]]) -> int:
        ways = [action.partition("+")[0] for action in (self._action, *(a for _, a in plan))]
        return sum(new != old and new in ("left", "right") for old, new in pairwise(ways))

    def _note_progress(self, world: World, distance_map: DistanceMap) -> None:
        boss = world.boss
        fight_round = world.fight.round if world.fight else 0
        stage = world.map_number, world.opened, boss.hp if boss else None, fight_round // 3
        cost = distance_map.cost(world.map_number, world.hero.body)
        if self._goals.surfacing:
            self._stalled_beats = min(self._stalled_beats, 0)
        elif world.fight and not world.fight.exposed and stage == self._best[0]:
            pass  # No hit is possible, so the lack of one is no reason to take risks.
        elif stage != self._best[0] or (cost < self._best[1] and not boss):
            self._best, self._stalled_beats = (stage, cost), -BOSS_PATIENCE_BEATS if boss else 0
        else:
            self._stalled_beats += 1


def _pose(game: Crystal) -> Pose:
    return pose(game.world.map_number, game.world.hero.body)


def _is_by_boss(world: World) -> bool:
    boss, body = world.boss, world.hero.body
    return bool(boss and (boss.harms(body.x - 2, body.y) or boss.harms(body.x + 2, body.y)))


def _hold(game: Crystal, action: str) -> None:
    for _ in range(BEAT_TICKS):
        if game.status == "playing":
            game.step(action)


def _forget_far_bullets(world: World, beats: int) -> None:
    """Drop the falling bullets that the hero can't reach in time, which makes rain cheap."""
    x, reach = world.hero.body.x, (beats + 1) * BEAT_COLUMNS
    world.bullets = [b for b in world.bullets if b.dx or abs(b.x - x) <= reach]


def candidate_actions(world: World) -> list[str]:
    """Return every move, and the attacks that have a target nearby."""
    body, reach = world.hero.body, sword.reach(world.powers) + 5
    options = moves(world.powers, body, world.terrain)
    targets = [(monster.x, monster.y) for monster in world.monsters]
    targets += (cell for cell, thing in world.things.items() if thing in (SPIKE, SWITCH))
    near = [x - body.x for x, y in targets if abs(x - body.x) <= reach and abs(y - body.y) <= 3]
    for side, name in ((1, "right"), (-1, "left")):
        if any(offset * side >= 0 for offset in near):
            options += (f"thrust_{name}", join_action(name, f"thrust_{name}"))
    if Power.BOMB in world.powers and not world.hero.bomb_reload and _worth_bombing(world):
        options += ("bomb_right", "bomb_left")
    return options


def _worth_bombing(world: World) -> bool:
    body = world.hero.body
    return belt_carries_to_barrier(world) or any(
        abs(x - body.x) <= 4 and -2 <= y - body.y <= MAX_BOMB_DROP_ROWS + 1
        for bit, barrier in enumerate(world.map.barriers)
        if not world.opened >> bit & 1
        for x, y in barrier.switches or barrier.cells
    )


def state_key(game: Crystal) -> Hashable:
    """Return a key that is equal for games too alike for the search to follow both."""
    world, hero = game.world, game.world.hero
    foes = len(world.things) + sum(monster.hp for monster in world.monsters)
    bombs = tuple(bomb.x for bomb in world.bombs)
    return game.tick, _pose(game), hero.hearts, hero.thrust > BEAT_TICKS, foes, world.opened, bombs


def _cost(game: Crystal, distance_map: DistanceMap, heart_cost: int) -> int:
    world = game.world
    if game.status == "won":
        return -UNREACHABLE
    cost = distance_map.cost(world.map_number, world.hero.body) - heart_cost * world.hero.hearts
    cost -= BEAT_COST * len(world.bombs)  # Bombs are dropped only where they may open a barrier.
    if world.fight:
        cost += pattern_cost(world.fight, world, heart_cost // MARKS_PER_HEART)
    for map_state in world.all_map_states():
        cost -= BARRIER_REWARD * map_state.opened.bit_count()
        for monster in map_state.monsters:
            if monster.kind.boss:
                cost += BOSS_HP_COST * monster.hp
            elif monster.kind.moves in ("chase", "swoop"):
                cost += PURSUER_HP_COST * monster.hp
    return cost


def pattern_cost(fight: Fight, world: World, marked_cost: int) -> int:
    """Steer the search out of marked places early, and toward minions that feed a ward."""
    body, cost = world.hero.body, 0
    for hazard in fight.hazards:
        if not hazard.dx and hazard.marked <= fight.clock < hazard.start:
            x, y, width, height = hazard.path()
            if x <= body.x < x + width and y <= body.y < y + height:
                cost += marked_cost * min(body.x - x + 1, x + width - body.x)
    if (spell := world.spell) and spell.warning and spell.name == FIRE:
        (area,) = danger_areas(spell, world)
        if area.contains(body.x, body.y):
            cost += marked_cost * min(body.x - area.x + 1, area.right - body.x)
    if round_of(fight, world).kills:
        cost += PURSUER_HP_COST * sum(monster.hp for monster in world.monsters if monster.minion)
    return cost
