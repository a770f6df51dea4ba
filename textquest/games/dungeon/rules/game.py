"""One level of the dungeon in progress: what happens in a tick, and in what order."""

from typing import Any, SupportsIndex

from attrs import define

from textquest.core.errors import IllegalAction, unknown
from textquest.core.game import Event, Game, Json, Setup, Status
from textquest.core.rng import Rng
from textquest.core.state import Derived
from textquest.games.dungeon.rules import (
    aiming,
    bombs,
    effects,
    elements,
    flasks,
    hero_movement,
    offers,
    pickups,
    traps,
    weapons,
)
from textquest.games.dungeon.rules.actions import (
    ACTIONS,
    CHOICES,
    FLASK_ACTIONS,
    FLASK_COMMANDS,
    LEAVE,
    ParsedAction,
)
from textquest.games.dungeon.rules.alertness import wake_at_noises
from textquest.games.dungeon.rules.checkpoint import restart_cavern
from textquest.games.dungeon.rules.conditions import update_conditions
from textquest.games.dungeon.rules.creatures import move_creatures
from textquest.games.dungeon.rules.inventory import Inventory
from textquest.games.dungeon.rules.knowledge import Knowledge, Scenery
from textquest.games.dungeon.rules.level import Level
from textquest.games.dungeon.rules.mechanisms import uncover_stairs
from textquest.games.dungeon.rules.observation import observe, observe_events
from textquest.games.dungeon.rules.pressure import update_pressure
from textquest.games.dungeon.rules.pursuit import admit_pursuers
from textquest.games.dungeon.rules.triggers import trigger
from textquest.games.dungeon.rules.world import World

VERSION = 3  # Raise this when the rules gain something that content can switch on.
ENDLESS = "endless"
ACTION_NAMES = tuple(ACTIONS)


@define(eq=False, repr=False)
class Dungeon(Game):
    LAST_ORIGINAL_FIELD = "deaths"

    setup: Setup
    inventory: Inventory  # The hero brought this into the level.
    world: World
    status: Status = "playing"
    tick: int = 0
    deaths: int = 0
    scenery: Derived[Scenery | None] = None  # This is a cache.

    @classmethod
    def begin(cls, level: Level, setup: Setup) -> "Dungeon":
        inventory = Inventory.from_carry(setup.carry, level)
        return cls(
            setup, inventory, _new_world(level, inventory, Rng.seeded(setup.seed + inventory.depth))
        )

    @property
    def score(self) -> int:  # type: ignore[override]
        return self.world.score

    @property
    def endless(self) -> bool:
        return self.setup.level == ENDLESS

    @property
    def wins_run(self) -> bool:
        """Whether this is the last depth of an endless run, and has been won."""
        return self.status == "won" and self.inventory.depth == self.world.level.run.last_depth

    def legal_actions(self) -> list[str]:
        world = self.world
        if self.status != "playing":
            return []
        flask_actions = FLASK_ACTIONS if world.hero.belt else {}
        if not world.choosing:
            return [*ACTION_NAMES, *flask_actions]
        answers = [choice.action for choice in offers.choices(world) if not choice.problem]
        return [*ACTIONS, *flask_actions, *answers, LEAVE]

    def step(self, action: Any) -> list[Event]:
        if self.status != "playing":
            raise IllegalAction(f"the game is already {self.status}")
        parsed = ACTIONS.get(action) if isinstance(action, str) else None
        if parsed is None:
            self._check_legal(action)
            parsed = FLASK_ACTIONS.get(action)
        world = self.world
        world.events, world.hits, world.attack_trails = [], [], []
        self.tick += 1
        if parsed and (not world.choosing or parsed.dx or parsed.dy):
            world.choosing = False
            self._play_tick(parsed)
        elif action in CHOICES:
            offers.choose(world, action)
        elif action == LEAVE:
            world.choosing = False
        return world.events

    def _check_legal(self, action: Any) -> None:
        if action not in (legal := self.legal_actions()):
            for choice in offers.choices(self.world):
                if choice.action == action:
                    raise IllegalAction(f"you can't take {choice.item}: {choice.problem}")
            if action in CHOICES and self.world.choosing:
                raise IllegalAction(f"this offer has nothing under {action!r}")
            if action in CHOICES or action == LEAVE:
                raise IllegalAction(f"there is no offer to answer with {action!r}")
            raise IllegalAction(unknown("action", action, legal))

    def _play_tick(self, action: ParsedAction) -> None:
        """Play one tick. Most have little to do, so each part is called only if it has work."""
        world, hero = self.world, self.world.hero
        world.tick += 1
        x, y = hero.x, hero.y
        _act(world, action)
        walked = hero.x != x or hero.y != y
        if world.missiles:
            weapons.move_missiles(world)
        if world.pursuers:
            admit_pursuers(world)
        move_creatures(world)
        if world.bombs:
            bombs.explode_due(world)
            effects.ignite_blasts(world)
        traps.spring_traps(world)
        _update_effects(world)
        if world.events and world.level.sneaking:
            wake_at_noises(world)
        if hero.poison:
            traps.update_poison(world)
        world.update_sight()
        if world.stairs:
            uncover_stairs(world)
        if world.tick % pickups.REGROWTH_TICKS == 0:
            pickups.regrow_bombs(world)
        if hero.hp <= 0:
            trigger(world, "dying", (hero.x, hero.y))
            effects.run_triggered(world)
        if hero.hp <= 0:
            self.status = "lost"
            world.emit("died", hero.x, hero.y, world.bane)
        elif world.is_stairs(hero.x, hero.y):
            self.status = "won"
            world.emit("won", hero.x, hero.y)
            for cavern, state in zip(world.level.caverns, world.cavern_states, strict=True):
                cavern.terrain.clear_caches()  # A level stays loaded, and these are most of it.
                state.terrain.clear_caches()
        else:
            if (hero.x, hero.y) in world.here.things:
                pickups.pick_up(world)
            if world.triggered:
                effects.run_triggered(world)
            world.choosing = walked and offers.offer_here(world) is not None

    def knowledge(self) -> Knowledge:
        known = Knowledge(self.world, self.scenery)
        self.scenery = known.scenery
        return known

    def observe(self) -> Json:
        return observe(self.world, self.knowledge(), self.inventory.depth if self.endless else None)

    def observe_events(self, events: list[Event]) -> list[Event]:
        return observe_events(self.world, events)

    def clone(self, seed: SupportsIndex | None = None) -> "Dungeon":
        game = self.copy()
        if seed is not None:
            game.world.rng = Rng.seeded(seed)
        return game

    def retry(self) -> "Dungeon":
        """Return the level restarted, with the hero's starting inventory and his explored map.

        If he has died in a cavern that is a checkpoint, only that cavern is restarted.
        """
        if self.endless:
            raise IllegalAction("the endless caverns give one life, and no restarts")
        if self.status == "lost" and self.world.cavern.checkpoint:
            game = self.clone()
            game.status, game.deaths = "playing", self.deaths + 1
            restart_cavern(game.world)
            return game
        world = _new_world(self.world.level, self.inventory, Rng(self.world.rng.state))
        for state, earlier in zip(world.cavern_states, self.world.cavern_states, strict=True):
            state.seen |= earlier.seen
        return Dungeon(self.setup, self.inventory, world, "playing", self.tick, self.deaths + 1)

    def fingerprint(self) -> object:
        world = self.world
        return (
            (self.status, self.tick, self.deaths, _trimmed(self.inventory)),
            (world.cavern_index, world.tick, world.score, world.slain, world.next_id, world.stairs),
            (world.rng.state, world.bane, _trimmed(world.hero.original_values())),
            [_trimmed(each) for each in (*world.missiles, *world.bombs)],
            [
                (
                    [(c.kind.name, _trimmed(c.original_values()[1:])) for c in state.creatures],
                    (list(state.things.items()), state.opened, f"{state.seen:x}"),
                )
                for state in world.cavern_states
            ],
        )


def _trimmed(fields: tuple[object, ...]) -> tuple[object, ...]:
    """Return `fields` without its trailing zeros and empty values, as digests lay it out."""
    end = len(fields)
    while end and not fields[end - 1]:
        end -= 1
    return fields[:end]


def _new_world(level: Level, inventory: Inventory, rng: Rng) -> World:
    world = World.begin(level, rng, inventory.new_hero(level.start.x, level.start.y))
    world.score = inventory.score
    return world


def _update_effects(world: World) -> None:
    """Let the ground, the hero's conditions, the hunter and all that has been triggered act."""
    hero = world.hero
    if world.tick % elements.GROUND_EVERY == 0 and (world.here.ground or world.level.elements):
        elements.update_ground(world)
    if hero.conditions:
        update_conditions(world, hero)
    if world.level.run.patience:
        update_pressure(world)
    if world.traits.rules:
        trigger(world, "descend" if world.tick == 1 else "tick", (hero.x, hero.y))
    if world.triggered:
        effects.run_triggered(world)


def _act(world: World, action: ParsedAction) -> None:
    hero = world.hero
    dx, dy, command = action
    if hero.stride > 0:
        hero.stride -= 1
    if hero.recovery > 0:
        hero.recovery -= 1
    if hero.immune > 0:
        hero.immune -= 1
    if hero.fear:
        hero.fear -= 1
        hero_movement.flee(world)
        world.update_sight()
        dx, dy, command = 0, 0, command if command in ("previous", "next") else ""
    if hero.aiming:
        aiming.hold_aim(world)
    if dx or dy:
        if hero.aiming and aiming.keys_move_cursor(world):
            aiming.move_cursor(world, dx, dy)
        else:
            hero_movement.walk(world, dx, dy)
            world.update_sight()
    if command:
        _run_command(world, command)
    if hero.eager and not hero.recovery:
        weapons.attack(world)


def _run_command(world: World, command: str) -> None:
    hero = world.hero
    match command:
        case "attack":
            weapons.attack(world)
        case "aim" if not hero.aiming:
            aiming.take_aim(world)
        case "lower":
            hero.lower_weapon()
        case "bomb":
            bombs.set_bomb(world)
        case "use_1" | "use_2" | "use_3":
            flasks.use(world, FLASK_COMMANDS.index(command))
        case "centre" if hero.aiming:
            aiming.centre_cursor(world)
        case "previous" | "next":
            step = 1 if command == "next" else -1
            if hero.aiming and world.traits.has("free_aim"):
                aiming.change_target(world, step)
            else:
                weapons.change_weapon(world, step)
