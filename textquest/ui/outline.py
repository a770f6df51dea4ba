"""The outline of a screen: its text, numbered choices and named commands, for word mode.

A scene is outlined by drawing it on an `Outline`. The shared widgets add themselves as choices and
commands, any other text is read in order, and pictures are dropped.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Literal, NamedTuple, Protocol

from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import Cell, Style
from textquest.canvas.colour import Colour
from textquest.canvas.text_width import width
from textquest.core.geometry import Rect
from textquest.core.plain_text import join_columns, plain
from textquest.ui import styles
from textquest.ui.typed_names import find_numbered

SIZE = (104, 120)  # This is large enough that no box has to cut its text short.
SPRITE_WIDTH = 2  # Signs with no letter among them, up to this many, are a picture.
WRAPPED_WIDTH = 16  # A shorter line is not taken for part of a wrapped sentence.


# Main text is always read. An aside waits for `status`, and a row's details wait for `look`.
Role = Literal["main", "aside", "details"]


class Choice(NamedTuple):
    """A numbered row of a menu, a list or a form."""

    label: str
    choose: Callable[[], object] | None = None
    value: str = ""
    note: str = ""
    adjust: Callable[[int], object] | None = None
    remove: Callable[[], object] | None = None
    select: Callable[[], object] = lambda: None  # This moves the widget's selection to the row.
    details: str = ""  # Unlike the note, this is read only when the player looks at the row.


class Command(NamedTuple):
    """Something that is typed by name. `run` takes the rest of the line, and returns the answer."""

    name: str
    run: Callable[[str], str | None]
    aliases: tuple[str, ...] = ()  # These must be typed in full.
    listed: bool = True  # The command is named whenever the screen is described.


class TextBox(Protocol):
    text: str

    def clear(self) -> None: ...


class Span(NamedTuple):
    y: int
    x: int
    text: str
    style: Style


class Section(NamedTuple):
    """A panel, or a run of text outside any panel."""

    area: Rect | None
    lines: list[str]
    spans: list[Span]
    role: Role

    def read(self) -> list[str]:
        rows: dict[int, list[Span]] = {}
        for span in sorted(self.spans):
            rows.setdefault(span.y, []).append(span)
        lines: list[str] = []
        for y, row in rows.items():
            if _continues(rows.get(y - 1), row):
                lines[-1] += f" {row[0].text}"
            else:
                lines.append(_join_row(row))
        return list(filter(None, map(plain, (*self.lines, *lines))))


class Outline(Canvas):
    def __init__(self) -> None:
        super().__init__(0, 0)
        self.width, self.height = SIZE
        self.sections: list[Section] = []
        self.warnings: list[str] = []  # These are read first, whenever anything changes.
        self.choices: list[Choice] = []
        self.commands: list[Command] = []
        self.hints: list[tuple[str, str]] = []  # Each is a key's label and what the key does.
        self.field: TextBox | None = None  # Typed text goes here.
        self.tabs: list[str] = []  # The open one comes first.
        self.heading: list[str] = []  # These name the columns of the next form that is drawn.
        self.remove_word = "remove"
        # This gets a line before the commands do, and returns None if the line isn't its own.
        self.intercept: Callable[[str], str | None] = lambda line: None
        self.role: Role = "main"  # Whatever is drawn next has this role.

    def say(self, *texts: str) -> None:
        """Add text that has no place on the screen."""
        lines = [line for text in texts for line in text.split("\n")]
        self.sections.append(Section(None, lines, [], self.role))

    def begin_panel(self, area: Rect, title: str, details: bool = False) -> None:
        self.sections.append(Section(area, [title], [], "details" if details else self.role))

    def add_action(self, name: str, action: Callable[[], object], *aliases: str) -> None:
        """Add a command that acts on the selected row, or on the one whose number follows it."""
        self.commands.append(Command(name, lambda rest: self._act(action, rest), aliases))

    def read(self, role: Role = "main") -> list[list[str]]:
        """Return the lines of each section that has a role."""
        return [section.read() for section in self.sections if section.role == role]

    def find_choice(self, typed: str) -> Choice:
        return self.choices[find_numbered(typed, [plain(each.label) for each in self.choices])]

    def text(self, x: int, y: int, text: str, style: Style) -> int:
        shown = text.strip()
        if len(shown) > SPRITE_WIDTH or any(map(str.isalnum, shown)):
            left = x + len(text) - len(text.lstrip())
            self._section_at(left, y).spans.append(Span(y, left, shown, style))
        return x + width(text)

    def paste(self, x: int, y: int, cells: list[Cell]) -> None:
        """Drop the cells, which are part of a picture."""

    def fill(self, area: Rect, cell: Cell) -> None:
        """Drop the background."""

    def stamp(self, x: int, y: int, character: str, fg: Colour, bold: bool = False) -> None:
        """Drop the character, which is part of a picture."""

    def _act(self, action: Callable[[], object], rest: str) -> None:
        if rest and self.choices:
            self.find_choice(rest).select()
        action()

    def _section_at(self, x: int, y: int) -> Section:
        for section in reversed(self.sections):
            if section.area and section.area.contains(x, y):
                return section
        last = self.sections[-1] if self.sections else None
        if not last or last.area or last.role != self.role:
            self.say()
        return self.sections[-1]


@contextmanager
def aside(canvas: Canvas) -> Iterator[None]:
    """Keep what this block draws for word mode's `status`, so that it isn't read each time."""
    if isinstance(canvas, Outline):
        canvas.role = "aside"
    yield
    if isinstance(canvas, Outline):
        canvas.role = "main"


def _continues(above: Sequence[Span] | None, row: Sequence[Span]) -> bool:
    """Return whether a row looks like the rest of a sentence that was wrapped on the row above."""
    if not above or len(row) > 1 or above[-1].style != row[0].style:
        return False
    last, text = above[-1].text, row[0].text
    is_table = "  " in last or "  " in text
    is_unfinished = len(last) >= WRAPPED_WIDTH and last[-1] not in ".!?"
    return not is_table and (is_unfinished or text[0].islower())


def _join_row(row: Sequence[Span]) -> str:
    cells, end = [""], row[0].x
    for span in row:
        if span.x <= end + 1:
            cells[-1] += " " * (span.x > end) + span.text
        else:
            cells.append(span.text)
        end = span.x + width(span.text)
    if len(cells) > 1 and row[0].style == styles.MUTED != row[1].style:
        cells[0] = cells[0].rstrip(":") + ":"  # It is the name of what follows.
    return join_columns(map(plain, cells))
