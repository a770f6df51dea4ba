import pytest

from tests.remote.loopback_server import Server


@pytest.fixture(scope="session")
def bytecode(tmp_path_factory):
    """Compiling every module for every server would double the time that these tests take."""
    return tmp_path_factory.getbasetemp() / "bytecode"


@pytest.fixture(scope="session")
def server(tmp_path_factory, bytecode):
    """One for many tests, each with keys of its own."""
    folder = tmp_path_factory.mktemp("server")
    with Server(folder, bytecode, "--max-window", "120x40", "--max-per-address", "50") as running:
        yield running
