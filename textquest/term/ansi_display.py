"""The default display, which writes ANSI sequences directly and sends as few bytes as it can."""

from textquest.canvas.appearance import TRUE_COLOUR, Appearance
from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import GLYPH_MASK, TAIL, Cell
from textquest.term.ansi_writer import LOST, AnsiWriter
from textquest.term.capabilities import Capabilities
from textquest.term.cell_encoding import UNKNOWN, cell_encodings
from textquest.term.changed_runs import ChangedRuns, differences
from textquest.term.paint_order import paint
from textquest.term.scrolling import RowShifter, camera_move, scroll
from textquest.term.sprite_slides import slide_sprites


class AnsiDisplay:
    """A display that shifts the last frame to follow the camera, then paints what still differs."""

    most_colours = TRUE_COLOUR

    def __init__(self, capabilities: Capabilities) -> None:
        self._writer = AnsiWriter(capabilities)
        self._appearance = Appearance()
        self._shown: Canvas | None = None

    def adapt(self, capabilities: Capabilities) -> None:
        self._writer.adapt(capabilities)

    def forget(self) -> None:
        self._shown = None

    def render(self, canvas: Canvas, appearance: Appearance) -> bytes:
        shown, self._shown = self._shown, canvas
        if appearance != self._appearance:
            self._appearance, shown = appearance, None
            self._writer.encodings = cell_encodings(appearance)
        if shown is None or (shown.width, shown.height) != (canvas.width, canvas.height):
            self._writer.reset(canvas.width, canvas.height)
            shown = Canvas(canvas.width, canvas.height, UNKNOWN)
        if shown.rows != canvas.rows:
            self._update(shown, canvas)
        return self._writer.take_output()

    def _update(self, shown: Canvas, canvas: Canvas) -> None:
        writer = self._writer
        front, back = shown.rows.copy(), canvas.rows
        has_wide = self._appearance.unicode or self._appearance.keeps_text
        wide_rows = shown.wide_rows | canvas.wide_rows if has_wide else set()
        band, right, down = camera_move(shown, canvas)
        fresh = range(0)
        if down and writer.capabilities.scroll_region:
            fresh = scroll(writer, front, back, band, down)
            wide_rows |= {y - down for y in wide_rows}
        elif band != writer.region:
            writer.clear_region()
        shifter = None
        if right and writer.capabilities.shift_rows and canvas.viewport:
            shifter = RowShifter(writer, right, canvas.viewport.left)

        runs = ChangedRuns(writer.encodings)
        for y in differences(front, back):
            old, new = front[y], back[y]
            if y in wide_rows:
                self._paint_wide_row(y, old, new)
            elif shifter and y in band and y not in fresh:
                shifted, columns = shifter.shift_if_cheaper(y, old, new)
                if columns:
                    runs.add_row(y, shifted, new, columns)
            else:
                runs.add_row(y, old, new, differences(old, new))
        if writer.capabilities.shift_rows:
            slide_sprites(runs, writer)
        paint(runs, writer)

    def _paint_wide_row(self, y: int, old: list[Cell], new: list[Cell]) -> None:
        """Paint a row of wide characters from left to right, from its first change to its end.

        Writing on half a wide character spoils its other half, and terminals disagree on how wide
        an emoji is. In this order, any spoiled cell is painted next.
        """
        writer = self._writer
        for x in range(next(differences(old, new)), len(new)):
            if new[x] & GLYPH_MASK == TAIL:
                writer.x = writer.y = LOST
            else:
                text, bg, fg = writer.encodings[new[x]]
                writer.set_colours(bg, fg)
                writer.write(x, y, text, x + 1)
