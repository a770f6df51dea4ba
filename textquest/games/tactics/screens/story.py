"""A page of story, under the faces of the party."""

from collections.abc import Callable

from textquest.canvas.canvas import Canvas
from textquest.canvas.look import Look
from textquest.canvas.width import clip, wrap
from textquest.core.geometry import Rect
from textquest.games.tactics.pictures import PORTRAIT_HEIGHT, PORTRAIT_WIDTH, draw_portrait, picture
from textquest.games.tactics.rules.party import Party
from textquest.games.tactics.screens.palette import DAWN
from textquest.ui import styles
from textquest.ui.dialog import Dialog
from textquest.ui.menu import Item
from textquest.ui.shell import Shell

PAGE_LINES = 13
FACE_ROWS = PORTRAIT_HEIGHT + 1


def draw_faces(canvas: Canvas, room: Rect, party: Party, look: Look) -> list[Rect]:
    """A row of portraits with their names. Returns where each is."""
    stride = min((room.width + 1) // len(party.heroes), PORTRAIT_WIDTH + 3)
    left = room.x + (room.width - stride * (len(party.heroes) - 1) - PORTRAIT_WIDTH) // 2
    places = []
    for number, hero in enumerate(party.heroes):
        place = Rect(left + number * stride, room.y, PORTRAIT_WIDTH, FACE_ROWS)
        canvas.fill(place, styles.PANEL)
        draw_portrait(canvas, place.x, place.y, picture(hero.picture), look)
        canvas.centre(place, place.bottom - 1, clip(hero.name, place.width), styles.TITLE)
        places.append(place)
    return places


class Tale(Dialog):
    """A long one is told a page at a time."""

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
        lines = wrap(text.strip(), self.width - 6)
        if rest := "\n".join(lines[PAGE_LINES:]).strip():
            last = answers
            answers = (
                Item(
                    "Read on", lambda: shell.push(Tale(shell, title, rest, party, *last, back=back))
                ),
            )
        super().__init__(shell, title, "\n".join(lines[:PAGE_LINES]).strip(), *answers)
        self._party, self._back = party, back

    def back(self) -> None:
        (self._back or self.shell.pop)()

    def draw_box(self, canvas: Canvas, room: Rect) -> None:
        spare = room.height - self.box_height() - FACE_ROWS
        if spare >= 0:
            faces = room._replace(y=room.y + spare // 2)
            draw_faces(canvas, faces, self._party, self.shell.look)
            room = Rect(room.x, faces.y + FACE_ROWS + (spare > 0), room.width, self.box_height())
        super().draw_box(canvas, room)
