import pytest

from tests.support.commands import TEXTQUEST
from tests.support.on_pty import PtyPlayer
from tests.support.player import write_level


@pytest.fixture
def saves(tmp_path):
    return tmp_path / "saves"


@pytest.fixture
def corridor(tmp_path):
    return write_level(tmp_path)


@pytest.fixture
def textquest(saves):
    """Starts the real program on a pty, with this test's own saves."""

    def start(*arguments, display="ansi", program=TEXTQUEST, env=None, **options):
        ours = {"TEXTQUEST_SAVES": str(saves), "TEXTQUEST_DISPLAY": display}
        return PtyPlayer([*program, *arguments], env={**ours, **(env or {})}, **options)

    return start
