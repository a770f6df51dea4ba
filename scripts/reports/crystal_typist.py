"""The simulated typist's fingers in Crystal."""

from collections.abc import Callable
from functools import partial

from textquest.core.geometry import Point
from textquest.games.crystal.bots.expert import Expert
from textquest.games.crystal.input_mapping import new_controls, next_action
from textquest.games.crystal.key_bindings import SCHEME
from textquest.games.crystal.rules.actions import ParsedAction, actions_by_name
from textquest.games.crystal.rules.game import Crystal
from textquest.games.crystal.rules.hero_movement import Body
from textquest.input.bindings import Keymap

from .simulated_keyboard import KeyboardKind, SimulatedKeyboard
from .typist import Typist

SIDEWAYS = {-1: "left", 0: "", 1: "right"}
COMMAND_KEYS = {"thrust_left": "z", "thrust_right": "x", "bomb_left": "a", "bomb_right": "s"}


class CrystalTypist(Typist[Crystal]):
    stop_key = "down"

    def __init__(self, game: Crystal, kind: KeyboardKind, mode: str, seed: int) -> None:
        self._controls = new_controls(Keymap(SCHEME), mode)
        super().__init__(game, SimulatedKeyboard(self._controls, kind), seed)
        self._expert = Expert(seed)
        self._last_down: Point | None = None  # The hero was here when Down was last wanted.

    def hearts(self) -> float:
        return self.game.world.hero.hearts

    def place(self) -> Point:
        return self.game.world.hero.body.x, self.game.world.hero.body.y

    def read_controls(self) -> str:
        return next_action(self._controls, self.game.world)

    def decide(self, imagined: Crystal) -> Callable[[], None]:
        actions = actions_by_name(imagined.world.powers)
        now, then = actions[self._expert.act(imagined)], actions[self._expert.next_planned()]
        return partial(self._move_fingers, now, then, imagined.world.hero.body)

    def _move_fingers(self, now: ParsedAction, then: ParsedAction, body: Body) -> None:
        keyboard, arrow = self.keyboard, SIDEWAYS[now.dx]
        upright = "c" if now.crystal_jump else {-1: "up", 0: "", 1: "down"}[now.dy]
        command = COMMAND_KEYS.get(now.command, "")
        for key in sorted(keyboard.down - {"left", "right", upright}):
            keyboard.release(key)
        short = (then.dx != now.dx or self.is_dithering()) and not (now.dy or body.airborne)
        self.steer(arrow, short, stops_by_itself=body.hanging or now.dy > 0)
        # The first Down only stops a hero who is running along a ledge, so it is pressed again.
        again = now.dy > 0 and self._last_down == (body.x, body.y)
        self._last_down = (body.x, body.y) if now.dy > 0 else None
        if upright and (again or upright != keyboard.repeating):
            one_rung = body.hanging and then.dy != now.dy and not keyboard.kind.releases
            keyboard.press(f"shift+{upright}" if one_rung and upright != "c" else upright)
        if command:
            keyboard.press(command)
