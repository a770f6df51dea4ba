import gc
import os

import pytest
from hypothesis import HealthCheck, settings

from tests.support.in_process import InProcessPlayer

LONGEST = (
    "tests/games/crystal/test_campaign.py",
    "tests/games/tactics/test_editor_pty.py",
    "tests/remote/test_races_over_ssh.py",
    "tests/remote/test_together_and_shelf_by_ssh.py",
    "tests/test_typist.py",
)

# No test opens a real pad or sound device. Those that want SDL give it pretend ones.
os.environ["TEXTQUEST_NO_DEVICES"] = "1"
# Compiling every module at every start would double the time that programs under test take.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# Tests go from a title straight into play. Those of the try-out allow it again.
os.environ["TEXTQUEST_NO_TRY_OUT"] = "1"

# No test cuts the power, so none in this process waits for the disk. Those of failing disks put
# their own `fsync` here, and the programs that tests start use the real one.
os.fsync = os.fstat

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

gc.set_threshold(20_000)
gc.disable()  # Collecting the tests makes little garbage.


def pytest_collection_modifyitems(items):
    """Start the longest tests first, so that no worker is left running one alone at the end."""
    items.sort(key=lambda item: not item.nodeid.startswith(LONGEST))


def pytest_collection_finish():
    """Keep the garbage collector from going over thousands of collected tests again and again."""
    gc.freeze()
    gc.enable()


@pytest.fixture
def saves(tmp_path):
    """The player's data folder."""
    return tmp_path


@pytest.fixture
def player(saves):
    """A player at the launcher, in this process."""
    player = InProcessPlayer(saves)
    yield player
    player.quit()
