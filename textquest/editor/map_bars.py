"""Drawing a map editor's outline, cursor, selection, status line and strip of brushes."""

from functools import partial

from textquest.canvas.appearance import LIGHT_BACKGROUND
from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import GLYPH_MASK, blank, style, text_of, unpack_style
from textquest.canvas.colour import BLACK, WHITE, brightness, mix, parse
from textquest.canvas.text_width import clip, width, wrap
from textquest.core.geometry import Point, Rect, clamp
from textquest.editor.brush_palette import Palette
from textquest.editor.map_viewport import MapViewport
from textquest.ui import styles
from textquest.ui.buttons import Hotspots, Press

OUTSIDE_MAP = blank(styles.BAR_BACKGROUND)
OUTLINE = style(parse("#3c4070/239"), styles.BAR_BACKGROUND)
NAME_WIDTH = 22
SELECTED, REFUSED = parse("#87d7ff"), parse("#ff8787")
TINT = 0.15  # A selected cell's colours go this far toward the selection's.


def draw_outline(canvas: Canvas, area: Rect, room: Rect) -> None:
    """Outline a map that is smaller than the screen, so that its edges show in any theme."""
    rule = "─" * area.width
    for y in range(max(area.y - 1, room.y), min(area.bottom + 1, room.bottom)):
        ends = "╭╮" if y < area.y else "╰╯" if y == area.bottom else "││"
        canvas.text(area.x - 1, y, ends[0] + rule + ends[1], OUTLINE)


def draw_cursor(canvas: Canvas, viewport: MapViewport, cell: Point) -> None:
    """Draw the cursor as a white block that keeps its cell's glyph, in brackets if that's light."""
    left, y = viewport.screen_position(cell)
    cells = canvas.rows[y][left : left + viewport.cell_width]
    glyphs = "".join(map(text_of, cells))
    if not glyphs.strip(" .·˙░▒▓█▀▄▁▂▃▅▆▇▏▛▜"):
        glyphs = "+" if len(cells) == 1 else "[]"
    elif any(brightness(unpack_style(old).bg) > LIGHT_BACKGROUND for old in cells):
        canvas.text(left - 1, y, f"[{glyphs}]", style(WHITE, BLACK, bold=True))
    canvas.text(left, y, glyphs, style(BLACK, WHITE, bold=True))


def draw_selection(
    canvas: Canvas, viewport: MapViewport, area: Rect, stark: bool, is_refused: bool = False
) -> None:
    """Tint a rectangle of the map and mark its corners, or outline it where tints don't show."""
    (left, top), view = viewport.screen_position((area.x, area.y)), viewport.area
    right, bottom = viewport.screen_position((area.right, area.bottom))
    columns = range(max(left, view.x), min(right, view.right))
    rows = range(max(top, view.y), min(bottom, view.bottom))
    colour = REFUSED if is_refused else SELECTED
    for row in (canvas.rows[y] for y in rows if not stark):
        for x in columns:
            fg, bg, bold = unpack_style(row[x])
            tinted = style(mix(fg, colour, TINT), mix(bg, colour, TINT), bold)
            row[x] = tinted | row[x] & GLYPH_MASK
    # The frame goes round the rectangle, or on its edge where that is the edge of the view.
    left, right = left - (left != view.x), right - (right == view.right)
    top, bottom = top - (top != view.y), bottom - (bottom == view.bottom)
    frame = {(x, y): "─" for x in columns for y in (top, bottom) if stark}
    frame |= {(x, y): "│" for x in (left, right) for y in rows if stark}
    frame |= {(left, top): "╭", (right, top): "╮", (left, bottom): "╰", (right, bottom): "╯"}
    for (x, y), line in frame.items():
        if view.contains(x, y):
            canvas.stamp(x, y, line, colour, bold=True)


def draw_status(canvas: Canvas, y: int, place: str, hint: str, message: str) -> None:
    """Draw what is under the cursor and a hint, or else a message that covers both."""
    canvas.fill(Rect(0, y, canvas.width, 1), styles.PANEL)
    if message:
        lines = wrap(message, canvas.width - 2)[:2]
        for row, line in enumerate(lines, y - len(lines) + 1):
            canvas.fill(Rect(0, row, canvas.width, 1), styles.PANEL)
            canvas.text(1, row, line, styles.TITLE)
        return
    canvas.text(1, y, clip(place, canvas.width - width(hint) - 4), styles.VALUE)
    canvas.text(canvas.width - width(hint) - 1, y, hint, styles.MUTED)


def draw_brush_strip(
    canvas: Canvas, y: int, palette: Palette, key: str, open_palette: Press, hotspots: Hotspots
) -> None:
    """Draw the row under the map that shows the current brush among the others of its group."""
    brushes, current, swatch, select = palette
    canvas.fill(Rect(0, y, canvas.width, 1), styles.PANEL)
    x = canvas.text(1, y, key, styles.TITLE)
    x = canvas.text(x, y, " Palette ", styles.TEXT)
    canvas.text(x, y, f" {clip(current.name, NAME_WIDTH - 3)} ", styles.SELECTED)
    x += NAME_WIDTH
    hotspots.add(Rect(0, y, x, 1), open_palette)
    shown = [brush for brush in brushes if brush.group == current.group]
    shown = shown if current in shown else [current, *shown]
    pitch = len(swatch(current)) + 1
    fitting = (canvas.width - x - 1) // pitch
    first = clamp(shown.index(current) // fitting * fitting, 0, len(shown) - fitting)
    for brush in shown[first : first + fitting]:
        canvas.paste(x + 1, y, swatch(brush))
        if brush == current:
            canvas.text(x, y, "[", styles.TITLE)
            canvas.text(x + pitch, y, "]", styles.TITLE)
        hotspots.add(Rect(x + 1, y, pitch, 1), partial(select, brush))
        x += pitch
