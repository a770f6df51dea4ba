"""Whatever moves: the hero, monsters, bullets, bombs and spells."""

from attrs import define

from textquest.core.state import State
from textquest.games.crystal.rules.hero_movement import Body
from textquest.games.crystal.rules.tables import MonsterKind

HEARTS = 10
BREATH_TICKS = 300
ASLEEP = "asleep"  # The mood of a boss whom the hero has yet to meet.
REELING_TICKS = 7  # Outlasts the blade, so that one thrust wounds once.
# Columns each side, and rows above. A boss is easier to hit than to be hit by.
BOSS_BODY = (1, 1)
BOSS_TARGET = (3, 2)


@define
class Hero(State):
    LAST_ORIGINAL_FIELD = "mending"

    body: Body
    hearts: int = HEARTS
    breath: int = BREATH_TICKS
    immune: int = 0  # Ticks left.
    thrust: int = 0  # Ticks until the sword is ready again.
    thrust_side: int = 1
    drag: bool = False
    drag_held: bool = False  # Holding its action flips it only once.
    in_portal: bool = False  # He came out of one, and has yet to step clear of it.
    bomb_reload: int = 0
    mending: int = 0  # Ticks toward the next heart from Crystal Rejuv.


@define(eq=False)
class Monster(State):
    LAST_ORIGINAL_FIELD = "minion"

    kind: MonsterKind
    id: int
    x: int
    y: int
    goal_x: int  # Its home, which it stays near; for a boss, where it is heading.
    goal_y: int
    hp: int
    facing: int = -1
    wait: int = 0  # Tenths of a tick until it moves,
    reload: int = 0  # and until it shoots.
    reeling: int = 0  # Ticks left of flinching from a hit, during which it can't be hit again.
    mood: str = ""  # Which part of its behaviour it is in,
    timer: int = 0  # and for how many moves it has been.
    brood: int = 0  # Tenths of a tick since it last summoned.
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
    range: int  # Cells left to fly.
    wait: int = 0  # Tenths of a tick until it moves.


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
    x: int  # Its centre or, for ice, its tip.
    y: int
    side: int
    warning: int  # Ticks until it is cast.
    age: int = 0
    spent: bool = False  # It has wounded, and won't again.
