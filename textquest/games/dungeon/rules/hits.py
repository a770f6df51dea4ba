"""The effects of hits on the hero and on creatures: damage, poison, knockback and death."""

from textquest.core.geometry import Point
from textquest.games.dungeon.rules import damage_dice as dice
from textquest.games.dungeon.rules.actors import ANGER_TICKS, FROZEN, NOBODY, STUNNED, Creature, Hit
from textquest.games.dungeon.rules.damage_dice import ELEMENTAL, TYPES, Damage
from textquest.games.dungeon.rules.level import HEART, POTION
from textquest.games.dungeon.rules.pickups import drop
from textquest.games.dungeon.rules.triggers import trigger
from textquest.games.dungeon.rules.walkable import can_step, hero_can_step, step
from textquest.games.dungeon.rules.world import World

STAGGER_TICKS = 6
INTERRUPT_DISTANCE = 2  # A creature that is knocked back this far abandons its attack.
MISS, BRACED = "miss", "braced"


def hurt_hero(world: World, damage: Damage, cause: str, push: Point, percent: int = 100) -> int:
    """Damage the hero and return the health that he lost, which is 0 while he is immune."""
    hero = world.hero
    if hero.immune:
        return 0
    hero.immune = world.tuning.immune_ticks
    if hero.guard:
        hero.guard -= 1
        world.emit("blocked", hero.x, hero.y, cause)
        return 0
    shares = tuple(100 - world.traits.amount(f"resist {name}") for name in TYPES)
    amount = dice.roll(damage, shares, world.rng, _through_armour(world, None, percent))
    lose_health(world, amount, cause)
    if hero.cursor:
        hero.lower_weapon()  # Aiming would hold him still just when he needs to run.
    x, y = hero.x + push[0], hero.y + push[1]
    if any(push) and world.is_floor(x, y) and hero_can_step(world, *push):
        hero.x, hero.y = x, y
    trigger(world, "hurt", (hero.x, hero.y))
    return amount


def _through_armour(world: World, creature: Creature | None, amount: int) -> int:
    return amount * (100 - world.traits_of(creature).amount("armour")) // 100


def lose_health(world: World, amount: int, cause: str) -> None:
    hero = world.hero
    hero.hp = max(hero.hp - amount, 0)
    world.bane = cause
    world.emit("hurt", hero.x, hero.y, str(amount), amount)


def poison(world: World) -> None:
    hero = world.hero
    if not world.traits.has("immune poison"):
        if not hero.poison:
            world.emit("poisoned", hero.x, hero.y)
        hero.poison = world.tuning.poison_ticks


def struck_cell(creature: Creature, cells: tuple[Point, ...]) -> Point | None:
    """Return the one tile on which an attack strikes a creature: its head, if that is covered."""
    return next((c for c in ((creature.x, creature.y), *creature.body) if c in cells), None)


def is_braced(world: World, creature: Creature) -> bool:
    """Return whether a creature takes less damage just now, which rewards dodging."""
    if creature.kind.guardian:
        return not creature.exposed
    return world.level.bracing and creature.winding > 0 and not creature.kind.boss


def is_shielded(world: World, creature: Creature) -> bool:
    """Return whether a creature's shield stops weapons. It is down after a miss, or when held."""
    held = FROZEN in creature.conditions or STUNNED in creature.conditions
    alert = creature.awake and not creature.exposed and not held
    return alert and world.traits_of(creature).has("shielded")


def _provoke(world: World, creature: Creature) -> None:
    if not creature.awake:
        trigger(world, "wake", (creature.x, creature.y), owner=creature)
    creature.awake, creature.anger = True, ANGER_TICKS


def wound(world: World, creature: Creature, amount: int, damage_type: int = ELEMENTAL) -> None:
    """Damage a creature by an effect, which grows with the level's menace and ignores bracing."""
    kind = creature.kind
    scaled = amount * world.level.menace * kind.vulnerability[damage_type]
    if creature.hp > 0 and (amount := -(-_through_armour(world, creature, scaled) // 10_000)):
        _provoke(world, creature)
        cell = creature.x, creature.y
        world.hits.append(Hit(creature.id, kind.name, *cell, amount, "", (TYPES[damage_type],)))
        world.emit("hit", *cell, kind.name, amount)
        creature.hp -= amount
        if creature.hp <= 0:
            defeat(world, creature)


def hit(
    world: World,
    creature: Creature,
    cell: Point,
    damage: Damage,
    push: Point = (0, 0),
    knock: int = 0,
    dodge: int = 0,
    strength: int = 100,
) -> None:
    """Strike a creature on one of its tiles. A dodge avoids all but Elemental damage.

    A creature that has just missed can't dodge, and the first blow on its head counts double.
    On a guardian, every blow does until it has recovered. `strength` is in per cent.
    """
    kind, vulnerability = creature.kind, creature.kind.vulnerability
    _provoke(world, creature)
    effectiveness = dice.effectiveness(damage, vulnerability)
    immune = effectiveness == dice.IMMUNE
    if dodge and not creature.exposed and world.rng.below(100) < dodge:
        if not damage[ELEMENTAL].number:
            outcome = dice.IMMUNE if immune else MISS  # A miss would invite another try.
            world.hits.append(Hit(creature.id, kind.name, *cell, 0, outcome, ()))
            world.emit("missed", *cell, kind.name)
            return
        vulnerability = tuple(
            share * (number == ELEMENTAL) for number, share in enumerate(vulnerability)
        )
    on_head = cell == (creature.x, creature.y)
    percent = 100 if on_head else world.tuning.scales_percent
    if on_head and is_braced(world, creature) and not immune:
        percent, effectiveness = world.tuning.braced_percent, BRACED
    percent = _through_armour(world, creature, percent * strength // 100)
    amount = dice.roll(damage, vulnerability, world.rng, percent)
    if doubled := on_head and creature.exposed > 0 and amount > 0:
        amount, creature.exposed = 2 * amount, creature.exposed if kind.guardian else 0
    if not on_head and not immune:
        effectiveness = dice.RESISTS
    types = tuple(name for name, some in zip(TYPES, damage, strict=True) if some.number)
    world.hits.append(Hit(creature.id, kind.name, *cell, amount, effectiveness, types, doubled))
    world.emit("hit", *cell, kind.name, amount)
    creature.hp -= amount
    if creature.hp <= 0:
        defeat(world, creature)
    elif amount and any(push):
        knock_back(world, creature, push, min(knock, kind.yields))


def knock_back(world: World, creature: Creature, push: Point, tiles: int) -> None:
    slammed = False
    for _ in range(tiles):
        if can_step(world, creature, *push):
            step(creature, *push)
        elif not slammed:
            slammed = True
            trigger(world, "slam", (creature.x, creature.y), creature)
        creature.wait = max(creature.wait, STAGGER_TICKS)
    if creature.winding and creature.distance(*creature.footing) >= INTERRUPT_DISTANCE:
        creature.cancel_attack()


def defeat(world: World, creature: Creature) -> None:
    kind = creature.kind
    if creature.parent == NOBODY:
        world.score += kind.score
    if kind.becomes:
        creature.kind = world.level.tables.creatures[kind.becomes]
        creature.hp, creature.attack = world.full_hp(creature.kind), 0
        creature.wait = creature.reload = world.tuning.shedding_ticks
        creature.cancel_attack()
        world.emit("shed", creature.x, creature.y, kind.becomes)
    else:
        world.here.creatures.remove(creature)
        world.slain += 1
        head, creature.hp = (creature.x, creature.y), 0
        trigger(world, "death", head, owner=creature)
        trigger(world, "kill", head, creature)
        for cell in (head, *creature.body):
            world.emit("killed" if cell == head else "crumbled", *cell, kind.name)
    if not kind.carries or (creature.parent != NOBODY and world.tuning.spawned_drop_nothing):
        return
    scarce = world.level.roguelike and kind.carries in (HEART, POTION)
    percent = world.tuning.healing_drop_percent if scarce else world.tuning.drop_percent
    if kind.boss or kind.guardian or world.rng.below(100) < percent:
        drop(world, creature.x, creature.y, kind.carries)
