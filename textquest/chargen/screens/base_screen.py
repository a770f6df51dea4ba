"""The base class of the generator's screens, and the label that marks a house table."""

import re
from abc import abstractmethod
from collections.abc import Sequence
from functools import partial

from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import style
from textquest.canvas.colour import parse, parse_each
from textquest.canvas.sky_backdrop import Sky
from textquest.chargen.rules.terms import FIXED, HOUSE, SCORES
from textquest.core.geometry import Rect
from textquest.input.events import Input, Key, Phase
from textquest.ui import styles
from textquest.ui.buttons import Button, draw_buttons
from textquest.ui.decorations import above_hints
from textquest.ui.dialog import show_dialog
from textquest.ui.help_screen import show_help
from textquest.ui.menu import Item
from textquest.ui.menu_input import key_name, menu_action
from textquest.ui.outline import Outline
from textquest.ui.panels import PanelScene

GENERATOR_SKY = Sky(
    bands=parse_each(
        "#0c0c20/16 #120e22/16 #181025/16 #1e1227/16 #241429/16 #2a162c/16 "
        "#30182e/232 #3f1f31/233 #4d2535/53 #5c2c38/53 #753c35/89 #8f4c33/125 "
        "#a85c30/131 #bd7335/173 #d3893b/215 #e8a040/221"
    ),
    hills=parse_each("#4a2a34/89 #2a1624/53 #0e0a12/16"),
    stars=parse("#e0c0a8/180"),
    ruggedness=3,
)
HOUSE_STYLE = style(parse("#f0a868/215"), styles.PANEL_BACKGROUND)
HOUSE_LABEL = "* house table, not the official rule"
HOUSE_SENTENCE = "A star marks what is from a house table, and not the official rule."
ABBREVIATIONS = {"CEL": "combat experience level", "MEL": "magic experience level"}
ABBREVIATIONS |= {key: SCORES[key] for key in FIXED}
WORDS_HELP = """# The character generator
Each step is a numbered list. To change a row, type its number or name, and then a value.
next, back\tGo to the next step, or the one before.
auto\tHave the step's points spent for you.
roll\tRoll the step's dice again.
look NUMBER\tHear what a row means.
status\tHear the character so far, and the step's table.
leave\tKeep the character as a draft.
Among the skills, a number buys or raises that skill. undo NUMBER takes that back, partial NUMBER \
pays part of a level, and brings NUMBER tells what else comes with it. \
find NAME looks for a skill on every page.
"""
MAX_SIZE = (92, 28)
# These inputs press the buttons that answer to more than their own letter.
KEY_NAMES = {"Del": ("delete", "backspace", "pad:x"), "N": ("n", "pad:r"), "B": ("b", "pad:l")}
KEY_NAMES |= {"A": ("a", "pad:y"), "F1": ("f1",)}
# A pad has buttons for these keys. It reaches the others through a menu on Start.
PAD_KEYS = {"N": "(R)", "B": "(L)", "A": "(Y)"} | {key: key for key in ("Enter", "Esc", "Del")}


class GeneratorScreen(PanelScene):
    """A screen of panels over a sky, with a row of buttons that keys can also press."""

    sky = GENERATOR_SKY

    @abstractmethod
    def draw_body(self, canvas: Canvas, room: Rect) -> None: ...

    @abstractmethod
    def buttons(self) -> Sequence[Button]: ...

    @abstractmethod
    def handle_other(self, event: Input) -> None:
        """Handle an input that pressed no button."""

    def extra_buttons(self) -> Sequence[Button]:
        """Return the buttons that have keys but are not on the bottom row."""
        return ()

    def arrows(self, glyphs: str) -> str:
        return glyphs if self.shell.appearance.unicode else {"↑↓": "^v", "←→": "<>"}[glyphs]

    def exit_buttons(self, label: str = "back") -> list[Button]:
        help_key = "F1" if self.takes_all_keys else "?"
        helping = partial(show_help, self.shell)
        return [Button("Esc", label, self.leave), Button(help_key, "help", helping)]

    def leave(self) -> None:
        self.shell.pop()

    def handle(self, event: Input) -> None:
        if menu_action(event) == "back":
            self.leave()
            return
        pressed = isinstance(event, Key) and event.phase is Phase.PRESS
        if key_name(event) == "pad:start" and pressed and not self.active_text():
            self._open_menu()
            return
        for button in (*self.buttons(), *self.extra_buttons()):
            letter = (button.key.lower(),) if len(button.key) == 1 else ()
            if button.press and key_name(event) in KEY_NAMES.get(button.key, letter):
                if pressed:
                    button.press()
                return
        if not self.hotspots.handle(event):
            self.handle_other(event)

    def describe_in(self, outline: Outline) -> None:
        super().describe_in(outline)
        rows = (f"{choice.label} {choice.value}" for choice in outline.choices)
        lines = (line for section in outline.read() + outline.read("details") for line in section)
        text = "\n".join((*rows, *lines))
        outline.say(HOUSE_SENTENCE * ("*" in text))
        used = (short for short in ABBREVIATIONS if re.search(rf"\b{short}\b", text))
        outline.say(*(f"{short} is {ABBREVIATIONS[short]}." for short in used))

    def help_in_words(self) -> str:
        return WORDS_HELP

    def draw_panels(self, canvas: Canvas) -> None:
        self.draw_sky(canvas)
        above = above_hints(canvas)
        self.draw_body(canvas, above.centred(*map(min, MAX_SIZE, above[2:])))
        shown = self._pad_buttons() if self.shell.on_pad else self.buttons()
        draw_buttons(canvas, canvas.height - 1, shown, self.hotspots)

    def _pad_buttons(self) -> list[Button]:
        buttons = (*self.buttons(), *self.extra_buttons())
        named = [each._replace(key=PAD_KEYS[each.key]) for each in buttons if each.key in PAD_KEYS]
        return [*named, Button("Start", "more", self._open_menu)]

    def _open_menu(self) -> None:
        buttons = (*self.extra_buttons(), *self.buttons())
        rest = [each for each in buttons if each.press and each.key not in PAD_KEYS]
        items = (Item(each.label.capitalize(), each.press) for each in rest)
        show_dialog(self.shell, "More", "", *items)


def draw_house_label(canvas: Canvas, panel: Rect, sources: Sequence[str]) -> None:
    """Draw the house-table warning on a panel's lower edge, if any source is a house table."""
    if HOUSE in sources and not isinstance(canvas, Outline):  # Word mode explains each star.
        label = HOUSE_LABEL if panel.width > len(HOUSE_LABEL) + 3 else "* house table, not official"
        canvas.text(panel.x + 1, panel.bottom - 1, f" {label} ", HOUSE_STYLE)
