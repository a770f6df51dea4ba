"""The expert bot, which simulates a few ways of playing each turn and takes the best.

The bot never sees the dice. It simulates each turn, and the enemy's reply, with average luck and
without the quest's events. When an event has happened, it plans afresh.
"""

from textquest.core.rng import Rng
from textquest.games.tactics.bots import objectives
from textquest.games.tactics.bots.navigator import Navigator
from textquest.games.tactics.bots.routes import Course
from textquest.games.tactics.bots.threats import WalkCache
from textquest.games.tactics.bots.turn_plan import Stance, TurnPlan, next_hero_commands, sturdiness
from textquest.games.tactics.bots.unit_values import UnitValues
from textquest.games.tactics.rules.battlefield import Battlefield
from textquest.games.tactics.rules.game import Battle

STEADY = Stance(caution=1)
STANCES = (Stance(0.25), Stance(0.4, front_first=False), Stance(3), Stance(0.2, haste=12))
RAIDS = (Stance(2, haste=6, raid=True), Stance(0.3, haste=20, raid=True))
RAID_RISK = 0.7  # Above this risk, the bot looks for a way to the goal that avoids the fight.
RAID_TURNS = 12
RAID_LOSSES = 2  # A raid may cost this many heroes for each unit of risk that it avoids.
STAYING_RISK = 0.4  # Below this risk, the party remains after meeting the goal.
BREACH_TURNS = 1.5  # An enemy who gets through a held gap counts as this many turns of damage.
MAX_BAITS = 2  # The bot tries this many heroes as bait to draw the enemy out.
RUSH_AFTER = 3  # After this many turns without progress, the party forces its way forward.
LEAVE_AFTER = 14  # After this many turns without progress, the party goes back to town.


class AverageDice(Rng):
    """Dice with which every blow does average damage, and hits are evenly spread."""

    def below(self, limit: int) -> int:
        self.state = (self.state + 38) % 100
        return self.state * limit // 100

    def between(self, low: int, high: int) -> int:
        return (low + high) // 2


class Expert:
    def __init__(self, seed: int = 0) -> None:
        self._planner: BattlePlanner | None = None
        self._queue: list[str] = []
        self._tick = -1
        self._happened: tuple[int, ...] = ()

    def act(self, game: Battle) -> str:
        surprised = game.field.happened != self._happened
        if self._planner is None or game.tick != self._tick + 1 or surprised:
            self._planner, self._queue = BattlePlanner(game.field), []
        self._tick, self._happened = game.tick, game.field.happened
        if game.field.phase == "deciding":
            self._queue = []
            return "remain" if self._planner.would_stay(game.field) else "leave"
        self._queue = self._queue or self._planner.next_commands(game)
        return self._queue.pop(0)


class BattlePlanner:
    """The expert's plans and caches for one battle."""

    def __init__(self, field: Battlefield) -> None:
        self._navigator, self._walks = Navigator(field), WalkCache(field.terrain)
        self._plan: tuple[object, TurnPlan] | None = None
        self._situation: object = None
        self._nearest: dict[str, float] = {}
        self._idle = 0  # This counts turns without progress since an enemy was last hurt.
        self._stuck = False  # The last turn hurt no enemy, and either cost HP or got no nearer.
        self._health = 0
        self._next_raid = 0

    def would_stay(self, field: Battlefield) -> bool:
        values = UnitValues(field)
        return values.risk < STAYING_RISK and bool(self._navigator.to_leftovers(field, values))

    def next_commands(self, game: Battle) -> list[str]:
        when = game.field.turn, game.field.phase
        if self._plan is None or self._plan[0] != when:
            self._plan = when, self._plan_turn(game)
        return next_hero_commands(game.field, self._plan[1], self._walks)

    def _plan_turn(self, game: Battle) -> TurnPlan:
        field, values = game.field, UnitValues(game.field)
        course = self._navigator.course(field, values, patient=not self._idle)
        self._track_progress(field, course)
        if course.name == "wait" or (field.quest.goal.turns and objectives.is_waiting(field)):
            self._idle, self._stuck = 0, False  # Each turn that passes is progress.
        if self._idle > LEAVE_AFTER:
            course = self._navigator.to_portal(field)
        elif (values.risk > RAID_RISK or self._idle) and (raid := self._winning_raid(game, values)):
            return raid
        if course.leaving or self._idle >= RUSH_AFTER:
            haste = 4.0 ** min(max(self._idle - RUSH_AFTER, 0) + 1, 6)
            together = course.together and self._idle <= RUSH_AFTER
            return TurnPlan(Stance(0.5, haste), course._replace(together=together), values)
        steady = TurnPlan(STEADY, course, values)
        tried = self._simulate_turn(game, steady).field
        quiet = not self._stuck and _hit_points(tried) == _hit_points(field)
        if quiet and not _enemies_through_gap(tried, course):
            return steady
        stances = [STEADY, *STANCES]
        for line in course.choke.lines if course.choke else ():
            stances.append(Stance(0.4, line=tuple(line)))
        if self._stuck:
            sturdy = sorted(field.living_heroes(), key=sturdiness, reverse=True)
            stances += (Stance(1.5, bait=hero.id) for hero in sturdy[:MAX_BAITS])
        plans = (TurnPlan(stance, course, values) for stance in stances)
        return max(plans, key=lambda plan: self._score_plan(game, plan))

    def _score_plan(self, game: Battle, plan: TurnPlan) -> tuple[bool, bool, float]:
        before, simulated = game.field, self._simulate_turn(game, plan)
        met = before.phase == "seeking" and simulated.field.phase != "seeking"
        # A turn in which nothing happens loses nothing, but it can't be played for ever.
        makes_progress = not self._stuck or _hit_points(simulated.field) != _hit_points(before)
        if self._stuck and simulated.field.phase == before.phase:
            # A bait or a rush pays only on the turn after.
            follow_up = plan._replace(stance=Stance(0.5, plan.stance.haste))
            simulated = self._simulate_turn(simulated, follow_up)
        steps = _steps_left(simulated.field, plan.course) * plan.values.scale / 4
        through = _enemies_through_gap(simulated.field, plan.course)
        breach = BREACH_TURNS * sum(plan.values.damage_per_turn[n] for n in through)
        return met, makes_progress, plan.values.of_field(simulated.field) - steps - breach

    def _track_progress(self, field: Battlefield, course: Course) -> None:
        situation = sum(foe.hp for foe in field.enemies), len(field.boxes), field.phase
        left = _steps_left(field, course)
        if choke := course.choke:  # While a gap is held, the enemy's approach counts as progress.
            left += sum(choke.distances.get(foe.cell, 0) for foe in field.living_enemies())
        nearer = left < self._nearest.get(course.name, float("inf"))
        health = sum(hero.hp for hero in field.heroes)
        self._stuck = situation == self._situation and (health < self._health or not nearer)
        self._health = health
        if situation != self._situation:
            self._situation, self._nearest, self._idle = situation, {course.name: left}, 0
        elif nearer:
            self._nearest[course.name] = left
        else:
            self._idle += 1

    def _winning_raid(self, game: Battle, values: UnitValues) -> TurnPlan | None:
        field = game.field
        if field.phase != "seeking" or field.turn < self._next_raid:
            return None
        victims = [foe.id for foe in objectives.needed_victims(field)]
        if course := self._navigator.raid(field, values):
            for stance in RAIDS:
                plan, simulated = TurnPlan(stance, course, values), game
                for _ in range(RAID_TURNS):
                    simulated = self._simulate_turn(simulated, plan)
                    fallen = len(field.living_heroes()) - len(simulated.field.living_heroes())
                    if fallen > RAID_LOSSES * values.risk:
                        break
                    if simulated.field.phase != "seeking" or (
                        victims and not any(simulated.field.unit(n).alive for n in victims)
                    ):
                        return plan
                    if simulated.status != "playing":
                        break
        self._next_raid = field.turn + 3
        return None

    def _simulate_turn(self, game: Battle, plan: TurnPlan) -> Battle:
        simulated = game.clone(seed=0)
        field = simulated.field
        field.rng, field.happened = AverageDice(0), tuple(range(len(field.quest.events)))
        now = field.turn, field.phase
        while simulated.status == "playing" and (field.turn, field.phase) == now:
            for command in next_hero_commands(field, plan, self._walks):
                simulated.step(command)
        return simulated


def _steps_left(field: Battlefield, course: Course) -> float:
    return sum(course.distance_maps[hero.id].get(hero.cell, 0) for hero in field.living_heroes())


def _enemies_through_gap(field: Battlefield, course: Course) -> list[int]:
    """Return the ids of the enemies who have got past the gap that the party holds."""
    if not (choke := course.choke):
        return []
    inside = (foe for foe in field.living_enemies() if foe.cell not in choke.beyond)
    return [foe.id for foe in inside if choke.distances.get(foe.cell, 0) > 1]


def _hit_points(field: Battlefield) -> list[int]:
    return [unit.hp for unit in (*field.heroes, *field.enemies)]
