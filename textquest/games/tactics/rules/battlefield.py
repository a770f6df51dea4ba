"""The state of a battle: its heroes, enemies and boxes, and the last command's events."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from attrs import define, evolve, field

from textquest.core.geometry import Point, Rect
from textquest.core.rng import Rng
from textquest.core.state import Derived, State, Transient
from textquest.games.tactics.rules.conditions import Condition, affected_stats
from textquest.games.tactics.rules.items import Effect, Spell
from textquest.games.tactics.rules.party import MAX_GOLD, Hero, Party
from textquest.games.tactics.rules.quest import Enemy, Placement, Quest, Treasure
from textquest.games.tactics.rules.stats import CombatStats
from textquest.games.tactics.rules.terrain import Terrain

NOBODY = -1

# A party is "seeking" its goal, then "deciding" whether to leave, then "staying" if it remains.
Phase = Literal["seeking", "deciding", "staying"]


class BattleEvent(NamedTuple):
    """Something that happened in battle, for the animations and the combat log.

    | kind | actor | target | amount | what |
    |---|---|---|---|---|
    | turn | | | its number | "enemy" or "player" |
    | move | the mover, along `path` | | | |
    | attack | the attacker | the target | | |
    | cast | the caster | the target | MP spent | the spell's id |
    | miss | the attacker | the target | | |
    | hurt, heal | the cause | the target | HP | the spell's or potion's id |
    | refresh | the drinker | the drinker | MP | the potion's id |
    | condition | the cause | the target | its strength | its name |
    | immune | the cause | the target | | the effect's name |
    | expire, cure, break | | who had the condition | | its name |
    | absorb | the attacker | the shielded | damage | |
    | poison | | the poisoned | HP | |
    | push | the cause | who goes along `path` | cells | |
    | down | the cause | the fallen | | |
    | use, equip, unequip, discard | the hero | | | the item's id |
    | give | the giver | the friend | | the item's id |
    | open | the hero | | | |
    | gold | the finder | | gold | the id of an item sold for lack of room |
    | gain | the finder | who carries it | | the item's id |
    | token | the finder | | | its name |
    | stay, portal | the hero | | | |
    | chase | an enemy that gives chase | | | |
    | say | the speaker, if on the field | | | the whole line |
    | arrive, join | the enemy, the ally | | | |
    | change | the enemy | | | its behaviour |
    | clear | | | | the ground on the cells of `path` |
    | goal, won, lost, left | | | | |
    """

    kind: str
    cell: Point  # This is the end of a move, or the target's cell.
    actor: int = NOBODY
    target: int = NOBODY
    amount: int = 0
    what: str = ""
    path: tuple[Point, ...] = ()


@define(eq=False)
class Unit(State):
    LAST_ORIGINAL_FIELD = "mp"

    id: int  # The heroes are numbered from 0. The allies follow them, and then the enemies.
    name: str
    picture: str
    combat: CombatStats  # These are the stats as the conditions leave them.
    spells: tuple[Spell, ...]
    cell: Point
    hp: int
    mp: int
    conditions: tuple[Condition, ...] = field(default=(), kw_only=True)

    @property
    def alive(self) -> bool:
        return self.hp > 0

    @property
    def usual_combat(self) -> CombatStats:
        """The unit's stats when it has no conditions."""
        raise NotImplementedError

    @property
    def weapon_effects(self) -> tuple[Effect, ...]:
        return ()

    @property
    def shield(self) -> int:
        """How much damage the unit's shield can still absorb."""
        shield = self.condition("shield") if self.conditions else None
        return shield.strength if shield else 0

    def condition(self, name: str) -> Condition | None:
        for condition in self.conditions:
            if condition.name == name:
                return condition
        return None

    def has(self, name: str) -> bool:
        return bool(self.conditions and self.condition(name))

    def set_condition(self, condition: Condition) -> None:
        others = (each for each in self.conditions if each.name != condition.name)
        self.set_conditions(tuple(sorted((*others, condition))))

    def remove_condition(self, name: str) -> None:
        self.set_conditions(tuple(each for each in self.conditions if each.name != name))

    def set_conditions(self, conditions: tuple[Condition, ...]) -> None:
        self.conditions, self.combat = conditions, affected_stats(self.usual_combat, conditions)


@define(eq=False)
class HeroUnit(Unit):
    LAST_ORIGINAL_FIELD = "done"

    hero: Hero
    moved: bool = False
    done: bool = False
    is_ally: Derived[bool] = False
    vital: Derived[bool] = False
    absent: Derived[bool] = False  # An event has yet to bring this ally, who has 0 HP until then.

    @classmethod
    def of(cls, number: int, hero: Hero, cell: Point) -> "HeroUnit":
        stats = hero.combat
        return cls(
            number, hero.name, hero.picture, stats, hero.spells, cell, stats.hp, stats.mp, hero
        )

    @property
    def ready(self) -> bool:
        return self.hp > 0 and not self.done and not (self.conditions and self.has("stun"))

    @property
    def usual_combat(self) -> CombatStats:
        return self.hero.combat

    @property
    def weapon_effects(self) -> tuple[Effect, ...]:
        return tuple(effect for item in self.hero.worn for effect in item.effects)

    def set_hero(self, hero: Hero) -> None:
        """Replace the hero after a change of items, and update what depends on them."""
        self.hero, self.spells = hero, hero.spells
        self.set_conditions(self.conditions)
        self.hp, self.mp = min(self.hp, self.combat.hp), min(self.mp, self.combat.mp)


@define(eq=False)
class EnemyUnit(Unit):
    LAST_ORIGINAL_FIELD = "boss"

    enemy: Enemy
    post: Point
    behaviour: str
    boss: bool
    chasing: bool = False
    has_paid: bool = False
    absent: Derived[bool] = False  # An event has yet to bring this enemy, who has 0 HP until then.

    @classmethod
    def of(cls, number: int, placed: Placement) -> "EnemyUnit":
        enemy, stats = placed.enemy, placed.enemy.combat
        fixed = number, enemy.name, enemy.picture, stats, enemy.spells
        placing = enemy, placed.cell, placed.behaviour, placed.boss
        return cls(*fixed, placed.cell, stats.hp, stats.mp, *placing)

    @property
    def gold(self) -> int:
        return 0 if self.has_paid else self.enemy.gold

    def give_chase(self) -> None:
        self.chasing, self.behaviour = True, "aggressive"

    @property
    def usual_combat(self) -> CombatStats:
        return self.enemy.combat


@define(eq=False)
class Battlefield(State):
    LAST_ORIGINAL_FIELD = "phase"

    quest: Quest
    terrain: Terrain
    heroes: list[HeroUnit]  # Fallen units stay in both lists with 0 HP, and block nothing.
    enemies: list[EnemyUnit]
    boxes: dict[Point, Treasure]  # A box is removed when it is opened.
    rng: Rng
    gold: int
    events: Transient[list[BattleEvent]]
    gathered: int = 0  # The party has gained this much gold since leaving town.
    turn: int = 1
    phase: Phase = "seeking"
    happened: tuple[int, ...] = ()  # These places in `quest.events` have had their turn, in order.

    @classmethod
    def begin(cls, quest: Quest, party: Party, seed: int) -> "Battlefield":
        places = zip(party.heroes, quest.starting_cells(), strict=False)
        heroes = [HeroUnit.of(number, hero, cell) for number, (hero, cell) in enumerate(places)]
        for ally in quest.allies:
            heroes.append(unit := HeroUnit.of(len(heroes), ally.hero, ally.cell))
            unit.is_ally, unit.vital = True, quest.is_vital(ally)
            if quest.comes_later(ally):
                unit.absent, unit.hp = True, 0
        enemies = [EnemyUnit.of(n, placed) for n, placed in enumerate(quest.enemies, len(heroes))]
        for foe, placed in zip(enemies, quest.enemies, strict=True):
            foe.has_paid = quest.has_paid(foe.post, party)
            if quest.comes_later(placed):
                foe.absent, foe.hp = True, 0
        boxes = quest.boxes_on_field(party)
        return cls(quest, quest.terrain, heroes, enemies, boxes, Rng.seeded(seed), party.gold, [])

    @property
    def token(self) -> Point | None:
        """The cell of the object that the party must find, or None if there is none to find."""
        return self.quest.goal.cell if self.phase == "seeking" else None

    @property
    def current_quest(self) -> Quest:
        """The quest, on the terrain as its events have left it."""
        unchanged = self.terrain is self.quest.terrain
        return self.quest if unchanged else evolve(self.quest, terrain=self.terrain)

    @property
    def destination(self) -> Rect | None:
        """The area that an ally must still be brought to, if that is the goal."""
        return self.quest.goal.area if self.phase == "seeking" else None

    @property
    def escorted(self) -> HeroUnit | None:
        """The ally who must still be brought to the destination, if that is the goal."""
        return (
            next(iter(self.allies_called(self.quest.goal.who)), None) if self.destination else None
        )

    @property
    def members(self) -> list[HeroUnit]:
        """The party's own heroes, without its allies."""
        return self.heroes[: len(self.heroes) - len(self.quest.allies)]

    def allies_called(self, name: str) -> list[HeroUnit]:
        pairs = zip(self.heroes[len(self.members) :], self.quest.allies, strict=True)
        return [unit for unit, ally in pairs if ally.is_called(name)]

    def enemies_called(self, name: str) -> list[EnemyUnit]:
        pairs = zip(self.enemies, self.quest.enemies, strict=True)
        return [foe for foe, placed in pairs if placed.is_called(name)]

    def guard_of(self, cell: Point | None) -> EnemyUnit | None:
        """Return the unbeaten guard who keeps the box or the token on `cell` locked, if any."""
        if cell not in self.quest.guards or (cell not in self.boxes and cell != self.token):
            return None
        guard = self.enemies[self.quest.guards[cell]]
        return guard if guard.alive or guard.absent else None

    def unit(self, number: int) -> HeroUnit | EnemyUnit:
        heroes = len(self.heroes)
        return self.heroes[number] if number < heroes else self.enemies[number - heroes]

    def unit_at(self, cell: Point) -> HeroUnit | EnemyUnit | None:
        units: list[HeroUnit | EnemyUnit] = [*self.heroes, *self.enemies]
        return next((unit for unit in units if unit.cell == cell and unit.hp), None)

    def living_heroes(self) -> list[HeroUnit]:
        return [hero for hero in self.heroes if hero.hp]

    def living_enemies(self) -> list[EnemyUnit]:
        return [enemy for enemy in self.enemies if enemy.hp]

    def side_of(self, unit: Unit) -> Sequence[Unit]:
        """Return the units on a unit's side, including itself and the fallen."""
        return self.heroes if isinstance(unit, HeroUnit) else self.enemies

    def side_against(self, unit: Unit) -> Sequence[Unit]:
        return self.enemies if isinstance(unit, HeroUnit) else self.heroes

    def friends(self, unit: Unit) -> list[Unit]:
        """Return the living units on a unit's side, including itself."""
        return [friend for friend in self.side_of(unit) if friend.hp]

    def opponents(self, unit: Unit) -> list[Unit]:
        return [opponent for opponent in self.side_against(unit) if opponent.hp]

    def add_gold(self, gold: int, cell: Point, finder: int, sold: str = "") -> None:
        gold = min(gold, MAX_GOLD - self.gold)
        if gold:
            self.gold += gold
            self.gathered += gold
            self.events.append(BattleEvent("gold", cell, finder, amount=gold, what=sold))
