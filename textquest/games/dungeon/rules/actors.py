"""The hero, creatures, missiles and bombs, and the records of their attacks."""

from typing import NamedTuple

from attrs import Factory, define

from textquest.core.geometry import Point
from textquest.core.state import State
from textquest.games.dungeon.rules.tables import CreatureKind
from textquest.games.dungeon.rules.traits import Rule

HEART_HP = 8
MAX_HEARTS = 20
PIECES_PER_HEART = 4
MAX_CARRIED = 127
MAX_GOLD = 9999
NOBODY = -1
ANGER_TICKS = 120

BURNING, WET, OILED, CHILLED, FROZEN = "burning", "wet", "oiled", "chilled", "frozen"
POISONED, STUNNED, AFRAID, HASTED, RAGING = "poisoned", "stunned", "afraid", "hasted", "raging"
AFFLICTIONS = (BURNING, WET, OILED, CHILLED, FROZEN, POISONED, STUNNED, AFRAID)
CONDITIONS = (*AFFLICTIONS, HASTED, RAGING)
ICE = "ice"
GROUNDS = ("fire", "oil", "water", ICE, "gas")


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
    dx: int = 1  # `dx` and `dy` are the direction that he faces.
    dy: int = 0
    stride: int = 0  # He can step again after this many ticks.
    recovery: int = 0  # He can attack again after this many ticks.
    eager: bool = False  # An attack was pressed early, and happens once he has recovered.
    aiming: int = 0  # He has been aiming for this many ticks.
    cursor: Point | None = None  # With Tell's Ring, he aims at this tile.
    target: int = NOBODY  # The cursor follows the creature with this id.
    immune: int = 0  # `immune`, `poison` and `fear` are the ticks left of each condition.
    poison: int = 0
    fear: int = 0
    dread: Point = (0, 0)  # While afraid, he runs from this tile.
    conditions: dict[str, int] = Factory(dict)  # Each of `CONDITIONS` that he has, with its ticks.
    counts: dict[str, int] = Factory(dict)  # These count toward rules that act every so often.
    gold: int = 0
    belt: tuple[str, ...] = ()  # Each slot has a flask's name, or "".
    known: tuple[str, ...] = ()  # He has learnt these flasks' looks.
    guard: int = 0  # This many hits will do him no harm.
    charge: int = 0  # His next blow does this per cent more.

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
    wait: int = 0  # It can move after this many ticks.
    reload: int = 0  # It can attack after this many ticks.
    brood: int = 0  # It spawns after this many ticks.
    anger: int = 0  # It remembers being hit for this many more ticks.
    winding: int = 0  # Its attack lands after this many ticks.
    attack: int = 0  # This is an index into `kind.attacks`.
    marks: tuple[Point, ...] = ()  # Its attack will land on these tiles.
    footing: Point = (0, 0)  # It stood here when it began the attack.
    body: tuple[Point, ...] = ()  # A serpent's body runs from neck to tail.
    parent: int = NOBODY  # The creature with this id spawned it.
    exposed: int = 0  # After a miss, it is off balance for this many more ticks.
    post: Point | None = None  # A guardian wards the thing on this tile.
    elite: str = ""  # This names a row of the table of elites.
    conditions: dict[str, int] = Factory(dict)  # These two are as the hero's.
    counts: dict[str, int] = Factory(dict)

    def distance(self, x: int, y: int) -> int:
        across, down = abs(self.x - x), abs(self.y - y)
        return across if across > down else down

    def cancel_attack(self) -> None:
        self.winding, self.marks = 0, ()


class Pursuer(NamedTuple):
    """A creature that is following the hero from the cavern that he has left."""

    cavern: int
    id: int
    door: Point  # It comes in by this tile of the hero's cavern.
    arrives_at: int


class Missile(NamedTuple):
    weapon: str
    path: tuple[Point, ...]  # It has still to cross these tiles.
    dx: int
    dy: int
    struck: tuple[int, ...] = ()


class Bomb(NamedTuple):
    x: int
    y: int
    bursts_at: int
    cells: tuple[Point, ...]
    keg: bool = False
    cause: str = ""  # This names a blast that is neither a keg nor the hero's own bomb.


class Patch(NamedTuple):
    """What covers one tile of ground."""

    kind: str  # This is one of `GROUNDS`.
    until: int  # It is gone at this tick, or never if this is 0.


class Triggered(NamedTuple):
    """A rule that has been set off, and will act at the end of the tick."""

    rule: Rule
    cell: Point
    target: Creature | None  # The trigger was about this creature.
    owner: Creature | None  # This creature has the rule, or else the hero does.


class Hit(NamedTuple):
    """A hit on a creature, for the screen and the bestiary."""

    id: int
    kind: str
    x: int
    y: int
    amount: int
    effectiveness: str  # This is "weak", "resists", "immune", "miss", "braced" or "".
    types: tuple[str, ...]
    doubled: bool = False


class AttackTrail(NamedTuple):
    """The tiles that an attack passed through, for the screen."""

    name: str
    origin: Point
    cells: tuple[Point, ...]
    direction: Point
