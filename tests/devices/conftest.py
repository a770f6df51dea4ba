from contextlib import closing

import pytest

from tests.app.conftest import saves, textquest
from tests.support.virtual_pad import PROGRAM, VirtualPad
from textquest.term.device_process import NO_DEVICES, SSH_VARIABLES

__all__ = ["saves", "textquest"]


@pytest.fixture
def pad(tmp_path):
    with closing(VirtualPad(tmp_path)) as pad:
        yield pad


@pytest.fixture
def sound_file(tmp_path):
    """The file that SDL writes in place of playing sound."""
    return tmp_path / "sound.raw"


@pytest.fixture
def with_devices(textquest, pad, sound_file):
    """Starts the real program with a virtual pad, and a file for its speakers."""
    ours = {
        **dict.fromkeys((NO_DEVICES, *SSH_VARIABLES)),
        **pad.env,
        "SDL_AUDIODRIVER": "disk",
        "SDL_DISKAUDIOFILE": str(sound_file),
    }

    def start(*arguments, **env):
        return textquest(*arguments, program=PROGRAM, env={**ours, **env})

    return start
