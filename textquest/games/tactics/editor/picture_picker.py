"""A pop-up for choosing a picture from pages of portraits."""

from collections.abc import Callable, Sequence
from functools import partial

from textquest.canvas.canvas import Canvas
from textquest.canvas.text_width import clip, pad
from textquest.core.geometry import Rect, clamp
from textquest.games.tactics.pictures import PORTRAIT_HEIGHT, PORTRAIT_WIDTH, draw_portrait, picture
from textquest.input.events import Input
from textquest.ui import form_fields, styles
from textquest.ui.buttons import Button
from textquest.ui.forms import FormRow
from textquest.ui.menu_input import menu_action, wheel_step
from textquest.ui.popup import PopupBox
from textquest.ui.shell import Shell

COLUMNS, ROWS = 5, 2
PAGE = COLUMNS * ROWS
FRAME_WIDTH, FRAME_HEIGHT = PORTRAIT_WIDTH + 3, PORTRAIT_HEIGHT + 2
STEPS = {
    "left": -1,
    "right": 1,
    "up": -COLUMNS,
    "down": COLUMNS,
    "page-up": -PAGE,
    "page-down": PAGE,
}


class PicturePicker(PopupBox):
    def __init__(
        self, shell: Shell, names: Sequence[str], at: str, take: Callable[[str], object]
    ) -> None:
        super().__init__(shell, "Pick a picture")
        self._names, self._take = names, take
        self._index = names.index(at) if at in names else 0

    def size(self) -> tuple[int, int]:
        return COLUMNS * FRAME_WIDTH - 1, ROWS * FRAME_HEIGHT + 1

    def buttons(self) -> Sequence[Button]:
        page, last = self._index // PAGE, (len(self._names) - 1) // PAGE
        return [
            Button(self.arrows("←↑↓→"), "select"),
            Button("PgUp", "previous", partial(self._step, -PAGE), page > 0),
            Button("PgDn", "more", partial(self._step, PAGE), page < last),
            Button("Enter", "choose", lambda: self._choose(self._index)),
            Button("Esc", "back", self.back),
        ]

    def draw_inside(self, canvas: Canvas, inside: Rect) -> None:
        first = self._index // PAGE * PAGE
        for at, name in enumerate(self._names[first : first + PAGE], first):
            row, column = divmod(at - first, COLUMNS)
            x, y = inside.x + column * FRAME_WIDTH, inside.y + row * FRAME_HEIGHT
            frame = Rect(x, y, FRAME_WIDTH - 1, FRAME_HEIGHT - 1)
            draw_portrait(canvas, x + 1, y, picture(name), self.shell.appearance)
            marker, style = ("▸", styles.SELECTED) if at == self._index else (" ", styles.MUTED)
            words = pad(clip(marker + caption(name), frame.width), frame.width)
            canvas.text(x, frame.bottom - 1, words, style)
            self.hotspots.add(frame, partial(self._choose, at))
        pages = f"Page {first // PAGE + 1} of {(len(self._names) - 1) // PAGE + 1}"
        canvas.centre(inside, inside.bottom - 1, pages, styles.VALUE)

    def handle_other(self, event: Input) -> None:
        action = menu_action(event) or ""
        if action == "confirm":
            self._choose(self._index)
        else:
            self._step(PAGE * wheel_step(event) or STEPS.get(action, 0))

    def _step(self, step: int) -> None:
        self._index = clamp(self._index + step, 0, len(self._names) - 1)

    def _choose(self, at: int) -> None:
        self.shell.pop()
        self._take(self._names[at])


def caption(name: str) -> str:
    return name.replace("-", " ").title()


def picture_row(
    shell: Shell, value: str, put: Callable[[str], object], names: Sequence[str], note: str = ""
) -> FormRow:
    entry = form_fields.choice(shell, "Picture", value, put, {n: caption(n) for n in names}, note)
    return entry._replace(choose=lambda: shell.push(PicturePicker(shell, names, value, put)))
