"""The screen for entering a password of any game."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from textquest.canvas.canvas import Canvas
from textquest.canvas.text_width import wrap
from textquest.core.errors import BadFile, BadPassword
from textquest.core.game import Setup
from textquest.core.geometry import Rect
from textquest.core.pack import Pack
from textquest.core.password import ALPHABET, extract
from textquest.core.text import sentence
from textquest.input.events import Input, Key, Mouse, Paste
from textquest.play.frontend import Frontend
from textquest.play.level_start import start_from_password
from textquest.ui import styles
from textquest.ui.decorations import above_hints, draw_hints, draw_panel
from textquest.ui.dialog import show_error
from textquest.ui.menu_input import is_click, menu_action
from textquest.ui.shell import Scene, Shell
from textquest.ui.text_field import TextField

ADVICE = "Type or paste it. Case, spaces and hyphens don't matter."
PAD_ADVICE = "Press (Y) to spell it. The hyphens don't matter."
BUTTON = "  Go  "

# The list of games supplies this function, which raises `BadPassword` for a typo.
PasswordLookup = Callable[[str, Path, Pack | None], tuple[Frontend[Any], Setup]]


class PasswordBox(Scene):
    title = "Enter a password"
    keyboard_characters = ALPHABET

    def __init__(self, shell: Shell, look_up: PasswordLookup, pack: Pack | None = None) -> None:
        super().__init__(shell)
        self._look_up, self._pack = look_up, pack
        self._field = TextField(max_length=200, tidy=str.upper)
        self._error = ""
        self._button = Rect(0, 0, 0, 0)

    def active_text(self) -> TextField:
        return self._field

    def draw(self, canvas: Canvas) -> None:
        self.draw_sky(canvas)
        inside = draw_panel(canvas, above_hints(canvas).centred(62, 8), self.title)
        row = inside.centred(40, 1)._replace(y=inside.y + 1)
        self._field.draw(canvas, row._replace(width=32))
        self._button = Rect(row.right - len(BUTTON), row.y, len(BUTTON), 1)
        canvas.text(self._button.x, row.y, BUTTON, styles.SELECTED)
        advice = PAD_ADVICE if self.shell.on_pad else ADVICE
        for y, line in enumerate(wrap(self._error or advice, inside.width)[:2], row.y + 2):
            canvas.centre(inside, y, line, styles.ALARM if self._error else styles.MUTED)
        draw_hints(canvas, [("Enter", "go"), ("Alt-D", "clear"), ("Esc", "back")])

    def handle(self, event: Input) -> None:
        typing = isinstance(event, Key) and event.name == "space"
        action = None if typing else menu_action(event)
        if isinstance(event, Mouse) and is_click(event) and self._button.contains(event.x, event.y):
            action = "confirm"
        if action == "back":
            self.shell.pop()
        elif action == "confirm":
            self._submit()
        else:
            if isinstance(event, Paste):  # The words and marks around the password are dropped.
                event = event._replace(text=extract(event.text))
            before = self._field.text
            self._field.handle(event)
            if self._field.text != before:
                self._error = ""

    def _read(self, text: str) -> tuple[Frontend[Any], Setup]:
        shell = self.shell
        try:
            return self._look_up(text, shell.folder, self._pack)
        except BadPassword:
            if not (shell.shelf and shell.shelf.fetch_for_password(text)):
                raise
        return self._look_up(text, shell.folder, None)

    def _submit(self) -> None:
        try:
            frontend, setup = self._read(self._field.text)
            frontend.kit.begin(setup)  # A pack's folder may have a mistake in this level.
        except BadFile as error:
            show_error(self.shell, "This pack has a mistake in it", error)
            return
        except BadPassword as error:
            self._error = sentence(str(error))
            # Drop any words around the password, so that only it is left to be corrected.
            if (password := extract(self._field.text)) not in ("", self._field.text.strip()):
                self._field.clear()
                self._field.insert(password)
            return
        self.shell.pop()
        start_from_password(self.shell, frontend, setup)
