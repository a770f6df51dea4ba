"""A screen, or a box over one."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Protocol

from textquest.canvas.canvas import Canvas
from textquest.core.geometry import Rect
from textquest.input.bindings import Keymap
from textquest.input.events import Input, Key, Mouse, Phase
from textquest.ui.decorations import TWILIGHT, draw_backdrop

if TYPE_CHECKING:
    from textquest.canvas.sky_backdrop import Sky
    from textquest.core.replay import Replay
    from textquest.ui.shell import Shell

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
_NO_REPEAT = ("confirm", "back", "remove")


class EditableText(Protocol):
    """Text that is being edited."""

    text: str

    def draw(self, canvas: Canvas, area: Rect) -> None: ...


class Scene(ABC):
    overlay = False  # The scene below shows round it.
    real_time = False  # It is played, so it wants key releases and obeys the speed setting.
    follows_pointer = False  # It wants the mouse's moves even with no button down.
    takes_all_keys = False  # Even the key for help.
    autosaves = False  # Its `autosave` is called soon after any input, even under other scenes.
    soundtrack = ""  # The game whose tune and effects go with it, and with the scenes above it.
    sky: "Sky | None" = None  # Its backdrop, and that of the scenes above it that have none.
    reserved_bottom_rows = 2  # How many at the bottom a passing message must leave in sight.
    keyboard_characters = (
        ""  # Those that a pad is offered for its `writing`, if not the usual ones.
    )

    def __init__(self, shell: "Shell") -> None:
        self.shell = shell

    @property
    def needs_ticks(self) -> bool:
        """Whether it needs ticks. While no scene does, the program sleeps."""
        return False

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    def draw_sky(self, canvas: Canvas) -> None:
        skies = (scene.sky for scene in (self, *reversed(self.shell.stack)))
        draw_backdrop(canvas, self.shell.appearance, next(filter(None, skies), TWILIGHT))

    def draw_behind(self, canvas: Canvas) -> None:
        """Draw what should show round an overlay."""
        self.draw(canvas)

    def handle(self, event: Input) -> None:
        """React to the player. Only the top scene is asked."""

    def acts_once(self, key: Key) -> bool:
        """Return whether holding `key` here must do no more than pressing it does."""
        return menu_action(key) in _NO_REPEAT and not self.active_text()

    def tick(self) -> None:
        """A thirtieth of a second has passed."""

    def interrupt(self) -> None:
        """The player can't see or reach the screen just now: pause."""

    def autosave(self) -> None:
        """Store whatever the player would lose if the program were killed now."""

    def on_uncovered(self) -> None:
        """It is on top again."""

    def close(self) -> None:
        """It is leaving the stack, perhaps with the program: keep whatever should be kept."""

    def help(self) -> str | None:
        """Its own page of help, if it has one."""
        return None

    def active_text(self) -> EditableText | None:
        """The text that typing would go into now, so that a pad can spell it."""
        return None

    def replay(self) -> "Replay | None":
        """The run in progress, for a crash report."""
        return None


def menu_action(event: Input) -> str | None:
    """What an input means in a menu: one of `MENU_KEYS`, or nothing."""
    if isinstance(event, Mouse):
        if event.kind == "press" and event.button == "right":
            return "back"
        return {"wheel-up": "up", "wheel-down": "down"}.get(event.kind)
    if not isinstance(event, Key) or event.phase is Phase.RELEASE:
        return None
    action = _MENU_ACTIONS.get(event.name)
    return None if event.phase is Phase.REPEAT and action in _NO_REPEAT else action


def is_press_of(event: Input, keymap: Keymap, name: str) -> bool:
    """Whether it is a key of that action, and one that menus have no use for."""
    if not isinstance(event, Key) or event.phase is not Phase.PRESS or menu_action(event):
        return False
    action = keymap.action(event.name)
    return action is not None and action.name == name


def is_click(event: Input) -> bool:
    return isinstance(event, Mouse) and event.kind == "press" and event.button == "left"
