"""The expert: it tries a few ways of playing each turn, enemy's reply and all, and takes the best.

It never sees the dice. Its trials are played on clones whose luck is always middling.
"""

from textquest.core.rng import Rng
from textquest.games.tactics.bots.navigator import Navigator
from textquest.games.tactics.bots.routes import Course
from textquest.games.tactics.bots.threats import Walks
from textquest.games.tactics.bots.turn_plan import Plan, Stance, orders, sturdiness
from textquest.games.tactics.bots.unit_values import Appraisal
from textquest.games.tactics.rules.battlefield import Field
from textquest.games.tactics.rules.game import Battle

STEADY = Stance(caution=1)
STANCES = (Stance(0.25), Stance(0.4, front_first=False), Stance(3), Stance(0.2, haste=12))
RAIDS = (Stance(2, haste=6, raid=True), Stance(0.3, haste=20, raid=True))
RAID_STRAIN = 0.7  # Past this, it looks for a way to the goal without the fight.
RAID_TURNS = 12
EASY_PICKINGS = 0.4  # Under this strain, it stays on after the goal.
BREACH = 1.5  # The turns of harm that an enemy does by getting through a gap that is held.
BAITS = 2  # How many heroes it considers for drawing the enemy out.
PATIENCE = 3  # Turns without headway, after which it forces its way forward.
DESPAIR = 14  # And after which it goes home.


class MiddlingDice(Rng):
    """Every blow does average damage, and hits come evenly spread."""

    def below(self, limit: int) -> int:
        self.state = (self.state + 38) % 100
        return self.state * limit // 100

    def between(self, low: int, high: int) -> int:
        return (low + high) // 2


class Expert:
    def __init__(self, seed: int = 0) -> None:
        self._strategist: Strategist | None = None
        self._queue: list[str] = []
        self._tick = -1

    def act(self, game: Battle) -> str:
        if self._strategist is None or game.tick != self._tick + 1:
            self._strategist, self._queue = Strategist(game.field), []
        self._tick = game.tick
        if game.field.phase == "deciding":
            self._queue = []
            return "remain" if self._strategist.would_stay(game.field) else "leave"
        self._queue = self._queue or self._strategist.next_orders(game)
        return self._queue.pop(0)


class Strategist:
    """What the expert keeps through one battle."""

    def __init__(self, field: Field) -> None:
        self._navigator, self._walks = Navigator(field), Walks(field.terrain)
        self._plan: tuple[object, Plan] | None = None
        self._standing: object = None
        self._nearest: dict[str, float] = {}
        self._idle = 0  # Turns without headway since the last blow landed.
        self._stuck = False  # Whether the last turn was one, or cost blood and drew none.
        self._health = 0
        self._next_raid = 0

    def would_stay(self, field: Field) -> bool:
        return Appraisal(field).strain < EASY_PICKINGS and bool(self._navigator.spoils(field))

    def next_orders(self, game: Battle) -> list[str]:
        when = game.field.turn, game.field.phase
        if self._plan is None or self._plan[0] != when:
            self._plan = when, self._plan_turn(game)
        return orders(game.field, self._plan[1], self._walks)

    def _plan_turn(self, game: Battle) -> Plan:
        field, appraisal = game.field, Appraisal(game.field)
        course = self._navigator.course(field, appraisal, patient=not self._idle)
        self._note_headway(field, course)
        if self._idle > DESPAIR:
            course = self._navigator.home(field)
        elif appraisal.strain > RAID_STRAIN and (raid := self._winning_raid(game, appraisal)):
            return raid
        if course.exit or self._idle >= PATIENCE:
            haste = 4.0 ** min(max(self._idle - PATIENCE, 0) + 1, 6)
            return Plan(Stance(0.5, haste), course, appraisal)
        steady = Plan(STEADY, course, appraisal)
        tried = self._try_turn(game, steady).field
        if not self._stuck and _wounds(tried) == _wounds(field) and not _let_in(tried, course):
            return steady
        stances = [STEADY, *STANCES]
        for line in course.choke.lines if course.choke else ():
            stances.append(Stance(0.4, line=tuple(line)))
        if self._stuck:
            sturdy = sorted(field.heroes_up(), key=sturdiness, reverse=True)
            stances += (Stance(1.5, bait=hero.id) for hero in sturdy[:BAITS])
        plans = (Plan(stance, course, appraisal) for stance in stances)
        return max(plans, key=lambda plan: self._merit(game, plan))

    def _merit(self, game: Battle, plan: Plan) -> tuple[bool, bool, float]:
        before, trial = game.field, self._try_turn(game, plan)
        met = before.phase == "seeking" and trial.field.phase != "seeking"
        # A turn in which nothing happens loses nothing, but it can't be played for ever.
        stirs = not self._stuck or _wounds(trial.field) != _wounds(before)
        if self._stuck and trial.field.phase == before.phase:
            # A bait or a rush pays only on the turn after.
            trial = self._try_turn(trial, plan._replace(stance=Stance(0.5, plan.stance.haste)))
        steps = _steps_left(trial.field, plan.course) * plan.appraisal.scale / 4
        breach = BREACH * sum(plan.appraisal.menace[n] for n in _let_in(trial.field, plan.course))
        return met, stirs, plan.appraisal.of_field(trial.field) - steps - breach

    def _note_headway(self, field: Field, course: Course) -> None:
        standing = sum(foe.hp for foe in field.enemies), len(field.boxes), field.phase
        left = _steps_left(field, course)
        if choke := course.choke:  # Then it is the enemy who should be getting nearer.
            left += sum(choke.slope.get(foe.cell, 0) for foe in field.enemies_up())
        nearer = left < self._nearest.get(course.aim, float("inf"))
        health = sum(hero.hp for hero in field.heroes)
        self._stuck = standing == self._standing and (health < self._health or not nearer)
        self._health = health
        if standing != self._standing:
            self._standing, self._nearest, self._idle = standing, {course.aim: left}, 0
        elif nearer:
            self._nearest[course.aim] = left
        else:
            self._idle += 1

    def _winning_raid(self, game: Battle, appraisal: Appraisal) -> Plan | None:
        field = game.field
        if field.phase != "seeking" or field.turn < self._next_raid:
            return None
        if course := self._navigator.raid(field, appraisal):
            for stance in RAIDS:
                plan, trial = Plan(stance, course, appraisal), game
                for _ in range(RAID_TURNS):
                    trial = self._try_turn(trial, plan)
                    if trial.field.phase != "seeking":
                        return plan
                    if trial.status != "playing":
                        break
        self._next_raid = field.turn + 3
        return None

    def _try_turn(self, game: Battle, plan: Plan) -> Battle:
        trial = game.clone(seed=0)
        field = trial.field
        field.rng = MiddlingDice(0)
        now = field.turn, field.phase
        while trial.status == "playing" and (field.turn, field.phase) == now:
            for command in orders(field, plan, self._walks):
                trial.step(command)
        return trial


def _steps_left(field: Field, course: Course) -> float:
    return sum(course.slopes[hero.id].get(hero.cell, 0) for hero in field.heroes_up())


def _let_in(field: Field, course: Course) -> list[int]:
    """The enemies who are through the gap that is held, and past its mouth."""
    if not (choke := course.choke):
        return []
    inside = (foe for foe in field.enemies_up() if foe.cell not in choke.beyond)
    return [foe.id for foe in inside if choke.slope.get(foe.cell, 0) > 1]


def _wounds(field: Field) -> list[int]:
    return [unit.hp for unit in (*field.heroes, *field.enemies)]
