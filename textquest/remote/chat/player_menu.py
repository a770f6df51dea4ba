"""The box in which a player mutes or reports another."""

from collections.abc import Sequence
from functools import partial

from textquest.remote.chat.records import REPORT_LENGTH
from textquest.remote.messages import Player
from textquest.remote.player.hosted_shell import HostedShell
from textquest.ui.dialog import MenuScene
from textquest.ui.menu import Item
from textquest.ui.prompts import Prompt


class PlayerMenu(MenuScene):
    shell: HostedShell
    overlay = True

    def __init__(self, shell: HostedShell, player: Player, *offers: Item) -> None:
        """Make the box. Choosing one of `offers`, which come first, closes it."""
        super().__init__(shell)
        self._player, self.title = player, player.short_label(40)
        self._offers = [each._replace(choose=partial(self._take, each)) for each in offers]
        muted = shell.server.ask(list[Player], "chat.muted")
        self._is_muted = any(each.id == player.id for each in muted)

    def items(self) -> Sequence[Item]:
        back = Item("Back", self.back, note="Leave things as they are.")
        sanctions = [
            Item(
                "Unmute" if self._is_muted else "Mute",
                self._toggle_mute,
                note="A muted player can't talk to you or watch you.",
            ),
            Item("Report", self._ask_complaint, note="Tell the host of a rude name or rude lines."),
        ]
        # Mute is never first, where a stray Enter would choose it.
        return [*self._offers, *sanctions, back] if self._offers else [back, *sanctions]

    def _take(self, offer: Item) -> None:
        self.shell.pop()
        if offer.choose:
            offer.choose()

    def _toggle_mute(self) -> None:
        self.shell.server.do("chat.mute", self._player.id, not self._is_muted)
        self.shell.pop()
        self.shell.notify(f"{self.title} is {'no longer ' * self._is_muted}muted.")

    def _ask_complaint(self) -> None:
        def send(complaint: str) -> None:
            self.shell.server.do("report", self._player.id, complaint)
            self.shell.leave(self)
            self.shell.notify("The host has your report.")

        note = "Say what is wrong. The host also gets this player's last lines to you."
        self.shell.push(Prompt(self.shell, f"Report {self.title}", "", send, REPORT_LENGTH, note))
