"""Random cells of traits and effects for the dungeon's tables, with numbers at their limits."""

from collections.abc import Mapping, Sequence
from random import Random

from textquest.games.dungeon.rules.damage_dice import TYPES
from textquest.games.dungeon.rules.traits import IMMUNITIES, PASSIVES, TRIGGERS
from textquest.games.dungeon.rules.triggers import TESTS
from textquest.games.dungeon.trait_loader import BLOW_RANGES, EFFECT_RANGES

OFTEN = ("tick", "step", "swing", "hurt", "wake", "descend")  # Random play meets these the most.


def random_traits(rng: Random, creatures: Sequence[str]) -> str:
    clauses = [_parts(rng, PASSIVES, creatures) for _ in range(rng.choice((0, 1, 2)))]
    for _ in range(rng.choice((0, 1, 2, 4))):
        trigger = rng.choice(rng.choice((TRIGGERS, OFTEN)))
        every = f" every {rng.choice((1, 2, 3, 30, 9999))}" * (rng.random() < 0.4)
        test = f" {rng.choice(('if', 'unless'))} {rng.choice([*TESTS])}" * (rng.random() < 0.3)
        ranges = BLOW_RANGES if trigger == "blow" else EFFECT_RANGES
        clauses.append(f"{trigger}{every}{test}: {_parts(rng, ranges, creatures)}")
    return "; ".join(clauses)


def random_effects(rng: Random, creatures: Sequence[str]) -> str:
    return _parts(rng, EFFECT_RANGES, creatures)


def _parts(rng: Random, ranges: Mapping[str, tuple[int, int]], creatures: Sequence[str]) -> str:
    words, parts = {"immune": IMMUNITIES, "resist": TYPES, "spawn": creatures}, []
    for name in rng.choices([*ranges], k=rng.choice((1, 1, 2, 4))):
        low, high = ranges[name]
        number = rng.choice((low, high, rng.randint(low, high))) if low < high else ""
        parts.append(f"{name} {rng.choice(words.get(name, ['']))} {number}")
    return " + ".join(parts)
