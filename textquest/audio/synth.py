"""Synthesizing the samples of one note."""

import math
from array import array
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple, TypeAlias

from textquest.core.rng import Rng

Samples: TypeAlias = "array[int]"

RATE = 22_050
NOISE = "noise"
# The strength of each harmonic. Adding sines keeps high notes from the harshness of raw edges.
HARMONICS = {
    "flute": (1, 0.2, 0.12, 0.03),
    "harp": (1, 0.45, 0.2, 0.12, 0.05),
    "horn": (1, 0.7, 0.45, 0.25, 0.12, 0.06),
    "bell": (1, 0, 0.3, 0, 0, 0.15, 0, 0.08),
    "square": (1, 0, 0.33, 0, 0.18, 0, 0.1, 0, 0.05),
    "saw": tuple(1 / number for number in range(1, 13)),
}
WAVES = (*HARMONICS, NOISE)
CYCLE = 1024  # A wave table holds one cycle in this many entries.
NOISE_LENGTH = 8192
NOISE_GRAIN = 4  # Noise takes this many new values in each cycle of a note's pitch.
ATTACK, RELEASE = RATE // 250, RATE // 60  # Notes fade over these samples, or they would click.
VIBRATO_RATE, VIBRATO_DEPTH = 5.5, 0.005
VIBRATO_DELAY = RATE // 4


class Instrument(NamedTuple):
    wave: str
    peak: int  # The largest sample that the instrument makes.
    fade: int  # Milliseconds in which a note falls to half, or 0 if it holds.
    vibrato: bool = False


class Note(NamedTuple):
    start: int  # The start and length are in samples.
    length: int
    pitch: int  # This is a MIDI note number: 69 is A4.
    slide_to: int
    instrument: Instrument


def frequency(pitch: int) -> float:
    return 440 * math.pow(2, (pitch - 69) / 12)


def samples_of(note: Note) -> Samples:
    return _render(note._replace(start=0))


@lru_cache(maxsize=1024)
def _render(note: Note) -> Samples:
    wave = note.instrument.wave
    if wave == NOISE:
        table, entries = _noise_table(), NOISE_GRAIN
    else:
        fitting = int(RATE / 2 / frequency(max(note.pitch, note.slide_to)))
        table, entries = _wave_table(HARMONICS[wave][:fitting]), CYCLE
    places, size = accumulate(_phase_steps(note, entries / RATE)), len(table)
    shaped = zip(places, _envelope(note), strict=True)
    return array("h", [int(table[int(place) % size] * level) for place, level in shaped])


def _phase_steps(note: Note, scale: float) -> Iterable[float]:
    """Return how far each sample of a note advances through the wave table."""
    first, length = frequency(note.pitch) * scale, note.length
    if note.slide_to != note.pitch:
        climb = math.log(frequency(note.slide_to) / frequency(note.pitch)) / length
        return [first * math.exp(climb * at) for at in range(length)]
    steady = min(VIBRATO_DELAY, length) if note.instrument.vibrato else length
    turn, depth = math.tau * VIBRATO_RATE / RATE, first * VIBRATO_DEPTH
    return [first] * steady + [first + depth * math.sin(turn * at) for at in range(length - steady)]


def _envelope(note: Note) -> list[float]:
    peak, fade, length = note.instrument.peak, note.instrument.fade, note.length
    decay = math.log(0.5) / (fade * RATE / 1000) if fade else 0.0
    levels = [peak * math.exp(decay * at) for at in range(length)]
    attack, release = min(ATTACK, length // 4), min(RELEASE, length // 4)
    for at in range(attack):
        levels[at] *= at / attack
    for at in range(release):
        levels[-1 - at] *= at / release
    return levels


@cache
def _wave_table(harmonics: tuple[float, ...]) -> list[float]:
    angles = [math.tau * at / CYCLE for at in range(CYCLE)]
    wave = [sum(h * math.sin(n * angle) for n, h in enumerate(harmonics, 1)) for angle in angles]
    highest = max(wave)
    return [value / highest for value in wave]


@cache
def _noise_table() -> list[float]:
    rng = Rng(0)
    return [rng.below(2001) / 1000 - 1 for _ in range(NOISE_LENGTH)]
