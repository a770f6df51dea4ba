"""Reading the cells that say what a relic, a flask, an elite or a creature does."""

import re
from collections.abc import Collection

from textquest.core.errors import UnknownName, match_name
from textquest.games.dungeon.rules.damage_dice import TYPES
from textquest.games.dungeon.rules.effects import EFFECTS
from textquest.games.dungeon.rules.traits import IMMUNITIES, PASSIVES, TRIGGERS, Part, Rule, Traits
from textquest.games.dungeon.rules.triggers import TESTS
from textquest.store.csv_table import CsvRow

CAUSE = re.compile(r"(\S+)(?: every (\d{1,4}))?(?: (if|unless) (\S+))?", re.IGNORECASE)
PART = re.compile(r"(\S+)(.*?)(?: ([+-]?\d{1,6}))?")
EFFECT_RANGES = {name: (effect.least, effect.most) for name, effect in EFFECTS.items()}
BLOW_RANGES = {"damage": PASSIVES["damage"]}


def read_traits(row: CsvRow, column: str, creatures: Collection[str]) -> Traits:
    """Read passives and rules, which are separated by `;`. `creatures` are those that can spawn."""
    passives, rules = list[Part](), []
    for clause in filter(None, map(str.strip, " ".join(row.text(column).split()).split(";"))):
        cause, colon, parts = clause.rpartition(":")
        try:
            if not colon:
                passives += _parts(parts, "passive", PASSIVES, creatures)
            else:
                rules.append(_rule(row.text("name"), cause.strip(), parts, creatures))
        except UnknownName as error:
            raise row.error(f"{column} has {clause[:60]!r}: {error}") from None
    return Traits(tuple(passives), tuple(rules))


def read_effects(row: CsvRow, column: str, creatures: Collection[str]) -> tuple[Part, ...]:
    try:
        return _parts(" ".join(row.text(column).split()), "effect", EFFECT_RANGES, creatures)
    except UnknownName as error:
        raise row.error(f"{column}: {error}") from None


def _rule(source: str, cause: str, parts: str, creatures: Collection[str]) -> Rule:
    if not (found := CAUSE.fullmatch(cause)) or int(found[2] or 1) < 1:
        raise UnknownName("expected a cause such as 'hit', 'hit every 3' or 'hit every 3 if wet'")
    trigger = match_name("trigger", found[1], TRIGGERS)
    test = match_name("test", found[4], TESTS) if found[4] else ""
    ranges = BLOW_RANGES if trigger == "blow" else EFFECT_RANGES
    expected = (found[3] or "if").lower() == "if"
    effects = _parts(parts, "effect", ranges, creatures)
    return Rule(source, trigger, int(found[2] or 1), test, expected, effects)


def _parts(
    text: str, what: str, ranges: dict[str, tuple[int, int]], creatures: Collection[str]
) -> tuple[Part, ...]:
    words = {"immune": IMMUNITIES, "resist": TYPES, "spawn": creatures}
    parts = []
    for written in re.split(r"\+(?!\d)", text):
        if not (found := PART.fullmatch(written.strip())):
            raise UnknownName("an effect is missing" if what == "effect" else "a part is missing")
        name, word = match_name(what, found[1], ranges), found[2].strip()
        if name in words:
            word = match_name(f"word after {name}", word, words[name])
        elif word:
            raise UnknownName(f"expected a whole number, + or ; after {name}, and not {word!r}")
        low, high = ranges[name]
        number = int(found[3]) if found[3] else low
        if not low <= number <= high or (low < 0 and not found[3]):
            wanted = "no number" if low == high else f"a number from {low} to {high}"
            raise UnknownName(f"expected {wanted} after {name}")
        parts.append(Part(name, word, number))
    return tuple(parts)
