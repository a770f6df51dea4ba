import gc
import os

import pytest
from hypothesis import HealthCheck, settings

from tests.support.in_process import InProcessPlayer

# No test opens a real pad or sound device. Those that want SDL give it pretend ones.
os.environ["TEXTQUEST_NO_DEVICES"] = "1"
# Compiling every module at every start would double the time that programs under test take.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# Tests go from a title straight into play. Those of the try-out allow it again.
os.environ["TEXTQUEST_NO_TRY_OUT"] = "1"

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


def pytest_collection_finish():
    """Keep the garbage collector from going over thousands of collected tests again and again."""
    gc.freeze()
    gc.enable()


@pytest.fixture
def player(tmp_path):
    """At the launcher, in this process."""
    player = InProcessPlayer(tmp_path)
    yield player
    player.quit()
