"""The Charts screen, where each of the generator's tables can be read or copied for editing."""

import re
from collections.abc import Sequence

from textquest.canvas.canvas import Canvas
from textquest.canvas.text_width import pad, width, wrap
from textquest.chargen.rules.terms import HOUSE, house_star
from textquest.chargen.screens.active_tables import ActiveTables
from textquest.chargen.screens.base_screen import HOUSE_STYLE, GeneratorScreen
from textquest.chargen.screens.text_viewer import WIDTH, TextViewer
from textquest.chargen.tables.table_files import TABLES, TableFiles, copy_for_editing
from textquest.core.errors import BadFile
from textquest.core.geometry import Rect
from textquest.core.text import capitalised, counted
from textquest.input.events import Input
from textquest.ui import styles
from textquest.ui.buttons import Button
from textquest.ui.decorations import draw_panel
from textquest.ui.dialog import show_dialog, show_error
from textquest.ui.list_picker import ListPicker, ListRow
from textquest.ui.panels import draw_wrapped, split_columns
from textquest.ui.shell import Shell

TEXT_WIDTH = WIDTH - 4
MAX_CELL_WIDTH = 26  # A wider column is prose, and is wrapped.
MIN_PROSE_WIDTH = 34
HEADINGS = {
    "next_level_factor": "Factor",
    "max_el": "Maximum",
    "characteristic": "Scores",
    "change": "By",
    "gift_from": "At",
}
SOURCE_MEANINGS = {
    "published": "Published: from the book.",
    "variant": "Variant: Burton Choinski's.",
    "generator": "Generator: from Scott Adams'.",
    "inferred": "Inferred: from published sheets.",
    HOUSE: "* House: ours, not the official rule.",
}
COPY_ADVICE = "If you own the book, press C for a copy to fill in with its figures."


class TableViewer(GeneratorScreen):
    def __init__(self, shell: Shell, tables: ActiveTables) -> None:
        super().__init__(shell)
        self._files, self._texts = tables.files, tables.texts
        rows = []
        for name, schema in TABLES.items():
            sources = self._files.sources(name)
            source = "mixed" if len(sources) > 1 else "".join(sources)
            rows.append(ListRow(schema.title, self._read, source + "*" * (HOUSE in sources)))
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
            *self.exit_buttons(),
        ]

    def handle_other(self, event: Input) -> None:
        self._picker.handle(event)

    def draw_body(self, canvas: Canvas, room: Rect) -> None:
        left, right = split_columns(room, 39)
        self._picker.draw(canvas, draw_panel(canvas, left, "Charts"), self.on_top)
        table, files = self._table, self._files
        rest = draw_panel(canvas, right, TABLES[table].title, details=True).inset(0, 1)
        rest = draw_wrapped(canvas, rest, self._texts("charts", table), styles.TEXT, gap=1)
        for source in files.sources(table):
            style = HOUSE_STYLE if source == HOUSE else styles.VALUE
            rest = draw_wrapped(canvas, rest, SOURCE_MEANINGS[source], style)
        own = files.own.get(f"{table}.csv")
        words = f"\n{counted(len(files.rows(table)), 'row')}, in {own or f'{table}.csv'}."
        if HOUSE in files.sources(table) and not own and not self.shell.hosted:
            words += f" {COPY_ADVICE}"
        draw_wrapped(canvas, rest, words, styles.MUTED)

    def _read(self) -> None:
        heading, lines = lay_out_table(self._files, table := self._table)
        sources = self._files.sources(table)
        title = f"{TABLES[table].title} ({', '.join(sources)})"
        self.shell.push(TextViewer(self.shell, title, "\n".join(lines), HOUSE in sources, heading))

    def _copy(self) -> None:
        try:
            path = copy_for_editing(self.shell.folder, f"{self._table}.csv")
        except BadFile as error:
            show_error(self.shell, "Not copied", error)
            return
        advice = (
            "Edit it in a spreadsheet or a text editor, and set the source of each row that you "
            "take from the book to published. Delete the file to go back to ours."
        )
        show_dialog(self.shell, "Your own table", f"Your copy is\n{path.absolute()}\n\n{advice}")


def lay_out_table(files: TableFiles, table: str) -> tuple[list[str], list[str]]:
    """Return a table's heading and body as lines. Prose goes beside the figures if it fits."""
    rows, mixed = files.rows(table), len(files.sources(table)) > 1
    schema = TABLES[table]
    used = (head for head in schema.optional if any(row.text(head) for row in rows))
    columns = {
        HEADINGS.get(head) or capitalised(head): [
            row.text(head.lower()).replace(" + ", ", ") for row in rows
        ]
        for head in (*schema.headings.split(), *used)
    }
    if mixed:
        columns["Source"] = [row.text("source") + house_star(row.text("source")) for row in rows]
    prose = [
        head for head, cells in columns.items() if max(map(width, ["", *cells])) > MAX_CELL_WIDTH
    ]
    grid = [_pad_column(head, cells) for head, cells in columns.items() if head not in prose]
    gap = "  " if sum(width(column[0]) + 2 for column in grid) - 2 <= TEXT_WIDTH else " "
    upper, lower, *starts = (gap.join(cells) for cells in zip(*grid, strict=True))
    beside = len(prose) == 1 and TEXT_WIDTH - width(lower) >= MIN_PROSE_WIDTH
    lines = []
    for at, start in enumerate(starts):
        if beside:
            for line in wrap(columns[prose[0]][at], TEXT_WIDTH - width(lower) - 2):
                lines.append(f"{start}  {line}")
                start = " " * width(start)
        else:
            lines.append(start.rstrip())
            for head in prose:
                text = f"{head}: " * (len(prose) > 1) + columns[head][at]
                lines += (f"    {line}" for line in wrap(text, TEXT_WIDTH - 4))
            lines += [""] * bool(prose)
    return [*[upper] * bool(upper.strip()), lower + (f"  {prose[0]}" if beside else "")], lines


def _pad_column(head: str, cells: list[str]) -> list[str]:
    """Return a column's two heading lines and its cells at one width, numbers aligned right."""
    upper, _, lower = head.rpartition("_")
    texts = [upper, lower, *cells]
    room = max(map(width, texts))
    if all(re.fullmatch(r"[-+\d.,]*", cell) for cell in cells):
        return [text.rjust(room) for text in texts]
    return [pad(text, room) for text in texts]
