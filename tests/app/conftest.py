import pytest

from tests.support.on_pty import TEXTQUEST, PtyPlayer
from tests.support.player import write_level


@pytest.fixture
def saves(tmp_path):
    return tmp_path / "saves"


@pytest.fixture
def corridor(tmp_path):
    return write_level(tmp_path)


@pytest.fixture
def textquest(saves, tmp_path_factory):
    """Starts the real program on a pty, with this test's own saves."""
    # Compiling every module at every start would double the time that these tests take.
    bytecode = tmp_path_factory.getbasetemp() / "bytecode"
    usual = {"PYTHONDONTWRITEBYTECODE": None, "PYTHONPYCACHEPREFIX": str(bytecode)}

    def start(*arguments, display="ansi", program=TEXTQUEST, env=None, **options):
        ours = {"TEXTQUEST_SAVES": str(saves), "TEXTQUEST_DISPLAY": display}
        return PtyPlayer([*program, *arguments], env={**usual, **ours, **(env or {})}, **options)

    return start
