"""The styles that every menu shares."""

from textquest.canvas.cell import blank, style
from textquest.canvas.colour import from_256, parse

PANEL_BACKGROUND = parse("#12142a/233")
BAR_BACKGROUND = parse("#0a0b18/232")
GOLD = from_256(221)
SILVER = from_256(253)
SLATE = from_256(103)

PANEL = blank(PANEL_BACKGROUND)
BORDER = style(SLATE, PANEL_BACKGROUND)
TITLE = style(GOLD, PANEL_BACKGROUND, bold=True)
TEXT = style(SILVER, PANEL_BACKGROUND)
MUTED = style(from_256(146), PANEL_BACKGROUND)
VALUE = style(from_256(117), PANEL_BACKGROUND)
ALARM = style(from_256(210), PANEL_BACKGROUND, bold=True)
SELECTED = style(from_256(16), GOLD)

BAR = blank(BAR_BACKGROUND)
BAR_TEXT = style(from_256(146), BAR_BACKGROUND)
BAR_KEY = style(GOLD, BAR_BACKGROUND, bold=True)
