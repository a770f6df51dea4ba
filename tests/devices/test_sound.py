"""What the real program sends to SDL, as its disk driver writes it down."""

from array import array

import psutil
import pytest

from tests.support.pitch_detection import RATE, pitch_at
from tests.support.player import PLAYING, RESULTS, write_level
from textquest.app.sound_process import BLOCK
from textquest.term.modes import BELL

QUICKLY = {"SDL_DISKAUDIODELAY": "4"}


def recorded(sound_file):
    """Return the samples, without the blocks of silence that SDL adds when nothing is queued."""
    data = sound_file.read_bytes() if sound_file.exists() else b""
    blocks = (data[at : at + 2 * BLOCK] for at in range(0, len(data) - 2 * BLOCK, 2 * BLOCK))
    return array("h", b"".join(block for block in blocks if any(block)))


@pytest.fixture
def practise(with_devices, saves, tmp_path):
    def start(settings, *options, **env):
        saves.mkdir()
        (saves / "settings.toml").write_text(f'keys = "latch"\n{settings}')
        level = write_level(tmp_path, length=2)
        return with_devices("play", "crystal", "--level", level, *options, **QUICKLY, **env)

    return start


def test_the_tune_has_the_right_pitches_at_the_right_times(practise, sound_file):
    with practise("sound = false\nmusic = true") as player:
        player.sees(PLAYING)
        player.press("right")
        player.sees(RESULTS)  # With effects on, a fanfare would interrupt the tune here.
        player.wait_until(lambda: len(recorded(sound_file)) > 3.6 * RATE)
        assert player.quits()
    samples, step = recorded(sound_file), 30 / 138
    melody = "A4 D5 D5 E5 F#5 F#5 A5 A5 E5 E5 E5 C#5 E5 E5 A4 A4"
    assert [pitch_at(samples, (at + 0.4) * step) for at in range(16)] == melody.split()
    bass = [pitch_at(samples, at * step, "E2", "G3", span=0.3) for at in (0, 4, 8, 12)]
    assert bass == ["D3", "A2", "C#3", "A2"]
    assert 4_000 < max(map(abs, samples)) < 32_767


def test_with_the_music_off_there_is_only_the_fanfare(practise, sound_file):
    with practise("music = false") as player:
        player.wait_until(lambda: sound_file.exists() and sound_file.stat().st_size > RATE)
        assert not recorded(sound_file)
        player.press("right")
        player.wait_until(lambda: len(recorded(sound_file)) > 1.3 * RATE)
        assert player.quits() and BELL not in player.output
    samples = recorded(sound_file)
    fanfare = "D5 F#5 A5 D6 D6 A5 A#5 A#5 C6 C6 D6 D6"
    assert [pitch_at(samples, (at + 0.3) * 0.095) for at in range(12)] == fanfare.split()


def test_no_sound_opens_no_device_and_rings_no_bell(practise, sound_file):
    with practise("", "--no-sound") as player:
        player.sees(PLAYING)
        player.press("right")
        player.sees(RESULTS)
        assert len(psutil.Process(player.process.pid).children()) == 1, "the pad's"
        assert player.quits() and BELL not in player.output
    assert not sound_file.exists()


def test_with_no_device_there_is_the_bell_and_no_word_from_alsa(practise):
    with practise("", SDL_AUDIODRIVER="alsa", AUDIODEV="no-such-device") as player:
        player.sees(PLAYING)
        player.sees("0:01")  # By now the device processes have been started.
        player.wait_until(lambda: len(psutil.Process(player.process.pid).children()) == 1)
        player.press("right")
        player.sees(RESULTS)
        assert player.quits()
        assert player.output.count(BELL) == 1 and b"ALSA" not in player.output
