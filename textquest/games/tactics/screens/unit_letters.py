"""The letters that stand for heroes and enemies on the board."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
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


def hero_initials(heroes: Sequence[HeroUnit], unicode: bool) -> list[str]:
    """Return the one capital that each hero keeps when wounded. No two heroes share one."""
    pairs = [hero_letters(ally, unicode).upper() for ally in heroes]
    initials: list[str] = []
    for number, (ally, pair) in enumerate(zip(heroes, pairs, strict=True)):
        firsts = [other[0] for other in pairs[number + 1 :] if other[0] != pair[0]]
        choices = (pair.strip() + _letters_in(ally.name, unicode) + ascii_lowercase).upper()
        initials.append(next(letter for letter in choices if letter not in initials + firsts))
    return initials


def enemy_letters(
    quest: Quest, unicode: bool, heroes: Sequence[HeroUnit] = (), extra: Iterable[EnemyKind] = ()
) -> dict[EnemyKind, str]:
    """Return the pair of small letters for each kind of enemy in a quest, and for `extra` kinds.

    A wounded enemy shows only its first letter, so no two kinds start alike while the alphabet
    lasts. No pair is also that of a hero, of the thing to find, or of the scenery.
    """
    placed = (EnemyKind.of(each.enemy, each.boss) for each in quest.enemies)
    kinds = sorted(dict.fromkeys((*placed, *extra)), key=lambda kind: not kind.is_preset)
    harmless = [hero_letters(ally, unicode) for ally in heroes]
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
    telling = {
        kind: [pair for pair in _telling_pairs(kind, unicode) if pair not in taken]
        for kind in kinds
    }
    letters: dict[EnemyKind, str] = {}

    def claim(kind: EnemyKind, tried: set[str]) -> bool:
        """Give a kind a pair whose first letter is free, or that another kind can give up."""
        owners = {pair[0]: owner for owner, pair in letters.items()}
        for pair in sorted(telling[kind], key=lambda pair: pair[0] in owners):
            if pair[0] not in tried:
                tried.add(pair[0])
                if pair[0] not in owners or claim(owners[pair[0]], tried):
                    letters[kind] = pair
                    return True
        return False

    for kind in [kind for kind in telling if not claim(kind, set())]:
        name = "".join(_words(kind, unicode))
        spare = (
            first + second
            for second in name[:1] + ascii_lowercase
            for first in name + ascii_lowercase
        )
        used = {*taken, *letters.values()}
        free = [pair for pair in (*map("".join, pairwise(name)), *spare) if pair not in used]
        firsts = {pair[0] for pair in letters.values()}
        letters[kind] = next((pair for pair in free if pair[0] not in firsts), free[0])
    return letters


def _telling_pairs(kind: EnemyKind, unicode: bool) -> Iterator[str]:
    """Yield the pairs that start with the initial of a word in a kind's name, the best first."""
    words, own = _words(kind, unicode), picture(kind.picture).glyph.lower()
    if own[0].isalpha() and (kind.is_preset or not words):
        yield own
    if kind.is_preset and not own[1].isalpha():  # The symbol tells an archer or a caster.
        yield from (word[0] + own[1] for word in words)
    if len(words) > 1:
        yield words[0][0] + words[-1][0]
    yield from (word[0] + word[:2][-1] for word in words)
    yield from (word[0] + word[-1] for word in words)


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
