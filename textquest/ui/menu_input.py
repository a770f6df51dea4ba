"""What keys, pad buttons and the mouse mean in menus and other widgets."""

from textquest.input.bindings import Keymap
from textquest.input.events import Input, Key, Mouse, Phase

MENU_KEYS = {
    "up": ("up", "k", "w", "8", "shift+tab", "pad:up"),
    "down": ("down", "j", "s", "2", "tab", "pad:down"),
    "left": ("left", "h", "a", "4", "pad:left"),
    "right": ("right", "l", "d", "6", "pad:right"),
    "page-up": ("page-up", "pad:l"),
    "page-down": ("page-down", "pad:r"),
    "first": ("home",),
    "last": ("end",),
    "confirm": ("enter", "space", "pad:a", "pad:start"),
    "back": ("esc", "pad:b"),
    "remove": ("delete", "backspace", "pad:x"),
}
_MENU_ACTIONS = {key: action for action, keys in MENU_KEYS.items() for key in keys}
NO_REPEAT = ("confirm", "back", "remove")


def menu_action(event: Input) -> str | None:
    """Return the name in `MENU_KEYS` that an input stands for in a menu, or None."""
    if isinstance(event, Mouse):
        if event.kind == "press" and event.button == "right":
            return "back"
        return {"wheel-up": "up", "wheel-down": "down"}.get(event.kind)
    if not isinstance(event, Key) or event.phase is Phase.RELEASE:
        return None
    action = _MENU_ACTIONS.get(event.name)
    return None if event.phase is Phase.REPEAT and action in NO_REPEAT else action


def is_press_of(event: Input, keymap: Keymap, name: str) -> bool:
    """Return whether the event presses a key that is bound to `name` and unused by menus."""
    if not isinstance(event, Key) or event.phase is not Phase.PRESS or menu_action(event):
        return False
    action = keymap.action(event.name)
    return action is not None and action.name == name


def is_press(event: Input) -> bool:
    """Return whether the event is the first press of any key or mouse button."""
    if isinstance(event, Mouse):
        return event.kind == "press"
    return isinstance(event, Key) and event.phase is Phase.PRESS


def is_click(event: Input) -> bool:
    return isinstance(event, Mouse) and event.kind == "press" and event.button == "left"


def key_name(event: Input) -> str:
    """Return the name of the key that the event presses or repeats, or else ""."""
    return event.name if isinstance(event, Key) and event.phase is not Phase.RELEASE else ""


def is_enter(event: Input) -> bool:
    """Return whether the event confirms, not counting Space, which is text in a field."""
    return menu_action(event) == "confirm" and key_name(event) != "space"


def wheel_step(event: Input) -> int:
    return {"wheel-up": -1, "wheel-down": 1}.get(event.kind, 0) if isinstance(event, Mouse) else 0
