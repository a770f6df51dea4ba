"""Finds pitches in audio samples, sharing no code with the synthesizer."""

import cmath
import math

RATE = 22_050
NAMES = ("C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B")
HERTZ = {f"{NAMES[n % 12]}{n // 12}": 440 * 2 ** ((n - 57) / 12) for n in range(24, 96)}


def strength(samples, hertz):
    turn, count = -1j * math.tau * hertz / RATE, len(samples)
    window = (math.sin(math.pi * at / count) ** 2 for at in range(count))
    return abs(sum(s * next(window) * cmath.exp(turn * at) for at, s in enumerate(samples)))


def pitch_at(samples, seconds, lowest="A4", highest="E7", span=0.04):
    """Return the name of the strongest note in a range, over `span` seconds."""
    heard = samples[round(seconds * RATE) : round((seconds + span) * RATE)]
    assert len(heard) >= span * RATE - 1, "the sound ends too soon"
    names = [name for name, hertz in HERTZ.items() if HERTZ[lowest] <= hertz <= HERTZ[highest]]
    return max(names, key=lambda name: strength(heard, HERTZ[name]))
