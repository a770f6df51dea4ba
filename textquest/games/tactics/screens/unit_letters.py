"""The letters that stand for heroes and enemies on the board."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, product
from string import ascii_lowercase
from typing import NamedTuple

from textquest.canvas.ascii_fallback import to_ascii
from textquest.canvas.text_width import width
from textquest.games.tactics.pictures import picture
from textquest.games.tactics.places import read_place
from textquest.games.tactics.rules.battlefield import HeroUnit
from textquest.games.tactics.rules.items import Spell, id_of
from textquest.games.tactics.rules.quest import Enemy, Quest
from textquest.games.tactics.rules.stats import CombatStats

MINOR_WORDS = frozenset(("a", "an", "in", "mr", "of", "sir", "the", "to"))
VOWELS = frozenset("aeiou")


class EnemyKind(NamedTuple):
    """Enemies of one kind look the same, and fight the same."""

    name: str
    picture: str
    combat: CombatStats
    spells: tuple[Spell, ...]
    boss: bool

    @classmethod
    def of(cls, enemy: Enemy, boss: bool) -> "EnemyKind":
        return cls(enemy.name, enemy.picture, enemy.combat, enemy.spells, boss)

    @property
    def is_preset(self) -> bool:
        return id_of(self.name) == self.picture and picture(self.picture).kind == "enemy"


def hero_letters(ally: HeroUnit, unicode: bool) -> str:
    """Return a hero's two letters: from the picture for a preset hero, or else from the name."""
    letters = _letters_in(ally.name, unicode)
    if not letters or id_of(ally.name) == ally.picture:
        return picture(ally.picture).glyph
    return letters[0].upper() + letters[:2][-1]


def party_letters(heroes: Sequence[HeroUnit], unicode: bool) -> list[str]:
    """Return each hero's letters. An ally's differ from those of everyone before it."""
    letters: list[str] = []
    for hero in heroes:
        pair = hero_letters(hero, unicode)
        if hero.is_ally:
            kind = EnemyKind(hero.name, hero.picture, hero.combat, (), False)
            pair = next(p for p in map(str.capitalize, _pairs(kind, unicode)) if p not in letters)
        letters.append(pair)
    return letters


def enemy_letters(
    quest: Quest, unicode: bool, heroes: Sequence[HeroUnit] = (), extra: Iterable[EnemyKind] = ()
) -> dict[EnemyKind, str]:
    """Return the pair of small letters for each kind of enemy in a quest, and for `extra` kinds.

    No pair is also that of another kind, of a hero, of the thing to find, or of the scenery.
    """
    placed = (EnemyKind.of(each.enemy, each.boss) for each in quest.enemies)
    kinds = sorted(dict.fromkeys((*placed, *extra)), key=lambda kind: not kind.is_preset)
    harmless = party_letters(heroes, unicode)
    harmless.append(picture(quest.goal.picture).glyph)
    return _assign(tuple(kinds), tuple(harmless), quest.background, unicode)


@lru_cache(maxsize=64)
def _assign(
    kinds: tuple[EnemyKind, ...], harmless: tuple[str, ...], place: str, unicode: bool
) -> dict[EnemyKind, str]:
    scenery = [
        pair for art in read_place(place).tiles.values() for pair in (*art.glyphs, art.stark)
    ]
    taken = {pair.lower() for pair in harmless}
    taken |= {"".join(map(to_ascii, pair)).lower() for pair in (*harmless, *scenery)}
    letters: dict[EnemyKind, str] = {}
    for kind in kinds:
        letters[kind] = next(pair for pair in _pairs(kind, unicode) if pair not in taken)
        taken.add(letters[kind])
    return letters


def _pairs(kind: EnemyKind, unicode: bool) -> Iterator[str]:
    """Yield the pairs that could stand for a kind, with those that best recall its name first."""
    words = _words(kind, unicode) or picture(kind.picture).id.split("-")
    name = "".join(words)
    if len(words) > 1:
        yield name[0] + words[-1][0]
    later = chain(name[1:2], sorted(name[2:], key=VOWELS.__contains__), name[0])
    yield from (name[0] + letter for letter in later)
    yield from map("".join, product(name[0] + ascii_lowercase, ascii_lowercase))


def _words(kind: EnemyKind, unicode: bool) -> list[str]:
    words = [word for part in kind.name.split() if (word := _letters_in(part, unicode))]
    return [word for word in words if word not in MINOR_WORDS] or words


@lru_cache(maxsize=512)
def _letters_in(name: str, unicode: bool) -> str:
    """Return the small letters of a name that are one column wide and have a capital."""
    return "".join(
        letter
        for letter in unicodedata.normalize("NFKD", name).lower()
        if letter != letter.upper() and len(letter.upper()) == width(letter) == 1
        if unicode or letter.isascii()
    )
