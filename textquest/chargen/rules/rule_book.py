"""The rule book: the game's terms, and every table that a character is made from."""

from collections.abc import Mapping
from typing import Generic, NamedTuple, TypeVar

from attrs import frozen

from textquest.chargen.rules.formula import Formula
from textquest.chargen.rules.terms import house_star

T = TypeVar("T")


class Sourced(NamedTuple, Generic[T]):
    value: T
    source: str


class Band(NamedTuple, Generic[T]):
    low: int
    high: int
    value: T
    source: str


@frozen
class BandTable(Generic[T]):
    """Values for runs of numbers, in order and with no gaps."""

    bands: tuple[Band[T], ...]

    def at(self, number: int) -> Band[T]:
        for band in self.bands:
            if number <= band.high:
                return band
        return self.bands[-1]


class Age(NamedTuple):
    years: Mapping[str, int]  # By race.
    points: int


class Station(NamedTuple):
    rank: int
    title: str
    coin: str
    points: int


class Physique(NamedTuple):
    build: str
    pounds: Mapping[str, int]  # For each ten inches of height, by race.


class Factor(NamedTuple):
    name: str
    formula: Formula
    least: int | None
    about: str
    source: str


class SpecialEvent(NamedTuple):
    name: str
    text: str
    scores: tuple[str, ...]  # The one that it changes, or several to choose from.
    change: int
    gift: str
    gift_from: int  # What the changed score must be for the gift.
    source: str


class SkillLink(NamedTuple):
    skill: str
    bonus: int  # Levels added to that skill. With none, the skill itself is brought.


@frozen
class Skill:
    name: str
    group: str
    cost: int
    factor: int
    maximum: Formula
    source: str
    start: int
    about: str = ""
    tongues: tuple[str, ...] = ()  # With these, it is bought once for each tongue.
    kinds: tuple[str, ...] = ()  # With these, its buyer may name one.
    weapons: tuple[str, ...] = ()
    links: tuple[SkillLink, ...] = ()
    course: str = ""
    course_cost: int = 0

    @property
    def price(self) -> int:
        return self.cost + self.course_cost


class SkillId(NamedTuple):
    skill: str
    kind: str = ""  # The tongue, or the kind of shield or missile.

    def __str__(self) -> str:
        return f"{self.skill}: {self.kind}" if self.kind else self.skill


class FreeSkill(NamedTuple):
    race: str  # Empty for every race.
    stations: range
    options: tuple[SkillId, ...]


class MagicPath(NamedTuple):
    prime: str
    races: tuple[str, ...]
    orientations: tuple[str, ...]
    cost: int
    about: str


class Spell(NamedTuple):
    name: str
    paths: tuple[str, ...]
    mel: int
    mana: int
    cost: int
    about: str
    source: str


class Role(NamedTuple):
    station: int  # The lowest that it is born to.
    favors: tuple[str, ...]
    areas: Mapping[str, int]
    path: str
    skills: tuple[str, ...]


class Career(NamedTuple):
    characteristic: int = 0
    expertise: int = 0


class NameParts(NamedTuple):
    given: tuple[str, ...]
    family: tuple[str, ...]


@frozen
class RuleBook:
    modifiers: Mapping[tuple[str, str], Mapping[str, int]]  # By race and sex.
    multipliers: BandTable[Mapping[tuple[str, str], int]]  # In halves, by race and score.
    ages: BandTable[Age]
    stations: BandTable[Station]
    increases: tuple[Mapping[str, int], ...]
    bonuses: BandTable[int]
    combat_levels: tuple[int, ...]
    magic_levels: tuple[int, ...]
    factors: Mapping[str, Factor]
    mana: Mapping[str, BandTable[int]]  # By W and by MEL.
    heights: Mapping[tuple[str, str], Sourced[int]]
    weights: BandTable[Physique]
    movement: Mapping[str, Sourced[int]]
    events: BandTable[SpecialEvent]
    skills: Mapping[str, Skill]
    common_knowledge: tuple[FreeSkill, ...]
    paths: Mapping[str, MagicPath]
    spells: Mapping[str, Spell]
    roles: Mapping[str, Role]
    careers: tuple[Career, ...]
    names: Mapping[tuple[str, str], NameParts]
    sources: Mapping[str, str]  # For each table, that of its least sure row.

    def star(self, table: str) -> str:
        """Return "*" if the table has a house row, and otherwise ""."""
        return house_star(self.sources[table])
