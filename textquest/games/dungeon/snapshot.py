"""Converting a dungeon game in progress to JSON data and back."""

import re
from collections.abc import Iterator
from functools import partial
from operator import eq
from typing import Any

from attrs import frozen
from cattrs import Converter

from textquest.core.game import Content, Json, Setup, Status
from textquest.core.geometry import Point
from textquest.core.rng import Rng
from textquest.games.dungeon.level_loader import campaign_level, parse_level
from textquest.games.dungeon.rules import offers
from textquest.games.dungeon.rules.actors import (
    CONDITIONS,
    GROUNDS,
    MAX_HEARTS,
    Bomb,
    Creature,
    Hero,
    Missile,
    Patch,
    Pursuer,
)
from textquest.games.dungeon.rules.directions import COMPASS
from textquest.games.dungeon.rules.flasks import EMPTY_BELT
from textquest.games.dungeon.rules.game import Dungeon
from textquest.games.dungeon.rules.level import KEG, PICKUPS, Cavern, Level
from textquest.games.dungeon.rules.mechanisms import STAIRS_TICKS
from textquest.games.dungeon.rules.pickups import LIMITS
from textquest.games.dungeon.rules.tables import CONTAINER, CreatureKind
from textquest.games.dungeon.rules.terrain import HERO_WALK
from textquest.games.dungeon.rules.world import HIDDEN, CavernState, World
from textquest.games.dungeon.table_loader import load_tables
from textquest.store.built_in_packs import built_in_levels
from textquest.store.releases import cached_by_content
from textquest.store.state_json import (
    added_data,
    converter_by_name,
    reporting_restore_errors,
    restore_added,
)

OUT_OF_RANGE = "something in it is off the map or out of range"


@frozen
class StoredCavern:
    creatures: list[Creature]
    things: list[tuple[int, int, str]]
    opened: tuple[Point, ...]
    seen: str  # This is `CavernState.seen` in hexadecimal.

    @classmethod
    def of(cls, state: CavernState) -> "StoredCavern":
        things = [(x, y, name) for (x, y), name in state.things.items()]
        return cls(state.creatures, things, state.opened, f"{state.seen:x}")

    def restore(self, cavern: Cavern) -> CavernState:
        if not re.fullmatch("[0-9a-f]+", self.seen):
            raise ValueError("the record of what was explored is garbled")
        things = {(x, y): name for x, y, name in self.things}
        terrain = cavern.terrain.opened(self.opened)
        return CavernState(terrain, self.creatures, things, self.opened, int(self.seen, 16))


@frozen
class StoredGame:
    level: str
    source: str
    seed: int
    carry: dict[str, Any]
    status: Status
    tick: int
    deaths: int
    clock: int  # This counts the ticks since the level was last started.
    score: int
    slain: int
    rng: int
    next_id: int
    stairs: int
    bane: str
    cavern: int
    hero: Hero
    missiles: tuple[Missile, ...]
    bombs: tuple[Bomb, ...]
    rooms: list[StoredCavern]


def snapshot(game: Dungeon) -> Json:
    world, setup = game.world, game.setup
    stored = StoredGame(
        level=setup.level,
        source=world.level.source,
        seed=setup.seed,
        carry=dict(setup.carry),
        status=game.status,
        tick=game.tick,
        deaths=game.deaths,
        clock=world.tick,
        score=world.score,
        slain=world.slain,
        rng=world.rng.state,
        next_id=world.next_id,
        stairs=world.stairs,
        bane=world.bane,
        cavern=world.cavern_index,
        hero=world.hero,
        missiles=world.missiles,
        bombs=world.bombs,
        rooms=[StoredCavern.of(state) for state in world.cavern_states],
    )
    data: Json = _converter().unstructure(stored)
    return data | added_data(game, _converter())


def restore(file: object, data: Json, content: Content | None) -> Dungeon:
    converter = _converter(content=content)
    with reporting_restore_errors(file):
        game = _rebuild(converter.structure(data, StoredGame), content)
        restore_added(game, data, converter)
        if not all(_is_valid_pursuer(game.world, each) for each in game.world.pursuers):
            raise ValueError("a creature that follows the hero is off the map")
        if not all(_validity_checks(game.world)):
            raise ValueError(OUT_OF_RANGE)
    return game


def _rebuild(stored: StoredGame, content: Content | None) -> Dungeon:
    level = parse_level(stored.level, "the level inside it", stored.source, content)
    if len(stored.rooms) != len(level.caverns) or not 0 <= stored.cavern < len(level.caverns):
        raise ValueError("its caverns don't match its level")
    setup = Setup("dungeon", level.id, stored.seed, carry=stored.carry, content=content)
    game = Dungeon.begin(level, setup)
    game.status = stored.status
    game.tick, game.deaths = stored.tick, stored.deaths
    world = game.world
    world.cavern_states = list(map(StoredCavern.restore, stored.rooms, level.caverns))
    world.cavern_index, world.hero, world.rng = stored.cavern, stored.hero, Rng.seeded(stored.rng)
    world.here, world.cavern = world.cavern_states[stored.cavern], level.caverns[stored.cavern]
    world.tick, world.score, world.slain = stored.clock, stored.score, stored.slain
    world.next_id, world.stairs, world.bane = stored.next_id, stored.stairs, stored.bane
    world.missiles, world.bombs = stored.missiles, stored.bombs
    if not all(_validity_checks(world)):
        raise ValueError(OUT_OF_RANGE)
    world.update_sight()
    if level.id in built_in_levels("dungeon") and content is None:
        _return_outclassed_weapons(game, campaign_level(level.id))
    return game


def _return_outclassed_weapons(game: Dungeon, installed: Level) -> None:
    """Give back the weapons that better ones replaced in a save of an older level."""
    hero = game.world.hero
    if game.world.level.source == installed.source:
        return
    brought = installed.tables.with_outclassed(game.inventory.gear, installed.gear)
    hero.gear = installed.tables.with_outclassed(hero.gear, (*installed.gear, *brought))
    if brought != game.inventory.gear:  # He must still have them after a death.
        game.inventory = game.inventory._replace(gear=brought)
        game.setup = game.setup._replace(carry={**game.setup.carry, "gear": list(brought)})


def _validity_checks(world: World) -> Iterator[bool]:
    """Yield False for each part of a restored world that the rules could never produce."""
    hero, terrain, tables = world.hero, world.here.terrain, world.level.tables
    items = {*tables.weapons, *tables.relics}
    yield terrain.allows(hero.x, hero.y, HERO_WALK) and (hero.dx, hero.dy) in COMPASS
    yield hero.weapon in tables.weapons and hero.weapon in hero.gear and {*hero.gear} <= items
    yield 1 <= hero.hearts <= MAX_HEARTS and 0 <= hero.hp <= hero.full_hp
    yield 0 <= hero.guard <= LIMITS["guard"]
    yield HIDDEN <= world.stairs <= STAIRS_TICKS
    x, y = hero.cursor or (0, 0)  # From an open edge, he can aim just off the map.
    yield -1 <= x <= terrain.width and -1 <= y <= terrain.height
    places = {offer.place for offer in world.level.run.offers}
    is_at_offer = (world.cavern_index, hero.x, hero.y) in places
    yield not world.choosing or (is_at_offer and bool(offers.choices(world)))
    for missile in world.missiles:
        yield missile.weapon in tables.weapons and (missile.dx, missile.dy) in COMPASS
    yield {*hero.belt, *hero.known} <= {"", *tables.consumables} and hero.gold >= 0
    yield len(hero.belt) in (0, len(EMPTY_BELT)) and hero.conditions.keys() <= {*CONDITIONS}
    for state, cavern in zip(world.cavern_states, world.level.caverns, strict=True):
        known = {*items, *tables.consumables, *PICKUPS, CONTAINER, KEG}
        yield all(t in known or t == cavern.things.get(cell) for cell, t in state.things.items())
        yield all(state.terrain.contains(*c) and p.kind in GROUNDS for c, p in state.ground.items())
        yield all(state.terrain.contains(*cell) for cell in state.things)
        for creature in state.creatures:
            cells = ((creature.x, creature.y), *creature.body, *creature.marks)
            yield all(state.terrain.contains(*cell) for cell in cells)
            yield (creature.dx, creature.dy) in COMPASS and creature.elite in ("", *tables.elites)
            yield creature.conditions.keys() <= {*CONDITIONS}
            yield not creature.winding or 0 <= creature.attack < len(creature.kind.attacks)


def _is_valid_pursuer(world: World, pursuer: Pursuer) -> bool:
    elsewhere = pursuer.cavern != world.cavern_index and pursuer.door in world.cavern.doors
    creatures = world.cavern_states[pursuer.cavern].creatures
    return elsewhere and any(creature.id == pursuer.id for creature in creatures)


@cached_by_content
def _converter(*, content: Content | None = None) -> Converter:
    converter = converter_by_name("creature", CreatureKind, load_tables(content=content).creatures)
    # JSON has no keys that are tiles, so the ground is a list of rows.
    is_ground = partial(eq, dict[Point, Patch])
    converter.register_unstructure_hook_func(
        is_ground, lambda ground: [[*cell, *patch] for cell, patch in ground.items()]
    )
    converter.register_structure_hook_func(
        is_ground, lambda rows, _: {(int(x), int(y)): Patch(k, int(t)) for x, y, k, t in rows}
    )
    return converter
