"""Finding a skill or a spell in the shop by its name."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from textquest.canvas.canvas import Canvas
from textquest.core import limits
from textquest.core.errors import UnknownName
from textquest.core.geometry import Rect
from textquest.ui import styles
from textquest.ui.buttons import Hotspots
from textquest.ui.dialog import show_dialog
from textquest.ui.menu import Item
from textquest.ui.prompts import Prompt
from textquest.ui.shell import Shell
from textquest.ui.typed_names import matches, quoted, suggestion


class SkillPlace(NamedTuple):
    """A row in one of the shop's lists."""

    name: str
    tab: str
    row: int


class SkillSearch(NamedTuple):
    shell: Shell
    places: Callable[[], list[SkillPlace]]
    select: Callable[[SkillPlace], None]

    def draw_hint(self, canvas: Canvas, area: Rect, hotspots: Hotspots) -> None:
        x = canvas.text(area.x, area.y, "/ ", styles.TITLE)
        end = canvas.text(x, area.y, "find by name", styles.TEXT)
        hotspots.add(Rect(area.x, area.y, end - area.x, 1), self.ask)

    def ask(self) -> None:
        note = "Type a name, or a part of one."
        self.shell.push(Prompt(self.shell, "Find", "", self._look_up, limits.NAME_LENGTH, note))

    def find(self, typed: str) -> None:
        """Carry out word mode's command, which asks for a name if none follows it."""
        self._look_up(typed) if typed else self.ask()

    def _look_up(self, typed: str) -> None:
        if not typed:
            return
        first_rows: dict[tuple[str, str], SkillPlace] = {}  # A language has a row for each tongue.
        for place in self.places():
            first_rows.setdefault((place.name, place.tab), place)
        places = list(first_rows.values())
        names = [place.name for place in places]
        found = [places[at] for at in matches(typed, names)]
        found = found or [place for place in places if typed.casefold() in place.name.casefold()]
        if not found:
            raise UnknownName(
                f"there is no {quoted(typed)}. {suggestion(typed, names, '')}".strip()
            )
        if len(found) == 1:
            self.select(found[0])
        else:
            items = (Item(place.name, partial(self.select, place), place.tab) for place in found)
            show_dialog(self.shell, "Which one?", "", *items)
