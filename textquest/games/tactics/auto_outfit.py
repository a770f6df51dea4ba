"""Automatic shopping, which buys a party the most fighting strength that its gold allows."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from attrs import evolve

from textquest.games.tactics.rules.combat import mean_damage, spell_damage
from textquest.games.tactics.rules.items import SLOTS, Effect, Item, Spell
from textquest.games.tactics.rules.party import MAX_ITEMS, Hero
from textquest.games.tactics.rules.stats import CombatStats
from textquest.games.tactics.rules.town import Town

POTION_GOLD_DIVISOR = 16  # At most one part in this many of the gold goes on potions.
SPARE_MANA_POTIONS = 2
CASTS_WANTED = 12  # A quest calls for a spell about this many times.
SURVIVAL_WEIGHT = 0.45  # This is survival's exponent in `strength`; damage's is 0.5.
UNARMED_FACTOR = 0.9  # This penalty makes sure that everyone gets a weapon or a spell.
SECOND_SPELL_SHARE = 0.1  # A spell that isn't a hero's best counts this much, for the choice.
MIN_GAIN = 1.008  # A change must make its hero this much stronger.


class Upgrade(NamedTuple):
    hero: Hero  # This is the hero after the upgrade.
    item: Item
    dropped: list[Item]
    gain: float  # The gain is relative, because enemies pick on the weakest hero.


def outfit_commands(town: Town) -> list[str]:
    """Return the town commands that outfit the party and sell its spare items, except potions."""
    draft = Town(town.party, town.wares)
    wanted = _plan_gear(draft)
    _dispose_of_extras(draft, wanted)
    for number, hero in enumerate(wanted):
        for item in _missing(draft.party.heroes[number].items, hero.items):
            _play_if_legal(
                draft, f"{'buy-equip' if item in hero.worn else 'buy'} {number} {item.id}"
            )
        for item in _missing(draft.party.heroes[number].worn, hero.worn):
            _play_if_legal(draft, f"equip {number} {item.id}")
    for number, potion in _potion_orders(draft):
        _play_if_legal(draft, f"buy {number} {potion.id}")
    return draft.history


def typical_enemy(worth: int) -> CombatStats:
    """Return the sort of enemy that a hero with `worth` gold in gear should expect to meet."""
    ap = int(6 * max(worth, 100) ** 0.35)
    return CombatStats(3 * ap, 0, ap, 100, 8, 1, defense=ap // 4, resist=min(ap // 6, 50))


def strength(hero: Hero, enemy: CombatStats) -> float:
    """Return a score that grows with the damage that a hero deals and the damage survived."""
    stats = hero.combat
    blow = mean_damage(stats, enemy) / 100
    blow += stats.hit / 100 * sum(_effects_as_damage(item.effects, enemy) for item in hero.worn)
    weapon = blow * _reach_factor(stats.range)
    attacks, aids = [0.0], [0.0]
    for spell in hero.spells:
        share = min(stats.mp // spell.mp / CASTS_WANTED, 1)
        # Friends are often in the way of a spell that would strike them too.
        spread = 1 + (0.25 if spell.friendly_fire else 0.4) * spell.radius
        spread *= _reach_factor(spell.range)
        if spell.heals:
            aids.append(0.22 * share * min(aid_size(spell), 2 * enemy.ap) * spread)
        else:
            damage = spell_damage(spell, enemy) + _effects_as_damage(spell.effects, enemy)
            attacks.append(max(share * (damage * spread - weapon), 0))
    dealt, healing = weapon + _best_and_others(attacks), _best_and_others(aids)
    # Even thick armour lets some damage through, from stronger enemies and from spells.
    taken = mean_damage(enemy, stats) / 100 + enemy.ap * (0.2 + 0.3 * (1 - stats.resist / 100))
    pace = (stats.movement + 2) ** 0.2
    armed = hero.wearing("weapon") or any(not spell.heals for spell in hero.spells)
    fighting = (dealt + healing + 1) ** 0.5 * (stats.hp / taken) ** SURVIVAL_WEIGHT
    return float(fighting * pace * (1 if armed else UNARMED_FACTOR))


def aid_size(spell: Spell) -> float:
    """Return roughly the HP that a spell on a friend saves, by healing or by shielding."""
    return spell.power + 0.7 * dict(spell.effects).get("shield", 0)


def _effects_as_damage(effects: tuple[Effect, ...], enemy: CombatStats) -> float:
    """Return roughly the extra damage that a hit's effects are as good as."""
    if not effects:
        return 0
    each = {"poison": 0.7, "slow": enemy.ap / 50, "push": enemy.ap / 80, "stun": enemy.ap / 5}
    return sum(each.get(name, 0) * max(amount, 1) for name, amount in effects)


def _best_and_others(gains: list[float]) -> float:
    return max(gains) + SECOND_SPELL_SHARE * (sum(gains) - max(gains))


def _sort_of(spell: Spell) -> str:
    """Return a spell's use. A hero needs only one scroll of each sort."""
    if spell.heals:
        return "heal" if spell.power else "shield"
    return "area" if spell.radius else "single"


def _reach_factor(reach: int) -> float:
    return float(reach**0.35)


def _plan_gear(town: Town) -> list[Hero]:
    """Return the heroes with their ideal gear, found by repeatedly taking the best bargain."""
    party = town.party
    enemy = typical_enemy(party.worth // len(party.heroes))
    heroes = [_with_essentials(hero) for hero in party.heroes]
    # Count the items that the party owns and the plan doesn't use. These will be sold.
    spare = Counter(item for hero in party.heroes for item in hero.items)
    spare.subtract(item for hero in heroes for item in hero.items)
    gold = party.gold + sum(item.resale * count for item, count in spare.items())
    gold -= min(party.gold // POTION_GOLD_DIVISOR, sum(p.price for _, p in _potion_orders(town)))
    upgrades = [list(_upgrades(town, hero, enemy)) for hero in heroes]
    while True:
        bargains = [
            (upgrade.gain / max(cost, 1), number, cost, upgrade)
            for number, offers in enumerate(upgrades)
            for upgrade in offers
            if (cost := _cost(upgrade, spare)) <= gold
        ]
        if not bargains:
            return heroes
        _, number, cost, upgrade = max(bargains, key=lambda bargain: bargain[0])
        gold -= cost
        spare[upgrade.item] -= 1
        spare.update(upgrade.dropped)
        heroes[number] = upgrade.hero
        upgrades[number] = list(_upgrades(town, upgrade.hero, enemy))


def _with_essentials(hero: Hero) -> Hero:
    """Return the hero with only worn items, potions, and the dearest scroll of each sort."""
    scrolls = sorted((t for t in hero.pack if t.spell in hero.spells), key=lambda t: t.price)
    best = {_sort_of(item.spell): item for item in scrolls if item.spell}
    potions = (item for item in hero.pack if item.kind == "potion")
    return evolve(hero, pack=(*potions, *best.values()))


def _upgrades(town: Town, hero: Hero, enemy: CombatStats) -> Iterator[Upgrade]:
    before = strength(hero, enemy)
    for item in town.wares.values():
        if item.kind == "potion" or hero.why_unusable(item):
            continue
        for dropped in _ways_to_make_room(hero, item):
            worn, pack = _missing(dropped, hero.worn), _missing(dropped, hero.pack)
            (worn if item.kind in SLOTS else pack).append(item)
            changed = evolve(hero, worn=tuple(worn), pack=tuple(pack))
            after = strength(changed, enemy)
            if after > before * MIN_GAIN and len(changed.items) <= MAX_ITEMS:
                yield Upgrade(changed, item, dropped, math.log(after / before))


def _ways_to_make_room(hero: Hero, item: Item) -> list[list[Item]]:
    if spell := item.spell:
        return [[old for old in hero.pack if old.spell and _sort_of(old.spell) == _sort_of(spell)]]
    if item.kind == "accessory" and hero.displaced_by(item):
        return [[old] for old in hero.wearing("accessory")]
    return [hero.displaced_by(item)]


def _cost(upgrade: Upgrade, spare: Counter[Item]) -> int:
    """Return an upgrade's net cost, with owned items at resale value and others at full price."""
    item = upgrade.item
    saved = sum(old.price if spare[old] < 0 else old.resale for old in upgrade.dropped)
    return (item.resale if spare[item] > 0 else item.price) - saved


def _dispose_of_extras(town: Town, wanted: list[Hero]) -> None:
    """Give each hero's unwanted items to a hero who wants them, or else sell them."""
    for number, hero in enumerate(wanted):
        for item in _missing(hero.items, town.party.heroes[number].items):
            takers = (
                friend
                for friend, now in enumerate(town.party.heroes)
                if item in _missing(now.items, wanted[friend].items)
            )
            if not any(
                _play_if_legal(town, f"give {number} {item.id} {friend}") for friend in takers
            ):
                _play_if_legal(town, f"sell {number} {item.id}")


def _potion_orders(town: Town) -> list[tuple[int, Item]]:
    """Return the potions to buy, with hero numbers: healing for all, then mana for casters."""
    party = town.party
    potions = [item for item in town.stock("item") if item.kind == "potion"]
    dearest = party.worth // len(party.heroes) // 20
    orders = []
    # A party that has little but spells is helpless once its mana is spent.
    casters = sum(bool(hero.spells) for hero in party.heroes)
    spare = SPARE_MANA_POTIONS if 3 * casters > 2 * len(party.heroes) else 0
    for effect, wanted in (("restores_hp", 1), ("restores_mp", 1 + spare)):
        if not (restoring := [potion for potion in potions if getattr(potion, effect)]):
            continue  # A pack may change them all.
        cheapest, *others = restoring
        plain = (p for p in others if not (p.restores_hp and p.restores_mp))
        fitting = [p for p in plain if p.price <= dearest]
        for number, hero in enumerate(party.heroes):
            uses_it = effect == "restores_hp" or hero.spells
            carried = sum(bool(getattr(item, effect)) for item in hero.pack)
            orders += [(number, [cheapest, *fitting][-1])] * (wanted - carried if uses_it else 0)
    return orders


def _missing(have: tuple[Item, ...] | list[Item], want: tuple[Item, ...]) -> list[Item]:
    """Return the items that are in `want` and not in `have`, counting repeats."""
    lacking = list(want)
    for item in have:
        if item in lacking:
            lacking.remove(item)
    return lacking


def _play_if_legal(town: Town, command: str) -> bool:
    if town.refusal(command):
        return False
    town.step(command)
    return True
