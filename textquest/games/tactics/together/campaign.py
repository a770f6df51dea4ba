"""One player's session in a shared party. Each change is a move that is sent to the server."""

from collections.abc import Callable

from textquest.core.errors import TextquestError
from textquest.core.game import Content
from textquest.core.shared_game import Move
from textquest.core.text import sentence
from textquest.games.tactics.rules.game import Battle
from textquest.games.tactics.rules.quest import Quest
from textquest.games.tactics.screens.session import Campaign
from textquest.games.tactics.together.shared_quest import SharedQuest
from textquest.play.session import Write
from textquest.play.shared_link import SharedLink
from textquest.ui.dialog import show_dialog
from textquest.ui.shell import Shell


class SharedCampaign(Campaign):
    plays_own_quests = False

    def __init__(self, shell: Shell, link: SharedLink[SharedQuest]) -> None:
        super().__init__(shell, link.game.progress, None)
        self.game, self.me, self._link = link.game, link.player, link
        self.listeners: list[Callable[[Move], None]] = []  # Each is told of every move.
        link.on_move, link.on_lost = self._on_move, self._on_lost

    @property
    def is_saved(self) -> bool:
        return True

    @property
    def can_talk(self) -> bool:
        """Whether the talk key would reach another player."""
        return self._link.has_chat() and len(self.game.present) > 1 and not self.shell.on_pad

    def send(self, verb: str, *arguments: str) -> str:
        """Make a move. Return why it was refused, or ""."""
        try:
            self._link.send(verb, *arguments)
        except TextquestError as refusal:
            return sentence(str(refusal))
        return ""

    def send_or_notify(self, verb: str, *arguments: str) -> None:
        if refusal := self.send(verb, *arguments):
            self.shell.notify(refusal)

    def set_quest(self, level: str, quest: Quest, content: Content | None) -> None:
        self.send_or_notify("quest", level)

    def end_battle(self, battle: Battle) -> None:
        """Do nothing, since the battle's last order has already brought the party home."""

    def prepare_write(self, ending: bool) -> Write | None:
        return None

    def leave(self) -> None:
        self._link.leave()
        super().leave()

    def close(self) -> None:
        self.listeners.clear()

    def _on_move(self, move: Move) -> None:
        self.progress = self.game.progress
        for listener in self.listeners.copy():
            listener(move)

    def _on_lost(self, reason: str) -> None:
        if self.listeners:
            self.shell.leave(self.shell.stack[self._depth])
            show_dialog(self.shell, "You have left the party's game", sentence(reason))
