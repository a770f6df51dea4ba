"""A bot that only holds one direction and jumps. A level that it wins is too easy."""

from textquest.games.crystal.rules.game import Crystal


class HoldAndJumpBot:
    def __init__(self, direction: str) -> None:
        self._action = f"{direction}+jump"

    def act(self, game: Crystal) -> str:
        return self._action
