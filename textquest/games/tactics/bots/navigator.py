"""Choosing where the expert's party goes next."""

from textquest.core.geometry import Point
from textquest.games.tactics.bots import objectives, routes
from textquest.games.tactics.bots.choke_points import find_choke_point
from textquest.games.tactics.bots.routes import ChokePoint, Course, DistanceMap, RouteCache
from textquest.games.tactics.bots.unit_values import UnitValues, best_damage
from textquest.games.tactics.rules.battlefield import NOBODY, Battlefield, EnemyUnit
from textquest.games.tactics.rules.enemy_turn import threatened_by
from textquest.games.tactics.rules.terrain import distance
from textquest.games.tactics.rules.triggers import pending_events

OUTMATCHED_RISK = 1.0  # Above this risk, the party prefers going round the enemy to fighting.
HOPELESS_RISK = 6.0  # Above this risk, even a narrow gap is no place to wait for the enemy.
LEAVING_RISK = 0.8  # Above this risk, a party that remained after the goal heads for the portal.
MIN_HUNTERS_TO_HOLD = 3  # This many aggressive enemies are better met in a narrow place.
TARGET_BIAS = 8  # The party changes target only for an enemy this many steps nearer.
FAR = 1_000_000
DANGER_PENALTY = 12  # A cell that would cost a hero all HP counts as this many extra steps.


class Navigator:
    def __init__(self, field: Battlefield) -> None:
        self._routes = RouteCache(field)
        self._raid_route: tuple[object, DistanceMap] = (None, {})
        self._choke: ChokePoint | None = None
        self._target_id = NOBODY
        self._shunned: list[tuple[int, Point]] = []

    def course(self, field: Battlefield, values: UnitValues, patient: bool) -> Course:
        """Return the party's course for this turn. A `patient` party may wait at a choke point."""
        self._avoid(field, values.shunned)
        if field.phase == "staying":
            leftovers = self.to_leftovers(field, values) if values.risk < LEAVING_RISK else None
            return leftovers or self.to_portal(field)
        outmatched = values.risk > OUTMATCHED_RISK
        if outmatched and field.token:
            return self.raid(field, values) or self.to_portal(field)
        foes = [foe for foe in field.living_enemies() if foe not in values.shunned]
        bosses = [foe for foe in foes if foe in _key_enemies(field)]
        hunters = [foe for foe in foes if foe.behaviour == "aggressive"]
        hopeless = bosses and values.risk > HOPELESS_RISK
        course = self._hold_choke_point(field, hunters) if patient and not hopeless else None
        if field.quest.goal.kind == "survive":
            return course or (None if outmatched else self._hunt(field, hunters)) or _wait(field)
        if not (outmatched and bosses):
            course = course or self._hunt(field, hunters)
        if guard := field.guard_of(field.token):
            course = course or self._hunt(field, [guard])
        elif field.token:
            course = course or self._march(field, "token", [field.token])
        course = course or self._march(field, "goal", _goal_cells(field))
        course = course or self._hunt(field, bosses or foes)
        if not course and objectives.is_waiting(field):
            return _wait(field)
        course = course or self._to_boxes(field, list(field.boxes))
        unvisited = objectives.trigger_cells(field, list(pending_events(field).values()))
        return course or self._march(field, "events", unvisited) or self.to_portal(field)

    def raid(self, field: Battlefield, values: UnitValues) -> Course | None:
        """Return a course straight to the token or the boss, avoiding guards where possible."""
        if not field.token:
            course = self._hunt(field, _key_enemies(field))
            return course or self._march(field, "goal", _goal_cells(field))
        if guard := field.guard_of(field.token):
            return self._hunt(field, [guard])
        guards = [foe for foe in field.living_enemies() if foe.behaviour != "aggressive"]
        key = [foe.cell for foe in guards], len(field.boxes)
        if key != self._raid_route[0]:
            hp = max(hero.combat.hp for hero in field.heroes)
            penalties: dict[Point, float] = {}
            for foe in guards:
                penalty = DANGER_PENALTY * values.damage_per_turn[foe.id] / hp
                for cell in threatened_by(field, foe):
                    penalties[cell] = penalties.get(cell, 0) + penalty
            route = routes.weighted_distances(field.terrain, field.boxes, [field.token], penalties)
            self._raid_route = key, route
        return _shared_course(field, "raid", self._raid_route[1])

    def to_leftovers(self, field: Battlefield, values: UnitValues) -> Course | None:
        """Return a course to the enemies or boxes left after the goal, if any can be reached."""
        foes, boxes = field.living_enemies(), list(field.boxes)
        if values.shunned:  # Only what has a safe way to it and home again is worth staying for.
            safe = field.terrain.distances([field.quest.portal], blocked=self._routes.avoided)
            if any(hero.cell not in safe for hero in field.living_heroes()):
                return None
            foes = [foe for foe in foes if foe.cell in safe and foe not in values.shunned]
            boxes = [box for box in boxes if box in safe]
        return self._hunt(field, foes) or self._to_boxes(field, boxes)

    def to_portal(self, field: Battlefield) -> Course:
        distances = self._routes.to(field, [field.quest.portal])
        return Course("portal", {hero.id: distances for hero in field.heroes}, False, leaving=True)

    def _avoid(self, field: Battlefield, shunned: list[EnemyUnit]) -> None:
        """Keep the routes out of the reach of enemies who are too strong to fight."""
        if (key := [(foe.id, foe.cell) for foe in shunned]) != self._shunned:
            self._shunned = key
            self._routes.avoided = frozenset().union(*(threatened_by(field, f) for f in shunned))

    def _hold_choke_point(self, field: Battlefield, hunters: list[EnemyUnit]) -> Course | None:
        if len(hunters) < MIN_HUNTERS_TO_HOLD or self._shunned:
            return None
        if not self._choke or not any(foe.cell in self._choke.beyond for foe in hunters):
            self._choke = find_choke_point(field, hunters)
        course = self._choke and _shared_course(field, "hold", self._choke.distances)
        return course and course._replace(together=False, choke=self._choke)

    def _march(self, field: Battlefield, name: str, cells: list[Point]) -> Course | None:
        """Return a course on which the party keeps together to the nearest of `cells`."""
        distances = self._routes.to(field, cells)
        course = _shared_course(field, name, distances)
        distance_maps = {hero.id: distances for hero in field.living_heroes()}
        return course and course._replace(distance_maps=self._together(field, distance_maps))

    def _together(self, field: Battlefield, maps: dict[int, DistanceMap]) -> dict[int, DistanceMap]:
        return routes.keep_together(field, maps, self._routes.avoided)

    def _to_boxes(self, field: Battlefield, boxes: list[Point]) -> Course | None:
        if not any(hero.hero.has_room for hero in field.members):
            return None
        unlocked = [box for box in boxes if not field.guard_of(box)]
        distances = self._routes.to(field, unlocked, 1)
        course = _shared_course(field, f"{len(field.boxes)} boxes", distances)
        return course and course._replace(together=False)

    def _hunt(self, field: Battlefield, foes: list[EnemyUnit]) -> Course | None:
        """Return a course to the nearest of `foes` that some hero can reach and hurt."""
        if not (foes := [foe for foe in foes if foe.alive]):  # A guard may be yet to arrive.
            return None
        heroes = field.living_heroes()
        steps = self._routes.to(field, [hero.cell for hero in heroes])
        here = heroes[0].cell

        def nearness(foe: EnemyUnit) -> float:
            away = steps.get(foe.cell, FAR + distance(here, foe.cell))
            return away - TARGET_BIAS * (foe.id == self._target_id)

        for foe in sorted(foes, key=nearness):
            distance_maps = {
                hero.id: distances
                for hero in heroes
                if best_damage(hero, foe.combat)
                and hero.cell in (distances := self._routes.to_attack(field, foe, hero))
            }
            if distance_maps:  # Heroes who can't attack this enemy follow those who can.
                self._target_id = foe.id
                leader = next(iter(distance_maps.values()))
                distance_maps = {hero.id: distance_maps.get(hero.id, leader) for hero in heroes}
                return Course(f"enemy {foe.id}", self._together(field, distance_maps))
        return None


def _key_enemies(field: Battlefield) -> list[EnemyUnit]:
    """Return the boss who must fall, or the enemies whose fall brings what the goal needs."""
    bosses = [foe for foe in field.living_enemies() if foe.boss and field.quest.goal.kind == "boss"]
    return bosses or objectives.needed_victims(field)


def _goal_cells(field: Battlefield) -> list[Point]:
    """Return where the escorted ally must go, or else where an event that the goal needs waits."""
    if field.escorted and field.escorted.alive:
        return objectives.standing_room(field, field.destination)
    return objectives.trigger_cells(field, objectives.needed_events(field))


def _wait(field: Battlefield) -> Course:
    return Course("wait", {hero.id: {} for hero in field.heroes}, together=False)


def _shared_course(field: Battlefield, name: str, distances: DistanceMap) -> Course | None:
    heroes = field.living_heroes()
    if any(hero.cell in distances and hero.combat.movement for hero in heroes):
        return Course(name, {hero.id: distances for hero in heroes})
    return None
