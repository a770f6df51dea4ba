"""Traits: what a relic, an elite or a creature does, as small named parts.

A table's cell such as `immune fire; hit every 3 if wet: frost 1 + stun` has a passive part, which
is always in force, and a rule, whose parts happen on a trigger. `trait_loader.py` reads them.
"""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from attrs import field, frozen

FIRE, WATER, FROST, LIGHTNING, GAS, OIL = "fire", "water", "frost", "lightning", "gas", "oil"
ELEMENTS = (FIRE, WATER, FROST, LIGHTNING, GAS, OIL)
IMMUNITIES = (FIRE, FROST, LIGHTNING, "poison", "fear", "blasts")

# Each passive part has its lowest and highest number. The manual says what each does.
PASSIVES = {
    "immune": (1, 1),
    "resist": (1, 100),
    "armour": (-200, 90),
    "damage": (-90, 500),
    "quick": (-200, 60),
    "reach": (1, 3),
    "knock": (-9, 9),
    "whirl": (1, 1),
    "pierce": (1, 1),
    "free_aim": (1, 1),
    "auto_aim": (1, 1),
    "throw_bombs": (1, 1),
    "blast_radius": (1, 2),
    "light": (1, 6),
    "secrets": (1, 1),
    "stealth": (-9, 9),
    "discount": (-100, 90),
    "knows_flasks": (1, 1),
    "no_hearts": (1, 1),
    "shielded": (1, 1),
    "swift": (1, 1),
}
TRIGGERS = (
    *("blow", "hit", "swing", "whiff", "slam", "shatter", "kill", "dodge", "hurt", "dying"),
    *("blast", "step", "wade", "use", "treasure", "descend", "tick", "wake", "strike", "death"),
)


class Part(NamedTuple):
    name: str
    word: str  # `immune`, `resist` and `spawn` name what they apply to.
    number: int


class Rule(NamedTuple):
    source: str  # This names the row that has the rule.
    trigger: str
    every: int  # It acts once in this many times.
    test: str  # It acts only if this test gives `expected`.
    expected: bool
    parts: tuple[Part, ...]


@frozen(cache_hash=True)
class Traits:
    passives: tuple[Part, ...] = ()
    all_rules: tuple[Rule, ...] = ()
    amounts: dict[str, int] = field(init=False, eq=False)
    rules: dict[str, tuple[Rule, ...]] = field(init=False, eq=False)  # The keys are triggers.

    @amounts.default
    def _sum_passives(self) -> dict[str, int]:
        amounts = Counter[str]()
        for name, word, number in self.passives:
            amounts[f"{name} {word}".strip()] += number
        return dict(amounts)

    @rules.default
    def _group_rules(self) -> dict[str, tuple[Rule, ...]]:
        triggers = dict.fromkeys(rule.trigger for rule in self.all_rules)
        return {t: tuple(rule for rule in self.all_rules if rule.trigger == t) for t in triggers}

    def has(self, passive: str) -> bool:
        return passive in self.amounts

    def amount(self, passive: str) -> int:
        """Return the total of a passive's numbers, kept within the range that one part may have."""
        if passive not in self.amounts:
            return 0
        low, high = PASSIVES[passive.partition(" ")[0]]
        return min(max(self.amounts[passive], low), high)


NO_TRAITS = Traits()


@lru_cache(maxsize=256)
def combined(*several: Traits) -> Traits:
    passives = tuple(part for traits in several for part in traits.passives)
    return Traits(passives, tuple(rule for traits in several for rule in traits.all_rules))
