"""A player's copy of a shared game, which follows the moves that the server sends."""

import time
from collections.abc import Callable

from textquest.core.errors import TextquestError
from textquest.core.shared_game import Move, SharedGame
from textquest.games import load_frontend
from textquest.remote.chat.screens import Chat
from textquest.remote.player.hosted_shell import HostedShell, LeftParty, Listener
from textquest.remote.protocol import handles
from textquest.remote.together.records import IDLE_SECONDS, NumberedMove, OpenedGame
from textquest.ui.dialog import show_error


class GameLink(Listener):
    def __init__(self, shell: HostedShell, opened: OpenedGame, game: SharedGame) -> None:
        self.game, self.player = game, shell.player.id
        self.on_move: Callable[[Move], None] = lambda move: None
        self.on_lost: Callable[[str], None] = lambda reason: None
        self._shell, self._id, self._last_move = shell, opened.id, opened.last_move
        self._reported_key = self._last_key = shell.last_active
        shell.listeners.append(self)

    def after_input(self) -> None:
        """Tell the server now and then that keys are being pressed, and at once if it doubts it."""
        before, self._last_key = self._last_key, self._shell.last_active
        is_due = self._last_key > self._reported_key + IDLE_SECONDS / 10
        if self._last_key != before and (is_due or self.player not in self.game.present):
            self._reported_key = self._last_key
            self._shell.server.tell("together.active")

    def send(self, verb: str, *arguments: str) -> None:
        request = self._last_move, self.game.stage, verb, arguments
        for numbered in self._shell.server.ask(list[NumberedMove], "together.move", *request):
            self.follow(self._id, numbered)

    def has_chat(self) -> bool:
        return self._shell.listener(Chat).is_on

    def leave(self) -> None:
        self._shell.listeners.remove(self)
        self._shell.left_party = LeftParty(self._id, self.game.summary, time.time())
        self._shell.server.tell("together.leave")

    @handles("together.moved")
    def follow(self, game_id: int, numbered: NumberedMove) -> None:
        """Make a move, unless it has already come with the answer to one of the player's own."""
        if game_id == self._id and numbered.number > self._last_move:
            self._last_move = numbered.number
            self.game.apply(numbered.move)
            self.on_move(numbered.move)

    @handles("together.lost")
    def lose(self, reason: str) -> None:
        self.leave()
        self.on_lost(reason)


class Resumer:
    """The listener that takes a player who was cut off straight back into their party's game."""

    def __init__(self, shell: HostedShell) -> None:
        self._shell = shell

    @handles("together.resume")
    def resume(self, game_id: int) -> None:
        open_party(self._shell, game_id)


def open_party(shell: HostedShell, game_id: int | str) -> None:
    """Open the screens of a shared game, joining it if need be, or show why that can't be done."""
    try:
        opened = shell.server.ask(OpenedGame, "together.open", int(game_id))
    except TextquestError as refusal:
        show_error(shell, "Can't join that party", refusal)
        return
    mode = load_frontend(opened.game).shared_mode()
    assert mode
    mode.open(shell, GameLink(shell, opened, mode.restore(opened.data)))
