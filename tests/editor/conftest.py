"""Fixtures for the tests of the editors."""

import pytest

from tests.app.conftest import saves, textquest
from tests.editor.commented_level import COMMENTED
from tests.editor.editor_driver import Author
from tests.support.samples import write

__all__ = ["saves", "textquest"]


@pytest.fixture(params=["crystal", "dungeon"])
def game(request):
    return request.param


@pytest.fixture
def author(saves, game):
    return Author(saves, game)


@pytest.fixture
def crystal(saves):
    return Author(saves, "crystal")


@pytest.fixture
def dungeon(saves):
    return Author(saves, "dungeon")


@pytest.fixture
def level_file(tmp_path):
    return write(tmp_path / "gift.toml", COMMENTED)
