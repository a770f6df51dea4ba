"""Every game's title menu takes a password of any game."""

import pytest

from tests.support.player import pasted
from textquest.core.game import Setup
from textquest.games import LISTINGS, load_kit
from textquest.remote.watching.spectator_view import public_frame


@pytest.mark.parametrize(
    "setup", [Setup("crystal", "2-1"), Setup("dungeon", "3")], ids=lambda setup: setup.game
)
@pytest.mark.parametrize("title", [listing.title for listing in LISTINGS.values()])
def test_a_title_takes_a_password_out_of_the_sight_of_watchers(player, title, setup):
    password = load_kit(setup.game).password(setup)
    player.choose(title, "Password")
    player.press(pasted(f"Password: {password}"), "backspace", "enter")
    player.sees("too short")
    assert not public_frame(player.shell.stack, (80, 24)).canvas.lines()
    player.press(password[-1], "enter")
    assert player.game.setup[:2] == setup[:2]
