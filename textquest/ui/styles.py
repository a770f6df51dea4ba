"""The styles that every menu shares."""

from textquest.canvas.cell import blank, style
from textquest.canvas.colour import from_256, parse

PANEL_PAPER = parse("#12142a/233")
BAR_PAPER = parse("#0a0b18/232")
GOLD = from_256(221)
SILVER = from_256(253)
SLATE = from_256(103)

PANEL = blank(PANEL_PAPER)
BORDER = style(SLATE, PANEL_PAPER)
TITLE = style(GOLD, PANEL_PAPER, bold=True)
TEXT = style(SILVER, PANEL_PAPER)
QUIET = style(from_256(146), PANEL_PAPER)
VALUE = style(from_256(117), PANEL_PAPER)
ALARM = style(from_256(210), PANEL_PAPER, bold=True)
CHOSEN = style(from_256(16), GOLD)

BAR = blank(BAR_PAPER)
BAR_TEXT = style(from_256(146), BAR_PAPER)
BAR_KEY = style(GOLD, BAR_PAPER, bold=True)
