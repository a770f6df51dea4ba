"""The screen for choosing a built-in party, or one of the player's own."""

from collections.abc import Callable, Sequence
from functools import partial

from textquest.canvas.canvas import Canvas
from textquest.canvas.text_width import clip
from textquest.core.errors import BadFile
from textquest.core.geometry import Rect
from textquest.games.tactics.files import parties
from textquest.games.tactics.rules.party import Party
from textquest.games.tactics.screens.descriptions import SHORT_STATS
from textquest.games.tactics.screens.story import PORTRAIT_ROWS, draw_portraits
from textquest.games.tactics.screens.tabbed_screen import MAX_SIZE, TabbedScreen, draw_message
from textquest.games.tactics.screens.user_files import open_user_file
from textquest.ui import styles
from textquest.ui.decorations import draw_panel
from textquest.ui.list_picker import ListRow
from textquest.ui.outline import Outline
from textquest.ui.panels import below, split_columns
from textquest.ui.shell import Shell

TABS = {"Unequipped": "_UN", "Equipped": "_EQ", "Your own": ""}
NOTES = ("They come with gold to spend in town.", "Their shopping is already done.", "")
NONE_YET = "Parties that you save in town appear here, as do .pty files in"
SUGGESTION = "The best party to begin with."


class PartyList(TabbedScreen):
    largest = (MAX_SIZE[0], 22)

    def __init__(self, shell: Shell, take: Callable[[Party], None]) -> None:
        super().__init__(shell)
        self._take = take
        self._parties: list[tuple[str, Party | BadFile]] = []
        self.select_tab(0)

    def tabs(self) -> Sequence[str]:
        return list(TABS)

    def select_tab(self, tab: int) -> None:
        super().select_tab(tab)
        if ending := list(TABS.values())[tab]:
            ids = [name for name in parties.party_ids() if name.endswith(ending)]
            ids.sort(key=lambda name: name.removesuffix(ending) not in parties.SUGGESTED_PARTY)
            self._parties = [(name, parties.built_in_party(name)) for name in ids]
        else:
            self.shell.writer.finish()
            found = parties.USER_PARTIES.read_all(self.shell.folder)
            self._parties = [(path.name, party) for path, party in found.items()]

    def on_uncovered(self) -> None:
        self.reload_tab()

    def rows(self) -> Sequence[ListRow]:
        open_file = partial(open_user_file, self.shell, parties.USER_PARTIES, "party")
        return [
            ListRow(name, partial(open_file, name, self._take), "!", True)
            if isinstance(party, BadFile)
            else ListRow(party.name, partial(self._take, party), self._size(party))
            for name, party in self._parties
        ]

    def _size(self, party: Party) -> str:
        return f"{len(party.heroes)}" + " in the party" * self.shell.in_words

    def draw_content(self, canvas: Canvas, room: Rect) -> None:
        left, right = split_columns(below(room, PORTRAIT_ROWS + 1), 26)
        self.picker.draw(canvas, draw_panel(canvas, left, "Pick a party").inset(0, 1), self.on_top)
        if not self._parties:
            text = f"{NONE_YET}\n\n{parties.USER_PARTIES.folder(self.shell.folder)}"
            draw_message(canvas, right, text)
            return
        name, party = self._parties[self.picker.index]
        if isinstance(party, BadFile):
            draw_message(canvas, right, party, name)
            return
        portraits = room._replace(y=left.y - PORTRAIT_ROWS)
        draw_portraits(canvas, portraits, party, self.shell.appearance)
        inside = draw_panel(
            canvas, right, f"{party.name}, {party.gold:,} gold", details=True
        ).inset(0, 1)
        _draw_stats(canvas, inside, party)
        note = SUGGESTION if name == parties.SUGGESTED_PARTY else NOTES[self.tab] or name
        canvas.centre(inside, inside.bottom - 1, clip(note, inside.width), styles.VALUE)


def _draw_stats(canvas: Canvas, area: Rect, party: Party) -> None:
    if isinstance(canvas, Outline):
        for y, hero in enumerate(party.heroes, area.y):
            canvas.text(area.x, y, f"{hero.name}, {hero.race} {hero.hero_class}.", styles.TEXT)
        return
    heads = "".join(f" {name}" for name in SHORT_STATS)
    numbers = area.right - len(heads)
    canvas.text(numbers, area.y, heads, styles.MUTED)
    for y, hero in enumerate(party.heroes, area.y + 1):
        room = numbers - area.x - 10
        kind = f"{hero.race} {hero.hero_class}"
        canvas.text(area.x, y, clip(hero.name, 9), styles.TITLE)
        kind = kind if len(kind) <= room else hero.hero_class
        canvas.text(area.x + 10, y, clip(kind, room), styles.MUTED)
        canvas.text(numbers, y, "".join(f"{stat:>4}" for stat in hero.stats), styles.TEXT)
