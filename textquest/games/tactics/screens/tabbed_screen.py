"""The base class for the screens between battles: tabs above, a list, and buttons below."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial

from textquest.canvas.canvas import Canvas
from textquest.core.errors import BadFile
from textquest.core.geometry import Rect
from textquest.core.text import sentence
from textquest.games.tactics.kit import KIT
from textquest.games.tactics.screens.help import help_text
from textquest.games.tactics.screens.palette import DAWN
from textquest.input.events import Input, Key, Mouse, Phase
from textquest.ui import styles
from textquest.ui.buttons import Button, Press, draw_buttons
from textquest.ui.decorations import draw_panel
from textquest.ui.help_screen import show_help
from textquest.ui.list_picker import ListPicker, ListRow
from textquest.ui.menu_input import menu_action
from textquest.ui.panels import PanelScene, draw_wrapped
from textquest.ui.shell import Shell

WORDS_HELP = """# Quest Creator
Pick a party and a quest. In town, choose Outfit the party, and then Play the quest.
In any list, look NUMBER tells more of a row. In a battle, help gives the orders.
"""
MAX_SIZE = (104, 32)
TAB_STEPS, PAD_TAB_STEPS = {"left": -1, "right": 1}, {"pad:l": -1, "pad:r": 1}


class TabbedScreen(PanelScene):
    soundtrack = KIT.name
    sky = DAWN
    largest = MAX_SIZE
    follows_pointer = True
    can_choose = True  # If not, the rows are only for looking at.

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.tab = 0
        self.picker = ListPicker(self.rows)

    @abstractmethod
    def rows(self) -> Sequence[ListRow]: ...

    @abstractmethod
    def draw_content(self, canvas: Canvas, room: Rect) -> None: ...

    def tabs(self) -> Sequence[str]:
        return ()

    def shortcuts(self) -> dict[str, tuple[str, Press]]:
        """Return the label and the callback of each logical action that works on this screen."""
        return {}

    def select_tab(self, tab: int) -> None:
        self.tab, self.picker.index = tab, 0

    def reload_tab(self) -> None:
        """Select the current tab again, without moving the selection."""
        index = self.picker.index
        self.select_tab(self.tab)
        self.picker.index = index

    def handle_list_input(self, event: Input) -> None:
        self.picker.handle(event)

    def confirm(self) -> None:
        self.handle_list_input(Key("enter"))

    def back(self) -> None:
        self.shell.pop()

    def help(self) -> str:
        return help_text(self.shell)

    def handle(self, event: Input) -> None:
        action, shortcuts, tabs = menu_action(event), self.shortcuts(), self.tabs()
        pressed = isinstance(event, Key) and event.phase is Phase.PRESS and event.name
        bound = self.shell.keymap(KIT.name).action(pressed) if pressed else None
        turns = TAB_STEPS.get(action or "") or PAD_TAB_STEPS.get(pressed or "")
        if bound and bound.name in shortcuts and action not in ("back", "confirm"):
            shortcuts[bound.name][1]()
        elif action == "back":
            self.back()
        elif turns and tabs:
            self.select_tab((self.tab + turns) % len(tabs))
        elif not (isinstance(event, Mouse) and self.hotspots.handle(event)):
            self.handle_list_input(event)

    def help_in_words(self) -> str:
        return WORDS_HELP

    def draw_panels(self, canvas: Canvas) -> None:
        self.draw_sky(canvas)
        between = canvas.area.inset(0, 1)
        room = between.centred(*map(min, self.largest, between[2:]))
        self.draw_content(canvas, room)
        if tabs := self.tabs():
            buttons = [
                Button("", name, partial(self.select_tab, at), highlighted=at == self.tab)
                for at, name in enumerate(tabs)
            ]
            draw_buttons(canvas, room.y - 1, buttons, self.hotspots, raised=True)
        draw_buttons(canvas, canvas.height - 1, self._buttons(), self.hotspots)

    def _buttons(self) -> list[Button]:
        shell = self.shell
        keymap, unicode = shell.keymap(KIT.name), shell.appearance.unicode
        turning = Button("←→" if unicode else "< >", "turn page")
        return [
            *[turning] * (len(self.tabs()) > 1),
            *[Button("Enter", "choose", self.confirm)] * self.can_choose,
            *(Button(keymap.hint(name, unicode), *rest) for name, rest in self.shortcuts().items()),
            Button("Esc", "back", self.back),
            Button("?", "help", partial(show_help, shell)),
        ]


def draw_message(canvas: Canvas, area: Rect, message: str | BadFile, title: str = "") -> None:
    """Draw a panel of text. A file's error is shown without its name, which `title` gives."""
    text, style = str(message), styles.MUTED
    if isinstance(message, BadFile):
        line = f"line {message.line}: " if message.line else ""
        text, style = sentence(line + message.problem), styles.ALARM
    draw_wrapped(canvas, draw_panel(canvas, area, title).inset(0, 1), text, style)
