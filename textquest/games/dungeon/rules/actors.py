"""Whatever moves or burns: the hero, creatures, missiles and bombs."""

from typing import NamedTuple

from attrs import define

from textquest.core.geometry import Point
from textquest.core.state import State
from textquest.games.dungeon.rules.tables import CreatureKind

HEART_HP = 8
MAX_HEARTS = 20
PIECES_PER_HEART = 4
MAX_CARRIED = 127
NOBODY = -1
ANGER_TICKS = 120


@define
class Hero(State):
    LAST_ORIGINAL_FIELD = "dread"

    x: int
    y: int
    hp: int
    hearts: int
    pieces: int
    gear: tuple[str, ...]
    weapon: str
    arrows: int
    bombs: int
    keys: int = 0
    dx: int = 1  # The way he faces.
    dy: int = 0
    stride: int = 0  # Ticks until he may step again,
    recovery: int = 0  # and strike again.
    eager: bool = False  # He asked to strike a moment too soon, and will when he can.
    aiming: int = 0  # For how many ticks.
    cursor: Point | None = None  # Where Tell's Ring holds his aim,
    target: int = NOBODY  # and the creature that it follows.
    immune: int = 0  # Ticks left of each.
    poison: int = 0
    fear: int = 0
    dread: Point = (0, 0)  # What he is running from.

    @property
    def full_hp(self) -> int:
        return self.hearts * HEART_HP

    def heal(self, hp: int) -> None:
        self.hp = min(self.hp + hp, self.full_hp)

    def lower_weapon(self) -> None:
        self.aiming, self.cursor, self.target, self.eager = 0, None, NOBODY, False


@define(eq=False)
class Creature(State):
    LAST_ORIGINAL_FIELD = "exposed"

    kind: CreatureKind
    id: int
    x: int
    y: int
    hp: int
    awake: bool = False
    dx: int = 0
    dy: int = 1
    wait: int = 0  # Ticks until it moves,
    reload: int = 0  # until it may attack,
    brood: int = 0  # and until it spawns.
    anger: int = 0  # Ticks for which it remembers being struck.
    winding: int = 0  # Ticks until its attack lands.
    attack: int = 0  # Which of its kind's.
    marks: tuple[Point, ...] = ()  # Where it will land.
    footing: Point = (0, 0)  # Where it stood when it began.
    body: tuple[Point, ...] = ()  # From its neck to its tail.
    parent: int = NOBODY  # What spawned it.
    exposed: int = 0  # Ticks for which it is off balance, after an attack that met nothing.

    def distance(self, x: int, y: int) -> int:
        return max(abs(self.x - x), abs(self.y - y))

    def cancel_attack(self) -> None:
        self.winding, self.marks = 0, ()


class Missile(NamedTuple):
    weapon: str
    path: tuple[Point, ...]  # What is left of it.
    dx: int
    dy: int
    struck: tuple[int, ...] = ()


class Bomb(NamedTuple):
    x: int
    y: int
    bursts_at: int
    cells: tuple[Point, ...]
    keg: bool = False


class Hit(NamedTuple):
    """A hit on a creature, for the screen and the bestiary."""

    id: int
    kind: str
    x: int
    y: int
    amount: int
    effectiveness: str  # "weak", "resists", "miss" or nothing.
    types: tuple[str, ...]
    doubled: bool = False


class AttackTrail(NamedTuple):
    """The tiles that an attack passed through, for the screen."""

    name: str
    origin: Point
    cells: tuple[Point, ...]
    direction: Point
