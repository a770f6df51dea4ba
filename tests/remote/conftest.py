import pytest

from tests.remote.in_process_server import InProcessServer
from tests.remote.loopback_server import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """The real server, shared by many tests. Each uses keys of its own."""
    folder = tmp_path_factory.mktemp("server")
    with Server(folder, "--max-window", "120x40", "--max-per-address", "50") as running:
        yield running


@pytest.fixture
def hub(tmp_path):
    """The server's features in this process, which is far cheaper than SSH."""
    with InProcessServer(tmp_path) as running:
        yield running
