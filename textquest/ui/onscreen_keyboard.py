"""An on-screen keyboard, so that a pad can fill in any text field."""

from string import ascii_lowercase, ascii_uppercase, digits

from textquest.canvas.canvas import Canvas
from textquest.core.geometry import Rect
from textquest.input.events import PAD_BUTTONS, Input, Key, Mouse, Phase
from textquest.ui import styles
from textquest.ui.decorations import above_hints, draw_hints, draw_panel
from textquest.ui.menu_input import menu_action
from textquest.ui.shell import Scene, Shell
from textquest.ui.text_field import TextField

DEFAULT_CHARACTERS = ascii_uppercase + ascii_lowercase + digits + "-'.,!?:/_&()"
COLUMNS = 13
KEY_WIDTH = 4
STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
SHORTCUTS = {
    "pad:x": Key("backspace"),
    "pad:y": Key("space", " "),
    "pad:l": Key("left"),
    "pad:r": Key("right"),
}
HINTS = (
    ("(A)", "type"),
    ("(X)", "erase"),
    ("(Y)", "space"),
    ("(L) (R)", "cursor"),
    ("Start", "done"),
    ("(B)", "back"),
)


def open_keyboard(shell: Shell, key: Key) -> bool:
    """Open the keyboard for Y in a text field or A in an empty one. Return whether it opened."""
    scene = shell.stack[-1]
    field = scene.active_text()
    if not field or key.phase is not Phase.PRESS:
        return False
    if key.name != "pad:y" and (key.name != "pad:a" or field.text):
        return False
    shell.push(OnscreenKeyboard(shell, scene, field))
    return True


class OnscreenKeyboard(Scene):
    """A grid of characters that types into the scene below, as a keyboard would."""

    overlay = True
    takes_all_keys = True

    def __init__(self, shell: Shell, scene: Scene, field: TextField) -> None:
        super().__init__(shell)
        self._scene, self._field = scene, field
        letters = scene.keyboard_characters or DEFAULT_CHARACTERS
        columns = COLUMNS if len(letters) > 3 * COLUMNS else 8
        self._rows = [letters[at : at + columns] for at in range(0, len(letters), columns)]
        self._x = self._y = 0

    def draw(self, canvas: Canvas) -> None:
        box = above_hints(canvas).centred(66, 2 * len(self._rows) + 6)
        inside = draw_panel(canvas, box, getattr(self._scene, "title", ""))
        board = inside.centred(KEY_WIDTH * len(self._rows[0]) - 1, inside.height)
        self._field.draw(canvas, Rect(board.x, inside.y + 1, board.width, 1))
        for y, row in enumerate(self._rows):
            for x, letter in enumerate(row):
                chosen = (x, y) == (self._x, self._y)
                face = f"[{letter}]" if chosen else f" {letter} "
                style = styles.SELECTED if chosen else styles.TEXT
                canvas.text(board.x + KEY_WIDTH * x, inside.y + 3 + 2 * y, face, style)
        draw_hints(canvas, HINTS)

    def handle(self, event: Input) -> None:
        action = menu_action(event)
        if action == "back":
            self.shell.pop()
        elif isinstance(event, Key) and event.phase is Phase.RELEASE:
            return
        elif isinstance(event, Key) and event.name in PAD_BUTTONS and event.name != "pad:start":
            self._press(event, action)
        elif not isinstance(event, Mouse):  # Start or a real key goes to the scene below.
            self.shell.pop()
            self._scene.handle(event)

    def _press(self, button: Key, action: str | None) -> None:
        if action in STEPS:
            dx, dy = STEPS[action]
            self._y = (self._y + dy) % len(self._rows)
            length = len(self._rows[self._y])
            self._x = (min(self._x, length - 1) + dx) % length
        elif action == "confirm":
            letter = self._rows[self._y][self._x]
            self._scene.handle(Key(letter.lower(), letter))
        elif button.name in SHORTCUTS:
            self._scene.handle(SHORTCUTS[button.name])
