"""Boxes that ask for one line of text, or for several."""

from collections.abc import Callable, Sequence

from textquest.canvas.canvas import Canvas
from textquest.canvas.text_width import wrap
from textquest.core.errors import TextquestError
from textquest.core.geometry import Rect
from textquest.core.text import sentence
from textquest.input.events import Input, Key, Paste
from textquest.ui import styles
from textquest.ui.buttons import Button
from textquest.ui.menu_input import is_enter, key_name
from textquest.ui.outline import Outline
from textquest.ui.popup import PopupBox
from textquest.ui.shell import Shell
from textquest.ui.text_area import TextArea
from textquest.ui.text_field import TextField

WIDTH = 60
ERROR_ROWS = 6


class Prompt(PopupBox):
    """A box that asks for a line of text. The first thing typed replaces the offered text."""

    takes_all_keys = True

    def __init__(
        self,
        shell: Shell,
        title: str,
        text: str,
        then: Callable[[str], object],
        max_length: int,
        note: str = "",
        cancellable: bool = True,
    ) -> None:
        """Ask for text for `then`. If `then` raises a `TextquestError`, show it and ask again.

        Unless the prompt is `cancellable`, `then` gets the text however the box closes.
        """
        super().__init__(shell, title)
        self.field = TextField(max_length, text=text)
        self._then = then
        self._lines = wrap(note, WIDTH) if note else []
        self._cancellable = cancellable
        self._is_default_selected = bool(text)
        self._error: list[str] = []

    def active_text(self) -> TextField:
        return self.field

    def size(self) -> tuple[int, int]:
        return WIDTH, len(self._lines) + bool(self._lines) + 1 + len(self._error)

    def buttons(self) -> Sequence[Button]:
        cancel = [Button("Esc", "cancel", self.back)] * self._cancellable
        return [Button("Enter", "OK", self._accept), *self.field.buttons(), *cancel]

    def draw_inside(self, canvas: Canvas, inside: Rect) -> None:
        self.field.draw(canvas, inside._replace(height=1))
        is_short = len(self.field.text) < inside.width // 2
        if self._is_default_selected and is_short and not self.shell.in_words:
            canvas.text(inside.x + 1, inside.y, self.field.text, styles.SELECTED)
        for y, line in enumerate(self._lines, inside.y + 2):
            canvas.text(inside.x, y, line, styles.MUTED)
        for y, line in enumerate(self._error, inside.bottom - len(self._error)):
            canvas.text(inside.x, y, line, styles.ALARM)

    def handle_other(self, event: Input) -> None:
        if is_enter(event):
            self._accept()
            return
        text = event.text if isinstance(event, Key) and key_name(event) else ""
        keyed = text and text.isprintable()
        if self._is_default_selected and (keyed or isinstance(event, Paste)):
            self.field.clear()
        before = self.field.text, self.field.cursor
        self.field.handle(event)
        if key_name(event) or before != (self.field.text, self.field.cursor):
            self._is_default_selected, self._error = False, []

    def close(self) -> None:
        if not self._cancellable:
            self._then(self.field.text.strip())

    def _accept(self) -> None:
        self.shell.pop()
        try:
            if self._cancellable:
                self._then(self.field.text.strip())
        except TextquestError as refusal:
            reason = sentence(self.shell.hide_host_paths(str(refusal)))
            self._error = wrap(reason, WIDTH)[:ERROR_ROWS]
            self._is_default_selected = True
            self.shell.push(self)


class TextAreaPrompt(PopupBox):
    """A box that edits a long text. `then` gets the text however it closes, even by a hang-up."""

    takes_all_keys = True

    def __init__(
        self,
        shell: Shell,
        title: str,
        text: str,
        then: Callable[[str], object],
        max_length: int,
        note: str = "",
    ) -> None:
        super().__init__(shell, title)
        self.area = TextArea(text, max_length)
        self._then = then
        self._note = wrap(note, 70) if note else []
        self._is_one_paragraph = max_length <= 280  # In one paragraph, Enter ends the text.

    def describe_in(self, outline: Outline) -> None:
        outline.say(self.title, " ".join(self._note))

    def active_text(self) -> TextArea:
        return self.area

    def size(self) -> tuple[int, int]:
        return 70, (4 if self._is_one_paragraph else 14) + 2 + len(self._note)

    def buttons(self) -> Sequence[Button]:
        if self._is_one_paragraph:
            return [Button("Enter", "done", self.back), *self.area.buttons()]
        return [Button("Enter", "new line"), *self.area.buttons(), Button("Esc", "done", self.back)]

    def draw_inside(self, canvas: Canvas, inside: Rect) -> None:
        area, rows = self.area, inside.height - 2 - len(self._note)
        area.draw(canvas, inside._replace(height=rows))
        full = len(area.text) >= area.max_length
        count = f"{len(area.text):,} of {area.max_length:,} characters" + ": the limit" * full
        style = styles.ALARM if full else styles.MUTED
        canvas.text(inside.right - len(count), inside.y + rows, count, style)
        for y, line in enumerate(self._note or ["Type or paste."], inside.y + rows + 1):
            canvas.text(inside.x, y + bool(self._note), line, styles.MUTED)

    def handle_other(self, event: Input) -> None:
        ends_at_enter = self._is_one_paragraph or self.shell.in_words
        if is_enter(event) and (ends_at_enter or key_name(event) != "enter"):
            self.back()
        elif self._is_one_paragraph and isinstance(event, Paste):
            self.area.insert(" ".join(event.text.split()))
        else:
            self.area.handle(event)

    def close(self) -> None:
        self._then("\n".join(line.rstrip() for line in self.area.text.strip().split("\n")))
