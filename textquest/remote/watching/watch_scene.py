"""The screen that shows another player's games."""

import time
from contextlib import suppress

from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import GLYPH_MASK, SPACE, STYLE_MASK, TAIL
from textquest.input.events import Input
from textquest.remote.chat.screens import TALK_BUTTON, TALK_KEY, Chat, ChatMenu
from textquest.remote.messages import Player
from textquest.remote.player.hosted_shell import HostedShell
from textquest.remote.protocol import BadMessage, handles
from textquest.remote.watching.frames import PlayerState, unpack_frame
from textquest.ui import styles
from textquest.ui.decorations import above_hints, draw_hints, draw_panel
from textquest.ui.menu_input import key_name, menu_action
from textquest.ui.shell import Scene

NAME_COLUMNS = 20
STATE_WORDS = {"in a menu": ", who is in a menu", "lost": ", who has died", "won": ", who has won"}


def start_watching(shell: HostedShell, player: Player) -> None:
    shell.server.do("watch.start", player.id)
    shell.push(WatchScene(shell, player))


class WatchScene(Scene):
    shell: HostedShell
    needs_screen = "Watching another player needs a screen."

    def __init__(self, shell: HostedShell, player: Player) -> None:
        super().__init__(shell)
        self._player, self._name = player, player.short_label(NAME_COLUMNS)
        self._frame = Canvas(0, 0)
        self._state: PlayerState = "playing"
        self._is_drawn = True
        self._end_reason = ""

    @handles("watch.frame")
    def take_frame(self, player_id: str, packed: bytes, state: PlayerState) -> None:
        if player_id == self._player.id:
            with suppress(BadMessage):  # A damaged frame is skipped, like one that came too soon.
                self._frame = unpack_frame(packed) if packed else Canvas(0, 0)
            self._state, self._is_drawn = state, False
            self.shell.last_active = time.monotonic()

    @handles("watch.ended")
    def end(self, player_id: str, reason: str) -> None:
        if player_id == self._player.id:
            self._end_reason, self._frame = reason, Canvas(0, 0)

    def handle(self, event: Input) -> None:
        chat, action = self.shell.listener(Chat), menu_action(event)
        if action == "back" or (action == "confirm" and self._end_reason):
            self.shell.pop()
        elif action == "confirm" or key_name(event) in (TALK_KEY, TALK_BUTTON):
            chat.open()
        elif key_name(event) == "tab":
            self.shell.push(ChatMenu(chat))

    def close(self) -> None:
        self.shell.server.tell("watch.stop")

    def draw(self, canvas: Canvas) -> None:
        if not self._is_drawn:  # Asking only now lets a slow link skip frames.
            self._is_drawn = True
            self.shell.server.tell("watch.next")
        theirs = self._frame
        if theirs.width:
            _draw_centred(theirs, canvas)
        else:
            self._draw_between_games(canvas)
        if self._end_reason:
            draw_hints(canvas, [("Esc", "back to the lobby")])
            return
        doing = STATE_WORDS.get(self._state, "") if theirs.width else ""
        talk = "talk" if self.shell.listener(Chat).is_on else "mute or report"
        hints = [("Watching", self._name + doing), ("Enter", talk), ("Esc", "leave")]
        if theirs.width > canvas.width or theirs.height > canvas.height:
            hints.insert(2, (f"{theirs.width}x{theirs.height}", "would show it all"))
        draw_hints(canvas, hints)

    def _draw_between_games(self, canvas: Canvas) -> None:
        self.draw_sky(canvas)
        inside = draw_panel(canvas, above_hints(canvas).centred(76, 7), self._name)
        if self._end_reason:
            canvas.centre(inside, inside.y + 2, self._end_reason, styles.TEXT)
        elif self._state == "in a menu":
            absent = f"{self._name} isn't in a game just now."
            canvas.centre(inside, inside.y + 1, absent, styles.TEXT)
            canvas.centre(inside, inside.y + 3, "You will see the next as it starts.", styles.MUTED)


def _draw_centred(frame: Canvas, canvas: Canvas) -> None:
    left, top = (canvas.width - frame.width) // 2, (canvas.height - frame.height) // 2
    for y, row in enumerate(frame.rows, top):
        canvas.paste(left, y, row)
        if y - top in frame.wide_rows and 0 <= y < canvas.height:
            canvas.wide_rows.add(y)
            # An edge may cut a wide character in two.
            for x, cut in ((0, -left), (-1, canvas.width - left)):
                if 0 < cut < frame.width and row[cut] & GLYPH_MASK == TAIL:
                    canvas.rows[y][x] = row[cut] & STYLE_MASK | SPACE
    if view := frame.viewport:
        bottom = min(top + view.bottom, canvas.height - 1)
        canvas.viewport = view._replace(top=max(top + view.top, 0), bottom=bottom)
