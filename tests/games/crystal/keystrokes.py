"""Turning a run's actions into the keys that a plain terminal would have to send."""

import pickle
from itertools import product
from operator import eq

from textquest.games.crystal.controls import SideViewControls, hero_state
from textquest.games.crystal.input_mapping import action_for
from textquest.games.crystal.key_bindings import SCHEME
from textquest.input.bindings import Keymap
from textquest.input.events import Key
from textquest.input.guessed_key import HOLD_TICKS

STEERING = (
    *((), ("right",), ("left",), ("up",), ("down",), ("w",), ("q",), ("c",)),
    *(("down", "up"), ("down", "down"), ("down", "c"), ("right", "c"), ("left", "c")),
)
DEEDS = ((), ("x",), ("z",), ("s",), ("a",), ("space",))
CHORDS = sorted((a + b for a, b in product(STEERING, DEEDS)), key=len)


def keystrokes(game, actions):
    """The keys to press, by tick: on each beat, the fewest that give its actions."""
    hero_states = []
    for action in actions:
        hero_states.append(hero_state(game.world))
        game.step(action)
    keymap, powers = Keymap(SCHEME), game.world.powers
    controls, keys = SideViewControls(keymap, "hold"), {}
    for tick in range(0, len(actions), HOLD_TICKS):
        beat = slice(tick, tick + HOLD_TICKS)
        controls.keymap = None  # Unpickling is the quickest deep copy, and the keymap is shared.
        pickled = pickle.dumps(controls)
        for chord in CHORDS:
            trial = pickle.loads(pickled)
            trial.keymap = keymap
            for name in chord:
                trial.feed(Key(name))
            played = (action_for(trial.sample(each), powers) for each in hero_states[beat])
            if all(map(eq, played, actions[beat])):
                controls, keys[tick] = trial, chord
                break
        else:
            raise AssertionError(f"no keys give {actions[beat]} at tick {tick}")
    return keys
