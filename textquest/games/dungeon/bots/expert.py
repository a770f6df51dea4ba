"""The dungeon's bots, which choose weapons, dodge attacks and find the stairs."""

from collections.abc import Sequence

from textquest.core.geometry import Point
from textquest.core.rng import Rng
from textquest.games.dungeon.bots.dodging import Forecast, best_step
from textquest.games.dungeon.bots.goals import Waypoint, next_waypoint
from textquest.games.dungeon.bots.hazards import tolls
from textquest.games.dungeon.bots.walking import (
    STAY,
    UNREACHABLE,
    DistanceMap,
    distance_map_to,
    tile_at,
)
from textquest.games.dungeon.rules import aiming
from textquest.games.dungeon.rules.actions import action_name
from textquest.games.dungeon.rules.actors import Creature
from textquest.games.dungeon.rules.attack_shapes import covered_cells
from textquest.games.dungeon.rules.directions import COMPASS, SIDES
from textquest.games.dungeon.rules.game import Dungeon
from textquest.games.dungeon.rules.line_of_sight import unobstructed
from textquest.games.dungeon.rules.tables import Weapon
from textquest.games.dungeon.rules.terrain import WALK
from textquest.games.dungeon.rules.wards import guards
from textquest.games.dungeon.rules.weapons import ARROW, change_toward, damage_rate, weapons_of
from textquest.games.dungeon.rules.world import World

FIGHTING_RANGE = 3
HUNTING_RANGE = 8  # This range applies to creatures that shoot or spawn.
CHASE_TICKS = 60
ARRIVING_TICKS = 16
PATIENCE_TICKS = 150  # A creature that stays unhurt this long is ignored for a while.
IGNORE_TICKS = 240
LONGEST_KILL = 4  # A creature isn't fought if each 20 HP would take more seconds than this.


class Expert:
    """A bot that finds every secret, treasure and piece of heart before it takes the stairs."""

    thorough = True
    ways: tuple[Point, ...] = COMPASS
    ticks_per_key = 1
    fighting_range, hunting_range = FIGHTING_RANGE, HUNTING_RANGE

    def __init__(self, seed: int = 0) -> None:
        self._situation: object = None
        self._waypoint: Waypoint | None = None
        self._distances: DistanceMap = {}
        self._followed: DistanceMap = {}  # These lead to the waypoint, or to a creature.
        self._guarded_goal: tuple[int, Point] | None = None
        self._chase: tuple[object, DistanceMap] = None, {}
        # Each creature's id maps to its health and the tick at which that last changed.
        self._last_hits: dict[int, tuple[int, int]] = {}

    def act(self, game: Dungeon) -> str:
        world, hero = game.world, game.world.hero
        self._update_waypoint(world)
        target = self._choose_target(world)
        chase = self._distances_to_target(world, target) if target else None
        command = self._weapon_command(world, target) if target else ""
        if hero.stride > 1:
            return action_name(command=command)
        self._followed = chase or self._distances
        way = self.next_step(game)
        waypoint = self._waypoint
        if way == STAY and not chase and waypoint and waypoint.cell == (hero.x, hero.y):
            if waypoint.bomb:
                return action_name(command=command or ("" if world.bombs else "bomb"))
            return action_name(*waypoint.way, command)
        # The rules move the hero before he strikes, so doing both at once might miss.
        return action_name(*way, command if way == STAY or command != "attack" else "")

    def next_step(self, game: Dungeon) -> Point:
        """Return the step that the bot would take in `game`, without changing its goal."""
        world = game.world
        forecast = Forecast(world, self._noticed_attackers(world))
        return best_step(world, self._followed, forecast, self.ways, self.ticks_per_key)

    def _noticed_attackers(self, world: World) -> list[Creature]:
        return [creature for creature in world.here.creatures if creature.winding]

    def _weapon_for(self, world: World, target: Creature) -> Weapon:
        return best_weapon(world, target)

    def _next_waypoint(self, world: World) -> Waypoint | None:
        return next_waypoint(world, self.thorough)

    def _update_waypoint(self, world: World) -> None:
        hero, state = world.hero, world.here
        situation = (
            world.cavern_index,
            state.opened,
            tuple(state.things),
            hero.hp // 8,
            world.tick // 300,
        )
        awaiting_blast = world.bombs and self._waypoint and self._waypoint.bomb
        if situation != self._situation and not awaiting_blast:
            self._situation, self._waypoint = situation, self._next_waypoint(world)
            goal = self._waypoint.cell if self._waypoint else (hero.x, hero.y)
            self._distances = distance_map_to(world, [goal], self.ways, tolls(world))

    def _choose_target(self, world: World) -> Creature | None:
        hero, candidates, on_guard = world.hero, [], self._goal_guards(world)
        for creature in world.here.creatures:
            kind, distance = creature.kind, creature.distance(hero.x, hero.y)
            shoots = any(attack.reach > FIGHTING_RANGE for attack in kind.attacks)
            hunted = kind.spawns or not kind.attacks or (shoots and not kind.guardian)
            near = distance <= (self.hunting_range if hunted else self.fighting_range)
            in_view = near and world.in_view(creature.x, creature.y)
            if (kind.boss or kind.guardian) and creature.awake:
                candidates.append((2, creature))
            elif in_view and self._is_worth_fighting(world, creature):
                candidates.append((distance - 2 * bool(kind.spawns), creature))
            elif creature in on_guard:
                candidates.append((distance, creature))
        return min(candidates, key=lambda target: target[0])[1] if candidates else None

    def _goal_guards(self, world: World) -> list[Creature]:
        """Return the guards of the bot's goal, from its first approach until they are dead."""
        if not (waypoint := self._waypoint):
            return []
        goal = waypoint.cell[0] + waypoint.way[0], waypoint.cell[1] + waypoint.way[1]
        if self._distances.get(tile_at(world.hero.x, world.hero.y), UNREACHABLE) <= ARRIVING_TICKS:
            self._guarded_goal = world.cavern_index, goal
        return guards(world, goal) if self._guarded_goal == (world.cavern_index, goal) else []

    def _is_worth_fighting(self, world: World, creature: Creature) -> bool:
        hp, since = self._last_hits.get(creature.id, (-1, 0))
        if hp != creature.hp or not 0 <= world.tick - since <= PATIENCE_TICKS + IGNORE_TICKS:
            _, since = self._last_hits[creature.id] = creature.hp, world.tick
        adjacent = creature.distance(world.hero.x, world.hero.y) <= 1
        if creature.kind.medium == "haunts" and not adjacent:
            return False
        feeble = self._is_too_tough(world, creature)
        return not feeble and (adjacent or world.tick - since <= PATIENCE_TICKS)

    def _is_too_tough(self, world: World, creature: Creature) -> bool:
        return is_feeble(best_weapon(world, creature), creature)

    def _distances_to_target(self, world: World, target: Creature) -> DistanceMap | None:
        """Return the distances to the tiles in reach of a creature, or None if they are far."""
        weapon = self._weapon_for(world, target)
        key = world.cavern_index, target.x, target.y, weapon.name, world.here.opened
        if key != self._chase[0]:
            must_fall = target.kind.boss or target.post or target in self._goal_guards(world)
            most = CHASE_TICKS * (10 if must_fall else 1)
            places = self._striking_places(world, target, weapon)
            free = (cell for cell in places if cell not in target.body)
            self._chase = key, distance_map_to(world, free, self.ways, tolls(world), most)
        return self._chase[1] if tile_at(world.hero.x, world.hero.y) in self._chase[1] else None

    def _striking_places(self, world: World, target: Creature, weapon: Weapon) -> list[Point]:
        """Return the tiles from which a weapon would strike a creature."""
        terrain, at = world.here.terrain, (target.x, target.y)
        reach = min(weapon.reach, HUNTING_RANGE // 2 if weapon.flight else weapon.reach)
        around = (cell for way in COMPASS for cell in covered_cells(weapon.shape, *at, way, reach))
        return [cell for cell in unobstructed(terrain, at, around) if terrain.allows(*cell, WALK)]

    def _weapon_command(self, world: World, target: Creature) -> str:
        hero = world.hero
        if (best := self._weapon_for(world, target).name) != hero.weapon:
            return change_toward(world, best)
        if hero.recovery > 1:
            return ""
        if aiming.aims_freely(world):
            return "attack" if aiming.targets(world) else ""
        cells = aiming.weapon_cells(world, aiming.best_direction(world))
        heads = ((c.x, c.y) for c in world.here.creatures)
        return "attack" if any(cell in cells for cell in (*heads, *target.body)) else ""


class Hasty(Expert):
    """A bot that keeps to the main path, takes what is in the open and skips needless secrets."""

    thorough = False


class Clumsy(Hasty):
    """A bot that plays like a person on a plain terminal: with four arrows, slowly and late."""

    ways = SIDES
    ticks_per_key = 6  # That is five keys a second.
    reaction_ticks = 9  # The bot takes this long to notice that an attack is coming.
    miss_odds = 5  # The bot fails to notice one attack in this many.

    def __init__(self, seed: int = 0) -> None:
        super().__init__(seed)
        self._rng = Rng.seeded(seed)
        self._missed: dict[tuple[int, int], bool] = {}

    def act(self, game: Dungeon) -> str:
        if game.tick % self.ticks_per_key:
            return action_name()
        return super().act(game).split("+")[0]

    def _noticed_attackers(self, world: World) -> list[Creature]:
        winding = super()._noticed_attackers(world)
        keys = [(creature.id, world.tick + creature.winding) for creature in winding]
        missed = {key: self._missed.get(key, self._rng.one_in(self.miss_odds)) for key in keys}
        self._missed = missed
        return [
            c
            for c, key in zip(winding, keys, strict=True)
            if world.wind_up(c.kind.attacks[c.attack]) - c.winding >= self.reaction_ticks
            and not missed[key]
        ]


class Skilled(Clumsy):
    """A bot that plays like a very good player on a plain terminal."""

    ticks_per_key = 4
    reaction_ticks = 7
    miss_odds = 15


def is_feeble(weapon: Weapon, creature: Creature) -> bool:
    return damage_rate(weapon, creature.kind) * LONGEST_KILL < 20


def best_weapon(world: World, target: Creature, names: Sequence[str] = ()) -> Weapon:
    """Return the best weapon against a creature, allowing for time to switch and approach.

    The choice is among `names`, or among all of the hero's weapons if that is empty.
    """
    hero, kind = world.hero, target.kind
    afar = (
        kind.boss
        or not world.here.terrain.allows(target.x, target.y, WALK)
        or kind.moves == "snipe"
    )

    def weapon_score(weapon: Weapon) -> int:
        if weapon.flight == ARROW and not hero.arrows:
            return 0
        percent = 100 + 30 * (weapon.name == hero.weapon) + 40 * (kind.boss and weapon.reach > 2)
        return damage_rate(weapon, kind) * (percent + 20 * (afar and bool(weapon.flight)))

    weapons = world.level.tables.weapons
    return max((weapons[name] for name in names or weapons_of(world)), key=weapon_score)
