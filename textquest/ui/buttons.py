"""Clickable areas of the screen, and rows of buttons labelled with their keys."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import style
from textquest.canvas.colour import parse
from textquest.canvas.text_width import width
from textquest.core.geometry import Rect
from textquest.input.events import Input, Mouse
from textquest.ui import styles
from textquest.ui.menu_input import is_click
from textquest.ui.outline import Outline

RAISED_BACKGROUND = parse("#2c3060/237")
FADED = parse("#62668a/243")
# Each pair holds the style of a button's key, and then that of its label.
FLAT = styles.BAR_KEY, styles.BAR_TEXT
RAISED = style(styles.GOLD, RAISED_BACKGROUND, bold=True), style(styles.SILVER, RAISED_BACKGROUND)
HIGHLIGHTED = styles.SELECTED, styles.SELECTED
DISABLED = style(FADED, styles.BAR_BACKGROUND), style(FADED, styles.BAR_BACKGROUND)

Press = Callable[[], object]


class Button(NamedTuple):
    key: str
    label: str
    press: Press | None = None  # A button with no action is only a hint.
    enabled: bool = True  # A disabled button is faded and hides its key, but is still pressable.
    highlighted: bool = False


class Hotspots:
    """The clickable areas of the last frame, each with its action."""

    def __init__(self) -> None:
        self._areas: list[tuple[Rect, Press]] = []

    def clear(self) -> None:
        self._areas.clear()

    def add(self, area: Rect, press: Press) -> None:
        self._areas.append((area, press))

    def handle(self, event: Input) -> bool:
        """Run the action of the area that the event clicks, and return whether there was one."""
        if isinstance(event, Mouse) and is_click(event):
            for area, press in self._areas:
                if area.contains(event.x, event.y):
                    press()
                    return True
        return False


def draw_buttons(
    canvas: Canvas, y: int, buttons: Sequence[Button], hotspots: Hotspots, raised: bool = False
) -> None:
    """Draw buttons across row `y`, leaving out their keys if the row is too narrow."""
    if isinstance(canvas, Outline):
        _describe_buttons(canvas, buttons)
        return
    canvas.fill(Rect(0, y, canvas.width, 1), styles.BAR)
    buttons = [each._replace(key=canvas.key_names.get(each.key, each.key)) for each in buttons]
    if _total_width(buttons, gap=1) > canvas.width:
        buttons = [button._replace(key="") for button in buttons]
    gap = next((gap for gap in (3, 2) if _total_width(buttons, gap) + 2 <= canvas.width), 1)
    margin = " " * (gap == 3)
    x = (canvas.width - _total_width(buttons, gap)) // 2 - len(margin)
    for button in buttons:
        usual = (RAISED if raised else FLAT) if button.enabled else DISABLED
        key_style, label_style = HIGHLIGHTED if button.highlighted else usual
        key = f"{button.key} " if button.key else ""
        end = canvas.text(x, y, margin + (key if button.enabled else " " * width(key)), key_style)
        end = canvas.text(end, y, button.label + margin, label_style)
        if button.press:
            hotspots.add(Rect(x, y, end - x, 1), button.press)
        x = end + gap - 2 * len(margin)


def _describe_buttons(outline: Outline, buttons: Sequence[Button]) -> None:
    """Add a command for each button but a step's number. A button with no key is a tab."""
    for key, label, press, _, highlighted in buttons:
        if not press or key in ("Enter", "Ins") or label == "help" or label[:1].isdigit():
            continue
        outline.add_action(label.strip(), press, *[key.lower()] * (key.isalpha()))
        if not key:
            outline.tabs.insert(0 if highlighted else len(outline.tabs), label)
            outline.commands[-1] = outline.commands[-1]._replace(listed=False)


def _total_width(buttons: Sequence[Button], gap: int) -> int:
    return sum(width(f"{button.key} {button.label}".strip()) + gap for button in buttons) - gap
