"""Telling a player who is in a game's title menu of each new invitation."""

from textquest.remote.messages import IN_THE_LOBBY, Invitation
from textquest.remote.player.hosted_shell import HostedShell, Listener
from textquest.remote.protocol import handles
from textquest.ui.title_screen import TitleScene


class InvitationNotices(Listener):
    def __init__(self, shell: HostedShell) -> None:
        self._shell = shell
        self._open: list[Invitation] = []

    @handles("lobby.invitations")
    def update(self, invitations: list[Invitation]) -> None:
        known = {each[:2] for each in self._open}
        self._open, stack = invitations, self._shell.stack
        # Only a game's title menu is interrupted. The lobby itself shows the invitation.
        if len(stack) > 1 and isinstance(stack[-1], TitleScene):
            for new in (each for each in invitations if each[:2] not in known):
                self._shell.notify(f"{IN_THE_LOBBY}: {new.label}. {new.detail}")
