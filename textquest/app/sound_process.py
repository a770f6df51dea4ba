"""The process that plays one game's sounds. Given no game, it only reports the audio device.

A second argument is the text of a tune that replaces the game's.
Each line of its input is `music on`, `music off`, or `event KIND WHAT`.
"""

import os
import select
import sys

from textquest.audio.mixer import Mixer
from textquest.audio.notation import effect_for, read_effects, read_tune
from textquest.audio.synth import RATE, samples_of
from textquest.core.errors import TextquestError
from textquest.store.built_in_content import read_built_in
from textquest.term.audio_device import AudioDevice
from textquest.term.device_process import send_to_game

BLOCK = 512  # A block has this many samples, and lasts 23 ms.
QUEUED_SAMPLES = 3 * BLOCK  # A longer queue would delay effects, and a shorter one leave gaps.


def play(device: AudioDevice, game: str, own_tune: str = "") -> None:
    """Play the game's sounds as standard input directs, until that input ends."""
    effects = read_effects(*read_built_in(game, "sound", "effects.toml"))
    source = (
        ("the pack's tune", own_tune) if own_tune else read_built_in(game, "sound", "tune.toml")
    )
    tune = read_tune(*source)
    mixer, unrendered, unfinished = Mixer(tune), iter(tune.notes), b""
    while True:
        if select.select([sys.stdin], [], [], BLOCK / RATE if mixer.busy else None)[0]:
            if not (data := os.read(sys.stdin.fileno(), 65_536)):
                return
            *lines, unfinished = (unfinished + data).split(b"\n")
            for line in lines:
                match line.decode().split(" ", 2):
                    case ["music", switch]:
                        mixer.music = switch == "on"
                    case ["event", kind, what] if effect := effect_for(effects, kind, what):
                        mixer.play(effect)
        while mixer.busy and device.waiting < QUEUED_SAMPLES:
            device.queue(mixer.take(BLOCK))
        # Render notes early, one at a time: rendering a chord when it is due could cause a gap.
        if mixer.music and (note := next(unrendered, None)):
            samples_of(note)


def main(arguments: list[str]) -> None:
    try:
        device = AudioDevice(RATE, BLOCK)
        send_to_game(f"effects and music, through {device.driver}")
        if arguments:
            play(device, *arguments)
    except FileNotFoundError:
        send_to_game("the bell only; this game has no sounds")
    except TextquestError as reason:
        send_to_game(f"the bell only; {reason}")


if __name__ == "__main__":
    main(sys.argv[1:])
