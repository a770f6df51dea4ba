"""Sending a player's games to those who are watching."""

import time

from textquest.canvas.canvas import Canvas
from textquest.play.realtime_scene import RealTimeScene
from textquest.remote.boards.records import daily_day
from textquest.remote.chat.screens import Chat
from textquest.remote.messages import Player
from textquest.remote.player.hosted_shell import HostedShell, Listener
from textquest.remote.protocol import handles
from textquest.remote.watching.frames import pack_frame
from textquest.remote.watching.spectator_view import draw_watched_mark, public_frame

# An unchanged frame is sent again after this long, so that a watcher of a player who is busy in
# menus doesn't count as idle.
REPEAT_SECONDS = 20


class Broadcast(Listener):
    def __init__(self, shell: HostedShell) -> None:
        self._shell = shell
        self._watchers: list[Player] = []
        self._sent: object = None
        self._sent_at = 0.0

    @handles("watch.watchers")
    def set_watchers(self, watchers: list[Player]) -> None:
        if new := [watcher for watcher in watchers if watcher not in self._watchers]:
            self._shell.listener(Chat).show(f"{new[0].short_label(24)} is watching.")
        self._watchers, self._sent = watchers, None
        if self._shell.in_words:  # Nothing is drawn, so the watchers are told that no game is on.
            self._shell.server.tell("watch.show", b"", "in a menu", "")

    def draw_over(self, canvas: Canvas) -> None:
        if not self._watchers:
            return
        stack, now = self._shell.stack, time.monotonic()
        draw_watched_mark(canvas, self._watchers, stack[-1])
        frame, state = public_frame(stack, (canvas.width, canvas.height))
        if (frame.rows, state) != self._sent or now > self._sent_at + REPEAT_SECONDS:
            self._sent, self._sent_at = (frame.rows, state), now
            plays = (scene for scene in stack if isinstance(scene, RealTimeScene))
            day = max((daily_day(play.session.game.setup) for play in plays), default="")
            packed = pack_frame(frame) if frame.rows else b""
            self._shell.server.tell("watch.show", packed, state, day)
