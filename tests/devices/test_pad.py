"""A virtual SDL pad and the real program."""

import re

import psutil

from tests.support.player import LAUNCHER, PAUSED, PLAYING, RESULTS, write_level
from tests.support.waiting import eventually, has_ended
from textquest.input.bindings import label

PLACES = {
    "south": "pad:b",
    "east": "pad:a",
    "west": "pad:y",
    "north": "pad:x",
    "back": "pad:select",
    "start": "pad:start",
    "left-shoulder": "pad:l",
    "right-shoulder": "pad:r",
    **{way: f"pad:{way}" for way in ("up", "down", "left", "right")},
}


def test_the_doctor_names_the_pad_and_each_button_by_its_place(with_devices, pad):
    with with_devices("doctor") as player:
        player.sees("none is plugged in")
        player.sees("effects and music, through disk")
        pad.do("plug")
        player.sees("Virtual Controller")
        for at in range(0, len(PLACES), 2):  # The doctor shows the latest few, newest first.
            buttons = list(PLACES)[at : at + 2]
            pad.tap(*buttons)
            player.sees(f"{label(PLACES[buttons[-1]])} released")
            released = re.findall(r"(Pad \w+) released", player.text)[1::-1]
            assert released == [label(PLACES[button]) for button in buttons]
        pad.do("y -1")
        player.sees("Pad Up repeated")
        pad.do("y 0", "left-trigger 1")
        player.sees("Pad L pressed")
        pad.do("unplug")
        player.sees("Pad L released")
        player.sees("none is plugged in")


def test_a_level_is_won_with_a_pad_that_is_pulled_out_on_the_way(with_devices, pad, tmp_path):
    level = write_level(tmp_path, length=12)
    with with_devices("play", "crystal", "--level", level) as player:
        player.sees(PLAYING)
        pad.do("plug", "left 1")
        player.sees("(B) jump")
        pad.do("unplug")
        player.sees(PAUSED)
        pad.do("plug")
        pad.tap("start")
        pad.do("x 0.9")
        player.sees(RESULTS)
        devices = [child.pid for child in psutil.Process(player.process.pid).children()]
        assert len(devices) == 2 and not any(map(has_ended, devices))
        player.process.kill()
    eventually(lambda: all(map(has_ended, devices)), "the device processes' end")


def test_over_ssh_the_hosts_devices_are_left_alone(with_devices, pad, sound_file):
    pad.do("plug")
    with with_devices(SSH_CONNECTION="127.0.0.1 1 127.0.0.1 22") as player:
        player.choose("Crystal")
        player.sees("New game")
        player.press("esc")
        player.sees(LAUNCHER)
        assert psutil.Process(player.process.pid).children() == []
        assert player.quits()
    assert not sound_file.exists()


def test_the_doctor_names_a_pad_with_no_mapping_and_says_how_to_map_it(with_devices, pad):
    with with_devices("doctor") as player:
        player.sees("none is plugged in")
        pad.do("plug-unknown")
        player.sees("Virtual Joystick is plugged in")
        assert "SDL_GAMECONTROLLERCONFIG" in player.text
        pad.do("unplug")
        player.sees("none is plugged in")


def test_without_sdl_the_doctor_says_how_to_get_it(with_devices, tmp_path):
    (tmp_path / "sdl2.py").write_text("raise ImportError")
    with with_devices("doctor", TERM="dumb", PYTHONPATH=str(tmp_path)) as player:
        assert player.ends_cleanly()
        assert (
            b'the bell only; needs SDL: in the checkout, pip install ".[gamepad]"' in player.output
        )
