"""The server's boards, as the games in a player's process use them."""

from textquest.core.game import Setup
from textquest.remote.boards.records import daily_day
from textquest.remote.player.hosted_shell import HostedShell
from textquest.store.leaderboard import Submission


class RemoteLeaderboard:
    def __init__(self, shell: HostedShell) -> None:
        self._shell = shell

    def begin(self, setup: Setup, run_id: str) -> None:
        if day := daily_day(setup):
            self._shell.server.tell("boards.begin daily", day, run_id)

    def submit(self, run: Submission) -> None:
        self._shell.server.do("boards.submit", run)

    def show(self) -> None:
        from textquest.remote.boards.screens import open_boards

        open_boards(self._shell)
