"""The menu of players who can be watched, and the screen that shows one of them."""

from collections.abc import Sequence
from functools import partial

from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import GLYPH_MASK, SPACE, STYLE_MASK, TAIL
from textquest.canvas.text_width import clip
from textquest.input.events import Input
from textquest.remote.messages import PlayerConfig
from textquest.remote.watching import spectators
from textquest.remote.watching.spectators import Broadcast, ListedPlayer, Spectator, SpectatorFeed
from textquest.store.atomic_files import error_reason
from textquest.ui import styles
from textquest.ui.decorations import above_hints, draw_hints, draw_panel
from textquest.ui.dialog import MenuScene
from textquest.ui.menu import Item
from textquest.ui.menu_input import menu_action
from textquest.ui.scores_screen import key_label
from textquest.ui.shell import Scene, Shell

NAME_COLUMNS = 20


class WatchMenu(MenuScene):
    title = "Watch"

    def __init__(self, shell: Shell, config: PlayerConfig, broadcast: Broadcast) -> None:
        super().__init__(shell)
        player = config.player
        key = "" if player.guest else player.id
        self._spectator, self._broadcast = Spectator(player.name, key), broadcast
        self.on_uncovered()

    def on_uncovered(self) -> None:
        self._players = self._broadcast.other_players()

    def text(self) -> str:
        watching = self._broadcast.spectators
        names = (f"{clip(each.name, NAME_COLUMNS)} ({key_label(each.key)})" for each in watching)
        lines = [f"Watching you: {', '.join(names)}."] * bool(watching)
        lines += ["Nobody who allows watching is playing just now."] * (not self._players)
        return "\n".join(lines)

    def items(self) -> Sequence[Item]:
        return [
            Item(
                "Others may watch me",
                value="Yes" if self._broadcast.on else "No",
                note="For this visit. They see your games, but no password or editor.",
                adjust=lambda _: self._toggle_broadcast(),
            ),
            *(
                Item(clip(each.name, NAME_COLUMNS), partial(self._watch, each), key_label(each.key))
                for each in self._players
            ),
            Item("Look again", self.on_uncovered, note="See who has come since."),
        ]

    def _toggle_broadcast(self) -> None:
        try:
            self._broadcast.stop() if self._broadcast.on else self._broadcast.start()
        except OSError as error:
            self.shell.notify(f"Watching isn't working on this server: {error_reason(error)}.")

    def _watch(self, player: ListedPlayer) -> None:
        self.shell.push(WatchScene(self.shell, player, self._spectator))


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
            limit = spectators.MAX_SPECTATORS
            busy = "" if self._feed.started else f", or has {limit} watchers already"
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
