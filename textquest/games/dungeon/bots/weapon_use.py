"""How a bot fights in an endless run: with which weapon, from where, and when it strikes."""

from textquest.core.geometry import Point
from textquest.core.grid import disc
from textquest.games.dungeon.bots.hazards import carried_to
from textquest.games.dungeon.bots.item_values import handiness
from textquest.games.dungeon.rules import aiming
from textquest.games.dungeon.rules.actors import Creature
from textquest.games.dungeon.rules.hits import is_shielded
from textquest.games.dungeon.rules.line_of_sight import unobstructed
from textquest.games.dungeon.rules.tables import Weapon
from textquest.games.dungeon.rules.terrain import WALK
from textquest.games.dungeon.rules.weapons import ARROW, damage_rate, weapons_of
from textquest.games.dungeon.rules.world import World

HARMS = ("gas", "fire")  # A creature that dies in a burst of these is best slain from afar.
NEAREST_SHOT, FURTHEST_SHOT = 3, 5


class WeaponChooser:
    """The choice of a weapon for each creature, with the damage rates kept for speed."""

    def __init__(self) -> None:
        self._rates: dict[tuple[str, str], int] = {}

    def rate(self, weapon: Weapon, target: Creature) -> int:
        if (key := (weapon.name, target.kind.name)) not in self._rates:
            self._rates[key] = damage_rate(weapon, target.kind)
        return self._rates[key]

    def best(self, world: World, target: Creature) -> Weapon:
        hero, afar = world.hero, _is_best_fought_from_afar(world, target)

        def score(weapon: Weapon) -> float:
            if weapon.flight == ARROW and not hero.arrows:
                return -1
            percent = 100 + 30 * (weapon.name == hero.weapon) + 40 * (afar and weapon.reach > 2)
            return self.rate(weapon, target) * handiness(weapon) * percent

        return max((world.level.tables.weapons[name] for name in weapons_of(world)), key=score)


def shooting_places(world: World, target: Creature, weapon: Weapon) -> list[Point]:
    """Return the tiles at a fair range from a creature in sight, if the weapon aims itself."""
    terrain, x, y = world.here.terrain, target.x, target.y
    if not (_aims_itself(world, weapon) and world.sees(x, y)):
        return []
    around = ((x + dx, y + dy) for dx, dy in disc(min(FURTHEST_SHOT, world.torch)))
    far = (c for c in around if target.distance(*c) >= NEAREST_SHOT and terrain.allows(*c, WALK))
    return list(unobstructed(terrain, (x, y), far))


def is_worth_striking(world: World, target: Creature) -> bool:
    """Return whether an attack now would hurt some creature, and not come back on the hero."""
    hero, weapon = world.hero, world.weapon
    if not (_aims_itself(world, weapon) and (seen := aiming.targets(world))):
        cells = aiming.weapon_cells(world, aiming.best_direction(world))
    elif world.traits.has("auto_aim"):
        cells = aiming.line_of_fire(world)
    else:
        cells = ((seen[0].x, seen[0].y),)
    struck = (c for c in world.here.creatures if (c.x, c.y) in cells)
    if not any(_is_open_to_attack(world, c) for c in struck) and set(cells).isdisjoint(target.body):
        return False
    return (hero.x, hero.y) not in carried_to(world, weapon.element, cells)


def _is_best_fought_from_afar(world: World, target: Creature) -> bool:
    kind, rules = target.kind, world.traits_of(target).rules
    if (
        kind.boss
        or kind.moves == "snipe"
        or not world.here.terrain.allows(target.x, target.y, WALK)
    ):
        return True
    return "hurt" in rules or any(p.name in HARMS for r in rules.get("death", ()) for p in r.parts)


def _is_open_to_attack(world: World, creature: Creature) -> bool:
    """Return whether a blow would hurt a creature, and not be answered by its spines."""
    if not any(creature.kind.vulnerability) or is_shielded(world, creature):
        return False
    spiny = "hurt" in world.traits_of(creature).rules and not creature.exposed
    return not (spiny and creature.distance(world.hero.x, world.hero.y) <= 1)


def _aims_itself(world: World, weapon: Weapon) -> bool:
    return bool(weapon.flight) and (world.traits.has("auto_aim") or world.traits.has("free_aim"))
