"""A bot's estimate of what an item is worth to the hero, worked out from the item's named parts.

A point of value is about one per cent more damage dealt, or one per cent less taken.
"""

from collections.abc import Collection
from math import log

from textquest.core.geometry import sign
from textquest.games.dungeon.rules import level
from textquest.games.dungeon.rules.actors import HEART_HP
from textquest.games.dungeon.rules.attack_shapes import WIDE
from textquest.games.dungeon.rules.pickups import POTION_HEARTS
from textquest.games.dungeon.rules.tables import CONTAINER, Consumable, Tables, Weapon
from textquest.games.dungeon.rules.traits import ELEMENTS, Part, Rule, Traits, combined
from textquest.games.dungeon.rules.weapons import ARROW, damage_rate
from textquest.games.dungeon.rules.world import World

HEALING_VALUE = 0.7  # This is the value of healing one HP on every depth.
RULE_LIMIT = 70  # However often a rule acts, its value only approaches this.
# Each trigger happens about this many times on a depth.
FREQUENCIES = {
    "hit": 80,
    "swing": 80,
    "whiff": 8,
    "slam": 10,
    "shatter": 12,
    "kill": 22,
    "dodge": 20,
    "hurt": 3,
    "dying": 1,
    "blast": 2,
    "step": 450,
    "wade": 15,
    "use": 2,
    "treasure": 5,
    "descend": 1,
    "tick": 2700,
}
UNAIMED = ("step", "tick", "wade", "whiff", "treasure", "descend")  # These mostly miss the fights.
# Each test passes about this often. One for a condition needs an element that causes it.
TEST_ODDS = {"asleep": 0.06, "exposed": 0.25, "weak": 0.3, "far": 0.1, "wounded": 0.25}
TEST_ODDS |= {"unhurt": 0.35, "hunted": 0.45, "rich": 0.25, "few_bombs": 0.3, "few_arrows": 0.3}
CAUSES = {
    "burning": ["fire"],
    "wet": ["water"],
    "oiled": ["oil"],
    "poisoned": ["gas"],
    "chilled": ["frost"],
    "frozen": ["frost"],
    "afraid": ["scare"],
    "stunned": ["stun", "sleep"],
    "afflicted": [*ELEMENTS, "stun", "scare"],
}
PARTNERS = {"oil": ["fire"], "gas": ["fire"], "water": ["lightning", "chain", "frost"]}
IMMUNITIES = {"fire": "immune fire", "gas": "immune poison", "blast": "immune blasts"}
IMMUNITIES |= {"frost": "immune frost", "lightning": "immune lightning"}
# One use of an effect is worth the first number, and the second for each unit of its own number.
ATTACKS = {
    "fire": (1.3, 0.3),
    "gas": (1.1, 0.3),
    "frost": (0.6, 0.4),
    "lightning": (1.1, 0.4),
    "water": (0.05, 0.05),
    "oil": (0.1, 0.05),
    "chain": (0.1, 0.5),
    "dart": (0, 0.7),
    "blast": (0.8, 0),
    "stun": (0.7, 0.3),
    "scare": (0.3, 0.1),
    "sleep": (2, 0.5),
    "push": (0.2, 0.1),
    "pull": (0.2, 0),
    "wound": (0, 0.08),
    "slay": (1.3, 0),
    "charge": (0, 0.009),
    "haste": (0, 0.5),
    "rage": (0, 0.6),
    "reload": (0.4, 0),
}
SUPPORTS = {
    "heal": (0, HEALING_VALUE),
    "cure": (0.5, 0),
    "heart": (40, 0),
    "guard": (0, 5),
    "gold": (0, 0.25),
    "flask": (3, 0),
    "teleport": (0.3, 0),
    "reveal": (1, 0),
    "arrows": (0, 0.05),
    "bombs": (0, 0.3),
    "delay": (0, 0.04),
    "spawn": (0, -2),
    "alarm": (-1, 0),
}
# A passive part is worth this much for each unit of its number.
PASSIVE_VALUES = {
    "immune": 4,
    "immune poison": 14,
    "immune fire": 14,
    "resist": 0.3,
    "reach": 16,
    "knock": 5,
    "whirl": 10,
    "light": 0.5,
    "secrets": 2,
    "stealth": 2,
    "discount": 0.2,
    "knows_flasks": 4,
    "no_hearts": -22,
    "pierce": 2,
    "free_aim": 2,
    "auto_aim": 2,
    "throw_bombs": 8,
    "blast_radius": 1,
}
ARCHERY = ("pierce", "free_aim", "auto_aim")


def item_value(world: World, item: str) -> float:
    """Return what the hero would gain from an item, given his build and his health."""
    hero, tables = world.hero, world.level.tables
    lack = hero.full_hp - hero.hp
    if item in tables.consumables:
        return _flask_value(tables.consumables[item])
    if item == CONTAINER:
        return hearts_value(world, 1) + _healing_value(world, lack)
    if tables.is_lasting(item):
        return build_value(tables, {*hero.gear, item}) - build_value(tables, hero.gear)
    if item == level.POTION:
        return _healing_value(world, min(lack, POTION_HEARTS * HEART_HP))
    if item == level.BOMBS:
        return (6 if world.traits.has("throw_bombs") else 2) / (1 + hero.bombs / 3)
    return 5 / (1 + hero.arrows / 8) if item == level.ARROWS and has_bow(world) else 0


def hearts_value(world: World, change: int) -> float:
    """Return the value of gaining some hearts for good, or of losing them."""
    return 90 * log(max(world.hero.hearts + change, 1) / world.hero.hearts)


def has_bow(world: World) -> bool:
    return any(weapon.flight == ARROW for weapon in _weapons(world.level.tables, world.hero.gear))


def build_value(tables: Tables, gear: Collection[str]) -> float:
    """Return the value of some weapons and relics together, so that combinations count."""
    weapons = _weapons(tables, gear)
    traits, effects = _traits(tables, gear), build_effects(tables, gear)
    rules = sum(_rule_value(rule, traits, effects) for rule in traits.all_rules)
    return _weapons_value(tables, weapons) + _passives_value(traits, "missile" in effects) + rules


def build_effects(tables: Tables, gear: Collection[str]) -> set[str]:
    """Return the names of the effects that some gear causes, with `missile` if it can shoot."""
    weapons = _weapons(tables, gear)
    effects = {part.name for rule in _traits(tables, gear).all_rules for part in rule.parts}
    return effects | {w.element for w in weapons} | {"missile" for w in weapons if w.flight}


def _traits(tables: Tables, gear: Collection[str]) -> Traits:
    return combined(*(relic.traits for name, relic in tables.relics.items() if name in gear))


def _weapons(tables: Tables, gear: Collection[str]) -> list[Weapon]:
    return [weapon for name, weapon in tables.weapons.items() if name in gear]


def _healing_value(world: World, hp: int) -> float:
    """Return the value of healing once, which grows as the hero nears death."""
    return 0.2 * hp * world.hero.full_hp / (world.hero.hp + HEART_HP)


def _weapons_value(tables: Tables, weapons: list[Weapon]) -> float:
    """Return a value that grows with how fast the best weapon for each creature would slay it."""
    kinds = [kind for kind in tables.creatures.values() if any(kind.vulnerability)]
    seconds = 0.0
    for kind in kinds:
        rate = max(damage_rate(weapon, kind) * handiness(weapon) for weapon in weapons)
        seconds += 1 / (rate + 8)
    return -110 * log(seconds / len(kinds))


def handiness(weapon: Weapon) -> float:
    """Return how much a weapon's reach and shape multiply the worth of its damage."""
    return 1 + 0.15 * (weapon.shape in WIDE) + 0.12 * min(weapon.reach - 1, 3)


def _passives_value(traits: Traits, shoots: bool) -> float:
    value = 80 * log(1 + traits.amount("damage") / 100)
    value -= 55 * log(1 - traits.amount("quick") / 100)
    value -= 120 * log(1 - traits.amount("armour") / 100)
    for passive in traits.amounts:
        name, amount = passive.partition(" ")[0], traits.amount(passive)
        worth = PASSIVE_VALUES.get(passive, PASSIVE_VALUES.get(name, 0))
        worth *= 5 if shoots and name in ARCHERY else 1
        value += worth * (sign(amount) if name == "knock" else amount)
    return value


def _rule_value(rule: Rule, traits: Traits, effects: set[str]) -> float:
    odds = _test_odds(rule, effects) / rule.every
    if rule.trigger == "blow":
        return 0.6 * odds * sum(part.number for part in rule.parts)
    times = FREQUENCIES.get(rule.trigger, 0) * odds
    if rule.trigger == "shatter" and "frost" not in effects:
        times /= 10
    elif rule.trigger == "blast" and traits.has("throw_bombs"):
        times *= 6
    aim = 1.0
    if rule.trigger in UNAIMED:
        aim = 0.7 if rule.test == "hunted" and rule.trigger != "step" else 0.1
    value = times * sum(_part_value(part, aim, traits, effects) for part in rule.parts)
    if rule.trigger == "dying":
        value += 15
    return RULE_LIMIT * value / (RULE_LIMIT + abs(value))


def _test_odds(rule: Rule, effects: set[str]) -> float:
    if not rule.test:
        return 1
    if rule.test in CAUSES:
        odds = 0.08 if effects.isdisjoint(CAUSES[rule.test]) else 0.45
    else:
        odds = 0.5 if rule.test == "far" and "missile" in effects else TEST_ODDS.get(rule.test, 0.3)
    return odds if rule.expected else 1 - odds


def _part_value(part: Part, aim: float, traits: Traits, effects: set[str]) -> float:
    base, each = ATTACKS.get(part.name) or SUPPORTS.get(part.name, (0, 0))
    value = base + each * part.number
    if not effects.isdisjoint(PARTNERS.get(part.name, ())):
        burns_hero = "fire" in PARTNERS[part.name] and not traits.has("immune fire")
        value += 0.1 if burns_hero else 0.4
    if part.name in IMMUNITIES and not traits.has(IMMUNITIES[part.name]):
        value -= 0.3 + 0.25 * part.number if part.name != "frost" else 0.1 * part.number
    if part.name == "bombs" and traits.has("throw_bombs"):
        value *= 5
    if part.name == "arrows" and "missile" in effects:
        value *= 6
    return value * aim if part.name in ATTACKS else value


def _flask_value(flask: Consumable) -> float:
    """Return the value of a flask, which acts only once in the run, but at a chosen moment."""
    worths = ((part, ATTACKS.get(part.name) or SUPPORTS.get(part.name)) for part in flask.parts)
    return sum(
        (worth[0] + worth[1] * part.number) * (1 if part.name in ATTACKS else 0.4)
        for part, worth in worths
        if worth
    )
