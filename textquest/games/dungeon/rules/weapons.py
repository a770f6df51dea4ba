"""The hero's use of weapons: changing them, swinging them and shooting."""

from textquest.core.geometry import Point
from textquest.core.limits import TICKS_PER_SECOND
from textquest.games.dungeon.rules import aiming, bombs, mechanisms
from textquest.games.dungeon.rules.actors import AttackTrail, Creature, Missile
from textquest.games.dungeon.rules.attack_shapes import WIDE
from textquest.games.dungeon.rules.damage_dice import ELEMENTAL, expected
from textquest.games.dungeon.rules.directions import bearing
from textquest.games.dungeon.rules.hits import hit, struck_cell
from textquest.games.dungeon.rules.level import KEG
from textquest.games.dungeon.rules.tables import CreatureKind, Weapon
from textquest.games.dungeon.rules.terrain import CRACKED, FALSE_WALL, SWITCH
from textquest.games.dungeon.rules.world import World

ATTACK_BUFFER_TICKS = 8  # An attack that is pressed up to this many ticks early still happens.
MISSILE_SPEED = 2  # A missile flies this many tiles in a tick.
ARROW = "arrow"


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
    hero.recovery = weapon.recovery
    hero.lower_weapon()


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
            if _strike_tile(world, passed[-1]) or (creature and weapon.flight == ARROW):
                path = ()
        world.attack_trails.append(AttackTrail(weapon.name, passed[0], tuple(passed), direction))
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


def _swing(world: World, weapon: Weapon) -> None:
    hero = world.hero
    hero.dx, hero.dy = direction = aiming.best_direction(world)
    cells = aiming.weapon_cells(world, direction)
    world.attack_trails.append(AttackTrail(weapon.name, (hero.x, hero.y), cells, direction))
    world.emit("swung", hero.x, hero.y, weapon.name)
    for creature in world.here.creatures.copy():
        if cell := struck_cell(creature, cells):
            push = bearing(cell[0] - hero.x, cell[1] - hero.y)
            _strike(world, weapon, creature, cell, push)
    for cell in cells:
        _strike_tile(world, cell)


def _strike(world: World, weapon: Weapon, creature: Creature, cell: Point, push: Point) -> None:
    hit(world, creature, cell, weapon.damage, push, weapon.knock, dodge(weapon, creature.kind))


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
