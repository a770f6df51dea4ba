"""Running bots. A bot is any object with `act(game) -> str`."""

from textquest.bots.single_run import RandomBot, make_bot, play
from textquest.core.game import Bot

__all__ = ["Bot", "RandomBot", "make_bot", "play"]
