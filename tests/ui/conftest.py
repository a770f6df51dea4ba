"""Fixtures for the tests of widgets and shared screens."""

import pytest

from tests.support.in_process import InProcessPlayer


@pytest.fixture
def saves(tmp_path):
    return tmp_path / "saves"


@pytest.fixture
def player(saves):
    """Return a player at the launcher."""
    player = InProcessPlayer(saves)
    yield player
    player.quit()
