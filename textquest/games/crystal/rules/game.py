"""One level of Crystal in progress: what happens in a tick, and in what order."""

from typing import Any, SupportsIndex

from attrs import define

from textquest.core.errors import IllegalAction
from textquest.core.game import Event, Game, Json, Setup, Status
from textquest.core.rng import Rng
from textquest.games.crystal.rules import bombs, hero_damage, sword
from textquest.games.crystal.rules.actions import (
    BOMB_SIDES,
    THRUST_SIDES,
    ParsedAction,
    actions_by_name,
    why_illegal,
)
from textquest.games.crystal.rules.actors import BREATH_TICKS, HEARTS, Hero
from textquest.games.crystal.rules.contact import may_be_in_contact
from textquest.games.crystal.rules.ground_changes import update_ground
from textquest.games.crystal.rules.hero_movement import Body, move
from textquest.games.crystal.rules.level import (
    CRYSTAL_COLUMNS,
    CRYSTAL_ROWS,
    HEART,
    SHARD,
    Level,
    Map,
    Place,
)
from textquest.games.crystal.rules.monster_shots import move_bullets
from textquest.games.crystal.rules.monsters import move_monsters, on_hero_hurt
from textquest.games.crystal.rules.observation import observe
from textquest.games.crystal.rules.powers import Power, powers_after
from textquest.games.crystal.rules.spells import update_spell
from textquest.games.crystal.rules.terrain import WATER
from textquest.games.crystal.rules.world import Checkpoint, World, initial_map_states

VERSION = 2  # This goes up when the rules gain something that content can switch on.

SHARD_SCORE = 50
CRYSTAL_SCORE = 1000
HEART_SCORE = 100  # Each heart left at the end scores this.
HEART_HEALS = 3
ARRIVAL_TICKS = 8
GRACE_TICKS = 36  # The hero is immune this long after arriving, in case a monster is close.


@define(eq=False, repr=False)
class Crystal(Game):
    LAST_ORIGINAL_FIELD = "deaths"

    setup: Setup
    world: World
    status: Status = "playing"
    tick: int = 0
    deaths: int = 0

    @classmethod
    def begin(cls, level: Level, setup: Setup) -> "Crystal":
        map_states = initial_map_states(level)
        first = level.maps[level.start.map]
        difficulty, plus = level.tables.difficulties[setup.difficulty], setup.carry.get("plus")
        world = World(
            level,
            difficulty.plus() if plus else difficulty,
            powers_after(len(Power) if plus else level.act - 1),
            Rng.seeded(setup.seed),
            Hero(Body(level.start.x, level.start.y)),
            map_states,
            Checkpoint(level.start, 0),
            first,
            first.terrain,
            monsters=[],
            things={},
            bullets=[],
            next_id=sum(len(map_state.monsters) for map_state in map_states),
            score=setup.carry.get("score", 0),
        )
        world.enter_map(level.start)
        return cls(setup, world)

    @property
    def score(self) -> int:  # type: ignore[override]
        return self.world.score

    def legal_actions(self) -> list[str]:
        return list(actions_by_name(self.world.powers)) if self.status == "playing" else []

    def step(self, action: Any) -> list[Event]:
        """Play a tick. Bots play millions, so a part with nothing to do isn't even called."""
        world = self.world
        known = actions_by_name(world.powers)
        if self.status != "playing":
            raise IllegalAction(f"the game is already {self.status}")
        if not isinstance(action, str) or action not in known:
            raise IllegalAction(why_illegal(world.powers, action))
        world.events = []
        self.tick += 1
        hero = world.hero
        body, hearts = hero.body, hero.hearts
        _move_hero(world, known[action])
        if world.terrain.has_mechanics:
            update_ground(world)
        # Touch is checked after each side moves, or two could swap cells and never meet.
        if may_be_in_contact(world):
            sword.strike_with_blade(world)
            hero_damage.check_touch(world)
        move_monsters(world)
        if world.bullets:
            move_bullets(world)
        if world.spell:
            update_spell(world)
        if world.bombs:
            bombs.move_bombs(world)
        if world.rays:
            sword.move_rays(world)
        if in_contact := may_be_in_contact(world):
            sword.strike_with_blade(world)
            hero_damage.check_touch(world)
        if hero.breath != BREATH_TICKS or world.terrain.flags[body.y][body.x] & WATER:
            hero_damage.breathe(world)
        if hero.hearts < hearts:
            on_hero_hurt(world)
        if hero.hearts < HEARTS:
            hero_damage.regenerate(world)
        if in_contact or hero.in_portal or hero.hearts <= 0:
            self._end_tick()
        return world.events

    def observe(self) -> Json:
        return observe(self.world)

    def clone(self, seed: SupportsIndex | None = None) -> "Crystal":
        game = self.copy()
        if seed is not None:
            game.world.rng = Rng.seeded(seed)
        return game

    def retry(self) -> "Crystal":
        game = self.copy()
        game.status, game.deaths = "playing", self.deaths + 1
        world = game.world
        place, world.score = world.checkpoint
        world.hero = Hero(Body(place.x, place.y), immune=GRACE_TICKS, in_portal=True)
        world.enter_map(place)
        return game

    def fingerprint(self) -> object:
        world, hero = self.world, self.world.hero
        map_states = (*world.map_states, world.map_state())
        return (
            (self.status, self.tick, self.deaths, self.setup.difficulty),
            (world.score, world.rng.state, world.next_id, world.checkpoint.score),
            (
                tuple(world.checkpoint.place),
                hero.body.original_values(),
                hero.original_values()[1:],
            ),
            [[shot.original_values() for shot in shots] for shots in (world.bullets, world.rays)],
            [bomb.original_values() for bomb in world.bombs],
            (world.spell and world.spell.original_values(), world.prison, len(world.powers)),
            [
                (
                    [(m.kind.name, m.original_values()[1:]) for m in map_state.monsters],
                    list(map_state.things.items()),
                    map_state.opened,
                )
                for map_state in map_states
            ],
        )

    def _end_tick(self) -> None:
        """End the game, or change the map, if the hero's place or health calls for it."""
        world = self.world
        hero, body = world.hero, world.hero.body
        if hero.hearts <= 0:
            self.status = "lost"
            world.emit("died", body.x, body.y)
        elif touches_crystal(body, world.level.crystal) and world.crystal:
            self.status = "won"
            world.score += CRYSTAL_SCORE + HEART_SCORE * hero.hearts
            world.emit("won", body.x, body.y)
        else:
            _pick_up(world)
            _use_portal(world)


def touches_crystal(body: Body, crystal: Place) -> bool:
    return body.x - crystal.x in CRYSTAL_COLUMNS and body.y - crystal.y in CRYSTAL_ROWS


def portal_at(here: Map, body: Body) -> Place | None:
    """Return where the portal that the hero is in leads, if any. A portal is two rows tall."""
    return here.portals.get((body.x, body.y)) or here.portals.get((body.x, body.y + 1))


def _move_hero(world: World, parsed: ParsedAction) -> None:
    hero, body = world.hero, world.hero.body
    hero.immune = hero.immune - 1 if hero.immune > 0 else 0
    hero.thrust = hero.thrust - 1 if hero.thrust > 0 else 0
    hero.bomb_reload = hero.bomb_reload - 1 if hero.bomb_reload > 0 else 0
    command = parsed.command
    was_held, hero.drag_held = hero.drag_held, command == "drag"
    if hero.drag_held and not was_held:
        hero.drag = not hero.drag
        world.emit("drag", body.x, body.y, "on" if hero.drag else "off")
    elif command in THRUST_SIDES:
        sword.thrust(world, THRUST_SIDES[command])
    elif command in BOMB_SIDES:
        bombs.drop_bomb(world, BOMB_SIDES[command])
    terrain = world.terrain
    was_wet = terrain.flags[body.y][body.x] & WATER != 0
    can_boost = parsed.dy < 0 and Power.CRYSTAL_JUMP in world.powers
    event_kind = move(body, terrain, parsed, hero.drag, can_boost)
    if (terrain.flags[body.y][body.x] & WATER != 0) != was_wet:
        world.emit("splash", body.x, body.y + was_wet)
    elif event_kind:
        world.emit(event_kind, body.x, body.y)


def _pick_up(world: World) -> None:
    hero, x, y = world.hero, world.hero.body.x, world.hero.body.y
    # The hero also takes what is just overhead, so that a jump needn't trace a trail exactly.
    for cell in ((x, y), (x, y - 1)):
        thing = world.things.get(cell)
        if thing == SHARD:
            world.score += SHARD_SCORE
        elif thing == HEART and hero.hearts < HEARTS:
            hero.hearts = min(hero.hearts + HEART_HEALS, HEARTS)
        else:
            continue
        world.remove_thing(cell)
        world.emit("picked_up", *cell, thing)


def _use_portal(world: World) -> None:
    hero = world.hero
    place = portal_at(world.map, hero.body)
    if place and not hero.in_portal:
        clock = hero.body.clock if place.map == world.map_number else 0
        if place.map != world.map_number:
            world.leave_map()
            world.enter_map(place)
            world.emit("entered", place.x, place.y, world.map.name)
        # The hero pauses on arrival, so that the player can see where he is.
        hero.body = Body(place.x, place.y, dx=hero.body.dx, stride=ARRIVAL_TICKS, clock=clock)
        hero.immune = max(hero.immune, GRACE_TICKS)
        world.emit("portal", place.x, place.y)
    hero.in_portal = place is not None
