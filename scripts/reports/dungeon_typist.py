"""The simulated typist's fingers in the dungeon."""

from collections.abc import Callable
from functools import partial

from textquest.core.geometry import Point
from textquest.games.dungeon.bots.expert import Clumsy
from textquest.games.dungeon.input_mapping import InputMapper, new_controls
from textquest.games.dungeon.key_bindings import SCHEME
from textquest.games.dungeon.rules.actions import ACTIONS, ParsedAction, action_name
from textquest.games.dungeon.rules.actors import HEART_HP
from textquest.games.dungeon.rules.game import Dungeon
from textquest.input.bindings import Keymap

from .simulated_keyboard import KeyboardKind, SimulatedKeyboard
from .typist import BEAT_TICKS, Typist

ARROWS = {(-1, 0): "left", (1, 0): "right", (0, -1): "up", (0, 1): "down"}
COMMAND_KEYS = {"attack": "space", "bomb": "b", "previous": "backspace", "next": "tab"}


class QuickClumsy(Clumsy):
    """A bot that uses four arrows, notices an attack after 300 ms, and misses one in five."""

    ticks_per_key = BEAT_TICKS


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
        # The person chooses the next step while the hero is still finishing the last.
        hero = imagined.world.hero
        hero.stride = 0
        hero.recovery = max(hero.recovery - 1, 0)
        now = ACTIONS[self._expert.act(imagined)]
        imagined.step(action_name(now.dx, now.dy))
        hero.stride = 0
        then = self._expert.next_step(imagined) if imagined.status == "playing" else (0, 0)
        return partial(self._move_fingers, now, then != (now.dx, now.dy))

    def _move_fingers(self, now: ParsedAction, one_step: bool) -> None:
        self.steer(ARROWS.get((now.dx, now.dy), ""), one_step or self.is_dithering())
        if now.command:
            self.keyboard.tap(COMMAND_KEYS[now.command])
