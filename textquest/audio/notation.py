"""Reading tunes and sound effects from TOML.

Music is written a step at a time: `C#5` or `Bb4` starts a note, `C4>G4` slides, `-` holds the
note for another step, `.` rests, and `|` or a new line ends a bar.
"""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from textquest.audio.synth import RATE, WAVES, Instrument, Note
from textquest.core import limits
from textquest.core.errors import BadFile, unknown
from textquest.core.toml_document import TomlTable
from textquest.core.toml_lines import normalise_key

FORMAT = 1
TUNE_KEYS = ("format", "title", "tempo", "beats", "form", "voices", "parts")
EFFECTS_KEYS = ("format", "effects")
# A tune and the most effects that can sound at once add up to less than the loudest sample.
TUNE_PEAK, EFFECT_PEAK, MOST_EFFECTS = 11_000, 7_000, 3
MAX_NOTES = 20_000
HOLD, REST = "-", "."
PITCH = r"[A-G][#b]?[1-7]"
STEP = re.compile(rf"{PITCH}(>{PITCH})?|[-.]")
SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}


class Sound(NamedTuple):
    notes: tuple[Note, ...]  # The notes are in order of starting.
    length: int  # The length in samples.
    solo: bool = False  # Whether the tune pauses while this sound plays.


def read_effects(file: str, text: str, events: Collection[str] = ()) -> dict[str, Sound]:
    """Return a file's sound effects, keyed by an event's `kind` or by `"kind what"`.

    If `events` is given, a kind that is not among them is refused.
    """
    document = TomlTable.parse(file, text)
    document.check_format(FORMAT)
    document.allow(*EFFECTS_KEYS)
    effects = document.table("effects")
    for name in effects.names() if events else ():
        if (kind := name.partition(" ")[0]) not in events:
            raise effects.error(name, unknown("event", kind, events))
    return {name: _read_effect(effects.table(name)) for name in effects.names()}


def effect_for(effects: dict[str, Sound], kind: str, what: str) -> Sound | None:
    return effects.get(normalise_key(f"{kind} {what}")) or effects.get(kind)


def read_tune(file: str, text: str) -> Sound:
    if len(text) > limits.TUNE_LENGTH:
        raise BadFile(file, f"the tune is past the limit of {limits.TUNE_LENGTH:,} characters")
    tune = TomlTable.parse(file, text)
    tune.check_format(FORMAT)
    tune.allow(*TUNE_KEYS)
    step = RATE * 60 // tune.number("tempo", 30, 300) // 2  # There are two steps to a beat.
    bar = 2 * tune.number("beats", 2, 12)
    voices, parts = _read_voices(tune), tune.table("parts")
    notes: list[Note] = []
    length = 0
    for name in map(normalise_key, tune.get("form", str).split()):
        if name not in parts:
            raise tune.error("form", unknown("part", name, parts.names()))
        part = parts.table(name)
        part.allow(*voices)
        lines = {voice: _read_steps(part, voice, bar) for voice in part.names()}
        longest = max(map(len, lines.values()), default=0)
        for voice, steps in lines.items():
            if longest % len(steps):
                problem = f"{len(steps) // bar} bars can't repeat to fill {longest // bar}"
                raise part.error(voice, problem)
            notes += _make_notes(steps * (longest // len(steps)), length, step, voices[voice])
        length += longest * step
        if len(notes) > MAX_NOTES:
            raise tune.error("form", f"the tune is past the limit of {MAX_NOTES:,} notes")
    if not notes:
        raise tune.error("form", "there are no notes to play; expected the names of some parts")
    return Sound(tuple(sorted(notes)), length)


def _read_effect(table: TomlTable) -> Sound:
    table.allow("notes", "step", "wave", "volume", "fade", "solo")
    steps, step = _read_steps(table, "notes"), RATE * table.number("step", 10, 1000) // 1000
    notes = _make_notes(steps, 0, step, _read_instrument(table, EFFECT_PEAK))
    return Sound(tuple(notes), len(steps) * step, table.get("solo", bool, False))


def _read_voices(tune: TomlTable) -> dict[str, Instrument]:
    table, voices = tune.table("voices"), {}
    for name in table.names():
        table.table(name).allow("wave", "volume", "fade", "vibrato")
        voices[name] = _read_instrument(table.table(name), TUNE_PEAK)
    if sum(voice.peak for voice in voices.values()) > TUNE_PEAK:
        raise tune.error("voices", "the volumes would clip; expected them to add up to 100 at most")
    return voices


def _read_instrument(table: TomlTable, loudest: int) -> Instrument:
    return Instrument(
        table.choice("wave", WAVES),
        loudest * table.number("volume", 1, 100) // 100,
        table.number("fade", 0, 10_000, 0),
        table.get("vibrato", bool, False),
    )


def _read_steps(table: TomlTable, key: str, bar: int | None = None) -> list[str]:
    steps: list[str] = []
    for row, line in enumerate(table.get(key, str).split("\n")):
        for written in filter(None, map(str.split, line.split("|"))):
            if wrong := next((step for step in written if not STEP.fullmatch(step)), None):
                expected = "a note such as C#5 or Bb4, a slide such as C4>G4, - or ."
                raise table.error(key, f"{wrong!r} is not a step; expected {expected}", row)
            if bar and len(written) != bar:
                problem = f"the bar {' '.join(written)!r} has {len(written)} steps; expected {bar}"
                raise table.error(key, problem, row)
            steps += written
    if not steps:
        raise table.error(key, f"{key!r} is empty; expected some notes")
    return steps


def _make_notes(steps: list[str], start: int, step: int, instrument: Instrument) -> Iterator[Note]:
    for at, written in enumerate(steps):
        if written not in (HOLD, REST):
            end = next((n for n in range(at + 1, len(steps)) if steps[n] != HOLD), len(steps))
            first, _, last = written.partition(">")
            pitches = _midi_pitch(first), _midi_pitch(last or first)
            yield Note(start + at * step, (end - at) * step, *pitches, instrument)


def _midi_pitch(name: str) -> int:
    return 12 * (int(name[-1]) + 1) + SEMITONES[name[0]] + ("#" in name) - ("b" in name)
