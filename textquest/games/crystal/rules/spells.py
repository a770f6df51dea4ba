"""Dracon-gon's five spells: when he may cast each, where it falls, and what it does."""

from textquest.core.geometry import Point, Rect, sign
from textquest.games.crystal.rules.actors import Monster, Spell
from textquest.games.crystal.rules.hero_damage import wound
from textquest.games.crystal.rules.level import SPIKE
from textquest.games.crystal.rules.tables import SpellKind
from textquest.games.crystal.rules.terrain import ICE_PROOF
from textquest.games.crystal.rules.world import World

PSYCH, FIRE, PRISON = "Psych", "Fire Shield", "Spike Prison"
ICE, BOLTS = "Ice Blast", "Ultimate Bolts"
SPELLS = (PSYCH, FIRE, PRISON, ICE, BOLTS)


def cast(dragon: Monster, world: World) -> None:
    """Begin the warning for a random spell, if none is under way."""
    if world.spell:
        return
    allowed = (k for k in world.level.tables.spells.values() if _may_cast(dragon, k, world))
    if not (weighted := [kind for kind in allowed for _ in range(kind.weight)]):
        return
    kind, hero = world.rng.choice(weighted), world.hero.body
    _begin(dragon, kind, hero.y if kind.name == ICE else dragon.y, world)


def cast_named(dragon: Monster, name: str, world: World) -> bool:
    """Begin the warning for a spell, from his own row. Return whether he may cast it now."""
    kind = world.level.tables.spells[name]
    if world.spell or not _may_cast(dragon, kind, world):
        return False
    _begin(dragon, kind, dragon.y, world)
    return True


def _begin(dragon: Monster, kind: SpellKind, row: int, world: World) -> None:
    side = sign(world.hero.body.x - dragon.x) or dragon.facing
    world.spell = Spell(kind.name, dragon.x, row, side, kind.warning)
    _follow_hero(world.spell, world)
    world.emit("warning", dragon.x, dragon.y, kind.name)


def _may_cast(dragon: Monster, kind: SpellKind, world: World) -> bool:
    """Return whether the stage, the dragon's health and the hero's place allow this spell."""
    if world.level.stage < kind.stage or 0 < kind.caster_hp < dragon.hp:
        return False
    hero = world.hero.body
    within = abs(hero.x - dragon.x) <= kind.columns and abs(hero.y - dragon.y) <= kind.rows
    return kind.hero in ("anywhere", "within" if within else "beyond")


def update_spell(world: World) -> None:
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
        if spell.age < _kind(spell, world).lasts:
            return
    world.spell = None


def danger_areas(spell: Spell, world: World) -> list[Rect]:
    """Return where a spell will fall during its warning, and where it is after that."""
    x, y, terrain = spell.x, spell.y, world.terrain
    kind = _kind(spell, world)
    box = Rect(x - kind.width // 2, y - kind.height // 2, kind.width, kind.height)
    if spell.name == FIRE:
        return [box]
    if spell.name == BOLTS:
        return [Rect(0, y, terrain.width, 1), Rect(x, 0, 1, terrain.height)]
    if spell.name == ICE:
        end = x - spell.side * (min(spell.age, kind.width) - 1)
        if spell.warning:
            end = x
            while not _stops_ice(world, end + spell.side, y):
                end += spell.side
        return [Rect(min(x, end), y, abs(end - x) + 1, 1)]
    top, left = box._replace(height=1), box._replace(width=1)
    return [top, left, top._replace(y=box.bottom - 1), left._replace(x=box.right - 1)]


def dispel(world: World) -> None:
    world.spell = None
    world.remove_prison()


def _follow_hero(spell: Spell, world: World) -> None:
    if spell.name in (PSYCH, PRISON):
        spell.x, spell.y = world.hero.body.x, world.hero.body.y


def _harm(spell: Spell, world: World) -> None:
    body = world.hero.body
    if not spell.spent and any(at.contains(body.x, body.y) for at in danger_areas(spell, world)):
        spell.spent = True
        wound(world, spell.name, 0, _kind(spell, world).damage, piercing=True)


def _imprison(spell: Spell, world: World) -> None:
    world.remove_prison()
    terrain = world.terrain
    shell: dict[Point, str] = {
        (x, y): SPIKE
        for side in danger_areas(spell, world)
        for x in range(side.x, side.right)
        for y in range(side.y, side.bottom)
        if terrain.contains(x, y) and not terrain.is_solid(x, y) and (x, y) not in world.things
    }
    world.place_things({**world.things, **shell})
    world.prison = tuple(shell)


def _stops_ice(world: World, x: int, y: int) -> bool:
    return not world.terrain.contains(x, y) or world.terrain.rows[y][x] == ICE_PROOF


def _kind(spell: Spell, world: World) -> SpellKind:
    return world.level.tables.spells[spell.name]
