"""Pickups: how they are dropped and taken, and what each does for the hero."""

from textquest.core.grid import disc
from textquest.games.dungeon.rules import actors, flasks, level
from textquest.games.dungeon.rules.actors import HEART_HP, MAX_CARRIED, Hero
from textquest.games.dungeon.rules.attack_shapes import WIDE
from textquest.games.dungeon.rules.damage_dice import FULL_DAMAGE, expected
from textquest.games.dungeon.rules.tables import CONTAINER, Weapon
from textquest.games.dungeon.rules.triggers import trigger
from textquest.games.dungeon.rules.wards import alert_guards
from textquest.games.dungeon.rules.world import World

POTION_HEARTS = 5
SUPPLIES = {level.ARROWS: ("arrows", 8), level.BOMBS: ("bombs", 3), level.KEY: ("keys", 1)}
LIMITS = {"gold": actors.MAX_GOLD, "guard": 3}
POINTS_A_GOLD = 100
REGROWTH_TICKS = 90
DROP_RANGE = 2
FIGHT_RANGE = 5


def pick_up(world: World) -> None:
    """Take the thing under the hero, unless it is guarded or he has no use for it yet."""
    hero = world.hero
    thing = world.here.things.get((hero.x, hero.y))
    if thing and is_useful(world, thing) and not alert_guards(world, (hero.x, hero.y)):
        del world.here.things[hero.x, hero.y]
        take(world, thing)
        world.emit("picked_up", hero.x, hero.y, flasks.shown_name(world, thing))


def is_useful(world: World, thing: str) -> bool:
    hero = world.hero
    if thing in world.level.tables.consumables:
        return flasks.has_room(world)
    if thing == level.HEART and world.traits.has("no_hearts"):
        return False
    if thing in (level.HEART, level.POTION):
        return hero.hp < hero.full_hp or (thing == level.POTION and hero.poison > 0)
    if thing in SUPPLIES:
        carried: int = getattr(hero, supply := SUPPLIES[thing][0])
        return carried < most_carried(world, supply)
    return thing != level.KEG and thing not in level.OFFERS


def most_carried(world: World, supply: str) -> int:
    """Return the limit on one of the hero's counts. An endless run allows few bombs."""
    if supply == "bombs" and world.level.roguelike:
        return world.tuning.most_run_bombs
    return LIMITS.get(supply, MAX_CARRIED)


def give(world: World, supply: str, count: int) -> None:
    """Add to the hero's arrows, bombs, keys, gold or guards, up to their limit."""
    has: int = getattr(world.hero, supply)
    setattr(world.hero, supply, max(has, min(has + count, most_carried(world, supply))))


def drop(world: World, x: int, y: int, thing: str) -> None:
    """Drop a thing on the nearest free floor. A weapon of no use to the hero becomes a heart."""
    state, tables, gear = world.here, world.level.tables, world.hero.gear
    if world.level.roguelike and thing in tables.weapons:
        return  # A run's weapons are chosen, since free ones would make those on offer pointless.
    if thing in gear or tables.is_outclassed(thing, gear):
        thing = level.HEART
    for dx, dy in disc(DROP_RANGE):
        cell = x + dx, y + dy
        taken = cell in state.things or cell in world.cavern.bomb_beds
        if world.is_floor(*cell) and not taken:
            state.things[cell] = thing
            return


def regrow_bombs(world: World) -> None:
    if not world.hero.bombs and not world.bombs:
        for bed in world.cavern.bomb_beds:
            if bed not in world.here.things:
                world.here.things[bed] = level.BOMBS
                world.emit("grew", *bed)


def take(world: World, thing: str) -> None:
    hero = world.hero
    if thing == level.HEART:
        hero.heal(HEART_HP)
    elif thing == level.POTION:
        hero.heal(POTION_HEARTS * HEART_HP)
        hero.poison = 0
    elif thing in SUPPLIES:
        give(world, *SUPPLIES[thing])
    elif thing in level.TREASURES:
        world.score += level.TREASURES[thing]
        if world.level.roguelike:
            give(world, "gold", level.TREASURES[thing] // POINTS_A_GOLD)
        trigger(world, "treasure", (hero.x, hero.y))
    elif thing in world.level.tables.consumables:
        flasks.stow(world, thing)
    elif thing == level.PIECE:
        hero.pieces = (hero.pieces + 1) % actors.PIECES_PER_HEART
        if not hero.pieces:
            add_heart(hero)
    elif thing == CONTAINER:
        add_heart(hero)
    else:
        _equip(world, thing)


def add_heart(hero: Hero) -> None:
    hero.hearts = min(hero.hearts + 1, actors.MAX_HEARTS)
    hero.hp = hero.full_hp


def _equip(world: World, item: str) -> None:
    hero, tables = world.hero, world.level.tables
    before, hero.gear = hero.gear, tables.with_item(hero.gear, item)
    if item in tables.weapons and hero.gear != before and _wields_at_once(world, item):
        hero.weapon = item
        hero.lower_weapon()
    world.update_sight()


def _wields_at_once(world: World, weapon: str) -> bool:
    """Return whether the hero takes a new weapon in hand. In a fight, that would be a surprise."""
    hero = world.hero
    if hero.weapon not in hero.gear:  # The new weapon has replaced it.
        return True
    awake = (creature for creature in world.here.creatures if creature.awake)
    if any(creature.distance(hero.x, hero.y) <= FIGHT_RANGE for creature in awake):
        return False
    new = world.level.tables.weapons[weapon]
    if new.family == world.weapon.family:
        return not world.level.tables.is_outclassed(weapon, hero.gear)
    return not world.tuning.keeps_better_weapon or _is_better(new, world.weapon)


def _is_better(new: Weapon, held: Weapon) -> bool:
    """Return whether `new` is a melee weapon that does more with each blow, and in each second.

    In the damage for a second, a weapon that strikes a wide area counts double.
    """
    blows = [expected(weapon.damage, FULL_DAMAGE) for weapon in (new, held)]
    rates = [
        blow * (2 if weapon.shape in WIDE else 1) // weapon.recovery
        for blow, weapon in zip(blows, (new, held), strict=True)
    ]
    return not new.flight and blows[0] > blows[1] and rates[0] > rates[1]
