"""The dialog that tells a quest's story under the party's portraits."""

from collections.abc import Callable

from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.canvas.text_width import clip
from textquest.core.geometry import Rect
from textquest.games.tactics.pictures import PORTRAIT_HEIGHT, PORTRAIT_WIDTH, draw_portrait, picture
from textquest.games.tactics.rules.party import Party
from textquest.games.tactics.screens.palette import DAWN
from textquest.ui import styles
from textquest.ui.menu import Item
from textquest.ui.outline import Outline
from textquest.ui.paged_dialog import PagedDialog
from textquest.ui.shell import Shell

PORTRAIT_ROWS = PORTRAIT_HEIGHT + 1


def draw_portraits(canvas: Canvas, room: Rect, party: Party, appearance: Appearance) -> list[Rect]:
    """Draw a row of the party's portraits and names, and return the area of each."""
    if isinstance(canvas, Outline):
        return []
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


class StoryDialog(PagedDialog):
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
        super().__init__(shell, title, text, *answers)
        self._party, self._back = party, back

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
