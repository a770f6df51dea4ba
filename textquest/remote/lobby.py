"""The launcher as a hosted player sees it, and the screens for watching others."""

from collections.abc import Sequence
from functools import partial

from textquest.app.launcher import Launcher
from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import GLYPH_MASK, SPACE, STYLE_MASK, TAIL
from textquest.canvas.text_width import clip, width
from textquest.input.events import Input
from textquest.remote.messages import PlayerConfig
from textquest.remote.spectators import (
    MAX_SPECTATORS,
    Broadcast,
    ListedPlayer,
    Spectator,
    SpectatorFeed,
    listed_players,
)
from textquest.store.atomic_files import error_reason
from textquest.ui import styles
from textquest.ui.decorations import above_hints, draw_hints, draw_panel
from textquest.ui.dialog import MenuScene
from textquest.ui.menu import Item
from textquest.ui.menu_input import menu_action
from textquest.ui.scores_screen import key_label
from textquest.ui.shell import Scene, Shell

NAME_COLUMNS = 20
GUEST_MOTTO = "You are a guest: saves end with this visit, so note your passwords"
NO_ROOM_MOTTO = "This server has no room for new saves, so note your passwords"
HELP = """
# On this server
Your SSH key is who you are, and has its own saves. If the link drops, connect again: the game is \
where you left it, paused. With no key you are a guest, and keep nothing but the passwords that \
you note down. The command ssh-keygen makes a key.

Nobody can watch you until you allow it, under Watch, and that lasts for one visit. Watchers see \
your games, but never your passwords, typing or editors, and a mark on your screen names them.
"""


class Lobby(Launcher):
    def __init__(self, shell: Shell, config: PlayerConfig, broadcast: Broadcast) -> None:
        super().__init__(shell)
        self.config, self.broadcast = config, broadcast
        if not config.key:
            self.tagline = GUEST_MOTTO
        elif not config.reserved_bytes:
            self.tagline = NO_ROOM_MOTTO
        elif width(config.name) == len(config.name):  # A motto is drawn a letter to a cell.
            self.tagline = f"Welcome, {config.name}"

    def items(self) -> Sequence[Item]:
        items = list(super().items())
        at = [item.label for item in items].index("Scores")
        broadcasts = partial(self.shell.push, WatchMenu(self.shell, self))
        items[at : at + 1] = [
            items[at]._replace(note="Everyone's best finished runs."),
            Item("Watch", broadcasts, note="See others play, or let them see you."),
        ]
        return items

    def help(self) -> str:
        return HELP

    def allow_watching(self, allowed: bool) -> None:
        try:
            self.broadcast.start() if allowed else self.broadcast.stop()
        except OSError as error:
            self.shell.notify(f"Watching isn't working on this server: {error_reason(error)}.")


class WatchMenu(MenuScene):
    title = "Watch"

    def __init__(self, shell: Shell, lobby: Lobby) -> None:
        super().__init__(shell)
        self._lobby = lobby
        self._listed: list[ListedPlayer] | None = None

    def on_uncovered(self) -> None:
        self._listed = None

    def text(self) -> str:
        spectators = self._lobby.broadcast.spectators
        names = (f"{clip(each.name, NAME_COLUMNS)} ({key_label(each.key)})" for each in spectators)
        lines = [f"Watching you: {', '.join(names)}."] * bool(spectators)
        lines += ["Nobody who allows watching is playing just now."] * (not self._players())
        return "\n".join(lines)

    def items(self) -> Sequence[Item]:
        lobby = self._lobby
        allowed = lobby.broadcast.on
        return [
            Item(
                "Others may watch me",
                value="Yes" if allowed else "No",
                note="For this visit. They see your games, but no password or editor.",
                adjust=lambda _: lobby.allow_watching(not allowed),
            ),
            *(
                Item(
                    clip(player.name, NAME_COLUMNS),
                    partial(self._watch, player),
                    key_label(player.key),
                )
                for player in self._players()
            ),
            Item("Look again", self.on_uncovered, note="See who has come since."),
        ]

    def _players(self) -> list[ListedPlayer]:
        if self._listed is None:
            self._listed = listed_players(self._lobby.config.broadcasts)
        return self._listed

    def _watch(self, player: ListedPlayer) -> None:
        config = self._lobby.config
        self.shell.push(WatchScene(self.shell, player, Spectator(config.name, config.key)))


class WatchScene(Scene):
    def __init__(self, shell: Shell, player: ListedPlayer, spectator: Spectator) -> None:
        super().__init__(shell)
        self._name = clip(player.name, NAME_COLUMNS)
        self._feed = SpectatorFeed(player, spectator)

    @property
    def needs_ticks(self) -> bool:
        return True

    def tick(self) -> None:
        self._feed.poll()
        if self._feed.ended:
            self.shell.pop()
            busy = "" if self._feed.started else f", or has {MAX_SPECTATORS} watchers already"
            self.shell.notify(f"{self._name} is no longer on show{busy}.")

    def handle(self, event: Input) -> None:
        if menu_action(event) == "back":
            self.shell.pop()

    def close(self) -> None:
        self._feed.close()

    def draw(self, canvas: Canvas) -> None:
        theirs = self._feed.canvas
        if theirs.width:
            _draw_centred(theirs, canvas)
        elif self._feed.in_menu:
            self._draw_between_games(canvas)
        doing = ", who is in a menu" if theirs.width and self._feed.in_menu else ""
        hints = [("Watching", self._name + doing), ("Esc", "leave")]
        if theirs.width > canvas.width or theirs.height > canvas.height:
            hints.insert(1, (f"{theirs.width}x{theirs.height}", "would show it all"))
        draw_hints(canvas, hints)

    def _draw_between_games(self, canvas: Canvas) -> None:
        self.draw_sky(canvas)
        inside = draw_panel(canvas, above_hints(canvas).centred(60, 7), self._name)
        canvas.centre(inside, inside.y + 1, f"{self._name} isn't in a game just now.", styles.TEXT)
        canvas.centre(inside, inside.y + 3, "You will see the next one as it starts.", styles.MUTED)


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
