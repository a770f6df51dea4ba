"""Dracon-gon's five spells: when he may cast each, where it falls, and what it does."""

from collections.abc import Callable
from typing import NamedTuple

from textquest.core.geometry import Point, Rect, sign
from textquest.games.crystal.rules.actors import Monster, Spell
from textquest.games.crystal.rules.level import SPIKE
from textquest.games.crystal.rules.terrain import ICE_PROOF
from textquest.games.crystal.rules.world import World
from textquest.games.crystal.rules.wounds import wound

PSYCH, FIRE, PRISON = "Psych", "Fire Shield", "Spike Prison"
ICE, BOLTS = "Ice Blast", "Ultimate Bolts"

WARNING_TICKS = 40  # At every difficulty: time to see Fire Shield, and then to outrun it.
FLASH_TICKS = 6  # How long fire and lightning last.
FIRE_SIZE = (35, 15)
PRISON_SIZE = (11, 7)  # From its middle, the LongSword just reaches the sides.
ICE_LENGTH = 7
ICE_ROWS = 2  # How near his row the hero must be.
BOLTS_HP = 5
BOLTS_DAMAGE = 5


class Lore(NamedTuple):
    stage: int  # The first level of act 5 in which he casts it.
    when: Callable[[Monster, int, int], bool]  # Given him and the hero's cell.
    weight: int  # How often he picks it, among those that he may.


def _near(dragon: Monster, x: int, y: int) -> bool:
    return _around(dragon.x, dragon.y, FIRE_SIZE).contains(x, y)


SPELLS = {
    PSYCH: Lore(1, lambda dragon, x, y: True, weight=1),
    FIRE: Lore(2, _near, weight=3),
    PRISON: Lore(3, lambda dragon, x, y: not _near(dragon, x, y), weight=2),
    ICE: Lore(4, lambda dragon, x, y: abs(y - dragon.y) <= ICE_ROWS, weight=4),
    BOLTS: Lore(4, lambda dragon, x, y: dragon.hp <= BOLTS_HP, weight=4),
}


def castable(dragon: Monster, world: World) -> list[str]:
    hero = world.hero.body
    return [
        name
        for name, lore in SPELLS.items()
        if world.level.stage >= lore.stage and lore.when(dragon, hero.x, hero.y)
    ]


def cast(dragon: Monster, world: World) -> None:
    """Begin the warning for a spell, if none is under way."""
    if world.spell:
        return
    hero = world.hero.body
    names = [name for name in castable(dragon, world) for _ in range(SPELLS[name].weight)]
    name = world.rng.choice(names)
    side = sign(hero.x - dragon.x) or dragon.facing
    world.spell = Spell(name, dragon.x, hero.y if name == ICE else dragon.y, side, WARNING_TICKS)
    _follow_hero(world.spell, world)
    world.emit("warning", dragon.x, dragon.y, name)


def work_spell(world: World) -> None:
    spell = world.spell
    if spell is None:
        return
    hero = world.hero
    if spell.warning:
        _follow_hero(spell, world)
        spell.warning -= 1
        if spell.warning:
            return
        world.emit("spell", spell.x, spell.y, spell.name)
    spell.age += 1
    if spell.name == PSYCH:
        hero.drag = not hero.drag
        world.emit("drag", hero.body.x, hero.body.y, "on" if hero.drag else "off")
    elif spell.name == PRISON:
        _imprison(spell, world)
    elif spell.name == ICE:
        spell.x += spell.side
        if not _stops_ice(world, spell.x, spell.y):
            _harm(spell, world)
            return
    else:
        _harm(spell, world)
        if spell.age < FLASH_TICKS:
            return
    world.spell = None


def danger(spell: Spell, world: World) -> list[Rect]:
    """Where a spell will fall, during its warning, and after that where it is."""
    x, y, terrain = spell.x, spell.y, world.terrain
    if spell.name == FIRE:
        return [_around(x, y, FIRE_SIZE)]
    if spell.name == BOLTS:
        return [Rect(0, y, terrain.width, 1), Rect(x, 0, 1, terrain.height)]
    if spell.name == ICE:
        end = x - spell.side * (min(spell.age, ICE_LENGTH) - 1)
        if spell.warning:
            end = x
            while not _stops_ice(world, end + spell.side, y):
                end += spell.side
        return [Rect(min(x, end), y, abs(end - x) + 1, 1)]
    box = _around(x, y, PRISON_SIZE if spell.name == PRISON else (5, 3))
    top, left = box._replace(height=1), box._replace(width=1)
    return [top, left, top._replace(y=box.bottom - 1), left._replace(x=box.right - 1)]


def dispel(world: World) -> None:
    world.spell = None
    world.shatter_prison()


def _follow_hero(spell: Spell, world: World) -> None:
    if spell.name in (PSYCH, PRISON):
        spell.x, spell.y = world.hero.body.x, world.hero.body.y


def _harm(spell: Spell, world: World) -> None:
    body = world.hero.body
    if not spell.spent and any(area.contains(body.x, body.y) for area in danger(spell, world)):
        spell.spent = True
        wound(world, spell.name, 0, BOLTS_DAMAGE if spell.name == BOLTS else 1, piercing=True)


def _imprison(spell: Spell, world: World) -> None:
    world.shatter_prison()
    terrain = world.terrain
    shell: dict[Point, str] = {
        (x, y): SPIKE
        for side in danger(spell, world)
        for x in range(side.x, side.right)
        for y in range(side.y, side.bottom)
        if terrain.contains(x, y) and not terrain.is_solid(x, y) and (x, y) not in world.things
    }
    world.things = {**world.things, **shell}
    world.prison = tuple(shell)


def _stops_ice(world: World, x: int, y: int) -> bool:
    return not world.terrain.contains(x, y) or world.terrain.rows[y][x] == ICE_PROOF


def _around(x: int, y: int, size: Point) -> Rect:
    return Rect(x - size[0] // 2, y - size[1] // 2, *size)
