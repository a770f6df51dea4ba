import pytest

from tests.support.in_process import InProcessPlayer


@pytest.fixture
def saves(tmp_path):
    return tmp_path / "saves"


@pytest.fixture
def player(saves):
    """At the launcher."""
    player = InProcessPlayer(saves)
    yield player
    player.quit()
