"""Creatures' attacks. An attack marks its tiles first, and later strikes only those."""

from collections.abc import Callable

from textquest.core.geometry import Point
from textquest.core.grid import disc, ray
from textquest.games.dungeon.rules import bombs, elements
from textquest.games.dungeon.rules.actors import WET, AttackTrail, Creature
from textquest.games.dungeon.rules.attack_shapes import SHAPES, reached_cells
from textquest.games.dungeon.rules.directions import COMPASS, bearing
from textquest.games.dungeon.rules.hits import hit, hurt_hero, poison, struck_cell
from textquest.games.dungeon.rules.tables import Attack
from textquest.games.dungeon.rules.terrain import CLEAR
from textquest.games.dungeon.rules.traits import ELEMENTS, LIGHTNING
from textquest.games.dungeon.rules.triggers import trigger
from textquest.games.dungeon.rules.walkable import can_step, hero_can_step, step
from textquest.games.dungeon.rules.world import World

MIN_WIND_UP = 12  # That is 400 ms.
EFFECTS = ("poison", "fear", "drain", "dash", "pull", "steal", "bomb", "trample", *ELEMENTS)
STOLEN_GOLD = 20
TRAMPLE_PERCENT = 300  # Creatures have far more health than the hero.

Aimed = Callable[[Creature, World, int], list[Point]]


def shot(creature: Creature, world: World, reach: int) -> list[Point]:
    """Return the tiles of a straight line toward the hero, as far as the first wall."""
    path = ray((creature.x, creature.y), (world.hero.x, world.hero.y), reach)
    walls = (n for n, cell in enumerate(path) if not world.here.terrain.allows(*cell, CLEAR))
    return path[: next(walls, reach)]


def cross(creature: Creature, world: World, reach: int) -> list[Point]:
    """Return an X of tiles through the hero, so that any arrow key steps out of it."""
    arms = [(dx * far, dy * far) for far in (1, 2) for dx, dy in COMPASS[1::2]]
    return _around_hero(world, [(0, 0), *arms])


def splash(creature: Creature, world: World, reach: int) -> list[Point]:
    return _around_hero(world, list(disc(1)))


def rockfall(creature: Creature, world: World, reach: int) -> list[Point]:
    radius, odds = world.tuning.rockfall_radius, world.tuning.rockfall_odds
    rocks = [offset for offset in disc(radius)[1:] if world.rng.one_in(odds)]
    return _around_hero(world, [(0, 0), *rocks])


def lash(creature: Creature, world: World, reach: int) -> list[Point]:
    """Return the tiles along both sides of a serpent's body."""
    flanks = ((x + dx, y + dy) for x, y in creature.body[2:] for dx, dy in disc(1))
    return [cell for cell in dict.fromkeys(flanks) if cell not in creature.body]


AIMED: dict[str, Aimed] = {aim.__name__: aim for aim in (shot, cross, splash, rockfall, lash)}
ATTACK_SHAPES = (*SHAPES, *AIMED)


def begin_attack(creature: Creature, world: World) -> bool:
    """Start an attack that would hit the hero where he stands, and return whether one began."""
    hero, terrain, attacks = world.hero, world.here.terrain, creature.kind.attacks
    distance = creature.distance(hero.x, hero.y)
    if not attacks or distance > max(attack.reach for attack in attacks):
        return False
    cell = creature.x, creature.y
    if not world.in_view(*cell) or not terrain.allows(*cell, CLEAR):
        return False
    direction = bearing(hero.x - creature.x, hero.y - creature.y)
    # The attacks are tried in rotation, so that a creature with several uses them all.
    for turn in range(1, len(attacks) + 1):
        number = (creature.attack + turn) % len(attacks)
        attack = attacks[number]
        marks = (
            _marked_cells(creature, world, attack, direction) if distance <= attack.reach else ()
        )
        if (hero.x, hero.y) in marks:
            creature.attack, creature.marks, creature.winding = number, marks, world.wind_up(attack)
            creature.footing, (creature.dx, creature.dy) = cell, direction
            creature.exposed = 0
            world.emit("wound_up", creature.x, creature.y, attack.name)
            return True
    return False


def land_attack(creature: Creature, world: World) -> None:
    hero, attack, marks = world.hero, creature.kind.attacks[creature.attack], creature.marks
    creature.marks, creature.wait, creature.reload = (), attack.recovery, attack.reload
    world.attack_trails.append(
        AttackTrail(attack.name, creature.footing, marks, (creature.dx, creature.dy))
    )
    world.emit("struck", creature.x, creature.y, attack.name)
    # A creature that was knocked back during its wind-up steps in again.
    _move_along(creature, world, [creature.footing])
    trigger(world, "strike", (creature.x, creature.y), owner=creature)
    if (hero.x, hero.y) in marks:
        _strike_hero(creature, world, attack)
    else:
        creature.exposed = world.tuning.exposed_ticks
        trigger(world, "dodge", (creature.x, creature.y), creature)
    _strike_tiles(creature, world, attack, marks)
    if "dash" in attack.effects:
        _move_along(creature, world, list(marks))


def _strike_hero(creature: Creature, world: World, attack: Attack) -> None:
    hero, percent = world.hero, world.level.menace
    if any(world.traits.has(f"immune {name}") for name in attack.effects if name in ELEMENTS):
        return
    if LIGHTNING in attack.effects and WET in hero.conditions:
        percent *= 2
    push = bearing(hero.x - creature.x, hero.y - creature.y)
    if lost := hurt_hero(world, attack.damage, creature.kind.with_article, push, percent):
        _apply_effects(creature, world, attack, lost)


def _strike_tiles(
    creature: Creature, world: World, attack: Attack, marks: tuple[Point, ...]
) -> None:
    """Do what an attack does to its tiles, whether or not the hero is there."""
    for effect in attack.effects:
        if effect in ELEMENTS:
            elements.spread(world, effect, [c for c in marks if c != (creature.x, creature.y)])
        elif effect == "bomb":
            cause = f"the bomb of {creature.kind.with_article}"
            bombs.place_bomb(world, marks[0], bombs.FUSE_TICKS, cause)
        elif effect == "trample":
            for other in world.here.creatures.copy():
                if other is not creature and (cell := struck_cell(other, marks)):
                    hit(world, other, cell, attack.damage, strength=TRAMPLE_PERCENT)


def _marked_cells(
    creature: Creature, world: World, attack: Attack, direction: Point
) -> tuple[Point, ...]:
    terrain = world.here.terrain
    if attack.shape in AIMED:
        cells = tuple(AIMED[attack.shape](creature, world, attack.reach))
    else:
        cells = reached_cells(
            terrain, attack.shape, creature.x, creature.y, direction, attack.reach
        )
    return tuple(cell for cell in cells if terrain.allows(*cell, CLEAR))


def _around_hero(world: World, offsets: list[Point]) -> list[Point]:
    return [(world.hero.x + dx, world.hero.y + dy) for dx, dy in offsets]


def _move_along(creature: Creature, world: World, path: list[Point]) -> None:
    for x, y in path:
        way = x - creature.x, y - creature.y
        if creature.hp <= 0 or way not in COMPASS or not can_step(world, creature, *way):
            return
        step(creature, *way)


def _apply_effects(creature: Creature, world: World, attack: Attack, lost: int) -> None:
    hero = world.hero
    if "poison" in attack.effects:
        poison(world)
    if "steal" in attack.effects and (stolen := min(hero.gold, STOLEN_GOLD)):
        hero.gold -= stolen
        world.emit("robbed", hero.x, hero.y, creature.kind.name, stolen)
    for _ in range(attack.reach if "pull" in attack.effects else 0):
        dx, dy = bearing(creature.x - hero.x, creature.y - hero.y)
        if world.is_floor(hero.x + dx, hero.y + dy) and hero_can_step(world, dx, dy):
            hero.x, hero.y = hero.x + dx, hero.y + dy
    if "drain" in attack.effects:
        creature.hp = min(creature.hp + lost, world.full_hp(creature.kind))
    if "fear" in attack.effects and not world.traits.has("immune fear"):
        hero.fear, hero.dread = world.tuning.fear_ticks, (creature.x, creature.y)
        hero.lower_weapon()
        world.emit("terrified", hero.x, hero.y)
