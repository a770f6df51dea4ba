"""Turning a run's actions into the keys that a plain terminal would have to send."""

import pickle
from functools import cache
from itertools import product

from textquest.games.crystal.controls import SideViewControls, hero_state
from textquest.games.crystal.input_mapping import action_for
from textquest.games.crystal.key_bindings import SCHEME
from textquest.input.bindings import Keymap
from textquest.input.events import Key
from textquest.input.guessed_key import HOLD_TICKS

MOVEMENT_KEYS = (
    *((), ("right",), ("left",), ("up",), ("down",), ("w",), ("q",), ("c",)),
    *(("down", "up"), ("down", "down"), ("down", "c"), ("right", "c"), ("left", "c")),
)
ACTION_KEYS = ((), ("x",), ("z",), ("s",), ("a",), ("space",))
CHORDS = sorted((a + b for a, b in product(MOVEMENT_KEYS, ACTION_KEYS)), key=len)
KEYMAP = Keymap(SCHEME)


def keystrokes(game, actions):
    """Return the fewest keys that give the actions, by the tick at which each is pressed.

    Keys are pressed every `HOLD_TICKS` ticks, which is how long a tapped key counts as held.
    """
    hero_states = []
    for action in actions:
        hero_states.append(hero_state(game.world))
        game.step(action)
    controls, keys = pickle.dumps(SideViewControls(None, "hold")), {}
    for tick in range(0, len(actions), HOLD_TICKS):
        span = slice(tick, tick + HOLD_TICKS)
        wanted = tuple(zip(hero_states[span], actions[span], strict=True))
        found = fewest_keys(controls, wanted, game.world.powers)
        assert found, f"no keys give {actions[span]} at tick {tick}"
        keys[tick], controls = found
    return keys


@cache  # Most spans of ticks are like an earlier one.
def fewest_keys(pickled_controls, wanted, powers):
    """The first chord that gives each hero state its wanted action, and the controls after it."""
    for chord in CHORDS:
        trial = pickle.loads(pickled_controls)
        trial.keymap = KEYMAP
        for name in chord:
            trial.feed(Key(name))
        if all(action_for(trial.sample(state), powers) == action for state, action in wanted):
            trial.keymap = None
            return chord, pickle.dumps(trial)
    return None
