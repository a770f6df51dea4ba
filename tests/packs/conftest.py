import pytest


@pytest.fixture
def saves(tmp_path, monkeypatch):
    """The player's data folder, in which packs are looked up by name."""
    monkeypatch.setenv("TEXTQUEST_SAVES", str(tmp_path / "saves"))
    return tmp_path / "saves"
