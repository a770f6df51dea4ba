import pytest

from tests.games.tactics.screen_driver import Tactician


@pytest.fixture
def player(saves):
    player = Tactician(saves)
    yield player
    player.quit()
