"""A player's side of chat. A line takes the place of the key hints, so it covers no action."""

import time
from collections import deque
from collections.abc import Sequence
from functools import partial

from textquest.canvas.canvas import Canvas
from textquest.canvas.text_width import width
from textquest.core.geometry import Rect
from textquest.input.events import Input, Key
from textquest.remote.chat.player_menu import PlayerMenu
from textquest.remote.chat.records import FINAL_REFUSALS, LINE_COLUMNS, ChatLine
from textquest.remote.messages import Player
from textquest.remote.player.hosted_shell import HostedShell, Listener
from textquest.remote.protocol import Refused, handles
from textquest.ui import styles
from textquest.ui.dialog import MenuScene
from textquest.ui.menu import Item
from textquest.ui.menu_input import key_name
from textquest.ui.outline import Outline
from textquest.ui.prompts import Prompt

TALK_KEY, TALK_BUTTON = "/", "pad:select"
SHOWN_SECONDS = 8
LINES_LISTED = 6
SHORT_LINES = ("Hello!", "Well done!", "Bad luck!", "Thanks!")


class Chat(Listener):
    def __init__(self, shell: HostedShell) -> None:
        self.shell = shell
        self.company: list[Player] = []  # These players get what this one says.
        self.lines = deque[ChatLine](maxlen=30)
        self._shown: ChatLine | str = ""
        self._shown_until = 0.0

    @property
    def is_on(self) -> bool:
        return self.shell.config.limits.chat and self.shell.preferences.chat

    @handles("chat.company")
    def set_company(self, company: list[Player]) -> None:
        self.company = company

    @handles("chat.line")
    def add_line(self, line: ChatLine) -> None:
        self.lines.append(line)
        self.show(line)

    def show(self, line: ChatLine | str) -> None:
        """Show a player's line, or a notice, on the bottom row."""
        self._shown, self._shown_until = line, time.monotonic() + SHOWN_SECONDS
        self.shell.redraw_at = self._shown_until
        self.shell.announce(line if isinstance(line, str) else f"{line.player.label}: {line.text}")

    @property
    def reply_to(self) -> Player | None:
        """The player who spoke last, if there is no company to talk to."""
        others = (line.player for line in reversed(self.lines))
        me = self.shell.player.id
        return None if self.company else next((each for each in others if each.id != me), None)

    def say(self, text: str, to: Player | None = None) -> None:
        """Send a line to one player, or else to the whole company."""
        try:
            if to:
                self.shell.server.do("chat.say to", to.id, text)
            else:
                self.shell.server.do("chat.say", text)
        except Refused as refusal:
            if str(refusal) not in FINAL_REFUSALS:
                raise  # The row stays open, for another try.
            self.show(str(refusal))

    def open(self, to: Player | None = None) -> None:
        """Open the row to type in or, for a pad or with chat off, the menu."""
        types, to = self.is_on and not self.shell.on_pad, to or self.reply_to
        self.shell.push(ChatPrompt(self, to) if types else ChatMenu(self, to))

    def take_key(self, key: Key) -> bool:
        if key.name not in (TALK_KEY, TALK_BUTTON) or not self._can_open(key.name):
            return False
        self.shell.stack[-1].interrupt()
        self.open()
        return True

    def draw_over(self, canvas: Canvas) -> None:
        top = self.shell.stack[-1]
        if time.monotonic() >= self._shown_until or isinstance(top, ChatMenu | PlayerMenu):
            return
        y = 0 if top.active_text() else canvas.height - 1
        canvas.fill(Rect(0, y, canvas.width, 1), styles.BAR)
        if isinstance(self._shown, str):
            end = canvas.text(1, y, self._shown, styles.BAR_KEY)
        else:
            player, text = self._shown
            end = canvas.text(
                1, y, player.short_label(canvas.width - width(text) - 4), styles.BAR_TEXT
            )
            end = canvas.text(end, y, f": {text}", styles.BAR_KEY)
        key = TALK_BUTTON if self.shell.on_pad else TALK_KEY
        hint = ("Select" if self.shell.on_pad else key) + (" talk" if self.is_on else " mute")
        if self._can_open(key) and (left := canvas.width - len(hint) - 1) > end + 1:
            canvas.text(left, y, hint, styles.BAR_TEXT)

    def _can_open(self, key: str) -> bool:
        """Return whether there is anyone to talk to or of, and `key` means nothing else here."""
        shell, top = self.shell, self.shell.stack[-1]
        if not (self.company or self.lines) or top.takes_all_keys or top.active_text():
            return False
        if isinstance(top, MenuScene):  # The lobby has its own use for the pad's button.
            return not isinstance(top, ChatMenu) and (key == TALK_KEY or len(shell.stack) > 1)
        game = shell.soundtrack
        return bool(game) and not top.autosaves and not shell.keymap(game).action(key)


class ChatPrompt(Prompt):
    """A line that is typed on the bottom row."""

    def __init__(self, chat: Chat, to: Player | None) -> None:
        self._chat, self._to = chat, to
        self._label = f"To {to.short_label()}" if to else "Say"
        super().__init__(chat.shell, self._label, "", partial(chat.say, to=to), LINE_COLUMNS)

    def describe_in(self, outline: Outline) -> None:
        super().draw(outline)

    def draw(self, canvas: Canvas) -> None:
        if isinstance(below := self.shell.stack[-2], MenuScene):  # It hides behind an overlay.
            below.draw(canvas)
        y, hint = canvas.height - 1, "Enter send   Esc cancel   Tab history"
        if width(f"{self._label}: {self.field.text} {hint}") + 5 > canvas.width:
            hint = "Tab history"
        canvas.fill(Rect(0, y, canvas.width, 1), styles.BAR)
        left = canvas.text(1, y, f"{self._label}:", styles.BAR_TEXT)
        self.field.draw(canvas, Rect(left, y, canvas.width - left - len(hint) - 2, 1))
        canvas.text(canvas.width - len(hint) - 1, y, hint, styles.BAR_TEXT)
        if self._error:
            canvas.fill(Rect(0, y - 1, canvas.width, 1), styles.PANEL)
            canvas.text(1, y - 1, " ".join(self._error), styles.ALARM)

    def handle(self, event: Input) -> None:
        if key_name(event) == "tab":
            self.shell.replace(ChatMenu(self._chat, self._to))
        else:
            super().handle(event)


class ChatMenu(MenuScene):
    """The last lines, short answers that need no typing, and the players to mute or report."""

    shell: HostedShell
    overlay = True
    width = 78

    def __init__(self, chat: Chat, to: Player | None = None) -> None:
        super().__init__(chat.shell)
        self._chat, self._to = chat, to
        self.title = f"Chat with {to.short_label()}" if to else "Chat"
        everyone = (*chat.company, *(line.player for line in chat.lines))
        self._others = {each.id: each for each in everyone if each.id != chat.shell.player.id}

    def text(self) -> str:
        lines = [*self._chat.lines][-LINES_LISTED:]
        said = "\n".join(f"{player.short_label()}: {text}" for player, text in lines)
        return said or ("Nothing has been said." if self._chat.is_on else "Chat is off.")

    def items(self) -> Sequence[Item]:
        shell, chat = self.shell, self._chat
        talking = [
            *(Item(f"Say “{text}”", partial(self._say, text)) for text in SHORT_LINES),
            Item("Say something else", lambda: shell.replace(ChatPrompt(chat, self._to))),
        ]
        return [
            *talking * (chat.is_on and bool(chat.company or self._to)),
            *(
                Item(f"Mute or report {player.label}", partial(self._open_menu_of, player))
                for player in self._others.values()
            ),
            Item("Back", self.back),
        ]

    def _say(self, text: str) -> None:
        self._chat.say(text, self._to)
        self.shell.pop()

    def _open_menu_of(self, player: Player) -> None:
        self.shell.replace(PlayerMenu(self.shell, player))
