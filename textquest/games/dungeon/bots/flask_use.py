"""When a bot uses a flask or a bomb. It goes by a flask's parts only once the hero knows them."""

from textquest.games.dungeon.bots.hazards import carried_to
from textquest.games.dungeon.bots.item_values import ATTACKS
from textquest.games.dungeon.rules import bombs, elements, flasks, pressure
from textquest.games.dungeon.rules.actions import FLASK_COMMANDS
from textquest.games.dungeon.rules.actors import BURNING, HEART_HP, Creature
from textquest.games.dungeon.rules.damage_dice import ELEMENTAL
from textquest.games.dungeon.rules.tables import Consumable
from textquest.games.dungeon.rules.traits import ELEMENTS, FIRE, Part
from textquest.games.dungeon.rules.world import World

FIGHT_RANGE = 6
TRYING_DISTANCE = 4  # An unknown flask is tried on a creature at least this far away.
HARD_FIGHT, EASY_FIGHT = 4, 2  # These are threats, in ordinary creatures.
SOON_TICKS = 600


def flask_command(world: World) -> str:
    """Return the command for a flask that is worth using now, or ""."""
    if not any(belt := world.hero.belt):
        return ""
    threat, target = _threat(world), flasks.throwing_target(world)
    # A full belt can take no more, so a smaller fight will do.
    pressed = threat >= (HARD_FIGHT if "" in belt and not _is_low(world) else EASY_FIGHT)
    for command, name in zip(FLASK_COMMANDS, belt, strict=False):
        if not name:
            continue
        if flasks.is_known(world, name):
            if _is_useful(world, world.level.tables.consumables[name], pressed, target):
                return command
        elif _is_time_to_try(world, threat, target):
            return command
    return ""


def wants_bomb(world: World) -> bool:
    """Return whether a bomb that was thrown or set now would be well spent."""
    hero = world.hero
    if not hero.bombs or world.bombs:
        return False
    if not world.traits.has("throw_bombs"):
        near = [
            c for c in _foes(world) if c.distance(hero.x, hero.y) <= 2 and _fears_blasts(world, c)
        ]
        return hero.bombs > 1 and len(near) >= 3 and _is_blast_contained(world, hero.x, hero.y)
    target = flasks.throwing_target(world)
    if not (target and target.awake and _fears_blasts(world, target)):
        return False
    cells = bombs.blast_cells(world, (target.x, target.y))
    if (hero.x, hero.y) in cells and not world.traits.has("immune blasts"):
        return False
    worth = sum(_weight(c) for c in world.here.creatures if (c.x, c.y) in cells)
    needed = 1 if hero.bombs >= bombs_in_reserve(world) else 3
    return worth >= needed and _is_blast_contained(world, target.x, target.y)


def bombs_in_reserve(world: World) -> int:
    """Return how many bombs are kept for hard fights, which is few if a relic makes more."""
    renewed = any(part.name == "bombs" for rule in world.traits.all_rules for part in rule.parts)
    return 2 if renewed else 5


def _fears_blasts(world: World, creature: Creature) -> bool:
    immune = world.traits_of(creature).has("immune blasts")
    return creature.kind.vulnerability[ELEMENTAL] >= 50 and not immune


def _is_blast_contained(world: World, x: int, y: int) -> bool:
    reached = carried_to(world, FIRE, bombs.blast_cells(world, (x, y)))
    return (world.hero.x, world.hero.y) not in reached


def _foes(world: World) -> list[Creature]:
    x, y = world.hero.x, world.hero.y
    near = (c for c in world.here.creatures if c.awake and c.distance(x, y) <= FIGHT_RANGE)
    return [c for c in near if world.sees(c.x, c.y) and any(c.kind.vulnerability)]


def _weight(creature: Creature) -> int:
    kind = creature.kind
    return HARD_FIGHT if kind.boss else 3 if kind.guardian else 2 if creature.elite else 1


def _threat(world: World) -> int:
    return sum(_weight(creature) for creature in _foes(world))


def _is_low(world: World) -> bool:
    return 5 * world.hero.hp <= 2 * world.hero.full_hp


def _is_time_to_try(world: World, threat: int, target: Creature | None) -> bool:
    """Return whether an unknown flask would be of use and safe, whether it is thrown or drunk."""
    hero = world.hero
    if hero.hp <= 2 * HEART_HP and threat:
        return True
    if not (target and target.awake and target.distance(hero.x, hero.y) >= TRYING_DISTANCE):
        return False
    return not flasks.has_room(world) or (threat >= EASY_FIGHT and hero.hp < hero.full_hp)


def _is_useful(world: World, flask: Consumable, pressed: bool, target: Creature | None) -> bool:
    hero = world.hero
    if flask.thrown:
        return pressed and target is not None and all(_suits(world, p, target) for p in flask.parts)
    left, full_belt = pressure.ticks_left(world), not flasks.has_room(world)
    for name, _, number in flask.parts:
        match name:
            case "heal":
                useful = hero.full_hp - hero.hp >= number or _is_low(world)
            case "cure":
                useful = _is_low(world) and (hero.poison > 0 or BURNING in hero.conditions)
            case "teleport":
                useful = pressed and (_is_low(world) or full_belt) and not world.boss
            case "delay":
                useful = full_belt or (left is not None and left < SOON_TICKS)
            case "heart":
                useful = full_belt or 2 * hero.hp <= hero.full_hp
            case "guard":
                useful = not hero.guard
            case _:
                useful = pressed or name not in ATTACKS
        if useful:
            return True
    return False


def _suits(world: World, part: Part, target: Creature) -> bool:
    """Return whether a part of a thrown flask would act on a creature, and spare the hero."""
    if part.name not in ELEMENTS:
        return target.awake
    cells = elements.area(world, (target.x, target.y), part.number)
    spared = (world.hero.x, world.hero.y) not in (*cells, *carried_to(world, part.name, cells))
    return spared and target.awake and not world.traits_of(target).has(f"immune {part.name}")
