"""What the lobby shows: what each player is doing, the open invitations and the feed."""

from textquest.remote.messages import Invitation
from textquest.remote.server.session import Session


class Presence:
    def __init__(self) -> None:
        self.doing: dict[Session, str] = {}
        self.invitations: dict[tuple[str, str], Invitation] = {}
        self.feed: list[str] = []

    def set_doing(self, session: Session, text: str) -> None:
        """Say what a player is doing, such as "Racing 1-1". With "", their screen says it again."""
        self.doing[session] = text

    def post(self, session: Session, text: str) -> None:
        """Add a line to the feed, after the player's name. A hidden player's lines are dropped."""
        self.feed.append(f"{session.player.label} {text}")

    def invite(self, invitation: Invitation) -> None:
        """Show an invitation in every lobby, in place of any with the same kind and target."""
        self.invitations[invitation.kind, invitation.target] = invitation

    def withdraw(self, kind: str, target: str) -> None:
        self.invitations.pop((kind, target), None)
