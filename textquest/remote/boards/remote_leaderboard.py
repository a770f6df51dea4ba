"""The leaderboard as a player's process uses it."""

from textquest.remote.player.server_link import ServerLink
from textquest.store.scores import Leaderboard, Score


class RemoteLeaderboard(Leaderboard):
    """A leaderboard that forwards each call to the server, which alone opens the file."""

    def __init__(self, server: ServerLink) -> None:
        self._server = server

    def add(self, score: Score) -> str:
        return self._server.ask(str, "boards.add", score)

    def scores(self) -> list[Score]:
        return self._server.ask(list[Score], "boards.scores")
