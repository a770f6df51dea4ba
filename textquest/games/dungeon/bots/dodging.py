"""The choice of a bot's next step, which avoids the dangers that a player could see."""

import heapq
from collections.abc import Iterable

from textquest.core.geometry import Point
from textquest.games.dungeon.bots.hazards import carried_to, passing_harms, tolls
from textquest.games.dungeon.bots.walking import (
    COLUMN,
    STAY,
    TILE_BITS,
    TILE_MASK,
    UNREACHABLE,
    DistanceMap,
    Tile,
    obstacles,
    point_of,
    step_table,
    tile_at,
)
from textquest.games.dungeon.rules import traps
from textquest.games.dungeon.rules.actors import CHILLED, Creature
from textquest.games.dungeon.rules.bombs import coming_blasts
from textquest.games.dungeon.rules.directions import COMPASS
from textquest.games.dungeon.rules.hero_movement import CHILLED_TICKS, step_ticks
from textquest.games.dungeon.rules.traits import FIRE
from textquest.games.dungeon.rules.world import World

SEARCH_TICKS = 48
MOST_TRIED = 900
HIT_COST = 1000
EARLY_TICKS = 10  # The ticks just before a blow count too, since it is safer to leave early.
WAYS = sorted((STAY, *COMPASS))
WAY_NUMBERS = {tile_at(*way): number for number, way in enumerate(WAYS)}


class Forecast:
    """The times at which tiles will be struck by blows, blasts, traps, fire and gas.

    The bot's steps begin after `delay` ticks, and each may end up to `margin` ticks late.
    """

    def __init__(
        self, world: World, winding: Iterable[Creature], delay: int = 0, margin: int = 0
    ) -> None:
        self._cavern, self._now, self._delay, self._margin = world.cavern, world.tick, delay, margin
        self.blows: dict[Tile, list[int]] = {}  # Every tile that may be struck has an entry.
        for cell in world.cavern.spikes:
            self.blows[tile_at(*cell)] = []
        for run in world.cavern.darts:
            for cell in run.cells:
                self.blows[tile_at(*cell)] = []
        self._trapped = set(self.blows)
        self._harmful_for: dict[Tile, int] = {}
        for cell, ticks in passing_harms(world):
            self._harmful_for[tile_at(*cell)] = ticks
            self.blows[tile_at(*cell)] = []
        for creature in winding:
            self._add(creature.winding, creature.marks)
            for effect in creature.kind.attacks[creature.attack].effects:
                self._add(creature.winding, carried_to(world, effect, creature.marks))
        for ticks, cells in coming_blasts(world):
            self._add(ticks, () if world.traits.has("immune blasts") else cells)
            self._add(ticks, carried_to(world, FIRE, cells))

    def _add(self, ticks: int, cells: Iterable[Point]) -> None:
        for cell in cells:
            self.blows.setdefault(tile_at(*cell), []).append(ticks)

    def is_struck(self, tile: Tile, first: int, last: int) -> bool:
        """Return whether a tile is struck within an inclusive range of ticks from now."""
        if tile not in self.blows:
            return False
        first, last = first + self._delay, last + self._delay + self._margin
        if first <= self._harmful_for.get(tile, 0):
            return True
        for ticks in self.blows[tile]:
            if first <= ticks + 1 and ticks - EARLY_TICKS <= last:
                return True
        return tile in self._trapped and self._springs(point_of(tile), first, last)

    def _springs(self, cell: Point, first: int, last: int) -> bool:
        cavern, first, last = self._cavern, self._now + first, self._now + last
        spiked = cell in cavern.spikes
        if spiked and traps.spike_phase(cavern, cell, first) + last - first >= traps.SPIKES_RISE:
            return True
        for run in cavern.darts:
            if cell in run.cells:
                for tick in range(first, last + 1):
                    if traps.dart_at(run, tick) == cell:
                        return True
        return False


def best_step(
    world: World,
    distances: DistanceMap,
    forecast: Forecast,
    ways: tuple[Point, ...] = COMPASS,
    ticks_per_key: int = 1,
    creatures: Iterable[Creature] | None = None,
) -> Point:
    """Return the first step of the path that gets nearest to the goal with the fewest hits.

    The path goes round `creatures`, which by default are all those in the cavern.
    """
    table, rows, harm = step_table(world, ways), world.here.terrain.rows, tolls(world)
    blocked = obstacles(world)
    for creature in world.here.creatures if creatures is None else creatures:
        blocked.add(tile_at(creature.x, creature.y))
        for cell in creature.body:
            blocked.add(tile_at(*cell))
    chill = CHILLED_TICKS * (CHILLED in world.hero.conditions)
    queue: list[int] = []
    tried: set[int] = set()
    tile, ticks, hits, first = tile_at(world.hero.x, world.hero.y), 0, 0, WAYS.index(STAY)

    def consider(to: Tile, duration: int) -> None:
        until = ticks + max(duration, ticks_per_key)
        if (key := to << 7 | until // 2) not in tried:
            tried.add(key)
            more = hits + forecast.is_struck(to, ticks + 1, until)
            rank = HIT_COST * more + 3 * distances.get(to, UNREACHABLE) + until // 4
            rank += harm.get(to, 0) // 8
            # One number sorts by rank, then the longer path, then hits, tile and first step.
            entry = ((rank << 8 | 255 - until) << 5 | more) << TILE_BITS | to
            heapq.heappush(queue, entry << 4 | (first if ticks else WAY_NUMBERS[to - tile]))

    while ticks < SEARCH_TICKS and len(tried) <= MOST_TRIED:
        consider(tile, step_ticks(0, 0, rows[tile % COLUMN][tile // COLUMN]))
        for beside, duration, _ in table.steps_from(tile):
            if beside not in blocked:
                consider(beside, duration + chill)
        if not queue:
            break
        entry = heapq.heappop(queue)
        first, tile = entry & 15, entry >> 4 & TILE_MASK
        hits, ticks = entry >> 4 + TILE_BITS & 31, 255 - (entry >> 9 + TILE_BITS & 255)
    return WAYS[first]
