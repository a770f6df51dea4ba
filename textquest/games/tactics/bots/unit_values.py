"""What heroes and enemies are worth to the expert bot, measured in the party's hit points."""

from textquest.games.tactics.auto_outfit import aid_size
from textquest.games.tactics.bots.objectives import needed_victims
from textquest.games.tactics.rules.battlefield import Battlefield, EnemyUnit, HeroUnit, Unit
from textquest.games.tactics.rules.combat import mean_damage, spell_damage
from textquest.games.tactics.rules.enemy_options import attack_spells
from textquest.games.tactics.rules.stats import CombatStats
from textquest.games.tactics.rules.terrain import distance

KILL_SHARE = 0.55  # This share of an enemy's worth is gained only with the last blow.
MP_WORTH = 0.25
POTION_WORTH = 0.55  # A potion is worth this much for each point that it restores.
HEALER_WEIGHT = 1.2  # An enemy's healing counts this much against damage.
SHUNNED_COST = 0.6  # An enemy is left alone if beating it would cost this share of the HP.
VITAL_WORTH = 2_000  # The fall of an ally who must not fall counts as this many HP.
PACK_RADIUS = 7  # Enemies this close together tend to fight together.


def best_damage(attacker: Unit, target: CombatStats) -> float:
    """Return the mean damage of the best attack or spell that `attacker` has against `target`."""
    best = mean_damage(attacker.combat, target) / 100
    for spell in attacker.spells:
        if not spell.heals and spell.mp <= attacker.mp:
            best = max(best, spell_damage(spell, target))
    return best


class UnitValues:
    """The enemies' values at the start of a turn, used to compare the ways of playing it.

    `risk` is the damage that defeating every enemy would cost, as a share of the party's HP.
    It leaves out the `shunned`, who are waiting, too strong to fight, and not needed for the goal.
    """

    def __init__(self, field: Battlefield) -> None:
        heroes, foes = field.living_heroes(), field.living_enemies()
        self.damage_per_turn: dict[int, float] = {}  # These three are keyed by an enemy's id.
        self.turns_to_kill: dict[int, float] = {}  # This is for the whole party, from full HP.
        self.worth: dict[int, float] = {}
        for foe in foes:
            blows = [best_damage(foe, hero.combat) for hero in heroes]
            spread = 1 + 0.4 * max((spell.radius for spell in attack_spells(foe)), default=0)
            damage = spread * (max(blows) + sum(blows) / len(blows)) / 2
            self.damage_per_turn[foe.id] = damage
            dealt = sum(best_damage(hero, foe.combat) for hero in heroes)
            turns = self.turns_to_kill[foe.id] = foe.combat.hp / max(dealt, 0.1)
            # A healer undoes the party's work, so it is worth killing first.
            aid = max((aid_size(s) for s in foe.spells if s.heals and s.mp <= foe.mp), default=0)
            threat = max(damage, HEALER_WEIGHT * aid) + 10
            self.worth[foe.id] = threat * (2.5 + 1.5 * min(turns, 4))
            if foe.boss:
                self.worth[foe.id] *= 2
        health = sum(hero.combat.hp for hero in heroes)
        self.shunned = [
            foe
            for foe in foes
            if self.damage_per_turn[foe.id] * self.turns_to_kill[foe.id] > SHUNNED_COST * health
            and foe.behaviour != "aggressive"
            and not _must_fall(field, foe)
        ]
        foes = [foe for foe in foes if foe not in self.shunned]
        self.scale = 1 + max((self.damage_per_turn[foe.id] for foe in foes), default=0) / 60
        self.risk = self._expected_damage(foes) / sum(map(_effective_hp, heroes))

    def of_damage(self, foe: Unit, damage: float, kill: float) -> float:
        """Return the worth of doing `damage` to `foe`, with a chance `kill` of defeating it."""
        share = min(damage, foe.hp) / foe.combat.hp
        # Prefer finishing an enemy, because a wounded one hits as hard as an unhurt one.
        nearer = min(damage / foe.hp, 1)
        return self.worth[foe.id] * ((1 - KILL_SHARE) * share + KILL_SHARE * (kill + nearer) / 2)

    def of_field(self, field: Battlefield) -> float:
        value = 0.0
        for hero in field.living_heroes():
            # A hero's last hit points are worth the most.
            value += life_value(hero) + hero.hp * (1.5 - 0.5 * hero.hp / hero.combat.hp)
            value += MP_WORTH * hero.mp + hero.shield / 2 - poison_to_come(hero)
            value += POTION_WORTH * sum(item.restores_hp for item in hero.hero.pack)
        for foe in field.living_enemies():
            health = (foe.hp - poison_to_come(foe)) / foe.combat.hp
            value -= self.worth[foe.id] * (KILL_SHARE + (1 - KILL_SHARE) * health)
        return value

    def _expected_damage(self, foes: list[EnemyUnit]) -> float:
        """Return roughly the damage that the party would take in defeating all of `foes`."""
        left = {foe.id: self.turns_to_kill[foe.id] * foe.hp / foe.combat.hp for foe in foes}
        total = 0.0
        for foe in foes:
            pack = sum(left[other.id] for other in foes if _fight_together(foe, other))
            total += self.damage_per_turn[foe.id] * (0.4 + (left[foe.id] + pack) / 2)
        return total


def _must_fall(field: Battlefield, foe: EnemyUnit) -> bool:
    if foe.boss or field.quest.goal.kind == "all" or field.guard_of(field.token) is foe:
        return True
    return foe in needed_victims(field)


def poison_to_come(unit: Unit) -> int:
    poison = unit.condition("poison") if unit.conditions else None
    return min(poison.turns * poison.strength, unit.hp - 1) if poison else 0


def life_value(hero: HeroUnit) -> float:
    """Return what the party loses when a hero falls, besides the hit points."""
    if hero.vital:
        return VITAL_WORTH
    return hero.combat.hp / 2 + 3 * max([hero.combat.ap, *(spell.power for spell in hero.spells)])


def _effective_hp(hero: HeroUnit) -> float:
    heals = (hero.mp // spell.mp * spell.power for spell in hero.spells if spell.heals)
    potions = sum(item.restores_hp for item in hero.hero.pack)
    return hero.hp + (potions + max(heals, default=0) / 3) / 2


def _fight_together(one: EnemyUnit, other: EnemyUnit) -> bool:
    hunting = one.behaviour == other.behaviour == "aggressive"
    return hunting or distance(one.cell, other.cell) <= PACK_RADIUS
