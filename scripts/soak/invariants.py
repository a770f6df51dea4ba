"""Each game's invariants. A function plays one step, and compares the states before and after."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from textquest.core.game import Event
from textquest.games.crystal.rules import actors as crystal_actors
from textquest.games.crystal.rules.game import Crystal
from textquest.games.crystal.rules.level import SPIKE
from textquest.games.dungeon.rules import actors as dungeon_actors
from textquest.games.dungeon.rules.game import Dungeon
from textquest.games.dungeon.rules.level import TREASURES
from textquest.games.dungeon.rules.pickups import SUPPLIES
from textquest.games.dungeon.rules.terrain import FLY, HERO_WALK, WALK
from textquest.games.tactics.rules.game import Battle
from textquest.games.tactics.rules.items import SLOTS
from textquest.games.tactics.rules.party import MAX_GOLD, MAX_ITEMS, Hero
from textquest.games.tactics.rules.town import HIRING_FEE, Town

from .trials import require


def crystal_step(game: Crystal, action: str) -> list[Event]:
    world = game.world
    score, things, number = world.score, world.things, world.map_number
    events = game.step(action)
    hero, terrain = world.hero, world.terrain
    x, y = hero.body.x, hero.body.y
    require(terrain.contains(x, y) and not terrain.is_solid(x, y), "the hero is in a wall", hero)
    require(0 <= hero.hearts <= crystal_actors.HEARTS, "hearts are out of range", hero)
    require(0 <= hero.breath <= crystal_actors.BREATH_TICKS, "breath is out of range", hero)
    require((hero.hearts == 0) == (game.status == "lost"), "death and hearts disagree", hero)
    require(world.score == score or (world.score > score and events), "the score drifted")
    for monster in world.monsters:
        if monster.hp <= 0 or not terrain.contains(monster.x, monster.y):
            require(False, "a monster is dead or off the map", monster)
    if fight := world.fight:
        require(world.boss and world.boss.kind.name == fight.boss, "a fight has no boss", fight)
        require(all(fight.clock <= h.end for h in fight.hazards), "a hazard outlived itself", fight)
    if world.things is not things and world.map_number == number:
        changed = {at for at, thing in things.items() ^ world.things.items() if thing != SPIKE}
        taken = {(e.x, e.y) for e in events if e.kind in ("picked_up", "switched")}
        require(changed == taken, "things came or went untouched", changed, events)
    return events


def dungeon_step(game: Dungeon, action: str) -> list[Event]:
    world, hero = game.world, game.world.hero
    score, room, things = world.score, world.here, world.here.things.copy()
    pockets = {pocket: getattr(hero, pocket) for pocket, _ in SUPPLIES.values()}
    has_rules = hero.belt or world.traits.all_rules or world.level.roguelike or game.setup.pack
    events = game.step(action)
    terrain = world.here.terrain
    require(terrain.allows(hero.x, hero.y, HERO_WALK), "the hero is in a wall", hero)
    require(0 <= hero.hp <= hero.full_hp, "health is out of range", hero)
    require(hero.hearts <= dungeon_actors.MAX_HEARTS, "there are too many hearts", hero)
    require((hero.hp == 0) == (game.status == "lost"), "death and health disagree", hero)
    require(hero.weapon in hero.gear, "the hero wields what he doesn't own", hero)
    taken = [event.what for event in events if event.kind == "picked_up"]
    for thing, (pocket, number) in SUPPLIES.items():
        most = dungeon_actors.MAX_CARRIED
        if not has_rules:  # A flask, an offer or anybody's traits may give supplies.
            most = min(pockets[pocket] + number * (thing in taken), most)
        require(0 <= getattr(hero, pocket) <= most, "supplies came from nowhere", pocket, hero)
    found = sum(TREASURES.get(thing, 0) for thing in taken)
    require(world.score >= score + found, "the score fell short", events)
    if room.things != things:
        gone = [thing for at, thing in things.items() if room.things.get(at) != thing]
        lost = [thing for thing in gone if thing in TREASURES and thing not in taken]
        require(not lost, "treasure vanished", lost, events)
    cells = {(hero.x, hero.y)}
    for creature in world.here.creatures:
        cell = creature.x, creature.y
        haunting = creature.kind.medium == "haunts" and terrain.contains(*cell)
        if creature.hp <= 0 or not (haunting or terrain.allows(*cell, WALK | FLY)):
            require(False, "a creature is dead or in a wall", creature)
        require(cell not in cells, "two stand on one tile", creature, hero, events)
        cells.add(cell)
    return events


def tactics_step(game: Battle, action: str) -> list[Event]:
    field = game.field
    gold, boxes = field.gold, len(field.boxes)
    owed = _belongings([ally.hero for ally in field.heroes])
    events = game.step(action)
    units = [*field.heroes, *field.enemies]
    for unit in units:
        require(field.terrain.walkable(unit.cell), "someone is in a wall", unit)
        require(0 <= unit.hp <= unit.combat.hp, "HP is out of range", unit)
        require(0 <= unit.mp <= unit.combat.mp, "MP is out of range", unit)
        require(all(c.turns > 0 and unit.alive for c in unit.conditions), "stale condition", unit)
        require(unit.conditions or unit.combat == unit.usual_combat, "the stats drifted", unit)
    cells = [unit.cell for unit in units if unit.alive]
    require(len({*cells, *field.boxes}) == len(cells) + len(field.boxes), "two share a cell")
    failed = any(h.vital and not h.alive and not h.absent for h in field.heroes)
    beaten = not any(hero.alive for hero in field.members) or (failed and field.phase == "seeking")
    require(beaten == (game.status == "lost"), "defeat and HP disagree")
    require(not any(h.absent and h.alive for h in field.heroes), "an absent ally has HP")
    require(not any(foe.absent for foe in field.living_enemies()), "an absent enemy has HP")
    require(len(set(field.happened)) == len(field.happened), "an event happened twice")
    require(len(game.party.heroes) == len(game.starting_party.heroes), "the party's size changed")
    for deed in field.events:
        gold += deed.amount * (deed.kind == "gold")
        boxes -= deed.kind == "open"
        owed[deed.what] += {"gain": 1, "use": -1, "discard": -1}.get(deed.kind, 0)
    require(field.gold == gold <= MAX_GOLD, "gold isn't conserved", field.events)
    require(len(field.boxes) == boxes, "boxes aren't conserved", field.events)
    held = _belongings([ally.hero for ally in field.heroes])
    require(held == owed, "things aren't conserved", field.events)
    return events


def town_step(town: Town, action: str) -> None:
    (verb, *words), heroes = action.split(), town.party.heroes
    gold, owed = town.party.gold, _belongings([*heroes])
    town.step(action)
    if verb == "hire":
        gold -= HIRING_FEE
    elif verb == "dismiss":
        gold += sum(thing.resale for thing in heroes[int(words[0])].items)
        owed -= _belongings([heroes[int(words[0])]])
    elif verb.startswith("buy"):
        gold -= town.wares[words[1]].price
        owed[words[1]] += 1
    elif verb in ("sell", "discard"):
        gold += town.wares[words[1]].resale * (verb == "sell")
        owed[words[1]] -= 1
    require(0 <= town.party.gold == gold <= MAX_GOLD, "gold isn't conserved", action)
    require(_belongings([*town.party.heroes]) == owed, "things aren't conserved", action)


def _belongings(heroes: list[Hero]) -> Counter[str]:
    """Check that the heroes carry their items validly, and return all the items."""
    for hero in heroes:
        require(len(hero.items) <= MAX_ITEMS, "a hero carries too much", hero)
        worn = [thing.kind for thing in hero.worn]
        fits = all(worn.count(slot) <= SLOTS.get(slot, 0) for slot in worn)
        hands = sum(thing.hands if thing.kind == "weapon" else 0 for thing in hero.worn)
        require(fits and hands + worn.count("shield") <= 2, "a hero wears too much", hero)
    return Counter(thing.id for hero in heroes for thing in hero.items)


CHECKED_STEPS: dict[str, Callable[[Any, str], list[Event]]] = {
    "crystal": crystal_step,
    "dungeon": dungeon_step,
    "tactics": tactics_step,
}
