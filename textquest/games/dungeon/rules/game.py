"""One level of the dungeon in progress: what happens in a tick, and in what order."""

from typing import SupportsIndex

from attrs import define

from textquest.core.errors import IllegalAction, unknown
from textquest.core.game import Event, Game, Json, Setup, Status
from textquest.core.rng import Rng
from textquest.games.dungeon.rules import aiming, bombs, hero_movement, pickups, traps, weapons
from textquest.games.dungeon.rules.actions import ORDERS, Order
from textquest.games.dungeon.rules.creatures import move_creatures
from textquest.games.dungeon.rules.inventory import Pack
from textquest.games.dungeon.rules.level import Level
from textquest.games.dungeon.rules.mechanisms import uncover_stairs
from textquest.games.dungeon.rules.observation import observe
from textquest.games.dungeon.rules.tables import TELLS_RING
from textquest.games.dungeon.rules.world import World

VERSION = 1  # It goes up when the rules gain something that content can switch on.
ENDLESS = "endless"


@define(eq=False, repr=False)
class Dungeon(Game):
    LAST_ORIGINAL_FIELD = "deaths"

    setup: Setup
    pack: Pack  # What the hero brought into the level.
    world: World
    status: Status = "playing"
    tick: int = 0
    deaths: int = 0

    @classmethod
    def begin(cls, level: Level, setup: Setup) -> "Dungeon":
        pack = Pack.unpack(setup.carry, level)
        return cls(setup, pack, _new_world(level, pack, Rng.seeded(setup.seed + pack.depth)))

    @property
    def score(self) -> int:  # type: ignore[override]
        return self.world.score

    @property
    def endless(self) -> bool:
        return self.setup.level == ENDLESS

    def legal_actions(self) -> list[str]:
        return list(ORDERS) if self.status == "playing" else []

    def step(self, action: str) -> list[Event]:
        if self.status != "playing":
            raise IllegalAction(f"the game is already {self.status}")
        if not isinstance(action, str) or action not in ORDERS:
            raise IllegalAction(unknown("action", action, ORDERS))
        world, hero = self.world, self.world.hero
        world.events, world.blows, world.strokes = [], [], []
        self.tick += 1
        world.tick += 1
        _act(world, ORDERS[action])
        if world.missiles:
            weapons.move_missiles(world)
        move_creatures(world)
        if world.bombs:
            bombs.burn_fuses(world)
        traps.spring_traps(world)
        traps.tend_health(world)
        world.look_round()
        uncover_stairs(world)
        pickups.regrow_bombs(world)
        if hero.hp <= 0:
            self.status = "lost"
            world.emit("died", hero.x, hero.y, world.bane)
        elif world.level.stairs == (world.number, hero.x, hero.y):
            self.status = "won"
            world.emit("won", hero.x, hero.y)
        else:
            pickups.pick_up(world)
        return world.events

    def observe(self) -> Json:
        return observe(self.world)

    def clone(self, seed: SupportsIndex | None = None) -> "Dungeon":
        game = self.copy()
        if seed is not None:
            game.world.rng = Rng.seeded(seed)
        return game

    def retry(self) -> "Dungeon":
        """The level over again, with what he brought into it and the map that he has made."""
        if self.endless:
            raise IllegalAction("the endless caverns give one life, and no restarts")
        world = _new_world(self.world.level, self.pack, Rng(self.world.rng.state))
        for room, earlier in zip(world.rooms, self.world.rooms, strict=True):
            room.seen |= earlier.seen
        return Dungeon(self.setup, self.pack, world, "playing", self.tick, self.deaths + 1)

    def fingerprint(self) -> object:
        world = self.world
        return (
            (self.status, self.tick, self.deaths, _trimmed(self.pack)),
            (world.number, world.tick, world.score, world.slain, world.next_id, world.stairs),
            (world.rng.state, world.bane, _trimmed(world.hero.original_values())),
            [_trimmed(each) for each in (*world.missiles, *world.bombs)],
            [
                (
                    [(c.kind.name, _trimmed(c.original_values()[1:])) for c in room.creatures],
                    (list(room.things.items()), room.opened, f"{room.seen:x}"),
                )
                for room in world.rooms
            ],
        )


def _trimmed(fields: tuple[object, ...]) -> tuple[object, ...]:
    """Return `fields` without its trailing zeros and empty values, as digests lay it out."""
    end = len(fields)
    while end and not fields[end - 1]:
        end -= 1
    return fields[:end]


def _new_world(level: Level, pack: Pack, rng: Rng) -> World:
    world = World.begin(level, rng, pack.hero(level.start.x, level.start.y))
    world.score = pack.score
    return world


def _act(world: World, order: Order) -> None:
    hero = world.hero
    hero.stride -= hero.stride > 0
    hero.recovery -= hero.recovery > 0
    hero.immune -= hero.immune > 0
    if hero.fear:
        hero.fear -= 1
        hero_movement.flee(world)
        world.look_round()
        order = Order(0, 0, order.deed if order.deed in ("previous", "next") else "")
    if hero.aiming:
        aiming.hold_aim(world)
    if order.dx or order.dy:
        if aiming.ring_has_the_keys(world):
            aiming.move_cursor(world, order.dx, order.dy)
        else:
            hero_movement.walk(world, order.dx, order.dy)
            world.look_round()
    if order.deed:
        _do(world, order.deed)
    if hero.eager and not hero.recovery:
        weapons.attack(world)


def _do(world: World, deed: str) -> None:
    hero = world.hero
    match deed:
        case "attack":
            weapons.attack(world)
        case "aim" if not hero.aiming:
            aiming.take_aim(world)
        case "lower":
            hero.lower_weapon()
        case "bomb":
            bombs.set_bomb(world)
        case "centre" if hero.aiming:
            aiming.centre(world)
        case "previous" | "next":
            step = 1 if deed == "next" else -1
            if hero.aiming and TELLS_RING in hero.gear:
                aiming.change_target(world, step)
            else:
                weapons.change_weapon(world, step)
