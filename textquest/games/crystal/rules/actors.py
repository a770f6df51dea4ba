"""The state of everything that moves: the hero, monsters, bullets, bombs and spells."""

from attrs import define

from textquest.core.state import State
from textquest.games.crystal.rules.hero_movement import Body
from textquest.games.crystal.rules.tables import MonsterKind

HEARTS = 10
BREATH_TICKS = 300
ASLEEP = "asleep"  # A boss has this mood until the hero comes near.
REELING_TICKS = 7  # This outlasts a thrust, so that one thrust wounds once.
# These are columns each side and rows above. A boss is easier to hit than to be hit by.
BOSS_BODY = (1, 1)
BOSS_TARGET = (3, 2)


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
