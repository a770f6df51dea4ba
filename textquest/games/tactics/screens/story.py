"""The dialog that tells a quest's story under the party's portraits."""

from collections.abc import Callable
from functools import partial

from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.canvas.text_width import clip, wrap
from textquest.core.geometry import Rect
from textquest.games.tactics.pictures import PORTRAIT_HEIGHT, PORTRAIT_WIDTH, draw_portrait, picture
from textquest.games.tactics.rules.party import Party
from textquest.games.tactics.screens.palette import DAWN
from textquest.ui import styles
from textquest.ui.dialog import Dialog
from textquest.ui.menu import Item
from textquest.ui.shell import Shell

BOX_ROWS = 23  # The smallest window has this many rows for the dialog.
MIN_LAST_PAGE_LINES = 3
PORTRAIT_ROWS = PORTRAIT_HEIGHT + 1


def draw_portraits(canvas: Canvas, room: Rect, party: Party, appearance: Appearance) -> list[Rect]:
    """Draw a row of the party's portraits and names, and return the area of each."""
    stride = min((room.width + 1) // len(party.heroes), PORTRAIT_WIDTH + 3)
    left = room.x + (room.width - stride * (len(party.heroes) - 1) - PORTRAIT_WIDTH) // 2
    places = []
    for number, hero in enumerate(party.heroes):
        place = Rect(left + number * stride, room.y, PORTRAIT_WIDTH, PORTRAIT_ROWS)
        canvas.fill(place, styles.PANEL)
        draw_portrait(canvas, place.x, place.y, picture(hero.picture), appearance)
        canvas.centre(place, place.bottom - 1, clip(hero.name, place.width), styles.TITLE)
        places.append(place)
    return places


def _page_end(lines: list[str], room: int) -> int:
    """Return the line that ends a page: a paragraph break, if one is in its second half."""
    last = min(room, len(lines) - MIN_LAST_PAGE_LINES)
    return next((at for at in range(last, room // 2, -1) if not lines[at].strip()), last)


class StoryDialog(Dialog):
    """A dialog of story text, which is split into pages if it is long."""

    overlay = False
    width = 76
    sky = DAWN

    def __init__(
        self,
        shell: Shell,
        title: str,
        text: str,
        party: Party,
        *answers: Item,
        back: Callable[[], None] | None = None,
    ) -> None:
        super().__init__(shell, title, text.strip(), *answers)
        self._party, self._back = party, back
        if (over := self.box_height() - BOX_ROWS) > 0:
            lines = wrap(text.strip(), self.width - 6)
            end = _page_end(lines, room=len(lines) - over)
            rest = partial(
                StoryDialog, shell, title, "\n".join(lines[end:]), party, *answers, back=back
            )
            read_on = Item("Read on", lambda: shell.push(rest()))
            super().__init__(shell, title, "\n".join(lines[:end]).strip(), read_on)

    def back(self) -> None:
        (self._back or self.shell.pop)()

    def draw_box(self, canvas: Canvas, room: Rect) -> None:
        spare = room.height - self.box_height() - PORTRAIT_ROWS
        if spare >= 0:
            portraits = room._replace(y=room.y + spare // 2)
            draw_portraits(canvas, portraits, self._party, self.shell.appearance)
            top = portraits.y + PORTRAIT_ROWS + (spare > 0)
            room = Rect(room.x, top, room.width, self.box_height())
        super().draw_box(canvas, room)
