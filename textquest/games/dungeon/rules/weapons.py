"""The hero's use of weapons: changing them, swinging them and shooting."""

from textquest.core.geometry import Point
from textquest.core.limits import TICKS_PER_SECOND
from textquest.games.dungeon.rules import aiming, bombs, elements, mechanisms
from textquest.games.dungeon.rules.actors import (
    FROZEN,
    HASTED,
    RAGING,
    AttackTrail,
    Creature,
    Hit,
    Missile,
)
from textquest.games.dungeon.rules.attack_shapes import WIDE
from textquest.games.dungeon.rules.damage_dice import ELEMENTAL, expected
from textquest.games.dungeon.rules.directions import bearing
from textquest.games.dungeon.rules.hits import BRACED, hit, is_shielded, struck_cell
from textquest.games.dungeon.rules.level import KEG
from textquest.games.dungeon.rules.tables import CreatureKind, Weapon
from textquest.games.dungeon.rules.terrain import CRACKED, FALSE_WALL, SWITCH
from textquest.games.dungeon.rules.triggers import rules_due, trigger
from textquest.games.dungeon.rules.world import World

ATTACK_BUFFER_TICKS = 8  # An attack that is pressed up to this many ticks early still happens.
MISSILE_SPEED = 2  # A missile flies this many tiles in a tick.
ARROW = "arrow"
RAGE_PERCENT = SHATTER_PERCENT = 100


def weapons_of(world: World) -> list[str]:
    return [name for name in world.hero.gear if name in world.level.tables.weapons]


def dodge(weapon: Weapon, kind: CreatureKind) -> int:
    return kind.dodge // (2 if weapon.shape in WIDE else 1)


def damage_rate(weapon: Weapon, kind: CreatureKind) -> int:
    """Return the mean damage that a weapon does in a second to a kind of creature."""
    landing = 100 - dodge(weapon, kind)
    vulnerability = tuple(
        share * (100 if n == ELEMENTAL else landing) for n, share in enumerate(kind.vulnerability)
    )
    return expected(weapon.damage, vulnerability) * TICKS_PER_SECOND // (20_000 * weapon.recovery)


def change_weapon(world: World, step: int) -> None:
    hero, owned = world.hero, weapons_of(world)
    hero.weapon = owned[(owned.index(hero.weapon) + step) % len(owned)]
    hero.lower_weapon()
    world.emit("wielded", hero.x, hero.y, hero.weapon)


def change_toward(world: World, name: str) -> str:
    """Return "next" or "previous", whichever reaches one of the hero's weapons sooner."""
    owned = weapons_of(world)
    turns = (owned.index(name) - owned.index(world.hero.weapon)) % len(owned)
    return "next" if 2 * turns <= len(owned) else "previous"


def attack(world: World) -> None:
    hero, weapon = world.hero, world.weapon
    if hero.recovery:
        hero.eager = hero.recovery <= ATTACK_BUFFER_TICKS or hero.aiming > 0
        return
    if weapon.flight == ARROW and not hero.arrows:
        world.emit("empty", hero.x, hero.y, "arrows")
    elif weapon.flight:
        _shoot(world, weapon)
    else:
        _swing(world, weapon)
    hero.recovery = recovery_ticks(world, weapon)
    hero.lower_weapon()


def recovery_ticks(world: World, weapon: Weapon) -> int:
    ticks = weapon.recovery * (100 - world.traits.amount("quick")) // 100
    return max(ticks // (1 + (HASTED in world.hero.conditions)), 1)


def move_missiles(world: World) -> None:
    flying = []
    for missile in world.missiles:
        weapon, direction = world.level.tables.weapons[missile.weapon], (missile.dx, missile.dy)
        passed, path, struck = list[Point](), missile.path, missile.struck
        while path and len(passed) < MISSILE_SPEED:
            passed.append(path[0])
            path = path[1:]
            creature = world.creature_at(*passed[-1])
            if creature and creature.id not in struck:
                struck += (creature.id,)
                _strike(world, weapon, creature, passed[-1], direction)
            stops = weapon.flight == ARROW and not world.traits.has("pierce")
            if _strike_tile(world, passed[-1]) or (creature and stops):
                path = ()
        world.attack_trails.append(AttackTrail(weapon.name, passed[0], tuple(passed), direction))
        _carry_element(world, weapon, passed)
        if path:
            flying.append(missile._replace(path=path, struck=struck))
    world.missiles = tuple(flying)


def _shoot(world: World, weapon: Weapon) -> None:
    hero = world.hero
    if not hero.aiming and aiming.aims_freely(world):
        aiming.take_aim(world)
    path = aiming.line_of_fire(world)
    dx, dy = bearing(path[-1][0] - hero.x, path[-1][1] - hero.y)
    hero.arrows -= weapon.flight == ARROW
    world.missiles += (Missile(weapon.name, path, dx, dy),)
    world.emit("shot", hero.x, hero.y, weapon.name)
    trigger(world, "swing", (hero.x, hero.y))


def _swing(world: World, weapon: Weapon) -> None:
    hero = world.hero
    hero.dx, hero.dy = direction = aiming.best_direction(world)
    cells = aiming.weapon_cells(world, direction)
    world.attack_trails.append(AttackTrail(weapon.name, (hero.x, hero.y), cells, direction))
    world.emit("swung", hero.x, hero.y, weapon.name)
    trigger(world, "swing", (hero.x, hero.y))
    struck = [(c, cell) for c in world.here.creatures if (cell := struck_cell(c, cells))]
    for creature, cell in struck:
        _strike(world, weapon, creature, cell, bearing(cell[0] - hero.x, cell[1] - hero.y))
    if not struck:
        trigger(world, "whiff", (hero.x, hero.y))
    for cell in cells:
        _strike_tile(world, cell)
    _carry_element(world, weapon, [*cells, *((c.x, c.y) for c, _ in struck)])


def _carry_element(world: World, weapon: Weapon, cells: list[Point]) -> None:
    if weapon.element and world.level.elements:
        elements.spread(world, weapon.element, cells, passing=True)


def _strike(world: World, weapon: Weapon, creature: Creature, cell: Point, push: Point) -> None:
    trigger(world, "hit", cell, creature)
    if is_shielded(world, creature):
        world.hits.append(Hit(creature.id, creature.kind.name, *cell, 0, BRACED, ()))
        world.emit("missed", *cell, creature.kind.name)
        return
    trigger(world, "hurt", cell, owner=creature)
    strength, knock = _strength(world, creature), weapon.knock + world.traits.amount("knock")
    odds = dodge(weapon, creature.kind)
    if creature.conditions.pop(FROZEN, 0):
        strength, odds = strength * (100 + SHATTER_PERCENT) // 100, 0
        world.emit("shattered", *cell, creature.kind.name)
        trigger(world, "shatter", cell, creature)
    hit(world, creature, cell, weapon.damage, push, knock, odds, strength)


def _strength(world: World, creature: Creature) -> int:
    """Return the per cent of its usual damage that a blow does, and spend any charge on it."""
    hero = world.hero
    bonuses = (part.number for rule in rules_due(world, "blow", creature) for part in rule.parts)
    percent = 100 + world.traits.amount("damage") + sum(bonuses) + hero.charge
    hero.charge = 0
    return max(percent + RAGE_PERCENT * (RAGING in hero.conditions), 10)


def _strike_tile(world: World, cell: Point) -> bool:
    """Strike any keg, switch or secret wall on a tile, and return whether there was one."""
    tile = world.here.terrain.tile(*cell)
    if world.here.things.get(cell) == KEG:
        bombs.light_keg(world, cell, bombs.KEG_FUSE_TICKS)
    elif tile == SWITCH:
        mechanisms.press(world, cell)
    elif tile == FALSE_WALL:
        mechanisms.open_tile(world, cell)
    elif tile == CRACKED:
        world.emit("hollow", *cell)
    else:
        return False
    return True
