"""The simulated typist's fingers in the dungeon."""

from collections.abc import Callable
from functools import partial

from textquest.core.geometry import Point
from textquest.games.dungeon.bots.dodging import Forecast, best_step
from textquest.games.dungeon.bots.expert import HUNTING_RANGE, Clumsy, best_weapon, is_feeble
from textquest.games.dungeon.input_mapping import InputMapper, new_controls
from textquest.games.dungeon.key_bindings import SCHEME
from textquest.games.dungeon.rules.actions import ACTIONS, ParsedAction, action_name
from textquest.games.dungeon.rules.actors import HEART_HP, Creature
from textquest.games.dungeon.rules.game import Dungeon
from textquest.games.dungeon.rules.tables import Weapon
from textquest.games.dungeon.rules.weapons import ARROW, weapons_of
from textquest.games.dungeon.rules.world import World
from textquest.input.bindings import Keymap

from .simulated_keyboard import KeyboardKind, SimulatedKeyboard
from .typist import BEAT_TICKS, LATEST_FINGER_TICKS, Typist

ARROWS = {(-1, 0): "left", (1, 0): "right", (0, -1): "up", (0, 1): "down"}
COMMAND_KEYS = {"attack": "space", "bomb": "b", "previous": "backspace", "next": "tab"}


class QuickClumsy(Clumsy):
    """A bot that uses four arrows, notices an attack after 300 ms, and misses one in five."""

    ticks_per_key = BEAT_TICKS
    busy_ticks = 0  # The hero needs this long to finish his step, before he can take another.

    def next_step(self, game: Dungeon) -> Point:
        """Return a step that is safe when it really begins, even if the finger is late."""
        world, winding = game.world, self._noticed_attackers(game.world)
        forecast = Forecast(world, winding, self.busy_ticks, LATEST_FINGER_TICKS)
        return best_step(world, self._followed, forecast, self.ways, self.ticks_per_key)

    def _weapon_for(self, world: World, target: Creature) -> Weapon:
        """Prefer a weapon that hurts every creature in the fight, since changing takes time."""
        hero, weapons = world.hero, world.level.tables.weapons
        near = (c for c in world.here.creatures if c.distance(hero.x, hero.y) <= HUNTING_RANGE)
        foes = [target, *(c for c in near if c.awake and world.in_view(c.x, c.y))]
        usable = (
            name for name in weapons_of(world) if hero.arrows or weapons[name].flight != ARROW
        )
        names = [name for name in usable if not any(is_feeble(weapons[name], c) for c in foes)]
        return best_weapon(world, target, names)


class DungeonTypist(Typist[Dungeon]):
    stop_key = "."

    def __init__(self, game: Dungeon, kind: KeyboardKind, mode: str, seed: int) -> None:
        self._mapper = InputMapper(new_controls(Keymap(SCHEME), mode))
        super().__init__(game, SimulatedKeyboard(self._mapper.controls, kind), seed)
        self._expert = QuickClumsy(seed)

    def hearts(self) -> float:
        return self.game.world.hero.hp / HEART_HP

    def place(self) -> Point:
        return self.game.world.hero.x, self.game.world.hero.y

    def read_controls(self) -> str:
        return self._mapper.next_action(self.game.world)

    def decide(self, imagined: Dungeon) -> Callable[[], None]:
        hero = imagined.world.hero
        if hero.cursor and not hero.eager:  # Until he shoots, other keys would only move his aim.
            return partial(self._move_fingers, ParsedAction(0, 0, "attack"), False)
        # The person chooses the next step while the hero is still finishing the last.
        self._expert.busy_ticks = max(hero.stride - 1, 0)
        hero.stride = 0
        hero.recovery = max(hero.recovery - 1, 0)
        now = ACTIONS[self._expert.act(imagined)]
        imagined.step(action_name(now.dx, now.dy))
        self._expert.busy_ticks += max(hero.stride - 1, 0)
        hero.stride = 0
        then = self._expert.next_step(imagined) if imagined.status == "playing" else (0, 0)
        return partial(self._move_fingers, now, then != (now.dx, now.dy))

    def _move_fingers(self, now: ParsedAction, one_step: bool) -> None:
        self.steer(ARROWS.get((now.dx, now.dy), ""), one_step or self.is_dithering())
        if now.command:
            self.keyboard.tap(COMMAND_KEYS[now.command])
