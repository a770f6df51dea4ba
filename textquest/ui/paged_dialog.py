"""A dialog for a story, which is split into pages if it is long."""

from collections.abc import Sequence

from textquest.canvas.text_width import wrap
from textquest.core.limits import SMALLEST_SCREEN
from textquest.ui.dialog import Dialog
from textquest.ui.menu import Item
from textquest.ui.shell import Shell

BOX_ROWS = SMALLEST_SCREEN[1] - 1  # The hints take the last row.
MIN_LAST_PAGE_LINES = 3


class PagedDialog(Dialog):
    overlay = False

    def __init__(self, shell: Shell, title: str, text: str, *answers: Item) -> None:
        super().__init__(shell, title, "", *answers)
        self._show(text)

    def items(self) -> Sequence[Item]:
        return [Item("Read on", lambda: self._show(self._rest))] if self._rest else super().items()

    def _show(self, text: str) -> None:
        self._text, self._rest = text.strip(), ""
        if (over := self.box_height() - BOX_ROWS) > 0 and not self.shell.in_words:
            lines = wrap(self._text, self.width - 6)
            end = _page_end(lines, room=len(lines) - over)
            self._text, self._rest = "\n".join(lines[:end]).strip(), "\n".join(lines[end:])


def _page_end(lines: list[str], room: int) -> int:
    """Return the line that ends a page: a paragraph break, if one is in its second half."""
    last = min(room, len(lines) - MIN_LAST_PAGE_LINES)
    return next((at for at in range(last, room // 2, -1) if not lines[at].strip()), last)
