"""Every table, to read, and to copy for editing."""

import re
from collections.abc import Sequence
from functools import partial

from textquest.canvas.canvas import Canvas
from textquest.canvas.text_width import pad, width, wrap
from textquest.chargen.rules.rule_book import HOUSE, mark
from textquest.chargen.screens.active_tables import Study
from textquest.chargen.screens.base_screen import HOUSE_LABEL, HOUSE_STYLE, Screen, choose
from textquest.chargen.screens.reader import WIDTH, Reader
from textquest.chargen.tables.table_files import TABLES, Shelf, copy_for_editing
from textquest.core.errors import BadFile
from textquest.core.geometry import Rect
from textquest.core.text import counted
from textquest.input.events import Input
from textquest.ui import styles
from textquest.ui.buttons import Button
from textquest.ui.decorations import draw_panel
from textquest.ui.dialog import show_error
from textquest.ui.list_picker import ListPicker, ListRow
from textquest.ui.panels import draw_wrapped, split_columns
from textquest.ui.shell import Shell

ROOM = WIDTH - 4
LONGEST_CELL = 26  # A column with more than this is prose, and is wrapped.
LEAST_PROSE = 34
HEADS = {
    "next_level_factor": "Factor",
    "max_el": "Maximum",
    "characteristic": "Scores",
    "change": "By",
    "gift_from": "At",
}
MEANINGS = {
    "published": "Published: from the book.",
    "variant": "Variant: Burton Choinski's.",
    "generator": "Generator: from Scott Adams'.",
    "inferred": "Inferred: from published sheets.",
    HOUSE: "* House: ours, not the official rule.",
}
REPLACING = "If you own the book, press C for a copy to fill in with its figures."


class Charts(Screen):
    def __init__(self, shell: Shell, study: Study) -> None:
        super().__init__(shell)
        self._shelf, self._texts = study.shelf, study.texts
        rows = [
            ListRow(t.title, partial(self._read, n), self._origin(n)) for n, t in TABLES.items()
        ]
        self._picker = ListPicker(lambda: rows)

    @property
    def _table(self) -> str:
        return list(TABLES)[self._picker.index]

    def help(self) -> str:
        return self._texts("help", "sources") + "\n"

    def buttons(self) -> Sequence[Button]:
        return [
            Button(self.arrows("↑↓"), "select"),
            Button("Enter", "read", self._picker.choose),
            *[Button("C", "copy to edit", self._copy)] * (not self.shell.hosted),
            *self.ways_out(),
        ]

    def handle_other(self, event: Input) -> None:
        self._picker.handle(event)

    def draw_room(self, canvas: Canvas, room: Rect) -> None:
        left, right = split_columns(room, 39)
        self._picker.draw(canvas, draw_panel(canvas, left, "Charts"), self.on_top)
        table, shelf = self._table, self._shelf
        rest = draw_panel(canvas, right, TABLES[table].title).inset(0, 1)
        rest = draw_wrapped(canvas, rest, self._texts("charts", table), styles.TEXT, gap=1)
        for source in shelf.sources(table):
            rest = draw_wrapped(
                canvas, rest, MEANINGS[source], HOUSE_STYLE if mark(source) else styles.VALUE
            )
        own = shelf.own.get(f"{table}.csv")
        words = f"\n{counted(len(shelf.rows(table)), 'row')}, in {own or f'{table}.csv'}."
        if HOUSE in shelf.sources(table) and not own and not self.shell.hosted:
            words += f" {REPLACING}"
        draw_wrapped(canvas, rest, words, styles.MUTED)

    def _origin(self, table: str) -> str:
        sources = self._shelf.sources(table)
        return ("mixed" if len(sources) > 1 else "".join(sources)) + "*" * (HOUSE in sources)

    def _read(self, table: str) -> None:
        heading, lines = lay_out(self._shelf, table)
        sources = self._shelf.sources(table)
        title = f"{TABLES[table].title} ({', '.join(sources)})"
        foot = HOUSE_LABEL * (HOUSE in sources)
        self.shell.push(Reader(self.shell, title, "\n".join(lines), heading, foot))

    def _copy(self) -> None:
        try:
            path = copy_for_editing(self.shell.folder, f"{self._table}.csv")
        except BadFile as fault:
            show_error(self.shell, "Not copied", fault)
            return
        advice = (
            "Edit it in a spreadsheet or a text editor, and set the source of each row that you "
            "take from the book to published. Delete the file to go back to ours."
        )
        choose(self.shell, "Your own table", f"Your copy is\n{path.absolute()}\n\n{advice}")


def lay_out(shelf: Shelf, table: str) -> tuple[list[str], list[str]]:
    """A heading and its lines. Prose goes beside the figures if there is room, or else below."""
    rows, mixed = shelf.rows(table), len(shelf.sources(table)) > 1
    columns = {
        HEADS.get(head) or (head[0].upper() + head[1:]): [
            row.text(head.lower()).replace(" + ", ", ") for row in rows
        ]
        for head in TABLES[table].heads.split()
    }
    if mixed:
        columns["Source"] = [row.text("source") + mark(row.text("source")) for row in rows]
    prose = [
        head for head, cells in columns.items() if max(map(width, ["", *cells])) > LONGEST_CELL
    ]
    grid = [_column(head, cells) for head, cells in columns.items() if head not in prose]
    gap = "  " if sum(width(column[0]) + 2 for column in grid) - 2 <= ROOM else " "
    upper, lower, *starts = (gap.join(cells) for cells in zip(*grid, strict=True))
    beside = len(prose) == 1 and ROOM - width(lower) >= LEAST_PROSE
    lines = []
    for at, start in enumerate(starts):
        if beside:
            for line in wrap(columns[prose[0]][at], ROOM - width(lower) - 2):
                lines.append(f"{start}  {line}")
                start = " " * width(start)
        else:
            lines.append(start.rstrip())
            for head in prose:
                text = f"{head}: " * (len(prose) > 1) + columns[head][at]
                lines += (f"    {line}" for line in wrap(text, ROOM - 4))
            lines += [""] * bool(prose)
    return [*[upper] * bool(upper.strip()), lower + (f"  {prose[0]}" if beside else "")], lines


def _column(head: str, cells: list[str]) -> list[str]:
    """Two lines of heading and the cells, all of one width. Numbers go to the right."""
    upper, _, lower = head.rpartition("_")
    texts = [upper, lower, *cells]
    room = max(map(width, texts))
    if all(re.fullmatch(r"[-+\d.,]*", cell) for cell in cells):
        return [text.rjust(room) for text in texts]
    return [pad(text, room) for text in texts]
