"""The roster screen: a list of saved characters that narrows as the user types."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from textquest.canvas.canvas import Canvas
from textquest.canvas.text_width import clip
from textquest.chargen.character_files import read_sheet
from textquest.chargen.roster import Roster, RosterEntry
from textquest.chargen.rules.character import Character
from textquest.chargen.rules.terms import SCORES, house_star
from textquest.chargen.screens.base_screen import GeneratorScreen, draw_house_label
from textquest.chargen.screens.character_actions import CANCEL, CharacterActions
from textquest.core.errors import BadFile, UnknownName
from textquest.core.geometry import Rect
from textquest.core.text import capitalised, counted, sentence
from textquest.input.events import Input, Key, Paste
from textquest.ui import styles
from textquest.ui.buttons import Button
from textquest.ui.decorations import draw_panel
from textquest.ui.dialog import show_dialog
from textquest.ui.list_picker import ListPicker, ListRow
from textquest.ui.menu import Item
from textquest.ui.menu_input import is_enter, key_name
from textquest.ui.panels import below, draw_wrapped, split_columns
from textquest.ui.restore_backup import offer_backup
from textquest.ui.shell import Shell
from textquest.ui.text_field import TextField

LIST_KEYS = ("up", "down", "page-up", "page-down", "tab", "shift+tab")
ARMS_ROWS = 3
EXAMPLE = "Type to search:  elf bow S>20"
KEPT_IN = "Characters that you make are kept in"
HELP = """
# The roster
Typing\tFinds names, races, roles, skills, spells, equipment, events and notes.
S>20, CEL=3\tCompares a current score, a factor, age or station.
Alt-D\tClears the search.
Enter\tChooses the selected character.
"""


class RosterScreen(GeneratorScreen):
    def __init__(self, shell: Shell, verb: str = "", only: Sequence[RosterEntry] = ()) -> None:
        """List the roster, or just `only`. Enter does `verb`, or else opens a menu."""
        super().__init__(shell)
        self._verb, self._only = verb, {one.path for one in only}
        self._roster = Roster(shell.folder)
        self._field = TextField(60)
        self._rows: list[ListRow] = []
        self._picker = ListPicker(lambda: self._rows)
        self.on_uncovered()

    def on_uncovered(self) -> None:
        self._shown: tuple[RosterEntry, Character | str] | None = None
        try:
            found, self._error = self._roster.search(self._field.text), ""
        except UnknownName as error:
            found, self._error = [], sentence(str(error))
        self._found = [one for one in found if not self._only or one.path in self._only]
        self._rows = [
            ListRow(one.name, partial(self._choose, one), _role_of(one), not one.readable)
            for one in self._found
        ]

    def help(self) -> str:
        return HELP

    def buttons(self) -> Sequence[Button]:
        return [
            Button(self.arrows("↑↓"), "select"),
            Button("Enter", self._verb or "choose", self._picker.choose),
            Button("Alt-D", "clear search", partial(self.handle_other, Key("alt+d"))),
            *self.exit_buttons(),
        ]

    def handle_other(self, event: Input) -> None:
        key, before = key_name(event), self._field.text
        typed = key and key not in LIST_KEYS and not key.startswith("pad:") and not is_enter(event)
        (self._field if typed or isinstance(event, Paste) else self._picker).handle(event)
        if self._field.text != before:
            self._picker.index = 0
            self.on_uncovered()

    def draw_body(self, canvas: Canvas, room: Rect) -> None:
        left, right = split_columns(room, room.width * 9 // 20)
        title = f"{self._verb.capitalize()} whom?" if self._verb else "Roster"
        inside = draw_panel(canvas, left, "Just made" if self._only else title)
        self._field.draw(canvas, inside._replace(height=1))
        if not self._field.text:
            canvas.text(inside.x + 2, inside.y, EXAMPLE, styles.BAR_TEXT)
        count = f" {counted(len(self._found), 'character')} "
        canvas.text(inside.x, left.bottom - 1, count, styles.MUTED)
        self._picker.draw(canvas, below(inside, 2), self.on_top)
        if not self._found:
            home = "" if self.shell.hosted else f"{KEPT_IN}\n\n{self._roster.folder}"
            empty = "Nobody matches." if self._field.text else f"Nobody is here yet. {home}"
            style = styles.ALARM if self._error else styles.MUTED
            draw_wrapped(canvas, draw_panel(canvas, right).inset(0, 1), self._error or empty, style)
            return
        entry = self._found[self._picker.index]
        page, sheet = draw_panel(canvas, right, entry.name, details=True), self._sheet_of(entry)
        if isinstance(sheet, Character):
            _draw_summary(canvas, page, sheet)
            draw_house_label(canvas, right, [*sheet.sources.values()])
        else:
            style = styles.TEXT if entry.readable else styles.ALARM
            draw_wrapped(canvas, page.inset(0, 1), sheet, style)

    def _sheet_of(self, entry: RosterEntry) -> Character | str:
        if not self._shown or self._shown[0] != entry:
            try:
                sheet = read_sheet(entry.path)
            except BadFile as error:
                sheet = str(BadFile(entry.path.name, error.problem, error.line))
            self._shown = entry, sheet[:2000] if isinstance(sheet, str) else sheet
        return self._shown[1]

    def _choose(self, entry: RosterEntry) -> None:
        go_on = partial(self._offer_actions, entry.path)
        if self._verb == "delete" or not offer_backup(self.shell, entry.path, read_sheet, go_on):
            go_on()

    def _offer_actions(self, path: Path) -> None:
        actions = CharacterActions(self.shell, path)
        items = {
            "view": Item("View the sheet", actions.view),
            "advance": Item("Advance", actions.advance),
            "correct": Item("Correct the sheet", actions.correct),
            "print": Item("Print", actions.print),
            "export": Item("Export", actions.export),
            "send": Item("Send to a Quest Creator party", actions.send),
            "delete": Item("Delete", partial(actions.delete, self.on_uncovered)),
        }
        if self.shell.guest:  # A guest can't fetch files.
            del items["print"], items["export"]
        if self._verb in items and (action := items[self._verb].choose):
            action()
        else:
            name = next((one.name for one in self._found if one.path == path), path.name)
            show_dialog(self.shell, name, "", *items.values(), CANCEL)


def _role_of(entry: RosterEntry) -> str:
    """Return the role or path in a roster entry's summary, or else the race."""
    if not entry.readable:
        return "!"
    who, figures, _ = entry.summary.partition(",")
    return who.rpartition(" ")[2].lower() if figures else ""


def _draw_summary(canvas: Canvas, page: Rect, c: Character) -> None:
    rest = draw_wrapped(canvas, page, capitalised(c.summary), styles.TEXT)
    age = f"Age {c.age or '-'}{house_star(c.sources.get('ages'))}"
    station = f"station {c.station}{house_star(c.sources.get('stations'))}"
    rest = draw_wrapped(canvas, rest, f"{age}, {station}", styles.MUTED, gap=1)
    figures = [(key, c.current[key]) for key in SCORES]
    figures += [(key, c.factors[key]) for key in ("HPV", "OCV", "DCV", "ML", "MDV")]
    for at, (key, number) in enumerate(figures):
        x, y = rest.x + at % 5 * 8, rest.y + at // 5 + (at >= len(SCORES))
        canvas.text(x, y, key, styles.TITLE)
        canvas.text(x + 3, y, clip(f"{number:>3}", 4), styles.VALUE)
    rest = below(rest, 5)
    if arms := [item.name + house_star(item.source) for item in c.equipment if item.kind != "gear"]:
        after = draw_wrapped(canvas, rest._replace(height=ARMS_ROWS), ", ".join(arms), styles.VALUE)
        rest = below(rest, after.y - rest.y + 1)
    best = sorted(c.skills, key=lambda skill: -skill.level)
    lines = [(s.name + house_star(s.source), str(s.level)) for s in best]
    lines += [(s.name + house_star(s.source), "spell") for s in c.spells]
    if len(lines) > rest.height:
        lines[rest.height - 1 :] = [(f"and {len(lines) - rest.height + 1} more", "")]
    for y, (name, level) in enumerate(lines, rest.y):
        canvas.text(rest.x, y, clip(name, rest.width - len(level) - 2), styles.TEXT)
        canvas.text(rest.right - len(level), y, level, styles.VALUE)
