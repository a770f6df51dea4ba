"""Key bindings: the mapping from keys and pad buttons to logical actions."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from textquest.core.errors import UnknownName, unknown
from textquest.input.events import NAMED_KEYS, PAD_BUTTONS

Bindings = Mapping[str, tuple[str, ...]]  # The keys for each action's name.

DEFAULT_PRESET = "arrows"
PRESETS = (DEFAULT_PRESET, "wasd", "vi")

# These keys mean the same on every screen, so nothing can be bound to them.
RESERVED = {
    "esc": "back",
    "?": "help",
    "f1": "help",
    "f12": "screenshot",
    "print-screen": "screenshot",
    "ctrl+l": "redraw",
    "ctrl+c": "quit",
    "ctrl+z": "suspend",
}
LABELS = {"left": "←", "right": "→", "up": "↑", "down": "↓", "page-up": "PgUp", "page-down": "PgDn"}


class Action(NamedTuple):
    name: str
    label: str
    keys: tuple[str, ...]
    dx: int = 0  # The direction in which the action steers, if it steers.
    dy: int = 0
    once: bool = False  # Whether holding the key must not repeat the action, as for a toggle.
    single_step: bool = False  # Whether a tap goes exactly one cell, as Shift and an arrow do.
    gives_way: bool = False  # Whether it drops a default key that the player has bound elsewhere.


class KeyScheme(NamedTuple):
    """A game's actions, and the keys that each preset adds ahead of their default keys."""

    actions: tuple[Action, ...]
    presets: Mapping[str, Bindings]


class Keymap:
    """The bindings in effect: a key scheme, with one preset and the player's own changes."""

    def __init__(
        self,
        scheme: KeyScheme,
        preset: str = DEFAULT_PRESET,
        changes: Bindings | None = None,
        on_pad: Callable[[], bool] = lambda: False,
    ) -> None:
        self.on_pad = on_pad
        self.actions = scheme.actions
        extra = scheme.presets.get(preset, {})
        taken = {key for keys in extra.values() for key in keys}
        own = {key for keys in (changes or {}).values() for key in keys}
        self.keys: dict[str, tuple[str, ...]] = {}
        self._actions_by_key: dict[str, list[Action]] = {}
        for action in self.actions:
            lost = taken | own if action.gives_way else taken
            usual = (*extra.get(action.name, ()), *(key for key in action.keys if key not in lost))
            self.keys[action.name] = (changes or {}).get(action.name, usual)
            for key in self.keys[action.name]:
                self._actions_by_key.setdefault(key, []).append(action)

    def acts_once(self, key: str) -> bool:
        action = self.action(key)
        return action is not None and action.once

    def action(self, key: str) -> Action | None:
        """Return the action bound to `key`, if any. In a conflict, the action listed first wins."""
        return self._actions_by_key[key][0] if key in self._actions_by_key else None

    def conflicts(self) -> dict[str, list[Action]]:
        return {key: actions for key, actions in self._actions_by_key.items() if len(actions) > 1}

    def hint(self, action: str, unicode: bool = True) -> str:
        """Return the label of the key for an action, or of its button if a pad is in use."""
        buttons = [key for key in self.keys[action] if key in PAD_BUTTONS]
        if buttons and self.on_pad():
            return button_label(buttons[0], unicode)
        keys = [key for key in self.keys[action] if key not in PAD_BUTTONS]
        return label(keys[0], unicode) if keys else "(no key)"


def label(key: str, unicode: bool = True) -> str:
    if key in LABELS and (unicode or LABELS[key].isascii()):
        return LABELS[key]
    return key.replace("pad:", "pad ").replace("-", " ").title() if len(key) > 1 else key.upper()


def button_label(button: str, unicode: bool = True) -> str:
    """Return a pad button's short label. Brackets tell a pad's (A) from the keyboard's A."""
    name = button.removeprefix("pad:")
    return f"({name.upper()})" if len(name) == 1 else label(name, unicode)


def read_key(text: str) -> str:
    """Return the key named by `text` from a settings file, or raise `UnknownName`."""
    key = text.lower()
    if len(text) > 1:
        key = key.strip().replace(" ", "-").replace("_", "-")
    bare = key.removeprefix("ctrl+").removeprefix("alt+")
    if key in RESERVED:
        raise UnknownName(f"{text!r} can't be bound: it is always {RESERVED[key]}")
    if bare not in NAMED_KEYS and key not in PAD_BUTTONS and len(bare.strip()) != 1:
        raise UnknownName(unknown("key", text, (*NAMED_KEYS, *PAD_BUTTONS)))
    return key
