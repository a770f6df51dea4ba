"""Mixing a tune and sound effects, one block of samples at a time."""

from array import array
from bisect import bisect_left
from operator import add

from textquest.audio.notation import MOST_EFFECTS, Sound
from textquest.audio.synth import Note, Samples, samples_of

EASING = 64  # A cut in mid-note is faded over this many samples (3 ms), or it would click.


class Playback:
    """A sound being played, and its position. Each note is synthesized only when it is due."""

    def __init__(self, sound: Sound) -> None:
        self.sound = sound
        self._at = 0
        self._starts = [note.start for note in sound.notes]
        self._sounding: list[Note] = []

    @property
    def left(self) -> int:
        return self.sound.length - self._at

    def add_to(self, block: list[int], offset: int = 0) -> None:
        """Add the sound's next samples to `block`, from `offset` on."""
        start = self._at
        self._at = end = min(start + len(block) - offset, self.sound.length)
        due = slice(bisect_left(self._starts, start), bisect_left(self._starts, end))
        self._sounding += self.sound.notes[due]
        for note in self._sounding:
            samples = samples_of(note)[max(start - note.start, 0) : end - note.start]
            first = offset + max(note.start - start, 0)
            span = slice(first, first + len(samples))
            block[span] = map(add, block[span], samples)
        self._sounding = [note for note in self._sounding if note.start + note.length > end]


class Mixer:
    def __init__(self, tune: Sound) -> None:
        self.music = False  # While music is off, the tune keeps its position.
        self._tune = Playback(tune)
        self._effects: list[Playback] = []
        self._tune_heard = False
        self._cut = False  # Whether the next block doesn't follow on from the last.
        self._last_sample = 0

    @property
    def busy(self) -> bool:
        return self.music or self._tune_heard or bool(self._effects)

    def play(self, effect: Sound) -> None:
        """Start or restart an effect. If too many are playing, drop the one nearest its end."""
        others = [playing for playing in self._effects if playing.sound is not effect]
        others.sort(key=lambda playing: -playing.left)
        kept = others[: MOST_EFFECTS - 1]
        self._cut |= len(kept) < len(self._effects)
        self._effects = [*kept, Playback(effect)]

    def take(self, count: int) -> Samples:
        block = [0] * count
        heard = self.music and not any(playing.sound.solo for playing in self._effects)
        self._cut |= heard != self._tune_heard
        self._tune_heard = heard
        if heard:
            left = self._tune.left
            self._tune.add_to(block)
            if left <= count:
                self._tune = Playback(self._tune.sound)
                self._tune.add_to(block, offset=left)
        for playing in self._effects:
            playing.add_to(block)
        self._effects = [playing for playing in self._effects if playing.left]
        if self._cut and block[0] != self._last_sample:
            for at, sample in enumerate(block[:EASING]):
                block[at] = (self._last_sample * (EASING - at) + sample * at) // EASING
        self._cut, self._last_sample = False, block[-1]
        return array("h", block)
