"""What the editors and the password box need of a server's shelf of players' packs."""

from typing import Protocol

from textquest.core.pack import Pack


class Shelf(Protocol):
    def publish(self, pack: Pack, source: str) -> None:
        """Offer a pack that has its winning replays. The same `source` again is an update."""

    def fetch_for_password(self, password: str) -> bool:
        """Install the entry that a password is for, and return whether the shelf has one."""
