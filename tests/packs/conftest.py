import pytest

from tests.support.in_process import InProcessPlayer


@pytest.fixture
def saves(tmp_path, monkeypatch):
    """The player's data folder, in which packs are looked up by name."""
    monkeypatch.setenv("TEXTQUEST_SAVES", str(tmp_path / "saves"))
    return tmp_path / "saves"


@pytest.fixture
def player(saves):
    player = InProcessPlayer(saves)
    yield player
    player.quit()
