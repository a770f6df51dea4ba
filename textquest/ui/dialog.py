"""Scenes that show a menu in a panel, and dialogs for messages, questions and errors."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from textquest.canvas.canvas import Canvas
from textquest.canvas.text_width import wrap
from textquest.core.errors import BadFile, TextquestError
from textquest.core.geometry import Rect
from textquest.core.text import sentence
from textquest.input.events import Input, Key, Mouse
from textquest.ui import styles
from textquest.ui.decorations import Hints, above_hints, draw_hints, draw_panel
from textquest.ui.menu import Item, Menu
from textquest.ui.menu_input import menu_action
from textquest.ui.outline import Outline
from textquest.ui.shell import Scene, Shell


class MenuScene(Scene):
    """A panel with some text, a menu, and a note on the selected item."""

    title = ""
    width = 60
    back_hint = "back"
    pad_back_hint = ""  # This replaces `back_hint` where the pad's B differs from Esc.
    remove_hint = "remove"
    may_drop_padding = False  # The blank rows inside the border go if the box does not fit.

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.menu = Menu(self.items)

    @abstractmethod
    def items(self) -> Sequence[Item]: ...

    def text(self) -> str:
        return ""

    def back(self) -> None:
        self.shell.pop()

    def hints(self) -> Hints:
        item = self.menu.selected
        keyed = [each for each in self.items() if each.key and not self.shell.on_pad]
        return [
            *([(self.arrows("↑↓"), "select")] if len(self.items()) > 1 else []),
            *([(self.arrows("←→"), "change")] if item.adjust else []),
            *([("Enter", "choose")] if item.choose and not item.adjust else []),
            *([("Del", self.remove_hint)] if item.remove else []),
            *((each.key.upper(), each.label.lower()) for each in keyed),
            ("Esc", (self.shell.on_pad and self.pad_back_hint) or self.back_hint),
            ("?", "help"),
        ]

    def handle(self, event: Input) -> None:
        if menu_action(event) != "back":
            self.menu.handle(event)
        elif len(self.shell.stack) == 1 and self.shell.on_pad:  # An extra B must not quit.
            self.menu.index = len(self.items()) - 1
        elif len(self.shell.stack) > 1 or not isinstance(event, Mouse):  # No stray click quits.
            self.back()

    def draw(self, canvas: Canvas) -> None:
        self.draw_behind(canvas)
        self.draw_box(canvas, above_hints(canvas))
        draw_hints(canvas, self.hints())

    def go_back(self) -> None:
        # Where Esc leaves the game, the pad's B only closes the menu, as `back` should.
        self.handle(Key("pad:b" if self.pad_back_hint else "esc"))

    def draw_behind(self, canvas: Canvas) -> None:
        """Draw the backdrop without the menu, so that two menus never show at once."""
        if not self.overlay:
            self.draw_sky(canvas)

    def box_height(self) -> int:
        lines, notes = self._text_lines(), self._note_rows()
        return 4 + len(lines) + bool(lines) + len(self.items()) + notes + bool(notes)

    def draw_box(self, canvas: Canvas, room: Rect) -> None:
        box = room.centred(self.width, min(self.box_height(), room.height))
        padding = 0 if self.may_drop_padding and self.box_height() > room.height else 1
        inside = draw_panel(canvas, box, self.title).inset(1, padding)
        notes = self._note_rows()
        # Long text gives way to the menu, which in turn scrolls.
        lines = self._text_lines()[: max(inside.height - min(len(self.items()), 4) - 1, 0)]
        self.draw_text(canvas, inside, lines)
        top = inside.y + len(lines) + bool(lines)
        bottom = inside.bottom - notes - bool(notes)
        self.menu.draw(canvas, Rect(inside.x, top, inside.width, bottom - top))
        if isinstance(canvas, Outline):  # The menu has given each item's note.
            canvas.remove_word = self.remove_hint
            return
        note = self.shell.hide_host_paths(self.menu.selected.note)
        for y, line in enumerate(wrap(note, inside.width)[:notes], bottom + 1):
            canvas.centre(inside, y, line, styles.MUTED)

    def draw_text(self, canvas: Canvas, inside: Rect, lines: list[str]) -> None:
        if isinstance(canvas, Outline):
            canvas.say(*lines)
            return
        for y, line in enumerate(lines, inside.y):
            canvas.text(inside.x, y, line, styles.TEXT)

    def _text_lines(self) -> list[str]:
        text = self.shell.hide_host_paths(self.text())
        if self.shell.in_words:
            return text.split("\n") if text else []
        return wrap(text, self.width - 6) if text else []

    def _note_rows(self) -> int:
        notes = [item.note for item in self.items() if item.note]
        return max((len(wrap(note, self.width - 6)) for note in notes), default=0)


class Dialog(MenuScene):
    """A box with a message or a question. Choosing an answer closes the box, and then acts."""

    overlay = True
    width = 66

    def __init__(self, shell: Shell, title: str, text: str, *answers: Item) -> None:
        super().__init__(shell)
        self.title = title
        self._text = text
        self._answers = answers or (Item("OK"),)

    def text(self) -> str:
        return self._text

    def items(self) -> Sequence[Item]:
        return [item._replace(choose=partial(self._answer, item)) for item in self._answers]

    def _answer(self, item: Item) -> None:
        self.shell.pop()
        if item.choose:
            item.choose()


def show_dialog(shell: Shell, title: str, text: str, *answers: Item, first: int = 0) -> None:
    dialog = Dialog(shell, title, text, *answers)
    dialog.menu.index = first
    shell.push(dialog)


@contextmanager
def showing_errors(shell: Shell, title: str) -> Iterator[None]:
    """End the block at any `TextquestError`, and show that error in a dialog."""
    try:
        yield
    except TextquestError as error:
        show_error(shell, title, error)


def reporting_errors(shell: Shell, action: Callable[[], object]) -> Callable[[], None]:
    """Return `action`, made to show any `BadFile` that it raises."""

    def attempt() -> None:
        try:
            action()
        except BadFile as error:
            show_error(shell, "That didn't work", error)

    return attempt


def show_error(shell: Shell, title: str, error: Exception) -> None:
    text = str(error)
    shell.push(Dialog(shell, title, text if "/" in text.split(":")[0] else sentence(text)))
