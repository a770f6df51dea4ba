"""The state of everything that moves: the hero, monsters, bullets, bombs, spells and hazards."""

from typing import NamedTuple

from attrs import define

from textquest.core.geometry import Rect
from textquest.core.state import State
from textquest.games.crystal.rules.hero_movement import Body
from textquest.games.crystal.rules.tables import MonsterKind

HEARTS = 10
BREATH_TICKS = 300
ASLEEP = "asleep"  # A boss has this mood until the hero comes near.
DIVE_MOODS = frozenset({"soaring", "aiming", "diving"})
UNHITTABLE_MOODS = DIVE_MOODS | {"flitting"}
REELING_TICKS = 7  # This outlasts a thrust, so that one thrust wounds once.
# These are columns each side and rows above. A boss is easier to hit than to be hit by.
BOSS_BODY = (1, 1)
BOSS_TARGET = (3, 2)
REACH, LONG_REACH = 3, 5  # A thrust covers this many cells, without and with the LongSword.


@define
class Hero(State):
    LAST_ORIGINAL_FIELD = "mending"

    body: Body
    hearts: int = HEARTS
    breath: int = BREATH_TICKS
    immune: int = 0  # He can't be hurt for this many ticks.
    thrust: int = 0  # The sword is ready again after this many ticks.
    thrust_side: int = 1
    drag: bool = False
    drag_held: bool = False  # Holding the drag action toggles the mode only once.
    in_portal: bool = False  # He has come out of a portal and not yet stepped clear of it.
    bomb_reload: int = 0
    mending: int = 0  # This counts ticks toward the next heart from Crystal Rejuv.


@define(eq=False)
class Monster(State):
    LAST_ORIGINAL_FIELD = "minion"

    kind: MonsterKind
    id: int
    x: int
    y: int
    goal_x: int  # A monster stays near its goal, and a boss heads for it.
    goal_y: int
    hp: int
    facing: int = -1
    wait: int = 0  # It moves after this many tenths of a tick.
    reload: int = 0  # It shoots after this many tenths of a tick.
    reeling: int = 0  # It flinches for this many more ticks, and can't be hit meanwhile.
    mood: str = ""  # This names the current phase of its behaviour.
    timer: int = 0  # It has been in its mood for this many moves.
    brood: int = 0  # It last summoned this many tenths of a tick ago.
    minion: bool = False

    def covers(self, x: int, y: int, reach: tuple[int, int] = BOSS_TARGET) -> bool:
        if self.kind.boss:
            return abs(x - self.x) <= reach[0] and 0 <= self.y - y <= reach[1]
        return x == self.x and y == self.y

    def harms(self, x: int, y: int) -> bool:
        if aura := self.kind.aura:
            return abs(x - self.x) <= aura and abs(y - self.y) <= aura // 2
        return self.covers(x, y, BOSS_BODY)

    def set_mood(self, mood: str) -> None:
        self.mood, self.timer = mood, 0


@define
class Bullet(State):
    LAST_ORIGINAL_FIELD = "wait"

    x: int
    y: int
    dx: int
    dy: int
    range: int  # It flies this many more cells.
    wait: int = 0  # It moves after this many tenths of a tick.


@define
class Bomb(State):
    LAST_ORIGINAL_FIELD = "wait"

    x: int
    y: int
    wait: int


@define
class Spell(State):
    LAST_ORIGINAL_FIELD = "spent"

    name: str
    x: int  # This is the spell's centre, or the tip of an Ice Blast.
    y: int
    side: int
    warning: int  # The spell is cast after this many ticks.
    age: int = 0
    spent: bool = False  # A spell wounds only once.


class Hazard(NamedTuple):
    """A rectangle of harm. It never changes, because its place follows from the fight's clock."""

    name: str
    x: int
    y: int
    width: int
    height: int
    dx: int
    dy: int
    pace: int
    marked: int  # Its warning begins at this tick of the fight, and it wounds from start to end.
    start: int
    end: int

    def area(self, clock: int) -> Rect:
        moved = (clock - self.start) // self.pace
        return Rect(self.x + self.dx * moved, self.y + self.dy * moved, self.width, self.height)

    def path(self) -> Rect:
        """Return the rectangle that holds every cell that it will cross."""
        x, y, width, height = self.area(self.end - 1)
        return Rect(
            min(x, self.x), min(y, self.y), width + abs(x - self.x), height + abs(y - self.y)
        )


@define
class Fight(State):
    """How far a boss has come in its pattern."""

    boss: str
    clock: int = 0  # The hero has been on the boss's map for this many ticks.
    phase: int = 0
    round: int = 0
    exposed: bool = False  # The boss's ward is down.
    turn: int = 0  # The boss has had this many turns since its ward rose or fell.
    wait: int = 0  # Its next turn comes after this many ticks.
    hits: int = 0  # It has taken this much damage since its ward fell.
    kills: int = 0  # This many of its minions have been slain since its ward rose.
    reaction_due: bool = False  # It was hit while casting, and reacts once the spell is cast.
    rain_wait: int = 0
    rain_shift: int = 0
    hazards: tuple[Hazard, ...] = ()
