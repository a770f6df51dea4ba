"""Small Crystal levels drawn as text, and a keyboard that behaves like a real one."""

from textwrap import dedent

from textquest.core import replay
from textquest.core.game import Setup
from textquest.games.crystal.controls import SideViewControls
from textquest.games.crystal.input_mapping import next_action
from textquest.games.crystal.key_bindings import SCHEME
from textquest.games.crystal.level_loader import parse_level
from textquest.games.crystal.rules.game import Crystal
from textquest.input.bindings import Keymap
from textquest.input.decoder import Decoder
from textquest.store.built_in_content import read_built_in

HEADROOM = 9
KEY_BYTES = {"left": b"\x1b[D", "right": b"\x1b[C", "up": b"\x1b[A", "down": b"\x1b[B"}
KEY_BYTES["space"] = b" "


def level_text(*maps, act=1, stage=1):
    text = f'format = 1\ngame = "crystal"\ntitle = "Test"\nact = {act}\n'
    text += f"stage = {stage}\n" if stage > 1 else ""
    for number, rows in enumerate(maps, 1):
        text += f"[[maps]]\nname = \"Map {number}\"\nrows = '''\n{rows}\n'''\n"
    return text


def scene(*pictures, difficulty="normal", seed=0, powers=None, stage=1):
    """A game on these maps, each with open air above. A crystal is put out of reach if need be."""
    maps = [".\n" * HEADROOM + dedent(picture).strip("\n").rstrip() for picture in pictures]
    if not any("C" in rows for rows in maps):
        maps.append("C")
    level = parse_level("test", "test.toml", level_text(*maps, stage=stage))
    game = Crystal.begin(level, Setup("crystal", "test", seed, difficulty))
    if powers is not None:
        game.world.powers = frozenset(powers)
    return game


def solution(level, difficulty="normal"):
    name = level if difficulty == "normal" else f"{level}.{difficulty}"
    return replay.loads(
        *read_built_in("crystal", "solutions", f"{name}.replay")
    ).on_installed_content()


def hold(game, action, ticks=1):
    """Play one action for some ticks, and return the events."""
    return [event for _ in range(ticks) if game.status == "playing" for event in game.step(action)]


def wait(game, ticks=1):
    return hold(game, "wait", ticks)


def place(game):
    """The hero's column and row in the picture."""
    body = game.world.hero.body
    return body.x, body.y - HEADROOM


def hearts(game):
    return game.world.hero.hearts


def only(game, name):
    (monster,) = (monster for monster in game.world.monsters if monster.kind.name == name)
    return monster


def kinds(events):
    return [event.kind for event in events]


class Typist:
    """Plays through the real decoder and controls, on a terminal that sends no releases.

    A held key sends itself once, then after `delay` seconds 30 times a second, until it is let go
    or another key is pressed.
    """

    def __init__(self, game, delay=0.5, mode="auto"):
        self.game = game
        self.controls = SideViewControls(Keymap(SCHEME), mode)
        self._decoder = Decoder()
        self._delay = delay
        self._ticks = 0
        self._repeating = None
        self._next_repeat = 0

    def send(self, data):
        for key in self._decoder.feed(data, self._ticks / 30):
            self.controls.feed(key)

    def press(self, key):
        self._repeating = KEY_BYTES.get(key, key.encode())
        self._next_repeat = self._ticks + round(self._delay * 30)
        self.send(self._repeating)

    def release(self):
        self._repeating = None

    def tap(self, key, then=0):
        self.press(key)
        self.release()
        self.wait(then)

    def tick(self):
        if self._repeating and self._ticks >= self._next_repeat:
            self.send(self._repeating)
        self._ticks += 1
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
