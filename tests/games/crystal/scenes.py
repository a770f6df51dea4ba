"""Small Crystal levels drawn as text, and a keyboard that behaves like a real one."""

from functools import cache
from textwrap import dedent

from scripts.reports.simulated_keyboard import KeyboardKind, SimulatedKeyboard
from textquest.core import replay
from textquest.core.game import Setup
from textquest.games.crystal.input_mapping import new_controls, next_action
from textquest.games.crystal.key_bindings import SCHEME
from textquest.games.crystal.level_loader import parse_level
from textquest.games.crystal.rules.game import Crystal
from textquest.input.bindings import Keymap
from textquest.store.built_in_content import read_built_in

HEADROOM = 9


def level_text(*maps, act=1, stage=1, patterns=False):
    text = f'format = 1\ngame = "crystal"\ntitle = "Test"\nact = {act}\n'
    text += f"stage = {stage}\n" if stage > 1 else ""
    text += "boss_patterns = true\n" * patterns
    for number, rows in enumerate(maps, 1):
        text += f"[[maps]]\nname = \"Map {number}\"\nrows = '''\n{rows}\n'''\n"
    return text


def scene(*pictures, difficulty="normal", seed=0, powers=None, stage=1, patterns=False):
    """A game on these maps, each with open air above. A crystal is put out of reach if need be."""
    maps = [".\n" * HEADROOM + dedent(picture).strip("\n").rstrip() for picture in pictures]
    if not any("C" in rows for rows in maps):
        maps.append("C")
    level = parse_level("test", "test.toml", level_text(*maps, stage=stage, patterns=patterns))
    game = Crystal.begin(level, Setup("crystal", "test", seed, difficulty))
    if powers is not None:
        game.world.powers = frozenset(powers)
    return game


@cache
def solution(level, difficulty="normal"):
    name = level if difficulty == "normal" else f"{level}.{difficulty}"
    return replay.loads(
        *read_built_in("crystal", "solutions", f"{name}.replay")
    ).on_installed_content()


def place(game):
    """The hero's column and row in the picture."""
    body = game.world.hero.body
    return body.x, body.y - HEADROOM


def hearts(game):
    return game.world.hero.hearts


def only(game, name):
    (monster,) = (monster for monster in game.world.monsters if monster.kind.name == name)
    return monster


class Typist:
    """Plays through the real decoder and controls, on a keyboard that has been calibrated."""

    def __init__(self, game, delay=0.5, mode="hold", interval=0.033, releases=False):
        self.game = game
        self.controls = new_controls(Keymap(SCHEME), mode)
        kind = KeyboardKind(round(delay * 1000), round(interval * 1000), releases)
        keyboard = self.keyboard = SimulatedKeyboard(self.controls, kind)
        keyboard.calibrate()
        self.send, self.press = keyboard.send, keyboard.press

    def release(self):
        for key in sorted(self.keyboard.down):
            self.keyboard.release(key)

    def tap(self, key, then=0):
        self.keyboard.tap(key)
        self.wait(then)

    def tick(self):
        self.keyboard.tick()
        action = next_action(self.controls, self.game.world)
        self.game.step(action)
        return action

    def wait(self, ticks):
        for _ in range(ticks):
            self.tick()

    def until(self, condition):
        for _ in range(600):
            if condition():
                return
            self.tick()
        raise AssertionError(f"it never happened; the hero is at {place(self.game)}")

    def until_column(self, x):
        self.until(lambda: place(self.game)[0] == x)
